"""Many bodies at once, as NumPy arrays."""

from collections.abc import Iterator, Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from ._properties import PROPERTIES, unknown
from ._state import constants as c
from ._state.ops import Op
from .body import Body, _Home


def _edit_rows(ids: NDArray[Any], op: int, values: Any) -> NDArray[np.float64]:
    rows = np.zeros((len(ids), 5))
    rows[:, 0], rows[:, 1], rows[:, 2:4] = ids, op, values
    return rows


class Bodies(Sequence[Body]):
    """A fixed list of bodies, from `World.add_bodies` or `World.bodies`.

    Each number, pair and switch of Body is an attribute here: reading gives a new array with a row
    per body, and writing takes such an array or one value for all. A slice, an index array or a
    mask gives another Bodies.
    """

    __slots__ = ("_ids", "_world")
    _ids: NDArray[np.int64]
    _world: _Home

    def __init__(self, world: _Home, ids: NDArray[np.int64]) -> None:
        object.__setattr__(self, "_world", world)
        object.__setattr__(self, "_ids", ids)

    def __len__(self) -> int:
        return len(self._ids)

    def __iter__(self) -> Iterator[Body]:
        return map(self._world._handles.find, self._ids.tolist())

    @overload
    def __getitem__(self, index: int) -> Body: ...
    @overload
    def __getitem__(self, index: slice | NDArray[Any] | list[int]) -> "Bodies": ...
    def __getitem__(self, index: Any) -> "Body | Bodies":
        ids = self._ids[index]
        return Bodies(self._world, ids) if np.ndim(ids) else self._world._handles.find(int(ids))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bodies | list | tuple) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<Bodies: {len(self)}>"

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name not in PROPERTIES:
            raise AttributeError(unknown(name, PROPERTIES))
        return PROPERTIES[name].decode_many(self._world._engine.store, self._slots())

    def __setattr__(self, name: str, values: Any) -> None:
        if name not in PROPERTIES:
            raise AttributeError(unknown(name, PROPERTIES))
        self._write(PROPERTIES[name].op, name, values)

    def __reduce__(self) -> tuple[Any, ...]:
        return Bodies, (self._world, self._ids)

    def _write(self, op: int, form_of: str, values: Any) -> None:
        rows = _edit_rows(self._ids, op, PROPERTIES[form_of].encode_many(values, len(self)))
        self._world._engine.edit(rows)

    def _slots(self) -> NDArray[np.int64]:
        if not self.alive.all():
            raise ValueError("some of these bodies were removed; use `bodies[bodies.alive]`")
        return self._ids & c.SLOT_MASK

    @property
    def alive(self) -> NDArray[np.bool_]:
        alive: NDArray[np.bool_] = self._world._engine.ids(self._ids & c.SLOT_MASK) == self._ids
        return alive

    @property
    def touching(self) -> NDArray[np.int32]:
        """The `Touch` flags of each, as integers."""
        store, slots = self._world._engine.store, self._slots()
        flags: NDArray[np.int32] = store.bodies["touching"][slots] & c.SIDES
        for index in np.flatnonzero(store.nodes["key"][slots] & c.IS_DYNAMIC == 0).tolist():
            flags[index] = self[index].touching
        return flags

    def add_velocity(self, velocities: Any) -> None:
        """Add to each velocity once, on the next tick."""
        self._write(Op.ADD_VELOCITY, "velocity", velocities)

    def remove(self) -> None:
        self._world._engine.edit(_edit_rows(self._ids, Op.REMOVE, 0))
