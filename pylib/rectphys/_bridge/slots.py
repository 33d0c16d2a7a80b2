"""Which body each of Godot's slots stands for. The tables are the kernels', which read them too."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rectphys._engine import Engine
from rectphys._state import constants as c
from rectphys._state import questions as q

_BLANK = np.zeros(1, q.BINDING)
_BLANK["parent"], _BLANK["across_x"], _BLANK["down_y"] = c.NOBODY, 2, 2


class Slots:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._store = engine, engine.store

    def bind(self, slots: NDArray[np.int64], ids: NDArray[np.int64]) -> None:
        """Start reporting bodies' changes under these slots."""
        if not len(slots):
            return
        store, own = self._store, ids & c.SLOT_MASK
        store.reserve("bindings", int(slots.max()) + 1)
        store.reserve("node_slots", int(own.max()) + 1)
        rows = _BLANK.repeat(len(slots))
        has_looks = store.bodies["flags"][own] & (c.HAS_CONTROLLER | c.HAS_PARTS) != 0
        rows["body"], rows["looks"] = ids, has_looks * q.UNKNOWN_LOOKS
        rows["rotation"] = np.where(store.bodies["rotation"][own], np.nan, 0.0)
        store.bindings[slots] = rows
        store.node_slots["body"][own], store.node_slots["slot"][own] = ids, slots

    def name_cells(self, slot: int) -> None:
        """Have the kernels name a layer's cells as its lattice does, if it has one."""
        if (lattice := self._engine.lattices.get(self._bound_id(slot))) is not None:
            layer = self._store.bindings[slot]
            layer["across_x"], layer["down_x"] = lattice.from_grid(2, 0)
            layer["across_y"], layer["down_y"] = lattice.from_grid(0, 2)

    def unbind(self, slots: Any) -> None:
        """The next step's events can still name them."""
        store, step = self._store, self._store.bridge["steps"].item()
        slots = np.asarray(slots, np.intp)
        ids, known = store.bindings["body"][slots], store.node_slots
        store.bindings["body"][slots] = 0
        own = (ids & c.SLOT_MASK).astype(np.intp)
        known["body"][own[known["body"][own] == ids]] = 0
        # Of two bodies that had one place since the last step, only the first took part in it.
        is_first = (known["old_step"][own] != step) | (known["old_body"][own] == 0)
        own, ids, slots = own[is_first], ids[is_first], slots[is_first]
        known["old_body"][own], known["old_slot"][own], known["old_step"][own] = ids, slots, step

    def id_at(self, slot: int) -> int:
        """The id of a slot's living body, or 0."""
        body_id = self._bound_id(slot)
        return body_id if self._engine.is_alive(body_id) else 0

    def living_ids(self) -> NDArray[np.int64]:
        """`id_at` for every slot."""
        ids, serials = self._store.bindings["body"], self._store.bodies["serial"]
        is_alive = serials[(ids & c.SLOT_MASK).astype(np.intp)] == ids >> c.SLOT_BITS
        living: NDArray[np.int64] = ids * is_alive
        return living

    def slot_of(self, body_id: int) -> int:
        """NO_NODE for a body that a behaviour made."""
        own, known = body_id & c.SLOT_MASK, self._store.node_slots
        is_bound = own < len(known) and known["body"][own] == body_id
        return int(known["slot"][own]) if is_bound else q.NO_NODE

    def in_use(self) -> NDArray[np.intp]:
        return np.flatnonzero(self._store.bindings["body"])

    def removed(self) -> list[int]:
        """Those whose bodies a part, a behaviour or a restore has removed."""
        is_removed = self._store.bindings["body"] != self.living_ids()
        removed: list[int] = np.flatnonzero(is_removed).tolist()
        return removed

    def unbound_ids(self) -> list[int]:
        ids = self._engine.ids()
        unbound: list[int] = ids[~np.isin(ids, self._store.bindings["body"])].tolist()
        return unbound

    def _bound_id(self, slot: int) -> int:
        ids = self._store.bindings["body"]
        return int(ids.item(slot)) if 0 <= slot < len(ids) else 0
