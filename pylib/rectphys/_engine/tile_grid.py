"""A tile map's cells and what each number stands for. Lengths are in grid steps."""

import json
import math
import struct
from typing import Any, NamedTuple

import numpy as np
import xxhash
from numpy.typing import NDArray

from .. import _checks
from .._state import constants as c
from . import outlines

MAX_NUMBER = 65535
_MAX_PARTS = 1 << (31 - c.CELL_COUNT_BITS)
_MARGIN = 8  # cells added beyond a new one, so that painting along an edge seldom copies the map
_LENGTH = struct.Struct("<I")


class Solid(NamedTuple):
    """One polygon of a tile, in pixels. None follows the map; for `polygon`, it fills the cell."""

    polygon: list[list[float]] | None
    one_way: bool
    layer: int | None
    grip: float | None
    surface_velocity: list[float] | None


FULL = [Solid(None, False, None, None, None)]


def check_solid(polygon: Any, one_way: Any, layer: Any, grip: Any, velocity: Any) -> Solid:
    if polygon is not None:
        points = outlines.on_grid("polygon", polygon)
        outlines.split(points)
        if np.abs(points).max() > c.MAX_EXTENT * c.GRID:
            raise ValueError(f"a tile's polygon must be within {c.MAX_EXTENT:,} px of its cell")
        polygon = (points / c.GRID).tolist()
    if velocity is not None:
        velocity = list(_checks.pair("surface_velocity", velocity, -c.MAX_SPEED, c.MAX_SPEED))
    return Solid(
        polygon,
        _checks.switch("one_way", one_way),
        None if layer is None else _checks.whole("collision_layer", layer, 0, 2**32 - 1),
        None if grip is None else _checks.number("grip", grip, 0, 1e6),
        velocity,
    )


def read_palette(text: str) -> dict[int, list[Solid]]:
    """From JSON: a list of [number, [solid, ...]]."""
    try:
        return {
            _checks.whole("a tile's number", number, 1, MAX_NUMBER): [
                check_solid(*solid) for solid in solids
            ]
            for number, solids in json.loads(text)
        }
    except (TypeError, RecursionError) as error:
        raise ValueError(f"tiles are not well formed: {error}") from None


def write_palette(palette: dict[int, list[Solid]]) -> str:
    return json.dumps(sorted(palette.items()), separators=(",", ":"))


def check_numbers(values: Any) -> NDArray[np.uint16]:
    array = _checks.numbers("cells", values, "iub")
    if array.size and (array.min() < 0 or array.max() > MAX_NUMBER):
        worst = array.min() if array.min() < 0 else array.max()
        raise ValueError(f"a tile's number must be from 0 (empty) to {MAX_NUMBER}, not {worst}")
    return array.astype(np.uint16)


class Hulls(NamedTuple):
    """A palette as the kernels want it."""

    outline: outlines.Outline
    solids: list[Solid]  # for each convex part
    codes: NDArray[np.int32]  # for each number
    overhang: int


class TileGrid:
    """Checked on construction. A number with no entry in the palette fills its cell."""

    def __init__(
        self, cell: Any, origin: Any, numbers: Any, palette: dict[int, list[Solid]]
    ) -> None:
        self.cell = tuple(
            _checks.whole("cell_size, in steps,", side, 2, c.MAX_EXTENT * c.GRID) for side in cell
        )
        self.origin = tuple(_checks.whole("origin", n, -(2**30), 2**30) for n in origin)
        if len(self.cell) != 2 or len(self.origin) != 2 or self.cell[0] % 2 or self.cell[1] % 2:
            raise ValueError("a map needs two even cell sides and an origin (x, y)")
        if np.ndim(numbers) != 2:
            raise TypeError("cells must be a 2-D array of tile numbers, indexed [row, column]")
        self._check_span(self.origin, np.shape(numbers)[::-1])
        self.numbers = np.ascontiguousarray(check_numbers(numbers))
        self.palette = palette
        self.hulls = self._split(palette)
        self._digest: bytes | None = None

    def _check_span(self, origin: Any, size: Any) -> None:
        if math.prod(size) > c.MAX_CELLS or max(size) > c.MAX_CELLS:
            raise ValueError(
                f"a map of {size[0]:,} by {size[1]:,} cells is past the limit of {c.MAX_CELLS:,};"
                " make it smaller, or put far-apart areas on maps of their own"
            )
        for first, count, side in zip(origin, size, self.cell, strict=True):
            reach = max(abs(first), abs(first + count)) * side
            if reach > c.EDGE:
                raise ValueError(
                    f"the map's cells reach {reach // c.GRID:,} px from its position;"
                    f" keep them within {c.MAX_COORDINATE:,}"
                )

    def _split(self, palette: dict[int, list[Solid]]) -> Hulls:
        half = np.array(self.cell) // 2
        whole = outlines.Outline(half * [(-1, -1), (1, -1), (1, 1), (-1, 1)], np.array([4]))
        codes = np.ones(MAX_NUMBER + 1, np.int32)  # part 0, the whole cell
        codes[0] = 0
        shapes, solids = [whole], list(FULL)
        for number, tile in sorted(palette.items()):
            first = len(solids)
            for solid in tile:
                points = None if solid.polygon is None else outlines.on_grid("tile", solid.polygon)
                shapes.append(whole if points is None else outlines.split(points))
                solids += [solid] * len(shapes[-1].counts)
            if len(solids) - first >= 1 << c.CELL_COUNT_BITS or len(solids) > _MAX_PARTS:
                raise ValueError(f"tile {number} has too many convex parts; simplify its polygons")
            codes[number] = first << c.CELL_COUNT_BITS | len(solids) - first
        outline = outlines.Outline(*map(np.concatenate, zip(*shapes, strict=True)))
        return Hulls(outline, solids, codes, int((np.abs(outline.points) - half).max()))

    def redefined(self, palette: dict[int, list[Solid]]) -> "TileGrid":
        return TileGrid(self.cell, self.origin, self.numbers, {**self.palette, **palette})

    def covering(self, coordinates: NDArray[Any]) -> "TileGrid":
        """This grid if it holds these cells, else a larger copy."""
        origin, size = np.array(self.origin), np.array(self.numbers.shape[::-1])
        low, high = coordinates.min(axis=0), coordinates.max(axis=0) + 1
        if (low >= origin).all() and (high <= origin + size).all():
            return self
        first, last = np.minimum(low, origin), np.maximum(high, origin + size)
        self._check_span(first.tolist(), (last - first).tolist())
        wider = first - _MARGIN * (low < origin), last + _MARGIN * (high > origin + size)
        if math.prod(wider[1] - wider[0]) <= c.MAX_CELLS and (
            (np.abs(wider) * self.cell).max() <= c.EDGE
        ):
            first, last = wider
        numbers = np.zeros((last - first)[::-1], np.uint16)
        x, y = origin - first
        numbers[y : y + size[1], x : x + size[0]] = self.numbers
        return TileGrid(self.cell, first.tolist(), numbers, self.palette)

    def paint(self, coordinates: NDArray[Any], numbers: NDArray[np.uint16]) -> NDArray[Any]:
        """Set cells that the grid holds, and return their flat indexes."""
        columns, rows = (coordinates - self.origin).T
        self.numbers[rows, columns] = numbers
        self._digest = None
        indexes: NDArray[Any] = rows * self.numbers.shape[1] + columns
        return indexes

    def digest(self) -> bytes:
        """Of what is solid where, whatever the numbers and the bounds."""
        if self._digest is None:
            contents = np.full(MAX_NUMBER + 1, _content(FULL), np.uint64)
            contents[0] = 0
            for number, tile in self.palette.items():
                contents[number] = _content(tile)
            cells = contents[self.numbers]
            rows, columns = np.nonzero(cells)
            digest = xxhash.xxh3_128(repr(self.cell).encode())
            for array in (columns + self.origin[0], rows + self.origin[1], cells[rows, columns]):
                digest.update(array.astype("<i8").tobytes())
            self._digest = digest.digest()
        return self._digest

    def to_bytes(self) -> bytes:
        heading = [self.cell, self.origin, self.numbers.shape, write_palette(self.palette)]
        text = json.dumps(heading).encode()
        return _LENGTH.pack(len(text)) + text + self.numbers.astype("<u2", copy=False).tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> "TileGrid":
        end = _LENGTH.size + _LENGTH.unpack_from(data)[0]
        cell, origin, shape, palette = json.loads(data[_LENGTH.size : end])
        numbers = np.frombuffer(data, "<u2", offset=end).reshape(shape)
        return cls(cell, origin, numbers, read_palette(palette))


def _content(tile: list[Solid]) -> int:
    return xxhash.xxh3_64_intdigest(json.dumps(tile).encode()) if tile else 0
