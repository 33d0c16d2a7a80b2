"""Tile numbers by cell, in small square chunks, so that empty space costs nothing."""

import functools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._state import constants as c

_BITS, _AREA = c.CHUNK_BITS, c.CHUNK_AREA
_SIDE = 1 << _BITS
_LEAST_ROOM = 16
_WHOLE_CHUNK = np.dtype(f"V{2 * _AREA}")

Coordinates = NDArray[np.int64]  # rows of (x, y)


def _addresses(coordinates: Coordinates) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The key of each cell's chunk, and its place within it."""
    x, y = coordinates.T
    return (y >> _BITS << 32) + (x >> _BITS), (y & _SIDE - 1) << _BITS | x & _SIDE - 1


def _check_count(count: int) -> None:
    if count > c.MAX_CELLS:
        raise ValueError(
            f"a map with {count:,} cells in use is past the limit of {c.MAX_CELLS:,};"
            " erase the cells that are far away, or put some on another map"
        )


def open_gap(words: NDArray[np.int64], size: int) -> None:
    """Move all but the last words along. A memoryview does that faster than NumPy."""
    words.data[size:] = words.data[:-size]


def _are_used(numbers: NDArray[np.uint16]) -> NDArray[np.bool_]:
    """`numbers.any(axis=1)`, several times as fast."""
    used: NDArray[np.bool_] = functools.reduce(np.bitwise_or, numbers.view(np.uint64).T) != 0
    return used


def _cells_at(keys: NDArray[np.int64], offsets: NDArray[Any]) -> Coordinates:
    """The inverse of `_addresses`."""
    bands = keys + (1 << 31) >> 32
    x = (keys - (bands << 32) << _BITS) + (offsets & _SIDE - 1)
    return np.column_stack([x, (bands << _BITS) + (offsets >> _BITS)])


class Packed(NamedTuple):
    """The chunks in use, in order, as a snapshot holds them."""

    keys: NDArray[np.int64]
    numbers: NDArray[np.uint16]

    @classmethod
    def from_bytes(cls, data: bytes) -> "Packed":
        count, rest = divmod(len(data), 8 + 2 * _AREA)
        keys = np.frombuffer(data, "<i8", count)
        numbers = np.frombuffer(data, "<u2", count * _AREA, 8 * count).reshape(count, _AREA)
        if rest or (keys[1:] <= keys[:-1]).any() or not _are_used(numbers).all():
            raise ValueError("a map's chunks are cut short, empty or out of order")
        return cls(keys, numbers)

    def changes_to(self, new: "Packed") -> tuple[Coordinates, NDArray[np.uint16]]:
        """What to paint over these to get those."""
        keys, before, after = new.keys, self.numbers, new.numbers
        if not np.array_equal(self.keys, keys):
            keys = np.sort(np.concatenate([self.keys, keys]), kind="stable")
            keys = keys[np.append(True, keys[1:] != keys[:-1])]
            before, after = self._spread_over(keys), new._spread_over(keys)
        changed = np.flatnonzero(before.ravel() != after.ravel())
        return _cells_at(keys[changed // _AREA], changed % _AREA), after.ravel()[changed]

    def _spread_over(self, keys: NDArray[np.int64]) -> NDArray[np.uint16]:
        if len(keys) == len(self.keys):
            return self.numbers
        numbers = np.zeros((len(keys), _AREA), np.uint16)
        ours, all_chunks = (each.view(_WHOLE_CHUNK).ravel() for each in (self.numbers, numbers))
        all_chunks[keys.searchsorted(self.keys)] = ours
        return numbers


class Stroke(NamedTuple):
    """The cells that one painting set, each once, but for those that had no chunk and got none."""

    keys: NDArray[np.int64]
    #: Where they are in `Chunks.numbers`, flat.
    indexes: NDArray[np.int64]
    before: NDArray[np.uint16]
    after: NDArray[np.uint16]


class Chunks:
    """`keys` ascend, which is by row and then by column. `numbers[places[i]]` is chunk `i`.

    `numbers` has spare rows. Chunks that were emptied are dropped when those run out.
    """

    keys: NDArray[np.int64]
    places: NDArray[np.int64]
    numbers: NDArray[np.uint16]

    def __init__(self, keys: NDArray[np.int64], numbers: NDArray[np.uint16]) -> None:
        self.count = int(np.count_nonzero(numbers))
        _check_count(self.count)
        self._take(keys, numbers, len(keys))

    @classmethod
    def from_array(cls, origin: tuple[int, ...], cells: NDArray[np.uint16]) -> "Chunks":
        """From numbers indexed [row, column]."""
        _check_count(int(np.count_nonzero(cells)))
        rows, columns = np.nonzero(cells)
        keys, offsets = _addresses(np.column_stack([columns, rows]).astype(np.int64) + origin)
        keys, places = np.unique(keys, return_inverse=True)
        numbers = np.zeros((len(keys), _AREA), np.uint16)
        numbers[places, offsets] = cells[rows, columns]
        return cls(keys, numbers)

    def get(self, coordinates: Coordinates) -> NDArray[np.uint16]:
        keys, offsets = _addresses(coordinates)
        places = self._places_of(keys)
        found: NDArray[np.uint16] = self.numbers[places, offsets] * (places >= 0)
        return found

    def used(self) -> tuple[Coordinates, NDArray[np.uint16]]:
        """The cells in use and their numbers, by row and then by column."""
        keys, numbers = self.packed()
        chunks, offsets = np.nonzero(numbers)
        cells = _cells_at(keys[chunks], offsets)
        order = np.argsort(cells[:, 1], kind="stable")
        return cells.take(order, axis=0), numbers[chunks, offsets][order]

    def corners(self) -> tuple[Coordinates, Coordinates] | None:
        """The lowest x and y in use, and one past the highest."""
        keys, numbers = self.packed()
        if not len(keys):
            return None
        bands = keys + (1 << 31) >> 32
        squares = numbers.reshape(-1, _SIDE, _SIDE)
        low, high = [], []
        for starts, axis in ((keys - (bands << 32), 1), (bands, 2)):
            first, last = (
                (end << _BITS) + np.flatnonzero(squares[starts == end].any(axis=(0, axis)))
                for end in (starts.min(), starts.max())
            )
            low.append(first[0])
            high.append(last[-1] + 1)
        return np.array(low, np.int64), np.array(high, np.int64)

    def index(self, origin: tuple[int, ...], size: tuple[int, ...]) -> NDArray[Any]:
        """How many chunks come before each square of a box. Empty if that is far more squares."""
        (left, top), (right, bottom) = (
            [n >> _BITS for n in corner]
            for corner in (origin, [start + n - 1 for start, n in zip(origin, size, strict=True)])
        )
        if (right - left + 1) * (bottom - top + 1) > c.INDEX_ROOM * len(self.numbers):
            return np.zeros((0, 0), np.int32)
        rows = np.arange(top, bottom + 1, dtype=np.int64)[:, None] << 32
        return np.asarray(self.keys.searchsorted(rows + np.arange(left, right + 1, dtype=np.int64)))

    def paint(self, coordinates: Coordinates, numbers: NDArray[np.uint16]) -> Stroke:
        """Set cells, all or none. `numbers` is a new array if it had to grow."""
        if len(coordinates) > 1:  # of two for one cell, the last holds
            cells = (coordinates[:, 1] << 32) + coordinates[:, 0]
            last = len(cells) - 1 - np.unique(cells[::-1], return_index=True)[1]
            coordinates, numbers = coordinates[last], numbers[last]
        keys, offsets = _addresses(coordinates)
        places = self._places_of(keys)
        before = self.numbers[places, offsets] * (places >= 0)
        count = self.count + int(np.count_nonzero(numbers) - np.count_nonzero(before))
        _check_count(count)
        if (places[numbers != 0] < 0).any():
            self._hold(np.unique(keys[numbers != 0]))
            places = self._places_of(keys)
        held = places >= 0
        indexes: NDArray[Any] = places[held] * _AREA + offsets[held]
        self.numbers.reshape(-1)[indexes] = numbers[held]
        self.count = count
        return Stroke(keys[held], indexes, before[held], numbers[held])

    def packed(self) -> Packed:
        numbers = self.numbers.take(self.places.astype(np.intp, copy=False), axis=0)
        if (kept := _are_used(numbers)).all():
            return Packed(self.keys, numbers)
        return Packed(self.keys[kept], numbers.compress(kept, axis=0))

    def _places_of(self, keys: NDArray[np.int64]) -> NDArray[np.int64]:
        """-1 for a chunk that is not held."""
        if not len(self.keys):
            return np.full(len(keys), -1, np.int64)
        at = np.minimum(self.keys.searchsorted(keys), len(self.keys) - 1)
        return np.where(self.keys[at] == keys, self.places[at], -1)

    def _hold(self, keys: NDArray[np.int64]) -> None:
        if len(self.keys) + np.count_nonzero(self._places_of(keys) < 0) > len(self.numbers):
            kept = self.packed()
            self._take(*kept, len(kept[0]) + len(keys))
        keys = keys[self._places_of(keys) < 0]
        at, first = self.keys.searchsorted(keys), len(self.keys)
        count = first + len(keys)
        for room, new in zip(self._room, (keys, np.arange(first, count)), strict=True):
            if len(keys) == 1:
                open_gap(room[at[0] : count], 1)
                room[at] = new
            else:
                room[:count] = np.insert(room[:first], at, new)
        self.keys, self.places = self._room[:, :count]

    def _take(self, keys: NDArray[np.int64], numbers: NDArray[np.uint16], needed: int) -> None:
        self.numbers = np.zeros((needed + needed // 4 + _LEAST_ROOM, _AREA), np.uint16)
        self.numbers[: len(keys)] = numbers
        self._room = np.zeros((2, len(self.numbers)), np.int64)
        self.keys, self.places = self._room[:, : len(keys)]
        self.keys[:], self.places[:] = keys, np.arange(len(keys))
