"""What identifies a level's bodies, so that a snapshot fits the level after that has changed."""

import json
from typing import Any, NamedTuple

_VERSION = 1


class Keys(NamedTuple):
    """Ids by key. A key is a node's path, or for one with no name of its own, where it began."""

    #: The bodies that the level began with, even if they are gone.
    level: dict[str, int]
    #: Those that came later, and have a path of their own.
    later: dict[str, int]


class Identities:
    def __init__(self) -> None:
        self._keys = Keys({}, {})
        self._bytes: bytes | None = b""
        #: A snapshot of the level as it began. Only a world that was built from nodes has one.
        self.start: bytes | None = None
        #: By the id of a layer's map, the number that it gave each of Godot's tiles.
        self.tile_numbers: dict[int, dict[int, int]] = {}

    @property
    def keys(self) -> Keys:
        return self._keys

    @keys.setter
    def keys(self, keys: Keys) -> None:
        if keys != self._keys:
            self._keys, self._bytes = keys, None

    def to_bytes(self) -> bytes:
        if self._bytes is None:
            self._bytes = _dumps([_VERSION, *self._keys]) if any(self._keys) else b""
        return self._bytes

    def tiles_to_bytes(self, living: Any) -> bytes:
        maps = [[key, list(each)] for key, each in self.tile_numbers.items() if living(key)]
        return _dumps(sorted(maps)) if maps else b""

    def take_tiles(self, maps: dict[int, list[int]]) -> None:
        """In place, since each layer holds its own."""
        for key, tiles in maps.items():
            numbers = self.tile_numbers.setdefault(key, {})
            numbers.clear()
            numbers.update(zip(tiles, range(len(tiles)), strict=True))


def read_keys(data: bytes) -> Keys:
    version, *groups = json.loads(data) if data else (_VERSION, {}, {})
    keys = Keys(*map(dict, groups))
    ids = [*keys.level.values(), *keys.later.values()]
    if version != _VERSION or not all(type(each) is int and 0 < each < 2**53 for each in ids):
        raise ValueError("its identities are not ids")
    if not all(type(key) is str for group in keys for key in group):
        raise ValueError("its identities are not text")
    return keys


def read_tiles(data: bytes) -> dict[int, list[int]]:
    maps = dict(json.loads(data)) if data else {}
    for key, tiles in maps.items():
        if not all(type(each) is int and 0 <= each < 2**64 for each in [key, *tiles]):
            raise ValueError("its tiles are not numbers")
    return maps


def tiles_bytes(maps: dict[int, list[int]]) -> bytes:
    return _dumps(sorted(maps.items())) if maps else b""


def _dumps(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), sort_keys=True).encode()
