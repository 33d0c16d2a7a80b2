"""conda-forge's CPython, cut down to a folder that runs from anywhere.

bin/           the program, the list of its paths, and on Windows every DLL
lib/           elsewhere, the shared libraries, among them Python's own for the extension
lib/python/    stdlib.zip, the standard library's native modules, and packages
licences/      of each package that gave a file
"""

import json
import re
import struct
from collections.abc import Collection, Iterator
from pathlib import Path

from rectphys._packaging.export import cache, fetch, pins
from rectphys._packaging.export.cache import Files
from rectphys._packaging.export.targets import PYTHON, Target
from rectphys._packaging.setup.files import read_tree

STDLIB, NATIVE, PACKAGES = (f"lib/python/{name}" for name in ("stdlib.zip", "native", "packages"))
PATHS = "bin/rectphys-engine._pth"
#: Large native modules that an export has only when something may import them.
EXTRAS = {"ssl": ("_ssl", "_hashlib"), "sqlite3": ("_sqlite3",)}
#: Standard modules that no runtime has. They need a terminal, Tk, or the rest of an installation.
LEFT_OUT = {
    *("curses", "ensurepip", "idlelib", "pydoc_data", "readline", "test", "tkinter", "turtle"),
    *("turtledemo", "venv", "_curses", "_curses_panel", "_tkinter"),
}
# For Python's own tests and debugging. `platform` does without _wmi, which crashes under Wine.
_UNUSED = re.compile(r"_test|xx|_xx|_ctypes_test|_remote_debugging|_wmi")
_SHARED = re.compile(
    r"(lib|Library/bin)/(?!libpython)[^/]+\.(so[.\d]*|dylib|dll)|vcruntime[^/]+\.dll"
)
# Part of Windows 10, and of any Linux that NumPy runs on.
_OF_THE_SYSTEM = ("ucrt", "libgcc")
_VERSION = "{}.{}".format(*PYTHON)
# What NumPy's wheel expects of a Python on Windows, besides what Python itself needs.
_WINDOWS_DLLS = b"python3.dll\0vcruntime140_1.dll\0"


def lay_out(target: Target, extras: Collection[str]) -> tuple[Files, Files]:
    """Everything but stdlib.zip, and the source of that."""
    is_windows = target.system == "windows"
    with cache.scratch() as work:
        packages = {
            pin["name"]: fetch.conda_package(pin, work)
            for pin in _needed(pins.of(target)["python"])
        }
        python = packages["python"]
        stdlib = python / ("Lib" if is_windows else f"lib/python{_VERSION}")
        program = python / ("python.exe" if is_windows else f"bin/python{_VERSION}")
        files = {target.program: _without_symbols(program.read_bytes())}
        if not is_windows:  # the program is linked statically, so it does not name this
            name = f"lib/libpython{_VERSION}{'.dylib' if target.system == 'macos' else '.so.1.0'}"
            files[name] = _without_symbols((python / name).read_bytes())
        unwanted = LEFT_OUT.union(*(EXTRAS[name] for name in EXTRAS if name not in extras))
        for path in python.glob("DLLs/*.pyd") if is_windows else stdlib.glob("lib-dynload/*.so"):
            if path.name.partition(".")[0] not in unwanted and not _UNUSED.match(path.name):
                files[f"{NATIVE}/{path.name}"] = _without_symbols(path.read_bytes())
        for package in _add_libraries(files, packages, is_windows) | {"python"}:
            files |= licences(package, packages[package])
        tree = read_tree(stdlib, skip=(*LEFT_OUT, "turtle.py", "site-packages", "lib-dynload"))
    paths = "".join(f"../{path}\n" for path in (STDLIB, NATIVE, PACKAGES))
    files[PATHS] = f"{paths}import site\n".encode()
    is_source = re.compile(r"(?!config-).*\.py").fullmatch
    return files, {name: data for name, data in tree.items() if is_source(name)}


def licences(name: str, package: Path) -> Files:
    found = [*package.glob("info/licenses/**/*"), *package.glob("share/licenses/**/*")]
    return {
        f"licences/{name}/{path.name.removesuffix('.txt')}.txt": path.read_bytes()
        for path in sorted(found)
        if path.is_file()
    }


def _needed(packages: list[dict[str, str]]) -> Iterator[dict[str, str]]:
    unused = re.compile(r"_|ld_impl|tk$|ncurses|readline|tzdata|ca-cert|python_abi|vc$|.*omp")
    for pin in packages:
        if not unused.match(pin["name"]) and pin["name"] not in _OF_THE_SYSTEM:
            yield pin


def _add_libraries(files: Files, packages: dict[str, Path], is_windows: bool) -> set[str]:
    """Add each shared library that a binary names. Returns the packages that they came from."""
    offered = {
        name: (package, path)
        for package, folder in packages.items()
        for name, path in _shared_libraries(folder)
    }
    if is_windows:
        offered |= {path.name: ("python", path) for path in packages["python"].glob("*.dll")}
    used, unread = set(), [*files.values(), _WINDOWS_DLLS * is_windows]
    while unread:
        binary = unread.pop()
        binary = binary.lower() if is_windows else binary
        for name in [name for name in offered if f"{name}\0".encode() in binary]:
            package, path = offered.pop(name)
            unread.append(_without_symbols(path.read_bytes()))
            files[f"{'bin' if is_windows else 'lib'}/{name}"] = unread[-1]
            used.add(package)
    return used


def _shared_libraries(package: Path) -> Iterator[tuple[str, Path]]:
    """Each name that a library goes by, and its file. Windows unpacks no links, so none is read."""
    entries = json.loads((package / "info/paths.json").read_bytes())["paths"]
    shared = [entry for entry in entries if _SHARED.fullmatch(entry["_path"])]
    real = {
        entry["_path"].partition(".")[0]: package / entry["_path"]
        for entry in shared
        if entry["path_type"] != "softlink"
    }
    for entry in shared:
        if path := real.get(entry["_path"].partition(".")[0]):
            yield entry["_path"].rpartition("/")[2], path


def _without_symbols(binary: bytes) -> bytes:
    """A 64-bit ELF file up to the end of what is loaded. Debugging data is four fifths of it."""
    if not binary.startswith(b"\x7fELF\x02\x01"):
        return binary
    (table,), (size, count) = (
        struct.unpack_from("<Q", binary, 32),
        struct.unpack("<HH", binary[54:58]),
    )
    segments = [struct.unpack_from("<8xQ16xQ", binary, table + i * size) for i in range(count)]
    kept = bytearray(binary[: max(offset + length for offset, length in segments)])
    kept[40:48], kept[60:64] = bytes(8), bytes(4)  # there is now no table of sections
    return bytes(kept)
