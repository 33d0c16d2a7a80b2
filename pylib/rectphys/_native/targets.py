"""The machines that there is a library for."""

import os
import sys
import sysconfig
from pathlib import Path

#: A wheel has every target's libraries here. A checkout has none.
SHIPPED = Path(__file__).with_name("libraries")
#: The suffix of each one's file.
TARGETS = {
    "linux-x86_64": "so",
    "linux-arm64": "so",
    "windows-x86_64": "dll",
    "macos-arm64": "dylib",
    "macos-x86_64": "dylib",
    "wasm32": "wasm",
}
_SYSTEMS = {"win32": "windows", "darwin": "macos"}
_PROCESSORS = {"amd64": "x86_64", "aarch64": "arm64"}


class LibraryError(RuntimeError):
    """The engine's library cannot be had. The message names the cause and the remedy."""


def file_name(target: str, bounds_checks: bool = False) -> str:
    return f"rectphys-{target}{'-checked' * bounds_checks}.{TARGETS[target]}"


def host() -> str:
    """What this Python was built for, which under emulation is not what the machine is."""
    if sys.platform == "emscripten":
        return "wasm32"
    is_posix = hasattr(os, "uname")
    processor = os.uname().machine if is_posix else sysconfig.get_platform().rpartition("-")[2]
    target = f"{_SYSTEMS.get(sys.platform, sys.platform)}-{_PROCESSORS.get(processor, processor)}"
    bits = sys.maxsize.bit_length() + 1
    if target not in TARGETS or bits != 64:
        raise LibraryError(
            f"rectphys has no engine for this Python ({bits}-bit, {target});"
            f" use a 64-bit one for {', '.join(list(TARGETS)[:-1])}"
        )
    return target
