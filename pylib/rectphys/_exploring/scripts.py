"""Keeps and puts back the part of a state that lives in Python: its behaviours and its assets."""

from typing import Any, NamedTuple

from .._plain_data import Encoder
from ..body import Body
from ..world import World

_PLAIN = frozenset([type(None), bool, int, float, str, Body])


class Memo(NamedTuple):
    #: For each behaviour: its record, whether it was stopped, and its attributes.
    behaviours: list[tuple[Any, bool, dict[str, Any]]]
    #: In place of those, if any state is more than plain attributes.
    state: bytes | None
    names: dict[int, str]
    #: The whole state, if behaviours have changed polygons, routes or tiles.
    snapshot: bytes | None


def _is_plain(value: Any) -> bool:
    return type(value) in _PLAIN or (type(value) is tuple and _PLAIN.issuperset(map(type, value)))


class Scripts:
    def __init__(self, world: World) -> None:
        self._world, self._engine, self._runner = world, world._engine, world._extension
        self._assets, self._start = self._engine.assets.to_bytes(), world.snapshot()
        self._names = dict(self._engine.names)
        self._errors = len(self._runner.errors)
        #: The attributes that change when the hero does nothing, by body: these are clocks.
        self._clocks: dict[int, set[str]] = {}
        self._numbers: dict[str, int] = {}
        self._find_clocks()

    def _find_clocks(self) -> None:
        before = self._attributes()
        for _ in range(50):
            self.step(max(self._world.tick_rate // 9, 1))
            now = self._attributes()
            for key in now.keys() & before.keys():
                if now[key] != before[key]:
                    self._clocks.setdefault(key[0], set()).add(key[1])
            before = now
        self._world.restore(self._start)
        self._engine.names = dict(self._names)

    def _attributes(self) -> dict[tuple[int, str], Any]:
        return {
            (body_id, name): Encoder().encode(value, each.code.names)
            for body_id, each in self._runner._attached.items()
            for name, value in vars(each.behaviour).items()
        }

    def step(self, ticks: int = 1) -> None:
        self._world.step(ticks)
        if len(self._runner.errors) > self._errors:
            raise self._runner.errors[-1]

    def memory(self) -> int:
        """A number for what behaviours remember of the hero's doings."""
        kept: list[Any] = []
        for body_id, each in self._runner._attached.items():
            clocks = self._clocks.get(body_id, ())
            for name, value in vars(each.behaviour).items():
                if name in clocks or type(value) is float or type(value) is tuple:
                    continue
                is_simple = type(value) in _PLAIN and type(value) is not Body
                kept.append(value if is_simple else Encoder().encode(value, each.code.names))
        return self._numbers.setdefault(repr(kept), len(self._numbers))

    def keep(self) -> Memo:
        runner, saves = self._runner, self._world._saves
        behaviours = [(n, n.stopped, vars(n.behaviour).copy()) for n in runner._attached.values()]
        is_plain = all(_is_plain(value) for *_, kept in behaviours for value in kept.values())
        is_plain = is_plain and not self._has_other_state()
        state = None if is_plain else saves.save_state()
        if self._engine.names != self._names:
            self._names = dict(self._engine.names)
        is_usual = self._engine.assets.to_bytes() == self._assets
        return Memo(behaviours, state, self._names, None if is_usual else self._world.snapshot())

    def enter(self, spot: int, memo: Memo) -> None:
        engine = self._engine
        if memo.snapshot is not None:
            self._world.restore(memo.snapshot)
            engine.kernels.search_recall(engine.store.address, spot)
            return
        if engine.assets.to_bytes() != self._assets:
            self._world.restore(self._start)
        engine.kernels.search_enter(engine.store.address, spot)
        if engine.names != memo.names:
            engine.names, engine._names_bytes = dict(memo.names), None
        if memo.state is not None or self._has_other_state():
            self._world._saves.prepare(memo.state or b"")()
        if memo.state is None:
            self._runner._attached = {each.body._id: each for each, *_ in memo.behaviours}
            for each, stopped, attributes in memo.behaviours:
                each.stopped, each.behaviour.__dict__ = stopped, attributes.copy()

    def _has_other_state(self) -> bool:
        files = self._runner._variables.values()
        return bool(self._world._handles.with_data) or any(each.have_changed() for each in files)
