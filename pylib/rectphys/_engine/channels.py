"""The names of a world's channels and teams, which kernels know only by their keys."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from .. import _checks
from .._state.names import key_of


class Named(NamedTuple):
    """What the keys in some edits stand for."""

    channels: list[str]
    teams: list[str]


class Names:
    def __init__(self) -> None:
        #: Those that the world has used, which a snapshot holds.
        self.in_use: set[str] = set()
        # Never shrinks, since events from before a restore may yet be read.
        self._by_key: dict[int, str] = {}

    def name(self, key: float) -> str | None:
        return self._by_key.get(int(key), f"#{int(key):x}") if key else None

    def add(self, names: Iterable[str]) -> None:
        for name in names:
            self.in_use.add(name)
            self._by_key[key_of(name)] = name

    def replace(self, names: list[str]) -> None:
        self.in_use = set()
        self.add(names)

    def to_bytes(self) -> bytes:
        return json.dumps(sorted(self.in_use)).encode() if self.in_use else b""


def read_names(data: bytes) -> list[str]:
    return [_checks.channel("a channel", name) for name in json.loads(data)] if data else []
