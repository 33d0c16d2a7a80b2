"""Gives each id its one Body object, also after the body has been removed."""

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ._engine import Engine
from .events import NO_ROWS, Events

if TYPE_CHECKING:
    from .body import Body


class Handles:
    def __init__(self, engine: Engine, make: Callable[[int], "Body"]) -> None:
        self._engine, self._make = engine, make
        self._living: dict[int, Body] = {}
        # A removed body's object lasts as long as the caller, or events that name it, hold it.
        self._removed: weakref.WeakValueDictionary[int, Body] = weakref.WeakValueDictionary()
        self._removed_since_step: list[Body] = []
        self._open_events: weakref.WeakSet[Events] = weakref.WeakSet()
        self._no_events = Events(self, NO_ROWS, [])
        #: Living bodies that have an `on_moved`.
        self.watchers: dict[int, Body] = {}
        engine.on_turnover = self._turn_over

    def find(self, body_id: int) -> "Body":
        body = self._living.get(body_id)
        if body is None:
            body = self._removed.get(body_id)
        if body is None:
            body = self._make(body_id)
            (self._living if self._engine.is_alive(body_id) else self._removed)[body_id] = body
        return body

    def events(self, rows: NDArray[Any] | None) -> Events:
        kept = self._removed_since_step
        if kept:
            self._removed_since_step = []
        if rows is None:
            return self._no_events
        events = Events(self, rows, kept.copy())
        self._open_events.add(events)
        return events

    def joined(self, batches: list[Events]) -> Events:
        batches = [batch for batch in batches if len(batch)]
        if len(batches) < 2:
            return batches[0] if batches else self._no_events
        rows = np.concatenate([batch._rows for batch in batches])
        events = Events(self, rows, [body for batch in batches for body in batch._kept])
        self._open_events.add(events)
        return events

    def _turn_over(self, gone: list[int], back: list[int]) -> None:
        names = self._engine.names
        if self._living or names:
            self._keep_for_events()
            for body_id in gone:
                if body_id in self._living or body_id in names:
                    body = self._living.pop(body_id, None)
                    body = self._make(body_id) if body is None else body
                    body._last_name = names.get(body_id)
                    self._removed[body_id] = body
                    self._removed_since_step.append(body)
                    self.watchers.pop(body_id, None)
        for body_id in back:
            if (revived := self._removed.pop(body_id, None)) is not None:
                self._living[body_id] = revived
                if revived._on_moved is not None:
                    self.watchers[body_id] = revived

    def _keep_for_events(self) -> None:
        """Have events that may yet be read hold their bodies, before any of those goes."""
        for events in list(self._open_events):
            rows = events._rows
            ids = {*rows["body"].tolist(), *rows["other"].tolist(), *rows["against"].tolist()}
            known = (ids & self._living.keys()) | (ids & self._engine.names.keys())
            events._kept += [self._living.setdefault(each, self.find(each)) for each in known]
        self._open_events.clear()
