"""A runtime for Windows, Linux or macOS."""

import re
from collections.abc import Collection

from rectphys._packaging.export import bytecode, cache, cpython, fetch, packages, pins
from rectphys._packaging.export.cache import Files
from rectphys._packaging.export.targets import Target

# Godot signs the libraries in an app only if their names end in .dylib, and a signed program
# loads no others. So native modules take that ending, and this teaches Python to find them.
DYLIB_FINDER = b"""
import sys
from importlib import machinery as m

endings = [each + end for end in (".dylib", "") for each in m.EXTENSION_SUFFIXES]
sys.path_hooks.insert(1, m.FileFinder.path_hook(
    (m.ExtensionFileLoader, endings),
    (m.SourceFileLoader, m.SOURCE_SUFFIXES),
    (m.SourcelessFileLoader, m.BYTECODE_SUFFIXES),
))
sys.path_importer_cache.clear()
"""
_TOOLS = "lib/python/tools.zip"
# Python reads these before it can load zlib.
_READ_FIRST = ("encodings/__init__", "encodings/aliases", "encodings/utf_8", "sitecustomize")


def for_game(target: Target, code: Files, extras: Collection[str]) -> Files:
    """`code` is the engine, and what behaviours import."""
    return _python(target, extras) | _as_packages(target, code)


def for_editor(target: Target, wheel: Files) -> Files:
    """What an addon zip carries: also the command line, which exports, and all of our wheel."""
    files = _python(target, cpython.EXTRAS)
    tools: Files = {}
    for each in fetch.pinned_wheels(target, "editor"):
        files |= packages.split(each)[1]
        if any(name.endswith((".so", ".pyd")) for name in each):
            files |= _as_packages(target, each)
        else:
            tools |= each
    # As one file, since a virus scanner makes each cost time before the first Play.
    tools |= cache.made("tools", cache.digest(tools), lambda: bytecode.compiled(tools))
    files[_TOOLS] = cache.zip_of(tools)
    files[cpython.PATHS] = files[cpython.PATHS] + f"../{_TOOLS}\n".encode()
    return files | _as_packages(target, wheel)


def _python(target: Target, extras: Collection[str]) -> Files:
    def make() -> Files:
        print(f"Preparing Python for {target.name}, once only", flush=True)
        files, stdlib = cpython.lay_out(target, extras)
        if target.system == "macos":
            files = _as_dylibs(files, cpython.NATIVE)
            stdlib["sitecustomize.py"] = DYLIB_FINDER
        stdlib = bytecode.compiled(stdlib, lean=True)
        files[cpython.STDLIB] = cache.zip_of(stdlib, stored=(*_READ_FIRST, "importlib/"))
        code, licences = packages.dependencies(target)
        return files | licences | _as_packages(target, code)

    return cache.made(target.name, (pins.of(target), sorted(extras)), make)


def _as_packages(target: Target, code: Files) -> Files:
    files = cache.under(cpython.PACKAGES, code)
    return _as_dylibs(files, cpython.PACKAGES) if target.system == "macos" else files


def _as_dylibs(files: Files, folder: str) -> Files:
    module = re.compile(rf"{folder}/.*\.(cpython-[^./]+|abi3)\.so")
    return {name + ".dylib" * bool(module.fullmatch(name)): data for name, data in files.items()}
