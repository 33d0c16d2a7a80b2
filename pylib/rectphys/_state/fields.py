"""How a record is declared. A saved one's dtype, defaults and valid ranges all follow from this."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import constants as c
from .setting import Form, Setting


class Field(NamedTuple):
    names: str  # one or more, separated by spaces
    low: float
    high: float
    default: float = 0
    #: False for what cannot change the future.
    hashed: bool = True


class Saved:
    """A record of int32 fields followed by float64 fields, so that checks run over two blocks."""

    def __init__(self, integers: list[Field], reals: list[Field], flag: int = 0) -> None:
        #: For a record that few bodies have, the bit of Body.flags that says that one does.
        self.flag = flag
        whole = [field._replace(names=name) for field in integers for name in field.names.split()]
        real = [field._replace(names=name) for field in reals for name in field.names.split()]
        if len(whole) % 2:
            whole.append(Field("padding", 0, 0))
        self.fields = {field.names: field for field in whole + real}
        self.dtype = np.dtype(
            [(field.names, "<i4") for field in whole] + [(field.names, "<f8") for field in real],
            align=True,
        )
        self.default: NDArray[Any] = np.array(
            [tuple(field.default for field in whole + real)], self.dtype
        )
        #: All lows, then all highs.
        self.integer_ranges = np.array([f.low for f in whole] + [f.high for f in whole], np.int32)
        self.real_ranges = np.array([f.low for f in real] + [f.high for f in real], np.float64)

    def converted(self, records: NDArray[Any]) -> NDArray[Any]:
        """Records of another layout in this one. A field that they lack is at its default."""
        result = np.repeat(self.default, len(records))
        for name in self.fields.keys() & (records.dtype.names or ()):
            if records.dtype[name] != self.dtype[name]:
                raise ValueError(f"its field {name} is of the wrong type")
            result[name] = records[name]
        return result


def offset_of(dtype: np.dtype[Any], name: str) -> int:
    assert dtype.fields is not None
    return int(dtype.fields[name][1])


def integers_of(settings: Iterable[Setting], table: str) -> list[Field]:
    """The int32 fields that settings need in a table."""
    return [
        Field(
            each.fields[0], -c.INT_MAX - 1, c.INT_MAX, int(np.uint32(each.default).view(np.int32))
        )
        for each in settings
        if each.table == table and each.form is Form.LAYERS
    ]


def reals_of(settings: Iterable[Setting], table: str) -> list[Field]:
    """The float64 fields that settings need in a table."""
    return [
        Field(name, *each.bounds, blank)
        for each in settings
        if each.table == table and each.form is not Form.LAYERS and not each.flag
        for name, blank in zip(each.fields, each.blanks, strict=True)
    ]


def record(**fields: str) -> np.dtype[Any]:
    """A working record: `record(i8="x y", f8="time")`."""
    return np.dtype(
        [(name, kind) for kind, names in fields.items() for name in names.split()], align=True
    )


def joined(*records: np.dtype[Any]) -> np.dtype[Any]:
    """The fields of several records, in that order."""
    fields = [(name, each[name]) for each in records for name in each.names or ()]
    return np.dtype(fields, align=True)
