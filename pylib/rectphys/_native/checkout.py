"""Builds a checkout's libraries, and keeps them under a digest of all the source they come from.

So an edit to any kernel names another folder, and a stale library is never found.
"""

import atexit
import functools
import os
import sys
import warnings
from collections.abc import Callable
from pathlib import Path

import xxhash

from .._files import write_atomically
from .targets import LibraryError, file_name

Progress = Callable[[float, str], None]

_PACKAGE = Path(__file__).resolve().parent.parent
COMPILER = _PACKAGE.parent.parent / "tools" / "kernel_compiler"


def source_digest() -> str:
    digest = xxhash.xxh3_64()
    for folder in (_PACKAGE / "_kernels", _PACKAGE / "_state", COMPILER):
        for path in sorted(folder.rglob("*.py"), key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def cache_folder() -> Path:
    import platformdirs

    root = os.environ.get("RECTPHYS_CACHE") or platformdirs.user_cache_dir("rectphys", False)
    return Path(root).absolute()


@functools.cache
def _folder() -> Path:
    """Fixed for the process, whose records were laid out by the source as it was at its start."""
    return cache_folder() / f"library-{source_digest()}"


def keep(path: Path, library: bytes) -> None:
    """With a checksum beside it, since loading a damaged library can crash the process."""
    write_atomically(path, library)
    write_atomically(path.with_suffix(".sum"), xxhash.xxh3_64_digest(library))


def is_whole(path: Path) -> bool:
    try:
        return xxhash.xxh3_64_digest(path.read_bytes()) == path.with_suffix(".sum").read_bytes()
    except OSError:
        return False


def is_built(target: str, bounds_checks: bool) -> bool:
    return is_whole(_folder() / file_name(target, bounds_checks))


def build(
    targets: list[str], bounds_checks: bool = False, progress: Progress | None = None
) -> list[Path]:
    """Each target's library, compiled now if it must be."""
    folder = _folder()
    missing = [target for target in targets if not is_built(target, bounds_checks)]
    if missing:
        if (usable := writable(folder)) != folder:
            folder, missing = usable, targets
        _compile([str(folder), *missing, *["--bounds-checks"] * bounds_checks], progress)
    return [folder / file_name(target, bounds_checks) for target in targets]


def writable(folder: Path) -> Path:
    """That folder, or one that lasts as long as this process if it cannot be written to."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ".writable").touch()
    except OSError as error:
        warnings.warn(
            f"rectphys cannot keep its compiled engine in {folder} ({error}), so it will compile"
            " at every start. Set RECTPHYS_CACHE to a folder it can write to.",
            stacklevel=1,
        )
        folder = _temporary() / folder.name
        folder.mkdir()
    return folder


def _temporary() -> Path:
    import shutil
    import tempfile

    folder = tempfile.mkdtemp(prefix="rectphys-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def _compile(arguments: list[str], progress: Progress | None) -> None:
    """In another process, so that this one never pays for Numba."""
    import importlib.util
    import subprocess
    import tempfile

    if not COMPILER.is_dir():
        raise LibraryError("this copy of rectphys has no compiled engine; install it again")
    if source_digest() != _folder().name.removeprefix("library-"):
        raise LibraryError("the kernels were edited after this program began; start it again")
    for tool in ("numba", "ziglang"):
        if importlib.util.find_spec(tool) is None:
            raise LibraryError(
                f"compiling the engine needs {tool}; run `pip install --editable .` in the checkout"
            )
    search = [str(COMPILER.parent), str(_PACKAGE.parent), *filter(None, sys.path)]
    environment = {k: v for k, v in os.environ.items() if not k.startswith("NUMBA_")}
    environment["PYTHONPATH"] = os.pathsep.join(search)
    command = [sys.executable, "-P", "-m", COMPILER.name, *arguments]
    report = progress or (lambda fraction, label: None)
    report(0.0, "start")
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        with subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as compiler:
            for line in compiler.stdout or ():
                fraction, _, label = line.strip().partition(" ")
                report(float(fraction), label)
        if compiler.returncode != 0:
            errors.seek(0)
            raise LibraryError(f"the engine could not be compiled:\n{errors.read()[-4000:]}")
