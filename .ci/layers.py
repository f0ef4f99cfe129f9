"""Checks that includes run one way between the folders, and that the library stays portable."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from sources import ROOT, includes, project_files, resolve

# Each folder of the core may use these, and all that they may use.
CORE = {
    "base": [],
    "verify": ["base"],
    "plan": ["base"],
    "device": ["base"],
    "resources": ["device"],
    "frame": ["plan", "resources"],
    "execute": ["frame"],
    "present": ["execute"],
}
# Optional parts see the core through its public headers, and base for the way to report failure.
OPTIONAL = {
    "capture": ["base"],
    "imgui": ["base"],
    "inspector": ["capture", "imgui"],
    "reload": ["base"],
    "text": ["base"],
    "wireframe": ["base"],
}
# Public headers that belong to one folder. The others are plain types, open to all.
OWNERS = {
    "capture": ["capture", "random_frame", "report"],
    "execute": ["gpu"],
    "frame": ["frame", "history", "pass", "readback"],
    "imgui": ["imgui"],
    "inspector": ["inspector"],
    "present": ["swapchain", "weft"],
    "reload": ["reload"],
    "resources": ["buffer", "device", "image", "pipeline"],
    "text": ["fonts", "text"],
    "wireframe": ["wireframe"],
}
# All that the library may include from outside: the C++ standard's headers have no extension.
ANYWHERE = r"[a-z_]+|vulkan/vulkan_core\.h|(weft_\w+_shaders|page)\.hpp"
LIBRARIES = {
    "capture": r"nlohmann/.*",
    "device": r"vk_mem_alloc\.h",
    "imgui": r"imgui\.h",
    "inspector": r"imgui\.h",
    "reload": r"shaderc/.*",
    "text": r"freetype/.*|hb\.h|raqm\.h",
}


def usable_by(part: str) -> set[str]:
    return {part}.union(*map(usable_by, (CORE | OPTIONAL)[part]))


def top_folder(file: Path) -> str:
    return file.relative_to(ROOT).parts[0]


def part_of(file: Path) -> str | None:
    if top_folder(file) == "src":
        return file.relative_to(ROOT).parts[1]
    if top_folder(file) == "include":
        return next((part for part in OWNERS if file.stem in OWNERS[part]), None)
    return None


def may_include(file: Path, name: str) -> bool:
    target, part = resolve(name, file.parent), part_of(file)
    in_library = top_folder(file) in ("include", "src")
    if target is None:
        allowed = f"{ANYWHERE}|{LIBRARIES.get(part or '', '')}"
        return not in_library or re.fullmatch(allowed, name) is not None
    if top_folder(target) not in ("include", "shaders", top_folder(file)):
        return False
    used = part_of(target)
    if not in_library or used is None:
        return True
    if top_folder(target) == "include" and used in CORE and part not in CORE:
        return part != "capture"  # It works without a device.
    return part is not None and used in usable_by(part)


def violations() -> Iterator[str]:
    folders = ("include", "src", "app", "examples")
    for file in project_files(*(f"{f}/*.{e}" for f in folders for e in ("?pp", "h"))):
        shown = file.relative_to(ROOT)
        if part_of(file) not in {None, *CORE, *OPTIONAL}:
            yield f"{shown}: its folder has no place in .ci/layers.py"
            continue
        for name in includes(file):
            if not may_include(file, name):
                yield f"{shown}: may not include {name}; see .ci/layers.py"


if __name__ == "__main__":
    sys.exit("\n".join(violations()) or None)
