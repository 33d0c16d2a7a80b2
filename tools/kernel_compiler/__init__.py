"""Compiles `rectphys._kernels` into one native library for each target.

Numba turns each kernel into LLVM code on its own (`frontend`), so only changed ones are compiled
again. LLVM joins and optimises them for a target, and Zig's linkers make the library (`backend`).
"""

import importlib
import os
import pkgutil
import sys

import numpy  # noqa: F401 (before the bytecode cache is turned off)

from rectphys._native import checkout

#: Of the source as it was before any kernel was read.
SOURCE_DIGEST = checkout.source_digest()


def _import_kernels() -> None:
    """From source: Python's bytecode cache misses an edit of the same length within a second."""
    saved = sys.pycache_prefix, sys.dont_write_bytecode
    sys.pycache_prefix, sys.dont_write_bytecode = os.devnull, True
    try:
        package = importlib.import_module("rectphys._kernels")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    finally:
        sys.pycache_prefix, sys.dont_write_bytecode = saved


_import_kernels()
