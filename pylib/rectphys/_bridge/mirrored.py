"""Tells which bodies a restore gave other settings, so that only their nodes are corrected."""

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rectphys._engine import Engine
from rectphys._engine.assets import POLYGON, ROUTE
from rectphys._engine.layouts import word_indexes, words
from rectphys._state import constants as c
from rectphys._state import controls, parts, properties, saved, stand_ins

_DECLARED = (*properties.BODY, *controls.STORED, *parts.STORED, *stand_ins.SETTINGS)
_ACCELERATION = ["acceleration_x", "acceleration_y"]  # which scripts set in every frame
_FIELDS = {name for each in _DECLARED if each.table for name in each.fields} - {*_ACCELERATION}
_FIELDS |= {"kind", "parent", "outline", "half_x", "half_y", "kinds"}
_FIELDS |= {"standing_half", "standing_offset"}
_COLUMNS = {
    name: word_indexes(record.dtype, filter(_FIELDS.__contains__, record.fields))
    for name, record in saved.BY_SLOT.items()
}
_SWITCHES = c.SENSOR | sum(each.flag for each in properties.BODY)
_SWITCHES |= sum(record.flag for record in saved.OPTIONAL.values())


class Mirrored:
    """The settings of some bodies as they are now, and the acceleration of all."""

    def __init__(self, engine: Engine, ids: NDArray[np.int64]) -> None:
        store, slots = engine.store, (ids & c.SLOT_MASK).astype(np.intp)
        flags = store.bodies["flags"][slots, None].astype(np.uint32)
        columns: list[NDArray[Any]] = [flags & _SWITCHES]
        for name, record in saved.BY_SLOT.items() if len(slots) else ():
            has_row = flags & record.flag == record.flag
            columns.append(words(store.table(name))[slots[:, None], _COLUMNS[name]] * has_row)
        self._rows = np.hstack(columns)
        self._assets = [
            [engine.assets.get(slot, kind) for slot in slots.tolist()] for kind in (POLYGON, ROUTE)
        ]
        self._accelerations = np.column_stack([store.in_use("bodies")[n] for n in _ACCELERATION])

    def differ(self, other: "Mirrored") -> NDArray[np.bool_]:
        """For each of the bodies, whether any setting but its acceleration does."""
        differs: NDArray[np.bool_] = (self._rows != other._rows).any(axis=1)
        for ours, its in zip(self._assets, other._assets, strict=True):
            differs |= np.fromiter(map(operator.is_not, ours, its), bool)
        return differs

    def differ_in_acceleration(self, other: "Mirrored") -> NDArray[np.intp]:
        """The engine's slots of those that do."""
        count = min(len(self._accelerations), len(other._accelerations))
        return np.unique(np.nonzero(self._accelerations[:count] != other._accelerations[:count])[0])
