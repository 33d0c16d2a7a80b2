"""The fixed-size properties of a body: how each is checked, written as an edit, and read back.

One table serves `add_body`, a Body's attributes and the arrays of Bodies.
"""

import difflib
from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _checks
from ._state import Op, Store, ops
from ._state import constants as c
from ._state.saved import BODY

NUMBER, PAIR, SWITCH, WHOLE, CHOICE = range(5)


class Property(NamedTuple):
    op: Op
    form: int
    options: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.op.name.lower()

    def encode(self, value: Any) -> tuple[float, float]:
        """The a and b of its edit. The kernel checks their range."""
        name = _NAMES[self.op]
        if self.form == PAIR:
            if name == "bounce" and np.isscalar(value):
                value = (value, value)
            return _checks.pair(name, value)
        if self.form == NUMBER:
            return _checks.number(name, value), 0.0
        if self.form == SWITCH:
            return _checks.switch(name, value), 0.0
        if self.form == WHOLE:
            return _checks.whole(name, value, -(2**53), 2**53), 0.0
        return _checks.choice(name, value, self.options), 0.0

    def encode_many(self, values: Any, count: int) -> NDArray[Any]:
        """One value for all, or one each, as an array that broadcasts to (count, 2)."""
        if np.isscalar(values) or values is None:
            return np.array([self.encode(values)])
        if self.form == CHOICE:
            values = [self.encode(value)[0] for value in np.asarray(values).tolist()]
        array = _checks.numbers(self.name, values, "iub" if self.form == SWITCH else "iuf")
        if self.form == PAIR and array.shape in ((2,), (count, 2)):
            return array
        if (self.form != PAIR or self.op == Op.BOUNCE) and array.shape == (count,):
            return array[:, None]
        each = "an (x, y) pair" if self.form == PAIR else "a value"
        raise ValueError(
            f"{self.name} must be {each} for all bodies or for each of the {count},"
            f" not an array of shape {array.shape}"
        )

    def read(self, store: Store, slots: Any) -> Any:
        """The stored value for a slot, or an array for an array of them; for a pair, two."""
        op, bodies = self.op, store.bodies
        if op == Op.POSITION:
            return bodies["x"][slots] / c.GRID, bodies["y"][slots] / c.GRID
        if op == Op.SIZE:
            return bodies["half_x"][slots] / (c.GRID / 2), bodies["half_y"][slots] / (c.GRID / 2)
        if op == Op.KIND:
            return bodies["kind"][slots] - 1
        if op in _BITS:
            return bodies[_BITS[op]][slots].astype(np.uint32)
        if op in ops.FLAGS:
            return bodies["flags"][slots] & ops.FLAGS[op] != 0
        columns = [_column(store, name, slots) for name in _FIELDS[op]]
        return columns if self.form == PAIR else columns[0]

    def decode(self, store: Store, slot: int) -> Any:
        value = self.read(store, slot)
        if self.form == PAIR:
            return float(value[0]), float(value[1])
        if self.form == CHOICE:
            return self.options[int(value)]
        return {NUMBER: float, SWITCH: bool, WHOLE: int}[self.form](value)

    def decode_many(self, store: Store, slots: NDArray[Any]) -> NDArray[Any]:
        values = self.read(store, slots)
        if self.form == CHOICE:
            values = np.array(self.options)[values.astype(int)]
        return np.column_stack(values) if self.form == PAIR else np.asarray(values)


def _column(store: Store, name: str, slots: Any) -> Any:
    if name in BODY.fields:
        return store.bodies[name][slots]
    in_use = store.bodies["flags"][slots] & c.HAS_EXTRA
    return np.where(in_use, store.extras[name][slots], store.default_extra[name][0])


def _declare(form: int, names: str) -> list[Property]:
    return [Property(Op[name.upper()], form) for name in names.split()]


_NAMES = {op: op.name.lower() for op in Op}
_FIELDS = {op: ops.fields_of(op) for op in Op}
_BITS = {Op.COLLISION_LAYER: "layer", Op.COLLISION_MASK: "mask"}
PROPERTIES = {
    each.name: each
    for each in [
        Property(Op.KIND, CHOICE, ("static", "kinematic", "dynamic")),
        Property(Op.PATH_MODE, CHOICE, ("ping_pong", "loop", "once")),
        Property(Op.GRAVITY_ZONE, CHOICE, ("none", "direction", "point")),
        *_declare(PAIR, "position size velocity acceleration bounce surface_velocity"),
        *_declare(PAIR, "zone_gravity zone_center"),
        *_declare(NUMBER, "rotation gravity_scale friction drag max_speed step_height grip"),
        *_declare(NUMBER, "path_speed path_wait zone_strength"),
        *_declare(SWITCH, "simulated one_way sensor pushable"),
        *_declare(WHOLE, "collision_layer collision_mask zone_priority"),
    ]
}


def unknown(name: str, known: Collection[str]) -> str:
    close = difflib.get_close_matches(name, known, 1)
    hint = f"did you mean {close[0]!r}?" if close else f"use one of {', '.join(sorted(known))}"
    return f"there is no property {name!r} here; {hint}"
