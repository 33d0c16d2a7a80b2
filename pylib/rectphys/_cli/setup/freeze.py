"""Pack the engine with PyInstaller into a folder that needs no Python."""

import hashlib
import importlib.metadata
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs

from rectphys import _native
from rectphys._cli.kernels import load_kernels
from rectphys._cli.setup import SetupError, frozen_main, source
from rectphys._native import targets

NAME = "rectphys-engine"
PROGRAM = f"{NAME}.exe" if os.name == "nt" else NAME
_KEPT_BUILDS = 2
# Imports that NumPy or our own tools can make, and a running game never does.
_UNUSED = [
    *("IPython", "PIL", "PyInstaller", "cffi", "coverage", "hypothesis", "matplotlib", "mypy"),
    *("psutil", "pygments", "pytest", "rich", "scipy", "setuptools", "shapely", "tkinter"),
    *("readline", "typer", "yaml", "numba", "ziglang", "rectphys._cli", "rectphys._kernels"),
]

Report = Callable[[str], None]


def check_tools() -> None:
    if sys.platform == "linux" and not shutil.which("objdump"):
        raise SetupError("Exporting needs the program objdump. Install the package binutils.")


def build(imports: list[str], report: Report) -> Path:
    """The packed engine with these modules in it. It is made once and kept, per user."""
    check_tools()
    builds = _cache() / "builds"
    builds.mkdir(parents=True, exist_ok=True)
    target = builds / _identity(imports)
    if not (target / PROGRAM).is_file():
        with tempfile.TemporaryDirectory(dir=_cache()) as work:
            load_kernels()
            library = _native.library_path(targets.host())
            report("Packing the engine")
            packed = _pack(imports, Path(work))
            libraries = packed / "_internal" / _native.SHIPPED.relative_to(source.PACKAGE.parent)
            libraries.mkdir(parents=True, exist_ok=True)
            shutil.copy(library, libraries)
            _run([packed / PROGRAM, "--check"], "The packed engine does not run")
            (packed / ".gdignore").touch()
            if not (target / PROGRAM).is_file():
                shutil.rmtree(target, ignore_errors=True)
                packed.rename(target)
    os.utime(target)
    for old in sorted(builds.iterdir(), key=os.path.getmtime)[:-_KEPT_BUILDS]:
        shutil.rmtree(old, ignore_errors=True)
    return target


def _cache() -> Path:
    return platformdirs.user_cache_path("rectphys-export", appauthor=False)


def _identity(imports: list[str]) -> str:
    packages = sorted(f"{each.name} {each.version}" for each in importlib.metadata.distributions())
    inputs = (sys.version, packages, imports, source.library_files())
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]


def _pack(imports: list[str], work: Path) -> Path:
    entry = shutil.copy(frozen_main.__file__, work / "main.py")
    wanted = {name.partition(".")[0] for name in imports}
    options = [
        *("--name", NAME, "--noconfirm", "--noupx", "--log-level", "WARN"),
        *("--python-option", "X utf8", "--paths", str(source.PACKAGE.parent)),
        *(f"--hidden-import={name}" for name in (*_own_modules(), *imports)),
        *(f"--exclude-module={name}" for name in _UNUSED if name not in wanted),
    ]
    _run([sys.executable, "-m", "PyInstaller", *options, entry], "PyInstaller failed", work)
    packed = work / "dist" / NAME
    _drop_library_aliases(packed)
    return packed


def _own_modules() -> list[str]:
    """Some are imported by name at run time, where PyInstaller cannot see it."""
    paths = [Path(name) for name in source.library_files() if name.endswith(".py")]
    return [
        ".".join(("rectphys", *path.with_suffix("").parts)).removesuffix(".__init__")
        for path in paths
        if path.parts[0] not in ("_cli", "_editor", "_kernels") and path.stem != "__main__"
    ]


def _drop_library_aliases(packed: Path) -> None:
    """Links become copies in an export. A wheel finds its own `*.libs` without them."""
    for path in (packed / "_internal").iterdir():
        if path.is_symlink() and path.resolve().parent.suffix == ".libs":
            path.unlink()


def _run(command: list[str | Path], failure: str, folder: Path | None = None) -> None:
    environment = dict(os.environ)
    if search := environment.get("PYTHONPATH"):
        environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, search.split(os.pathsep)))
    result = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, errors="replace", input=""
    )
    if result.returncode != 0:
        tail = (result.stdout + result.stderr).strip().splitlines()[-12:]
        raise SetupError("\n".join([f"{failure}:", *tail]))
