"""Keeps each kernel's LLVM code, under a key of all that it depends on."""

import contextlib
import enum
import inspect
import time
import types
import zlib
from pathlib import Path
from typing import Any

import xxhash

from kernel_compiler.signatures import KERNELS, Kernel, symbol_of
from rectphys._files import write_atomically
from rectphys._kernels import language
from rectphys._state import tables

_KEPT_SECONDS = 14 * 24 * 3600
_TOOLS = ("lowering.py", "state_types.py", "intrinsics.py", "vectors.py", "aliasing.py")


def _signature(kernel: Kernel) -> str:
    return repr((symbol_of(kernel.function), *kernel[1:]))


def _meaning(value: Any, names: tuple[str, ...]) -> Any:
    """What a global stands for, as far as a kernel that uses these names can tell."""
    if isinstance(value, types.FunctionType):
        return (
            _signature(KERNELS[symbol_of(value)]) if value in language.DECLARED else value.__name__
        )
    if isinstance(value, types.ModuleType) and not value.__name__.startswith("rectphys"):
        return value.__name__
    if isinstance(value, types.ModuleType | enum.EnumType):
        members = [(name, getattr(value, name)) for name in names if hasattr(value, name)]
        return [each for each in members if not isinstance(each[1], types.FunctionType)]
    return value


def _key(kernel: Kernel, tools: bytes) -> str:
    names, scope = kernel.function.__code__.co_names, kernel.function.__globals__
    used = [(name, _meaning(scope[name], names)) for name in names if name in scope]
    text = repr((_signature(kernel), inspect.getsource(kernel.function), used, tables.LAYOUT))
    return xxhash.xxh3_128_hexdigest(tools + text.encode())


class Cache:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for path in folder.iterdir():
            with contextlib.suppress(OSError):
                if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    path.unlink()
        tools = b"".join(Path(__file__).with_name(name).read_bytes() for name in _TOOLS)
        self._paths = {symbol: folder / _key(kernel, tools) for symbol, kernel in KERNELS.items()}

    def missing(self) -> list[str]:
        return [symbol for symbol in self._paths if self._read(symbol) is None]

    def fill(self, symbol: str) -> str:
        """Compile one kernel, and return its folder's name."""
        from kernel_compiler import lowering  # Numba takes a second to import

        write_atomically(self._paths[symbol], zlib.compress(lowering.lower(symbol), 1))
        return symbol.partition(".")[0]

    def read_all(self) -> list[bytes]:
        return [zlib.decompress(path.read_bytes()) for path in self._paths.values()]

    def _read(self, symbol: str) -> bytes | None:
        try:
            code = zlib.decompress(self._paths[symbol].read_bytes())
            self._paths[symbol].touch()
        except (OSError, zlib.error):
            return None
        return code
