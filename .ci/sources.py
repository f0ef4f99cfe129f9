"""The project's source files, and what they include."""

import re
import subprocess
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)


def project_files(*patterns: str) -> list[Path]:
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output([*listing, "--", *patterns], cwd=ROOT, text=True)
    return [ROOT / name for name in names.split("\0") if (ROOT / name).is_file()]


@cache
def includes(file: Path) -> list[str]:
    return INCLUDE.findall(file.read_text(encoding="utf-8"))


@cache
def resolve(name: str, folder: Path) -> Path | None:
    """The project's file that `name` means in `folder`. None is another library's, or generated."""
    roots = [ROOT / root for root in ("include", "shaders", "app", "src", "tests")]
    found = (root / name for root in (folder, *roots))
    return next((file.resolve() for file in found if file.is_file()), None)
