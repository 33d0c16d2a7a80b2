"""The compiled kernels: which library this process runs, and its functions."""

import os
import threading
from pathlib import Path
from typing import Any

from . import checkout
from .checkout import Progress
from .targets import SHIPPED, LibraryError, file_name, host

__all__ = ["SHIPPED", "LibraryError", "is_ready", "library_path", "load", "prepare"]

_lock = threading.Lock()
_loaded: list[Any] = []


def _bounds_checks() -> bool:
    is_export = not __file__.endswith(".py")  # a player's environment is none of our business
    return os.environ.get("RECTPHYS_BOUNDS_CHECKS") == "1" and not is_export


def is_ready() -> bool:
    """Whether `load` would compile nothing."""
    return SHIPPED.is_dir() or checkout.is_built(host(), _bounds_checks())


def library_path(target: str, progress: Progress | None = None) -> Path:
    """A target's library. `progress(fraction, label)` is called only while compiling it."""
    if SHIPPED.is_dir():
        return SHIPPED / file_name(target)
    return checkout.build([target], False, progress)[0]


def prepare(progress: Progress | None = None) -> Path:
    """This machine's library, compiled now if it must be. Unlike `load`, this needs no NumPy."""
    if not _bounds_checks():
        return library_path(host(), progress)
    if SHIPPED.is_dir():
        raise LibraryError("RECTPHYS_BOUNDS_CHECKS needs a checkout; unset it")
    return checkout.build([host()], True, progress)[0]


def load(progress: Progress | None = None) -> Any:
    """This machine's library, which has a method for each function of `_kernels/entries`."""
    from .library import Library

    with _lock:
        if not _loaded:
            _loaded.append(Library(prepare(progress)))
    return _loaded[0]
