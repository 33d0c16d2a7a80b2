"""The Python packages of a runtime: NumPy and xxhash, rectphys itself, and their licences."""

import re

from rectphys import _native
from rectphys._native import extension
from rectphys._native.checkout import Progress
from rectphys._packaging.export import bytecode, cache, fetch
from rectphys._packaging.export.cache import Files
from rectphys._packaging.export.targets import Target
from rectphys._packaging.setup import source

#: Modules that are for building and testing, and that no export has.
LEFT_OUT = (
    *("numpy.conftest", "numpy.distutils", "numpy.f2py", "numpy._pyinstaller"),
    *(
        "rectphys._cli",
        "rectphys._packaging",
        "rectphys._kernels",
        "rectphys.pytest_plugin",
        "rectphys.__main__",
    ),
    *("rectphys._convert", "rectphys._rendering", "rectphys._running"),
)
_UNUSED = re.compile(
    "|".join(name.replace(".", "/") + "[/.]" for name in LEFT_OUT)
    + r"|.*/(tests|include|_examples|libraries)/|.*\.(pyi|pxd|pyx|[ach]|lib|ini|pc|typed|md)$"
    + r"|rectphys/_editor/(?!__init__)|.*/(_simd|_\w+_tests)\.[^/]*(so|pyd)$"
)
_LICENCE = re.compile(r"([^/]+?)-[^/]+\.dist-info/(?:licenses/(.+)|((?:LICEN|COPYING|NOTICE).*))")


def split(wheel: Files) -> tuple[Files, Files]:
    """A wheel's code with its metadata, and its licences by their place in a runtime."""
    code, licences = {}, {}
    for name, data in wheel.items():
        if found := _LICENCE.fullmatch(name):
            text = (found[2] or found[3]).replace("/", "-").removesuffix(".txt")
            licences[f"licences/{found[1]}/{text}.txt"] = data
        elif re.search("/(LICEN.E|COPYING|NOTICE)$", name):
            code[f"{name}.txt"] = data  # on macOS, Godot takes a file with no ending for a program
        elif ".dist-info/" not in name or name.endswith(("/METADATA", "/entry_points.txt")):
            code[name] = data
    return code, licences


def dependencies(target: Target) -> tuple[Files, Files]:
    """What the engine imports, and its licences."""
    code, licences = split(
        {k: v for w in fetch.pinned_wheels(target, "game") for k, v in w.items()}
    )
    code = {n: data for n, data in code.items() if not _UNUSED.match(n) and ".dist-info/" not in n}
    code["numpy/f2py.py"] = b""  # `from numpy import *` asks for it
    return bytecode.compiled(code, lean=True), licences


def engine(target: Target, progress: Progress | None = None) -> Files:
    """rectphys as a game needs it."""
    files = cache.under("rectphys", source.library_files())
    files = {name: data for name, data in files.items() if not _UNUSED.match(name)}
    code = cache.made("rectphys", cache.digest(files), lambda: bytecode.compiled(files, lean=True))
    libraries = [_native.library_path(target.library, progress)]
    libraries += extension.files(target.library) if target.library in extension.DESKTOPS else []
    folder = f"rectphys/_native/{_native.SHIPPED.name}"
    return code | {f"{folder}/{path.name}": path.read_bytes() for path in libraries}
