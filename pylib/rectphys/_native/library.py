"""Calls a library's C functions, with the checks that ctypes leaves out."""

import ctypes
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rectphys._state import status, tables

from .targets import LibraryError

_SCALARS = {
    "state": ctypes.c_void_p,
    "int": ctypes.c_int64,
    "bool": ctypes.c_int64,
    "float": ctypes.c_double,
}


class _Array(NamedTuple):
    """What a parameter takes: rows of one shape, laid end to end."""

    label: str
    dtype: np.dtype[Any]
    row: tuple[int, ...]
    is_written: bool

    def unpack(self, array: Any) -> tuple[int, int]:
        if not isinstance(array, np.ndarray) or array.dtype != self.dtype:
            given = getattr(array, "dtype", type(array).__name__)
            raise TypeError(f"{self.label} must be an array of {self.dtype}, not of {given}")
        if not array.ndim or array.shape[1:] != self.row:
            raise ValueError(f"{self.label} must have rows of shape {self.row}, not {array.shape}")
        flags = array.flags
        if not (flags.c_contiguous and flags.aligned):
            raise ValueError(f"{self.label} must be contiguous and aligned")
        if flags.writeable and array.size:  # a third of the cost of `array.ctypes`
            memory: Any = array
            return ctypes.addressof(ctypes.c_char.from_buffer(memory)), len(array)
        if self.is_written and array.size:
            raise ValueError(f"{self.label} must be writable")
        return array.ctypes.data, len(array)


def _widened(array: Any, wanted: _Array) -> Any:
    """NumPy's default integer has 32 bits on wasm, and 64 everywhere else."""
    is_default = isinstance(array, np.ndarray) and array.dtype == np.intp
    can_copy = is_default and wanted.dtype == np.int64 and not wanted.is_written
    return array.astype(np.int64) if can_copy else array


def _raise_status(result: Any, *_: Any) -> Any:
    if result < 0:
        kind, message = status.ERRORS[-result]
        raise kind(message)
    return result


def _bind(function: Any, name: str, parameters: dict[str, Any]) -> Callable[..., int]:
    arrays: dict[int, _Array] = {}
    kinds: list[Any] = []
    for index, (key, kind) in enumerate(parameters.items()):
        if isinstance(kind, str):
            kinds.append(_SCALARS[kind])
            continue
        fields, row, is_written = kind
        dtype = np.dtype(fields if isinstance(fields, str) else list(map(tuple, fields)))
        arrays[index] = _Array(f"{key} of {name}", dtype, tuple(row), is_written)
        kinds += [ctypes.c_void_p, ctypes.c_int64]
    function.argtypes, function.restype, function.errcheck = kinds, ctypes.c_int64, _raise_status
    last_first = list(reversed(arrays.items()))

    def with_arrays(*arguments: Any) -> int:
        flat = list(arguments)
        for index, array in last_first:
            flat[index : index + 1] = array.unpack(arguments[index])
        result: int = function(*flat)
        return result

    def with_wide_arrays(*arguments: Any) -> int:
        wide = (_widened(a, arrays[i]) if i in arrays else a for i, a in enumerate(arguments))
        return with_arrays(*wide)

    if not arrays:
        return function  # type: ignore[no-any-return]
    return with_arrays if np.dtype(np.intp) == np.int64 else with_wide_arrays


class Library:
    """Has a method for each entry. A call lets other threads run, and raises on a failure."""

    def __init__(self, path: Path) -> None:
        try:
            self._code = ctypes.CDLL(str(path))
        except OSError as error:
            raise LibraryError(f"{path} does not load ({error}); install rectphys again") from None
        self._code.rectphys_description.restype = ctypes.c_char_p
        description = json.loads(self._code.rectphys_description())
        if description["layout"] != tables.LAYOUT:
            raise LibraryError(f"{path} was compiled from other source; install rectphys again")
        for name, parameters in description["entries"].items():
            setattr(self, name, _bind(self.function(name), name, parameters))

    def function(self, name: str) -> Any:
        """An entry's C function, with no checks."""
        return self._code[f"rectphys_{name}"]
