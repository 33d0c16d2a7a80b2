"""The kernels' report of a step as a message, for an addon that cannot read their memory.

When many bodies changed, Godot gets whole arrays by slot. It can take those over as they are, while
it would have to copy a list of changes into its own item by item.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rectphys._bridge.protocol import Events, Report
from rectphys._engine.store import Store
from rectphys._state import constants as c
from rectphys._state import event_kinds
from rectphys._state import questions as q

#: Whole arrays are sent for at least this many bodies, if they are this share of the slots.
_LEAST_BODIES, _LEAST_SHARE = 200, 1 / 16
_TOUCHING = c.SIDES | c.ON_FLOOR | c.ON_WALL | c.ON_CEILING
_WORDS = q.SHOWN.itemsize // 4
_NO_SLOTS, _NO_NUMBERS = np.empty(0, np.int32), np.empty(0)
_Motion = tuple[NDArray[Any], NDArray[Any], NDArray[Any]]


class Reporter:
    def __init__(self, store: Store) -> None:
        self._store = store
        #: Positions, velocities and flags by slot, while every change has gone into them.
        self._whole: _Motion | None = None

    def report(self, seen: int) -> Report | None:
        """`seen` are the flags that any body in `shown` has."""
        store = self._store
        shown, events = store.count("shown"), store.count("node_events")
        if not shown and not events:
            return None
        words = np.frombuffer(store.read("shown", shown), np.int32).reshape(-1, _WORDS)
        slots, flags, reals = words[:, 0], words[:, 1], words.view(np.float32)
        restyled, rotations = _NO_SLOTS, reals[:0, 6]
        if seen & (q.TURNED | q.RESTYLED):
            which = np.flatnonzero(flags & (q.TURNED | q.RESTYLED))
            restyled, rotations = slots[which], reals[which, 6]
        motion = reals[:, 2:4], reals[:, 4:6], flags
        if is_by_slot := shown >= max(_LEAST_BODIES, len(store.bindings) * _LEAST_SHARE):
            motion = self._by_slot(slots, reals, flags)
        else:
            self._whole = None
        moved = slots[flags & q.CARRIED == 0] if seen & q.CARRIED else slots
        return Report(slots, *motion, is_by_slot, moved, restyled, rotations, self._events(events))

    def _events(self, count: int) -> Events:
        numbers = np.frombuffer(self._store.read("node_events", count)) if count else _NO_NUMBERS
        if count < q.MANY_EVENTS:
            return Events(numbers, _NO_SLOTS, numbers)
        rows = numbers.reshape(count, -1)
        is_hit = rows[:, 0] == event_kinds.HIT
        is_involved = np.zeros(len(self._store.bindings) + 1, bool)
        is_involved[rows[is_hit, 1:3].astype(np.intp)] = True
        hit_slots = is_involved[:-1].nonzero()[0].astype(np.int32)
        return Events(numbers, hit_slots, rows[~is_hit].ravel())

    def _by_slot(self, slots: NDArray[Any], reals: NDArray[Any], flags: NDArray[Any]) -> _Motion:
        if self._whole is None or len(self._whole[2]) != len(self._store.bindings):
            self._whole = self._read()
        positions, velocities, all_flags = self._whole
        # As one item each, the pairs are copied several times as fast.
        pairs, at = reals[:, 2:6].copy().view(np.int64), slots.astype(np.intp)
        positions.view(np.int64)[:, 0][at], velocities.view(np.int64)[:, 0][at] = pairs.T
        all_flags[at] = flags
        return self._whole

    def _read(self) -> _Motion:
        bodies, bindings = self._store.bodies, self._store.bindings
        own = (bindings["body"] & c.SLOT_MASK).astype(np.intp)
        x, y, across, down = (bodies[name][own] for name in ("x", "y", "velocity_x", "velocity_y"))
        return (
            (np.column_stack([x, y]) / c.GRID).astype(np.float32),
            np.column_stack([across, down]).astype(np.float32),
            bodies["touching"][own] & _TOUCHING | np.maximum(bindings["looks"], 0),
        )
