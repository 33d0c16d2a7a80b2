"""A world's channels, as a mapping."""

from collections.abc import Iterator, Mapping

from . import _checks
from ._engine import Engine
from ._state.names import key_of


class Channels(Mapping[str, int]):
    """Named counts, which parts and scripts share. One that was never set is 0."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def __getitem__(self, name: str) -> int:
        rows = self._engine.store.in_use("channels")
        key = key_of(_checks.channel("a channel", name))
        return int(rows["value"][rows["key"] == key].sum())

    def __setitem__(self, name: str, value: int) -> None:
        self._engine.set_channel(name, int(value) if isinstance(value, bool) else value)

    def __contains__(self, name: object) -> bool:
        return name in self._engine.channel_names.in_use

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._engine.channel_names.in_use))

    def __len__(self) -> int:
        return len(self._engine.channel_names.in_use)

    def __repr__(self) -> str:
        return f"Channels({dict(self)!r})"
