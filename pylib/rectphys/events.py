"""What a step reports."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from ._checks import Pair
from ._handles import Handles
from ._state import derived, event_kinds
from .body import Body, Cell

__all__ = ["KINDS", "Event", "Events"]

KINDS = tuple(kind.name for kind in event_kinds.KINDS)


class _Fields(NamedTuple):
    kind: str
    tick: int
    body: Body
    other: Body | None
    #: Of a hit or a crush: the unit normal, which points toward `body`.
    normal: Pair | None
    #: Of a hit on a tile map, or of a tile's part: the cell.
    cell: Cell | None
    #: Of a crush: what `other` presses `body` against.
    against: Body | None


class Event(_Fields):
    """Something that happened in a tick. For "enter" and "exit", `body` is the sensor."""

    #: Of "pickup", "channel" and "defeat": the channel, if any, and its new count. Of "hurt",
    #: `value` is the health that is left. They are not in the tuple.
    channel: str | None = None
    value: int = 0


class Events(Sequence[Event]):
    """The events of a step, in order. Each is built when it is read."""

    __slots__ = ("__weakref__", "_handles", "_kept", "_rows")

    def __init__(self, handles: Handles[Body], rows: NDArray[Any], kept: list[Body]) -> None:
        self._handles, self._rows = handles, rows
        self._kept = kept  # removed bodies, whose names and data must outlive them
        if len(rows):
            handles.open_events.add(self)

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
        kind, tick, body, other, against, cell_x, cell_y, has_cell = row[:8]
        key, value, normal_x, normal_y = row[9:]
        find, engine = self._handles.find, self._handles._engine
        event = Event(
            KINDS[kind],
            tick,
            find(body),
            find(other) if other else None,
            (normal_x, normal_y) if normal_x or normal_y else None,
            engine.cell(other if other in engine.lattices else body, cell_x, cell_y)
            if has_cell
            else None,
            find(against) if against else None,
        )
        if key or value:
            event.channel, event.value = engine.channel_names.name(key), value
        return event


class _Collector:
    """Makes the Events of a world's steps."""

    def __init__(self, handles: Handles[Body]) -> None:
        self._handles = handles
        self._none = Events(handles, np.zeros(0, derived.EVENT), [])

    def of_step(self, rows: NDArray[Any] | None) -> Events:
        handles = self._handles
        kept = handles.removed_since_step
        if kept:
            handles.removed_since_step = []
        return self._none if rows is None else Events(handles, rows, kept.copy())

    def joined(self, batches: list[Events]) -> Events:
        if len(batches) < 2:
            return batches[0] if batches else self._none
        rows = np.concatenate([batch._rows for batch in batches])
        return Events(self._handles, rows, [body for batch in batches for body in batch._kept])
