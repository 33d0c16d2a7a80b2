"""The fixed-size properties of a body: how each is checked, written as an edit, and read back.

One table serves `add_body`, a Body's attributes and the arrays of Bodies.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks
from ._engine import Store
from ._state import constants as c
from ._state import properties, saved, stand_ins
from ._state.setting import Form, Setting

_PLAIN = {Form.NUMBER: float, Form.SWITCH: bool, Form.WHOLE: int, Form.LAYERS: int}


class Property:
    def __init__(self, setting: Setting) -> None:
        self.name, self.op, self.form = setting.name, setting.op, setting.form
        self.help, self._setting, self._fields = setting.help, setting, setting.fields
        self._options = tuple(setting.options)
        self._is_pair = setting.form is Form.PAIR

    def encode(self, value: Any) -> tuple[float, float]:
        """The a and b of its edit. The kernel checks their range."""
        name, form = self.name, self.form
        if self._is_pair:
            if name == "bounce" and np.isscalar(value):
                value = (value, value)
            return _checks.pair(name, value)
        if form is Form.NUMBER:
            return _checks.number(name, value), 0.0
        if form is Form.SWITCH:
            return _checks.switch(name, value), 0.0
        if form is Form.CHOICE:
            return _checks.choice(name, value, self._options), 0.0
        return _checks.whole(name, value, -(2**53), 2**53), 0.0

    def encode_many(self, values: Any, count: int) -> NDArray[Any]:
        """One value for all, or one each, as an array that broadcasts to (count, 2)."""
        if np.isscalar(values) or values is None:
            return np.array([self.encode(values)])
        if self.form is Form.CHOICE:
            values = [self.encode(value)[0] for value in np.asarray(values).tolist()]
        array = _checks.numbers(self.name, values, "iub" if self.form is Form.SWITCH else "iuf")
        if self._is_pair and array.shape in ((2,), (count, 2)):
            return array
        if (not self._is_pair or self.name == "bounce") and array.shape == (count,):
            return array[:, None]
        each = "an (x, y) pair" if self._is_pair else "a value"
        raise ValueError(
            f"{self.name} must be {each} for all bodies or for each of the {count},"
            f" not an array of shape {array.shape}"
        )

    def read(self, store: Store, slots: Any) -> Any:
        """The stored value for a slot, or an array for an array of them; for a pair, two."""
        name, bodies = self.name, store.bodies
        if name == "position":
            return bodies["x"][slots] / c.GRID, bodies["y"][slots] / c.GRID
        if name == "size":
            return bodies["half_x"][slots] / (c.GRID / 2), bodies["half_y"][slots] / (c.GRID / 2)
        if name == "rotation" and (bodies["flags"][slots] & c.HAS_FORM).any():
            return _rotations(store, slots)
        if name == "kind":
            return bodies["kind"][slots] - 1
        if self._setting.flag:
            return (bodies["flags"][slots] & self._setting.flag != 0) != self._setting.inverted
        columns = [column(store, self._setting.table, field, slots) for field in self._fields]
        if self.form is Form.LAYERS:
            return columns[0].astype(np.uint32)
        return columns if self._is_pair else columns[0]

    def decode(self, store: Store, slot: int) -> Any:
        value = self.read(store, slot)
        if self._is_pair:
            return float(value[0]), float(value[1])
        if self.form is Form.CHOICE:
            return self._options[int(value)]
        return _PLAIN[self.form](value)

    def decode_many(self, store: Store, slots: NDArray[Any]) -> NDArray[Any]:
        values = self.read(store, slots)
        if self.form is Form.CHOICE:
            values = np.array(self._options)[values.astype(int)]
        return np.column_stack(values) if self._is_pair else np.asarray(values)


def _rotations(store: Store, slots: Any) -> Any:
    """A turn that waits for the next tick reads back at once, so that `+=` adds up."""
    listed = np.array(slots, np.int64, ndmin=1)
    rotations = np.empty(len(listed))
    store._kernels.read_rotations(store.address, listed, rotations)
    return rotations.reshape(np.shape(slots))


def column(store: Store, table: str, field: str, slots: Any) -> Any:
    """A field of a saved table. A body that has no row there has the default."""
    if table not in saved.OPTIONAL:
        return store.bodies[field][slots]
    record = saved.OPTIONAL[table]
    in_use = store.bodies["flags"][slots] & record.flag
    return np.where(in_use, store.table(table)[field][slots], record.default[field][0])


PROPERTIES = {
    each.name: Property(each)
    for each in (*properties.TRANSFORM, *properties.BODY, *stand_ins.SETTINGS)
    if each.op >= 0 and each.form is not Form.CHANNEL
}


def unknown(name: str, known: Collection[str]) -> str:
    import difflib

    close = difflib.get_close_matches(name, known, 1)
    hint = f"did you mean {close[0]!r}?" if close else f"use one of {', '.join(sorted(known))}"
    return f"there is no property {name!r} here; {hint}"
