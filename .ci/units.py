"""The translation units of a configured build, for the checks that need compiler flags."""

import json
import os
import re
import shlex
import subprocess
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)


@dataclass(frozen=True)
class Unit:
    file: Path
    flags: tuple[str, ...]
    sources: tuple[Path, ...]
    """The project's own files: a unity file has several, a generated file has none."""


def includes(file: Path) -> list[str]:
    return INCLUDE.findall(file.read_text(encoding="utf-8"))


def project_files(*patterns: str) -> list[Path]:
    command = [
        "git",
        "ls-files",
        "-z",
        "--cached",
        "--others",
        "--exclude-standard",
        "--",
        *patterns,
    ]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return [ROOT / name for name in names if (ROOT / name).is_file()]


def read_units(build: Path) -> list[Unit]:
    """Also compiles the shaders, which some units include."""
    targets = subprocess.check_output(
        ["ninja", "-C", build, "-t", "targets", "all"], text=True
    )
    shaders = re.findall(r"^([^/].*\.inc): CUSTOM_COMMAND$", targets, re.MULTILINE)
    subprocess.run(["ninja", "--quiet", "-C", build, *shaders], check=True)

    own = set(project_files("*.cpp"))
    units = []
    for entry in json.loads(
        (build / "compile_commands.json").read_text(encoding="utf-8")
    ):
        file = Path(entry["file"]).resolve()
        words = shlex.split(entry["command"])
        members = (
            [Path(name).resolve() for name in includes(file)]
            if file.parent.name == "Unity"
            else [file]
        )
        if sources := tuple(member for member in members if member in own):
            units.append(Unit(file, tuple(words[1 : words.index("-o")]), sources))
    return units


def run(command: Iterable[str | Path]) -> bool:
    """Prints what the command said, in one piece, only if it fails."""
    done = subprocess.run(
        list(command),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    if done.returncode != 0:
        print(done.stdout, end="", flush=True)
    return done.returncode == 0


def all_pass(checks: Iterable[Callable[[], bool]]) -> bool:
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return all(list(pool.map(lambda check: check(), checks)))
