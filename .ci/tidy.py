"""Runs clang-tidy on each source alone, which also shows that it compiles outside a unity build.

usage: tidy.py BUILD_DIR [FILES...]
"""

import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from sources import ROOT, includes, project_files, resolve

# Parsing other libraries' headers takes most of the time, so they are precompiled. Sources are
# grouped by which of these they include, and each group shares all that its members have in
# common. No source is given a header that it lacks, so a missing #include still shows.
TELLING = {"filesystem", "format", "functional", "memory", "vector", "gmock/gmock.h"}
PRECOMPILED = re.compile(r"[a-z_]+|gmock/gmock\.h|vulkan/vulkan_core\.h")
FEWEST_TO_SHARE = 5
JOBS = int(os.environ["WEFT_JOBS"])

Headers = frozenset[str]


def reached_from(source: Path) -> set[Path | str]:
    """All that it includes, however indirectly: the project's files, and others' names."""
    reached: set[Path | str] = {source}
    unread = [source]
    while unread:
        file = unread.pop()
        found = {resolve(name, file.parent) or name for name in includes(file)}
        unread += [item for item in found - reached if isinstance(item, Path)]
        reached |= found
    return reached


def outside_headers(source: Path) -> Headers:
    names = (item for item in reached_from(source) if isinstance(item, str))
    return frozenset(filter(PRECOMPILED.fullmatch, names))


def worth_precompiling(sources: list[Path]) -> list[Headers]:
    groups: defaultdict[Headers, list[Headers]] = defaultdict(list)
    for headers in map(outside_headers, sources):
        groups[headers & TELLING].append(headers)
    large = (group for group in groups.values() if len(group) >= FEWEST_TO_SHARE)
    return list({frozenset.intersection(*group) for group in large} - {frozenset()})


def source_for(file: Path) -> Path:
    """A header is checked through a source that includes it, its namesake if there is one."""
    sources = sorted(project_files("*.cpp"), key=lambda other: other.stem != file.stem)
    return next((source for source in sources if file in reached_from(source)), file)


def precompile(headers: Headers, folder: Path) -> Path:
    header = folder / f"{hash(headers):x}.hpp"
    header.write_text("".join(f"#include <{name}>\n" for name in sorted(headers)))
    flags = ["-std=c++23", "-fpch-instantiate-templates", "-c"]
    flags += ["-isystem", f"{os.environ['CMAKE_PREFIX_PATH']}/include"]
    compiler = [os.environ["CXX"], *os.environ["CXXFLAGS"].split()]
    subprocess.run([*compiler, *flags, header, "-o", f"{header}.pch"], check=True)
    return Path(f"{header}.pch")


def tidy(source: Path, build: Path, precompiled: Path | None) -> str:
    """Returns the findings."""
    flags = ["-fno-caret-diagnostics"]
    flags += ["-include-pch", str(precompiled)] if precompiled else []
    command = ["clang-tidy", "--quiet", f"-p={build}", str(source)]
    command += [f"--exclude-header-filter=^{build}/"]
    command += [f"--extra-arg={flag}" for flag in flags]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return f"{done.stdout}{done.stderr}{source}: failed\n" if done.returncode else ""


def main() -> int:
    build = Path(sys.argv[1])
    named = {source_for(Path(name).resolve()) for name in sys.argv[2:]}
    sources = sorted(named) or project_files("*.cpp")

    commands = json.loads((build / "compile_commands.json").read_text())
    strays = set(sources) - {Path(entry["file"]).resolve() for entry in commands}
    for source in strays:
        print(f"{source.relative_to(ROOT)}: no target compiles this file")

    shared = worth_precompiling(sources)
    with TemporaryDirectory() as folder, ThreadPoolExecutor(JOBS) as pool:
        made = list(pool.map(lambda headers: precompile(headers, Path(folder)), shared))

        def check(source: Path) -> bool:
            wanted = outside_headers(source)
            fitting = [(len(h), pch) for h, pch in zip(shared, made) if h <= wanted]
            findings = tidy(source, build, max(fitting)[1] if fitting else None)
            print(findings, end="", flush=True)
            return not findings

        results = list(pool.map(check, [s for s in sources if s not in strays]))
    return 0 if all(results) and not strays else 1


if __name__ == "__main__":
    sys.exit(main())
