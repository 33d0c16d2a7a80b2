"""Where compiled kernels are kept.

Numba's own cache is keyed on one file's path and stamp, so it misses an edit to an imported kernel
and is lost when a folder moves. Ours is keyed on the content of all sources and on nothing local.
"""

import functools
import hashlib
import os
import platform
import sys
from pathlib import Path

import platformdirs

_SETTINGS = ("NUMBA_BOUNDSCHECK", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_OPT")


@functools.cache
def _source_digest() -> bytes:
    package = Path(__file__).parent.parent
    digest = hashlib.sha256()
    for path in sorted([*package.glob("_kernels/*.py"), *package.glob("_state/*.py")]):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.digest()


def folder() -> Path:
    """The folder for this source, Python and these settings. Numba adds its version and the CPU."""
    settings = [os.environ.get(name, "") for name in _SETTINGS]
    context = repr((settings, sys.version_info[:2], platform.machine()))
    key = hashlib.sha256(_source_digest() + context.encode()).hexdigest()[:16]
    root = os.environ.get("RECTPHYS_CACHE") or platformdirs.user_cache_dir("rectphys", False)
    return Path(root) / f"kernels-{key}"


def is_cached() -> bool:
    """Whether `load` would compile nothing."""
    from . import compiler, entries  # noqa: F401 (importing registers the entry points)

    return compiler.load_cached_entries()
