"""Gives each id its one Body object, also after the body has been removed."""

import weakref
from collections.abc import Callable, Iterable
from typing import Any, Generic, Protocol, TypeVar

from numpy.typing import NDArray

from ._engine import Engine


class _Handle(Protocol):
    _id: int
    _last_name: str | None
    _on_moved: Any
    _user_data: Any


class _Reader(Protocol):
    """Events that have yet to be read, and the removed bodies that they name."""

    _rows: NDArray[Any]
    _kept: list[Any]


_Body = TypeVar("_Body", bound=_Handle)


class Handles(Generic[_Body]):
    def __init__(self, engine: Engine, make: Callable[[int], _Body]) -> None:
        self._engine, self._make = engine, make
        self._living: dict[int, _Body] = {}
        # A removed body's object lasts as long as the caller, or events that name it, hold it.
        self._removed: weakref.WeakValueDictionary[int, _Body] = weakref.WeakValueDictionary()
        #: For the events of the next step to hold.
        self.removed_since_step: list[_Body] = []
        self.open_events: weakref.WeakSet[_Reader] = weakref.WeakSet()
        #: Living bodies that have an `on_moved`.
        self.watchers: dict[int, _Body] = {}
        #: And those that have `user_data`.
        self.with_data: dict[int, _Body] = {}
        engine.on_turnover = self._turn_over

    def find(self, body_id: int) -> _Body:
        body = self._living.get(body_id)
        if body is None:
            body = self._removed.get(body_id)
        if body is None:
            body = self._make(body_id)
            (self._living if self._engine.is_alive(body_id) else self._removed)[body_id] = body
        return body

    def note_new(self, bodies: Iterable[tuple[int, _Body]]) -> None:
        """Take handles, by id, for bodies that cannot have one yet."""
        self._living.update(bodies)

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
                    self.removed_since_step.append(body)
                    self.watchers.pop(body_id, None)
                    self.with_data.pop(body_id, None)
        for body_id in back:
            if (revived := self._removed.pop(body_id, None)) is not None:
                self._living[body_id] = revived
                if revived._on_moved is not None:
                    self.watchers[body_id] = revived
                if revived._user_data is not None:
                    self.with_data[body_id] = revived

    def _keep_for_events(self) -> None:
        """Have events that may yet be read hold their bodies, before any of those goes."""
        for events in list(self.open_events):
            rows = events._rows
            ids = {*rows["body"].tolist(), *rows["other"].tolist(), *rows["against"].tolist()}
            known = (ids & self._living.keys()) | (ids & self._engine.names.keys())
            events._kept += [self._living.setdefault(each, self.find(each)) for each in known]
        self.open_events.clear()
