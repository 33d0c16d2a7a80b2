"""The arrays of one world, and the directory through which kernels reach them.

A kernel takes one argument for all of them: the address of the directory. Each of its rows holds an
array's address, its capacity, how many items are in use, and a function that grows it.
"""

import ctypes
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import constants as c
from . import derived as d
from .ops import RULES
from .saved import BODY, EXTRA, PAIR, WORLD

ADDRESS, CAPACITY, COUNT, GROW, INDEX = range(5)
_WHOLE = np.dtype(np.int64)

# One record each, which kernels see as `w.name.field`.
SINGLES = {
    "world": WORLD.dtype,
    "work": d.WORK,
    "sight": d.VIEW,
    "strike": d.STRIKE,
    "feel": d.FEEL,
    "default_body": BODY.dtype,
    "default_extra": EXTRA.dtype,
}
# One record per slot. `bodies.count` is one past the highest slot in use.
PER_SLOT = {
    "bodies": BODY.dtype,
    "extras": EXTRA.dtype,
    "nodes": d.NODE,
    "links": d.LINK,
    "shapes": d.SHAPE,
    "moves": d.MOVE,
}
# One bit per slot.
BIT_SETS = dict.fromkeys(("used", "awake_firm", "awake_dynamic", "stale"), _WHOLE)
_LISTS = (
    "classes_in_use",  # size classes that have members
    "found",  # slots that the last search found, ascending
    "queue",  # slots that the search under way has yet to look at
    "enlisted",  # slots with a part in this tick
    "turns",  # dynamic bodies that have a move of their own to make, ascending
    "strays",  # slots that a thread moved into another cell of the broad phase
    "unfelt",  # slots whose contacts must be read
    "drivers",  # firm bodies that move in this tick
    "chores",  # a stack of slots that outlives nested searches
    "riders",  # dynamic bodies that have a carry to make
    "droppers",  # bodies that drop through a one-way floor in this tick
    "crushed",  # bodies that were crushed when the tick began
    "lifted",  # slots taken out of the broad phase by the edits under way
    "removed",  # ids of the bodies that those edits removed
    "released",  # slots that lost a polygon, a route or a map to those edits
    "moved",  # slots that the last tick moved
    "changed",  # slots not yet reported by `changes`
    "keys",  # things to sort
)
GROWING = {
    **dict.fromkeys(_LISTS, _WHOLE),
    "pairs": PAIR.dtype,
    "next_pairs": PAIR.dtype,
    "events": d.EVENT,
    "answers": d.ANSWER,  # of the last query
    "parts": d.PART,
    "vertices": d.VERTEX,
    "blocks": d.BLOCK,
    "cells": np.dtype(np.int32),
    "own": d.PIECE,  # the viewer's pieces, relative to its position
    "pieces": d.PIECE,  # the pieces near it
    "axes": d.AXIS,
    "contacts": d.CONTACT,
    "exits": d.EXIT,
    "faces": d.FACE,
    "frames": d.FRAME,
    "trail": d.TRAIL,
}
FIXED = {
    "buckets": np.dtype(np.int32),  # first slot + 1 of each hashed cell
    "classes": d.SIZE_CLASS,
    "free_blocks": _WHOLE,  # first block + 1, per pool and power of two; the last is unused blocks
    "probes": d.SHAPE,  # shapes that belong to no body
    "rules": d.RULE,
}
TABLES = {**SINGLES, **PER_SLOT, **BIT_SETS, **GROWING, **FIXED}
# What a helper thread sees of the world. The rest is its own.
SHARED = (
    *PER_SLOT,
    *("world", "parts", "vertices", "cells", "buckets", "classes", "classes_in_use", "turns"),
)
_NAMES = list(TABLES)
ROW = {name: row for row, name in enumerate(_NAMES)}

_FIRST_CAPACITY = 64
_BUCKETS_PER_SLOT = 4
_SIZES = {"classes": 4 * c.LEVELS**2 + 1, "free_blocks": 65, "probes": 2, "rules": len(RULES)}
_Grow = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)


class Store:
    """Holds each array of TABLES as an attribute. An array is replaced when it grows."""

    def __init__(self) -> None:
        self.directory = np.zeros((len(TABLES), 5), np.int64)
        self.address = self.directory.ctypes.data
        self._grow = _Grow(_grower(weakref.ref(self)))
        self.directory[:, GROW] = ctypes.cast(self._grow, ctypes.c_void_p).value or 0
        self.directory[:, INDEX] = range(len(TABLES))
        for name, dtype in TABLES.items():
            size = 1 if name in SINGLES else _SIZES.get(name, _FIRST_CAPACITY)
            self.bind(name, np.zeros(size, dtype))
        self.reserve("buckets", _FIRST_CAPACITY * _BUCKETS_PER_SLOT)
        self.world[:] = WORLD.default
        self.default_body[:] = BODY.default
        self.default_extra[:] = EXTRA.default
        self.rules[:] = RULES
        self.work["next_serial"] = 1

    def __getattr__(self, name: str) -> NDArray[Any]:
        raise AttributeError(name)  # tells type checkers what the bound attributes are

    def bind(self, name: str, array: NDArray[Any]) -> None:
        setattr(self, name, array)
        self.directory[ROW[name], ADDRESS] = array.ctypes.data
        self.directory[ROW[name], CAPACITY] = len(array)

    def count(self, name: str) -> int:
        return int(self.directory[ROW[name], COUNT])

    def set_count(self, name: str, count: int) -> None:
        self.directory[ROW[name], COUNT] = count

    def in_use(self, name: str) -> NDArray[Any]:
        """A view of the items in use, valid until the next kernel call."""
        array: NDArray[Any] = getattr(self, name)
        return array[: self.count(name)]

    def reserve(self, name: str, size: int) -> None:
        old = getattr(self, name)
        if size > len(old):
            new = np.zeros(1 << (size - 1).bit_length(), old.dtype)
            new.view(np.uint8)[: old.nbytes] = old.view(np.uint8)
            self.bind(name, new)

    def reserve_slots(self, slots: int) -> bool:
        """Make room for bodies. If this returns True, the broad phase must be filled again."""
        if slots <= len(self.bodies):
            return False
        for name in PER_SLOT:
            self.reserve(name, slots)
        for name in BIT_SETS:
            self.reserve(name, len(self.bodies) // 64 + 1)
        self.reserve("buckets", len(self.bodies) * _BUCKETS_PER_SLOT)
        return True


def _grower(owner: "weakref.ref[Store]") -> Callable[[int, int], int]:
    def grow(row: int, size: int) -> int:
        store = owner()
        assert store is not None
        try:
            store.reserve(_NAMES[row], size)
        except MemoryError:
            return 1  # the kernel sees that the capacity is unchanged, and raises
        return 0

    return grow
