"""How a saved record is declared. Its dtype, defaults and valid ranges all follow from this."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Field(NamedTuple):
    names: str  # one or more, separated by spaces
    low: float
    high: float
    default: float = 0


class Saved:
    """A record of int32 fields followed by float64 fields, so that checks run over two blocks."""

    def __init__(self, integers: list[Field], reals: list[Field]) -> None:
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
        self.integer_ranges = np.array([[f.low for f in whole], [f.high for f in whole]], np.int32)
        self.real_ranges = np.array([[f.low for f in real], [f.high for f in real]], np.float64)
        self.integer_ranges.flags.writeable = self.real_ranges.flags.writeable = False

    def offset(self, name: str) -> int:
        assert self.dtype.fields is not None
        return int(self.dtype.fields[name][1])


def record(**fields: str) -> np.dtype[Any]:
    """A working record: `record(i8="x y", f8="time")`."""
    return np.dtype(
        [(name, kind) for kind, names in fields.items() for name in names.split()], align=True
    )
