"""A private Xvfb, with the means to drive its windows and to see its screen."""

import ctypes
import os
import struct
import subprocess
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

PATIENCE = 60  # Seconds. A software device may be sharing its cores.


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    rgb: bytes

    def pixels(self) -> Iterator[tuple[int, int, int]]:
        return zip(self.rgb[0::3], self.rgb[1::3], self.rgb[2::3], strict=True)

    def distance(self, other: "Picture") -> float:
        """The mean difference of a channel, out of 255."""
        return sum(abs(a - b) for a, b in zip(self.rgb, other.rgb, strict=True)) / len(
            self.rgb
        )


def read_png(path: Path) -> Picture:
    """Of 8-bit RGB, as `weft` writes them."""
    data, packed, at = path.read_bytes(), b"", 8
    width, height = struct.unpack_from(">II", data, 16)
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        packed += data[at + 8 : at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    filtered, stride = zlib.decompress(packed), 3 * width + 1
    rows = [bytes(stride + 2)]
    for start in range(0, len(filtered), stride):
        row, above = bytearray(3) + filtered[start + 1 : start + stride], rows[-1]
        for x in range(3, len(row)):
            left, up, corner = row[x - 3], above[x], above[x - 3]
            nearest = min(
                (left, up, corner), key=lambda it: abs(left + up - corner - it)
            )
            row[x] = (
                row[x] + (0, left, up, (left + up) // 2, nearest)[filtered[start]]
            ) % 256
        rows.append(bytes(row))
    return Picture(width, height, b"".join(row[3:] for row in rows[1:]))


def wait_for(what: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)


class SelectionEvent(ctypes.Structure):
    """Xlib's `XSelectionEvent`, padded to an `XEvent`."""

    _fields_ = [
        ("type", ctypes.c_int),
        ("serial", ctypes.c_ulong),
        ("send_event", ctypes.c_int),
        ("display", ctypes.c_void_p),
        ("requestor", ctypes.c_ulong),
        ("selection", ctypes.c_ulong),
        ("target", ctypes.c_ulong),
        ("property", ctypes.c_ulong),
        ("padding", ctypes.c_long * 16),
    ]


class Display:
    def __init__(self, name: str, screen_file: Path) -> None:
        self.name = name
        self.screen_file = screen_file
        self.environment = {**os.environ, "DISPLAY": name, "XDG_SESSION_TYPE": "x11"}

    def xdotool(self, *words: object) -> str:
        command = ["xdotool", *map(str, words)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, text=True, check=False
        ).stdout.strip()

    def grab(self, width: int, height: int) -> Picture:
        """The top left of the screen, which Xvfb keeps as an XWD file."""
        dump = self.screen_file.read_bytes()
        header = struct.unpack_from(">20I", dump)
        first, stride = header[0] + 12 * header[19], header[12]
        bgrx = b"".join(dump[first + y * stride :][: 4 * width] for y in range(height))
        rgb = bytearray(3 * width * height)
        rgb[0::3], rgb[1::3], rgb[2::3] = bgrx[2::4], bgrx[1::4], bgrx[0::4]
        return Picture(width, height, bytes(rgb))

    def drop(self, window: int, path: Path) -> None:
        """The last step of XDND, in which the source hands over the file's name."""
        xlib = ctypes.CDLL("libX11.so.6")
        xlib.XOpenDisplay.restype = ctypes.c_void_p
        xlib.XInternAtom.restype = ctypes.c_ulong
        display, target = (
            ctypes.c_void_p(xlib.XOpenDisplay(self.name.encode())),
            ctypes.c_ulong(window),
        )
        selection, uris = (
            ctypes.c_ulong(xlib.XInternAtom(display, name, 0))
            for name in (b"XdndSelection", b"text/uri-list")
        )
        text = (path.as_uri() + "\r\n").encode()
        xlib.XChangeProperty(display, target, selection, uris, 8, 0, text, len(text))
        selection_notify = 31
        event = SelectionEvent(
            selection_notify, 0, 1, display, target, selection, uris, selection
        )
        xlib.XSendEvent(display, target, 0, ctypes.c_long(0), ctypes.byref(event))
        xlib.XCloseDisplay(display)


@contextmanager
def open_display(folder: Path) -> Iterator[Display]:
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "800x600x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(
        [*command, "-fbdir", folder],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            assert number, "Xvfb did not start"
            yield Display(f":{number}", folder / "Xvfb_screen0")
        finally:
            server.terminate()
