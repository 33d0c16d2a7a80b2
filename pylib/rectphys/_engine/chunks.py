"""Tile numbers by cell, in small square chunks, so that empty space costs nothing."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._state import constants as c

_BITS, _AREA = c.CHUNK_BITS, c.CHUNK_AREA
_SIDE = 1 << _BITS
_LEAST_ROOM = 16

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

    @classmethod
    def from_bytes(cls, data: bytes) -> "Chunks":
        count, rest = divmod(len(data), 8 + 2 * _AREA)
        keys = np.frombuffer(data, "<i8", count).astype(np.int64)
        numbers = np.frombuffer(data, "<u2", count * _AREA, 8 * count).reshape(count, _AREA)
        if rest or (keys[1:] <= keys[:-1]).any() or not numbers.any(axis=1).all():
            raise ValueError("a map's chunks are cut short, empty or out of order")
        return cls(keys, numbers)

    def to_bytes(self) -> bytes:
        keys, numbers = self._in_use()
        return keys.astype("<i8").tobytes() + numbers.astype("<u2").tobytes()

    def get(self, coordinates: Coordinates) -> NDArray[np.uint16]:
        keys, offsets = _addresses(coordinates)
        places = self._places_of(keys)
        found: NDArray[np.uint16] = self.numbers[places, offsets] * (places >= 0)
        return found

    def used(self) -> tuple[Coordinates, NDArray[np.uint16]]:
        """The cells in use and their numbers, by row and then by column."""
        keys, numbers = self._in_use()
        chunks, offsets = np.nonzero(numbers)
        bands = keys + (1 << 31) >> 32
        x = (keys - (bands << 32) << _BITS)[chunks] + (offsets & _SIDE - 1)
        y = (bands << _BITS)[chunks] + (offsets >> _BITS)
        order = np.argsort(y, kind="stable")
        return np.column_stack([x[order], y[order]]), numbers[chunks, offsets][order]

    def corners(self) -> tuple[Coordinates, Coordinates] | None:
        """The lowest x and y in use, and one past the highest."""
        keys, numbers = self._in_use()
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

    def paint(self, coordinates: Coordinates, numbers: NDArray[np.uint16]) -> NDArray[Any]:
        """Set cells, all or none. Returns where those that were not empty already now are in
        `numbers`, flat. `keys`, and `numbers` too, are new arrays if they had to change shape."""
        if len(coordinates) > 1:  # of two for one cell, the last holds
            cells = (coordinates[:, 1] << 32) + coordinates[:, 0]
            last = len(cells) - 1 - np.unique(cells[::-1], return_index=True)[1]
            coordinates, numbers = coordinates[last], numbers[last]
        keys, offsets = _addresses(coordinates)
        places = self._places_of(keys)
        before = np.count_nonzero(self.numbers[places, offsets] * (places >= 0))
        count = self.count + int(np.count_nonzero(numbers) - before)
        _check_count(count)
        if (places[numbers != 0] < 0).any():
            self._hold(np.unique(keys[numbers != 0]))
            places = self._places_of(keys)
        held = places >= 0
        indexes: NDArray[Any] = places[held] * _AREA + offsets[held]
        self.numbers.reshape(-1)[indexes] = numbers[held]
        self.count = count
        return indexes

    def _places_of(self, keys: NDArray[np.int64]) -> NDArray[np.int64]:
        """-1 for a chunk that is not held."""
        if not len(self.keys):
            return np.full(len(keys), -1, np.int64)
        at = np.minimum(self.keys.searchsorted(keys), len(self.keys) - 1)
        return np.where(self.keys[at] == keys, self.places[at], -1)

    def _hold(self, keys: NDArray[np.int64]) -> None:
        if len(self.keys) + np.count_nonzero(self._places_of(keys) < 0) > len(self.numbers):
            kept = self._in_use()
            self._take(*kept, len(kept[0]) + len(keys))
        keys = keys[self._places_of(keys) < 0]
        at, first = self.keys.searchsorted(keys), len(self.keys)
        self.places = np.insert(self.places, at, np.arange(first, first + len(keys)))
        self.keys = np.insert(self.keys, at, keys)

    def _in_use(self) -> tuple[NDArray[np.int64], NDArray[np.uint16]]:
        numbers = self.numbers[self.places]
        kept = numbers.any(axis=1)
        return self.keys[kept], numbers[kept]

    def _take(self, keys: NDArray[np.int64], numbers: NDArray[np.uint16], needed: int) -> None:
        self.keys = keys
        self.places = np.arange(len(keys), dtype=np.int64)
        self.numbers = np.zeros((needed + needed // 4 + _LEAST_ROOM, _AREA), np.uint16)
        self.numbers[: len(keys)] = numbers
