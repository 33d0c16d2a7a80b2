"""The Godot extension's library for each desktop, and the file with which Godot loads it.

A wheel has them beside the kernels. A checkout builds them from `gdextension/`, with Zig.
"""

import os
import sys
from pathlib import Path

import xxhash

from . import checkout
from .targets import SHIPPED, TARGETS, LibraryError

SOURCE = Path(__file__).with_name("gdextension")
#: By target: what Zig calls it, and Godot's tags for it.
DESKTOPS = {
    "linux-x86_64": ("x86_64-linux-gnu.2.28", "linux.x86_64"),
    "linux-arm64": ("aarch64-linux-gnu.2.28", "linux.arm64"),
    "windows-x86_64": ("x86_64-windows-gnu", "windows.x86_64"),
    "macos-arm64": ("aarch64-macos.11.0", "macos.arm64"),
    "macos-x86_64": ("x86_64-macos.10.15", "macos.x86_64"),
}
WARNINGS = ("-std=gnu11", "-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-Werror")
# All that the code needs of Windows. Linking these alone saves building a C runtime, for 90 s.
_WINDOWS_IMPORTS = {
    "kernel32": """
        AcquireSRWLockExclusive ReleaseSRWLockExclusive WakeAllConditionVariable
        SleepConditionVariableSRW QueryPerformanceCounter QueryPerformanceFrequency
        GetCurrentThreadId CreateThread WaitForSingleObject CloseHandle MultiByteToWideChar
        LoadLibraryExW GetProcAddress FormatMessageA GetLastError""",
    "ucrtbase": "malloc calloc free memcpy memset",
}
# An editor loads every `.gdextension` that it finds in a project, and a project may hold a Python.
_CONFIGURATION = """[configuration]
entry_symbol = "rectphys_enter"
compatibility_minimum = "4.6"

[libraries]
{tags}.single = "{library}"
"""


def library_name(target: str) -> str:
    return f"extension-{target}.{TARGETS[target]}"


def configuration(target: str) -> bytes:
    return _CONFIGURATION.format(tags=DESKTOPS[target][1], library=library_name(target)).encode()


def files(target: str) -> tuple[Path, Path]:
    """A target's library and its configuration. A checkout builds them now if it must."""
    given = os.environ.get("RECTPHYS_EXTENSION_FOLDER") if SOURCE.is_dir() else None
    folder = Path(given) if given else SHIPPED if SHIPPED.is_dir() else _built(target)
    library = folder / library_name(target)
    return library, library.with_suffix(".cfg")


def _built(target: str) -> Path:
    digest = xxhash.xxh3_64()
    for path in (Path(__file__), *sorted(SOURCE.glob("*.[ch]"))):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    folder = checkout.cache_folder() / f"extension-{digest.hexdigest()}"
    if not checkout.is_whole(folder / library_name(target)):
        folder = checkout.writable(folder)
        library = folder / library_name(target)
        library.with_suffix(".cfg").write_bytes(configuration(target))
        checkout.keep(library, _compile(target))
    return folder


def _compile(target: str) -> bytes:
    import tempfile

    name, sources = library_name(target), sorted(SOURCE.glob("*.c"))
    compiler = ["cc", *WARNINGS, "-O2", "-fvisibility=hidden", "-target", DESKTOPS[target][0]]
    with tempfile.TemporaryDirectory() as work:
        if not target.startswith("windows"):
            _zig(work, *compiler, "-shared", "-s", *map(str, sources), "-o", name)
            return Path(work, name).read_bytes()
        parts = [f"{source.stem}.obj" for source in sources]
        for source, part in zip(sources, parts, strict=True):
            _zig(work, *compiler, "-g0", "-fno-stack-protector", "-c", str(source), "-o", part)
        for library, functions in _WINDOWS_IMPORTS.items():
            lines = [f"LIBRARY {library}.dll", "EXPORTS", *functions.split()]
            Path(work, "imports.def").write_text("\n".join(lines))
            parts.append(f"{library}.lib")
            _zig(work, "dlltool", "-m", "i386:x86-64", "-d", "imports.def", "-l", parts[-1])
        _zig(
            work, "lld-link", "/dll", "/noentry", "/nodefaultlib", "/Brepro", f"/out:{name}", *parts
        )
        return Path(work, name).read_bytes()


def _zig(folder: str, *arguments: str) -> None:
    import subprocess

    command = [sys.executable, "-m", "ziglang", *arguments]
    done = subprocess.run(command, cwd=folder, input="", capture_output=True, errors="replace")
    if done.returncode != 0:
        raise LibraryError(f"the extension could not be compiled:\n{done.stderr[-4000:]}")
