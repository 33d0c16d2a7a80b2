"""The physics, as Numba kernels. Importing this package does not import Numba; `load` does."""

from collections.abc import Callable
from types import ModuleType

from .cache import is_cached

__all__ = ["is_cached", "load"]


def load(progress: Callable[[float, str], None] | None = None) -> ModuleType:
    """Load the kernels from the cache or compile them, and return the module of entry points.

    `progress(fraction, label)` is called only while compiling.
    """
    from . import compiler, entries

    compiler.prepare_entries(progress)
    return entries
