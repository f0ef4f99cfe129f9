#!/usr/bin/env -S python3 -B
"""Drives `weft view` and the triangle example in real windows under Xvfb, with real input.

usage: ./dev exec tests/window/check_window.py FOLDER_OF_PROGRAMS
"""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, chdir, contextmanager
from pathlib import Path

from x11 import PATIENCE, Display, Picture, open_display, read_png, wait_for

PROGRAMS = Path(sys.argv[1]).resolve()
WEFT = PROGRAMS / "weft"
SMALL = (160, 120)
WEDGE = "v 0 0 0\nv 2 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 4 3\nf 1 2 4\nf 2 3 4\n"
EFFECT_KEYS = list("2345678")
# Lavapipe keeps tables for every size of image that it has ever sampled, so the sizes come round again.
# There are more of them than Weft keeps plans, so each is still new to Weft.
SIZE_COUNT = 73


class Window:
    """A running program and its one window, which no window manager moves from the top left."""

    def __init__(
        self, display: Display, process: subprocess.Popen[bytes], log: Path
    ) -> None:
        self.display, self.process, self.log = display, process, log
        self.wait_for("its window", self.find)
        self.id = int(self.find())
        display.xdotool("mousemove", 80, 60)

    def find(self) -> str:
        return self.display.xdotool(
            "search", "--onlyvisible", "--name", "Weft|Triangle"
        )

    def wait_for(self, what: str, holds: Callable[[], object]) -> None:
        def holds_while_running() -> object:
            assert self.process.poll() is None, (
                f"it ended before {what}: {self.log.read_text()}"
            )
            return holds()

        wait_for(what, holds_while_running)

    def wait_for_title(self, words: str) -> None:
        self.wait_for(
            f"the title {words}",
            lambda: words in self.display.xdotool("getwindowname", self.id),
        )

    def resize(self, width: int, height: int) -> None:
        self.display.xdotool("windowsize", self.id, width, height)
        self.wait_for_title(f" {width}x{height} ")

    def wait_for_picture(self, what: str, holds: Callable[[Picture], bool]) -> None:
        self.wait_for(what, lambda: holds(self.display.grab(*SMALL)))

    def resident_mib(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"RssAnon:\s*(\d+)", status)[0]) / 1024

    def quit(self) -> str:
        """Returns what the program printed."""
        self.display.xdotool("mousemove", 20, 20, "key", "Escape")
        assert self.process.wait(PATIENCE) == 0, self.log.read_text()
        return self.log.read_text()


@contextmanager
def start(display: Display, *command: str | Path) -> Iterator[Window]:
    log = Path("log")
    with (
        log.open("wb") as output,
        subprocess.Popen(
            command, env=display.environment, stdout=output, stderr=output
        ) as process,
    ):
        try:
            yield Window(display, process, log)
        finally:
            process.kill()


def view_wedge(display: Display, *flags: str) -> AbstractContextManager[Window]:
    return start(
        display, WEFT, "view", "wedge.obj", "--size", "160x120", *flags, "--validate"
    )


def run(display: Display, *command: str | Path) -> None:
    subprocess.run(
        command,
        env=display.environment,
        stdout=subprocess.DEVNULL,
        timeout=PATIENCE,
        check=True,
    )


def check_triangle(display: Display) -> None:
    def shows_three_corners() -> bool:
        pixels = set(display.grab(640, 480).pixels())
        return all(
            any(it[channel] > 240 and sum(it) < 400 for it in pixels)
            for channel in range(3)
        )

    run(display, PROGRAMS / "triangle", "3")
    with start(display, PROGRAMS / "triangle") as window:
        window.wait_for("a red, a green and a blue corner", shows_three_corners)


def check_window_and_file_agree(display: Display) -> None:
    scene = ["wedge.obj", "--size", "160x120", "--frames", "3"]
    run(display, WEFT, "render", *scene, "-o", "file.png")
    run(display, WEFT, "view", *scene, "--hide-ui", "--screenshot", "bare.png")
    assert Path("bare.png").read_bytes() == Path("file.png").read_bytes()
    run(display, WEFT, "view", *scene, "--screenshot", "with_ui.png")
    assert read_png(Path("with_ui.png")).distance(read_png(Path("file.png"))) > 20


def check_input(display: Display) -> None:
    """What the X server shows is compared with the file, so it is also the right way up and in its colours."""
    home = read_png(Path("file.png"))

    def is_home(picture: Picture) -> bool:
        # The window averages more frames than the file.
        return picture.distance(home) < 2

    def is_changed(picture: Picture) -> bool:
        return picture.distance(home) > 3.5

    with view_wedge(display, "--hide-ui") as window:
        window.wait_for_picture("the picture in the file", is_home)
        for action, undo in [
            ("mousedown 1 mousemove 120 70 mouseup 1", "key r"),
            ("mousedown 3 mousemove 60 40 mouseup 3", "key r"),
            ("click --repeat 4 --delay 1 4", "key r"),
            ("key w", "key w"),
            ("key 7", "key 7"),
            ("key h", "key h"),
        ]:
            display.xdotool(*action.split())
            window.wait_for_picture(f"a change after '{action}'", is_changed)
            display.xdotool(*undo.split())
            window.wait_for_picture(f"'{undo}' to undo '{action}'", is_home)

        display.drop(window.id, Path("absent.obj").resolve())
        window.wait_for("an error", lambda: "absent.obj" in window.log.read_text())
        Path("other wedge.obj").write_text(WEDGE.replace("v 0 1 0", "v 0 4 0"))
        display.drop(window.id, Path("other wedge.obj").resolve())
        window.wait_for_title("other wedge.obj")
        window.wait_for_picture("the dropped model", is_changed)
        assert len(window.quit().splitlines()) == 1


def check_resizing(display: Display) -> None:
    with view_wedge(display, "--inspect", "memory") as window:
        window.wait_for_title("wedge.obj")
        display.xdotool("key", *EFFECT_KEYS)
        resident = []
        for step in range(200):
            window.resize(64 + step * 7 % SIZE_COUNT, 48 + step * 5 % SIZE_COUNT)
            resident.append(window.resident_mib())
        print(
            "  MiB resident after each 25 resizes:",
            *(f"{it:.0f}" for it in resident[24::25]),
        )
        # With the validation layer on, it creeps up by about 2 MiB in that time.
        assert max(resident[150:]) < max(resident[100:150]) + 6
        assert window.quit() == ""


def check_no_arguments(display: Display) -> None:
    with start(display, WEFT) as window:
        window.wait_for_title("Built-in scene")
        window.quit()
    assert not Path("weft.png").exists()


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        open_display(Path(folder)) as display,
    ):
        Path("wedge.obj").write_text(WEDGE)
        for check in (
            check_triangle,
            check_window_and_file_agree,
            check_input,
            check_resizing,
            check_no_arguments,
        ):
            begun = time.monotonic()
            check(display)
            print(
                f"{check.__name__}: passed in {time.monotonic() - begun:.0f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
