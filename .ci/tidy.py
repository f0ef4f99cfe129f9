"""Runs clang-tidy over the unity files of a build: they share the cost of the headers among their sources.

usage: tidy.py BUILD_DIR [FILES...]
"""

import os
import re
import shlex
import sys
from functools import partial
from pathlib import Path

from units import ROOT, Unit, all_pass, includes, project_files, read_units, run


def tidy(unit: Unit) -> bool:
    return run(
        [
            "clang-tidy",
            "--quiet",
            f"--config-file={ROOT / '.clang-tidy'}",
            f"--header-filter=^{re.escape(str(ROOT))}/(app|bench|docs|examples|include|src|tests)/",
            unit.file,
            "--",
            *shlex.split(os.environ["WEFT_CLANG_FLAGS"]),
            *unit.flags,
            "-fno-caret-diagnostics",
        ]
    )


def units_for(
    file: Path, units: list[Unit], seen: frozenset[Path] = frozenset()
) -> list[Unit]:
    """The unit that compiles a source, or one that includes a header."""
    if file.suffix == ".cpp":
        return [unit for unit in units if file in unit.sources][:1]
    nearest_first = sorted(
        project_files("*.cpp", "*.hpp"), key=lambda other: other.parent != file.parent
    )
    for other in nearest_first:
        if other not in seen and any(file.match(name) for name in includes(other)):
            if found := units_for(other, units, seen | {file}):
                return found
    return []


def main() -> int:
    units = read_units(Path(sys.argv[1]))
    files = [Path(name).resolve() for name in sys.argv[2:]] or project_files("*.cpp")
    chosen = {file: units_for(file, units) for file in files}
    strays = [file for file, found in chosen.items() if not found]
    for file in strays:
        print(f"{file}: no target compiles this file")
    distinct = dict.fromkeys(unit for found in chosen.values() for unit in found)
    return 0 if all_pass(partial(tidy, unit) for unit in distinct) and not strays else 1


if __name__ == "__main__":
    sys.exit(main())
