"""What a step reports, and what a query answers."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from ._checks import Pair
from ._state import derived

if TYPE_CHECKING:
    from ._handles import Handles
    from .body import Body

KINDS = ("hit", "enter", "exit", "crush", "escape", "jump")
Cell = tuple[int, int]


class Event(NamedTuple):
    """Something that happened in a tick. For "enter" and "exit", `body` is the sensor."""

    kind: str
    tick: int
    body: "Body"
    other: "Body | None"
    #: Of a hit or a crush: the unit normal, which points toward `body`.
    normal: Pair | None
    #: Of a hit on a tile map: the cell.
    cell: Cell | None
    #: Of a crush: what `other` presses `body` against.
    against: "Body | None"


class Overlap(NamedTuple):
    """A body that a point or a shape is in, and the cell if it is a tile map."""

    body: "Body"
    cell: Cell | None


class Hit(NamedTuple):
    """What a ray, a shape or a trial move meets first."""

    body: "Body"
    cell: Cell | None
    #: Where the ray ends, or where the shape stops.
    position: Pair
    normal: Pair
    #: The share of the way that was free, from 0 to 1.
    fraction: float


class Events(Sequence[Event]):
    """The events of a step, in order. Each is built when it is read."""

    __slots__ = ("__weakref__", "_handles", "_kept", "_rows")

    def __init__(self, handles: "Handles", rows: NDArray[Any], kept: list["Body"]) -> None:
        self._handles, self._rows = handles, rows
        self._kept = kept  # removed bodies, whose names and data must outlive them

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Event]:
        return map(self._build, self._rows.tolist())

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        rows = self._rows[index].tolist()
        return list(map(self._build, rows)) if isinstance(index, slice) else self._build(rows)

    def __repr__(self) -> str:
        return f"Events({list(self)!r})"

    def _build(self, row: tuple[Any, ...]) -> Event:
        kind, tick, body, other, against, cell_x, cell_y, has_cell, _, normal_x, normal_y = row
        find = self._handles.find
        return Event(
            KINDS[kind],
            tick,
            find(body),
            find(other) if other else None,
            (normal_x, normal_y) if normal_x or normal_y else None,
            (cell_x, cell_y) if has_cell else None,
            find(against) if against else None,
        )


NO_ROWS = np.zeros(0, derived.EVENT)
