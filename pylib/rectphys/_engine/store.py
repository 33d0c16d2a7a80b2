"""Holds the arrays that `_state/tables.py` declares."""

import ctypes
import weakref
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from .._state import saved, tables
from .._state.constants import CACHE_LINE
from .._state.ops import RULES
from .._state.tables import ADDRESS, CAPACITY, COUNT, GROWING, ROW

# These need no lock and run no Python, so a kernel that grows a table cannot be interrupted.
_REALLOCATE = ctypes.cast(ctypes.pythonapi.PyMem_RawRealloc, ctypes.c_void_p).value or 0
_free = ctypes.pythonapi["PyMem_RawFree"]
_free.argtypes, _free.restype = [ctypes.c_void_p], None


def _release(directory: NDArray[np.int64]) -> None:
    for address in directory[directory[:, tables.REALLOCATE] != 0, ADDRESS].tolist():
        _free(address)


def _zeros(size: int, dtype: np.dtype[Any], line_start: int) -> NDArray[Any]:
    """An array in which a cache line begins at a byte offset of the first record."""
    memory = np.zeros(size * dtype.itemsize + CACHE_LINE, np.uint8)
    start = -(memory.ctypes.data + line_start) % CACHE_LINE
    return memory[start : start + size * dtype.itemsize].view(dtype)


class Store:
    """Each table that kernels do not grow is an attribute, which is replaced when it grows."""

    def __init__(self, kernels: Any) -> None:
        self._kernels = kernels
        self.directory = np.zeros((tables.ROWS, tables.COLUMNS), np.int64)
        self.address = self.directory.ctypes.data
        self._views: dict[str, tuple[list[int], NDArray[Any]]] = {}
        self.directory[:, tables.ITEM_SIZE] = [each.itemsize for each in tables.TABLES.values()]
        for name, dtype in tables.TABLES.items():
            if name not in GROWING:
                self.bind(name, np.zeros(tables.SIZES.get(name, tables.FIRST_CAPACITY), dtype))
            else:
                self.directory[ROW[name], tables.REALLOCATE] = _REALLOCATE
        weakref.finalize(self, _release, self.directory).atexit = False
        kernels.open_tables(self.address)
        self.world[:] = saved.WORLD.default
        for name, record in saved.BY_SLOT.items():
            getattr(self, f"blank_{name}")[:] = record.default
        self.rules[:] = RULES
        self.work["next_serial"] = 1

    def __getattr__(self, name: str) -> NDArray[Any]:
        raise AttributeError(name)  # tells type checkers what the bound attributes are

    def __reduce__(self) -> NoReturn:
        raise TypeError("a world's arrays cannot be copied on their own; copy the World")

    def bind(self, name: str, array: NDArray[Any]) -> None:
        if array.dtype != tables.TABLES[name] or array.ndim != 1 or not array.flags.c_contiguous:
            raise TypeError(f"{name} must be a flat array of {tables.TABLES[name]}")
        place = array.ctypes.data, len(array)
        # In one statement with no call, since Ctrl+C between the two would leave an address behind.
        vars(self)[name], self.directory[ROW[name], ADDRESS : CAPACITY + 1] = array, place

    def count(self, name: str) -> int:
        count: int = self.directory.item(ROW[name], COUNT)
        return count

    def set_count(self, name: str, count: int) -> None:
        self.directory[ROW[name], COUNT] = count

    def table(self, name: str) -> NDArray[Any]:
        """A view of a whole table. The next kernel call may free it: copy what must last."""
        if name not in GROWING:
            array: NDArray[Any] = getattr(self, name)
            return array
        place = self.directory[ROW[name], ADDRESS : CAPACITY + 1].tolist()
        if name not in self._views or self._views[name][0] != place:
            memory = (ctypes.c_char * (place[1] * GROWING[name].itemsize)).from_address(place[0])
            self._views[name] = place, np.frombuffer(memory, GROWING[name])
        return self._views[name][1]

    def in_use(self, name: str) -> NDArray[Any]:
        """The same, of the items in use."""
        return self.table(name)[: self.count(name)]

    def read(self, name: str, count: int) -> bytes:
        """A copy of the first items of a table."""
        size = count * tables.TABLES[name].itemsize
        return ctypes.string_at(self.directory.item(ROW[name], ADDRESS), size)

    def fill(self, name: str, items: Any) -> None:
        """Make these the items of a table that kernels grow."""
        self.reserve(name, len(items))
        self.table(name)[: len(items)] = items
        self.set_count(name, len(items))

    def reserve(self, name: str, size: int) -> None:
        if size <= self.directory.item(ROW[name], CAPACITY):
            return
        if name in GROWING:
            self._kernels.reserve_table(self.address, ROW[name], size)
            return
        old = getattr(self, name)
        new = _zeros(1 << (size - 1).bit_length(), old.dtype, tables.LINE_STARTS.get(name, 0))
        if name not in saved.OPTIONAL or old.view(np.uint8).any():  # untouched pages cost nothing
            new.view(np.uint8)[: old.nbytes] = old.view(np.uint8)
        self.bind(name, new)

    def reserve_slots(self, slots: int) -> bool:
        """Make room for bodies. If this returns True, the broad phase must be filled again."""
        if slots * tables.BUCKETS_PER_SLOT <= len(self.buckets):
            return False
        for name in tables.PER_SLOT:
            self.reserve(name, slots)
        for name in tables.BIT_SETS:
            self.reserve(name, len(self.bodies) // 64 + 1)
        self.reserve("buckets", len(self.bodies) * tables.BUCKETS_PER_SLOT)
        return True
