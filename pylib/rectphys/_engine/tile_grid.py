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
from . import outlines, tile_parts
from .cell_sums import CellSum
from .chunks import Chunks, Coordinates, Packed, Stroke

MAX_NUMBER = 65535
_MAX_PARTS = 1 << (31 - c.CELL_COUNT_BITS)
_MARGIN = 8  # cells added beyond a new one, so that painting along an edge seldom moves the bounds
_MAX_ARRAY = 25 * c.MAX_CELLS
_CHUNKED = "chunks"  # ends the heading of a saved map. Without it, an array of every cell follows.
_MOST_REPAINTED = 256  # cells, and an eighth of the map. More are quicker to read afresh.
_LENGTH = struct.Struct("<I")


class Solid(NamedTuple):
    """One polygon of a tile, in pixels. None follows the map; for `polygon`, it fills the cell."""

    polygon: list[list[float]] | None
    one_way: bool
    layer: int | None
    grip: float | None
    surface_velocity: list[float] | None
    #: The side from which a one-way is solid.
    side: list[float] | None = None
    parts: tile_parts.Plain | None = None
    sensor: bool = False

    def written(self) -> tuple[Any, ...]:
        """Without the later fields while they are unused, which keeps older maps' hashes."""
        if not any(self[5:]):
            return self[:5]
        return tuple(self._replace(parts=self.parts and tile_parts.written(self.parts)))


FULL = [Solid(None, False, None, None, None)]


def check_solid(
    polygon: Any,
    one_way: Any,
    layer: Any,
    grip: Any,
    velocity: Any,
    side: Any = None,
    parts: Any = None,
    sensor: Any = False,
) -> Solid:
    if side is not None:
        side = list(_checks.pair("one_way_direction", side, -c.MAX_FACTOR, c.MAX_FACTOR))
        if not any(side):
            raise ValueError("one_way_direction must point some way, not (0, 0)")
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
        side,
        tile_parts.checked(parts) if parts else None,
        _checks.switch("sensor", sensor),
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
    tiles = [(number, [solid.written() for solid in palette[number]]) for number in sorted(palette)]
    return json.dumps(tiles, separators=(",", ":"))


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


def _check_pitch(side: Any) -> float:
    steps = _checks.number("cell_size, in steps,", side, 2, c.MAX_EXTENT * c.GRID)
    return round(steps) if steps == round(steps) else steps


class Repainting(NamedTuple):
    """Checked cells that make a grid's `to_bytes` equal `data`."""

    coordinates: Coordinates
    numbers: NDArray[np.uint16]
    data: bytes


class TileGrid:
    """Checked on construction. A number with no entry in the palette fills its cell.

    `origin` and `size` are a box of cells round those in use. It grows as they are painted, and
    closes in on them once it has more cells than a map can use.
    """

    def __init__(
        self, cell: Any, origin: Any, size: Any, chunks: Chunks, palette: dict[int, list[Solid]]
    ) -> None:
        #: From one cell to the next. It is an int if it is whole, which the hash relies on.
        self.cell = tuple(map(_check_pitch, cell))
        self.origin = _check_origin(origin)
        self.size = tuple(_checks.whole("a map's size", n, 0, 2**31 - 1) for n in size)
        if len(self.cell) != 2 or len(self.size) != 2:
            raise ValueError("a map needs two cell sides and a size (columns, rows)")
        low, high = self._box()
        self._check_reach(low, high)
        used = chunks.corners()
        if used is not None and ((used[0] < low) | (used[1] > high)).any():
            raise ValueError("a map has cells outside its own bounds")
        self.chunks, self.palette = chunks, palette
        self.hulls = self._split(palette)
        self.part_records = tile_parts.records(s.parts for s in self.hulls.solids if s.parts)
        self._sum = CellSum(chunks, {n: _content(palette[n]) for n in palette}, _content(FULL))
        self._palette_text = write_palette(palette)
        self._bytes: bytes | None = None
        if math.prod(self.size) > c.MAX_CELLS:
            self._close_in()

    @classmethod
    def from_array(
        cls, cell: Any, origin: Any, numbers: Any, palette: dict[int, list[Solid]]
    ) -> "TileGrid":
        if np.ndim(numbers) != 2:
            raise TypeError("cells must be a 2-D array of tile numbers, indexed [row, column]")
        chunks = Chunks.from_array(_check_origin(origin), check_numbers(numbers))
        return cls(cell, origin, np.shape(numbers)[::-1], chunks, palette)

    def reaches(self, coordinates: Coordinates) -> NDArray[np.bool_]:
        """Which of these cells are near enough to the map's position to be painted."""
        far = np.maximum(coordinates + 1, -coordinates) * np.array(self.cell, np.float64)
        return np.asarray((far <= c.EDGE).all(axis=1))

    def _check_reach(self, low: Coordinates, high: Coordinates) -> None:
        reach = int((np.abs([low, high]) * np.array(self.cell, np.float64)).max())
        if reach > c.EDGE:
            raise ValueError(
                f"the map's cells reach {reach // c.GRID:,} px from its position;"
                f" keep them within {c.MAX_COORDINATE:,}"
            )

    def _split(self, palette: dict[int, list[Solid]]) -> Hulls:
        half = np.ceil(np.array(self.cell) / 2).astype(np.int64)
        whole = outlines.Outline(
            half * [(-1, -1), (1, -1), (1, 1), (-1, 1)], np.array([4], np.int64)
        )
        codes = np.ones(MAX_NUMBER + 1, np.int32)  # part 0, the whole cell
        codes[0] = 0
        shapes, solids = [whole], list(FULL)
        for number, tile in sorted(palette.items()):
            first = len(solids)
            for solid in tile:
                shapes.append(whole if solid.polygon is None else self._parts(solid.polygon, half))
                solids += [solid] * len(shapes[-1].counts)
            if len(solids) - first >= 1 << c.CELL_COUNT_BITS or len(solids) > _MAX_PARTS:
                raise ValueError(f"tile {number} has too many convex parts; simplify its polygons")
            codes[number] = first << c.CELL_COUNT_BITS | len(solids) - first
        outline = outlines.Outline(*map(np.concatenate, zip(*shapes, strict=True)))
        return Hulls(outline, solids, codes, int((np.abs(outline.points) - half).max()))

    def _parts(self, polygon: list[list[float]], half: Coordinates) -> outlines.Outline:
        """Corners on a cell's edge go out to where a whole cell ends, so that the two are flush."""
        points = outlines.on_grid("tile", polygon)
        on_edge = np.abs(2 * np.abs(points) - np.array(self.cell)) <= 1.01
        return outlines.split(np.where(on_edge, np.sign(points) * half, points))

    def channel_names(self) -> list[str]:
        given = (solid.parts for solid in self.hulls.solids if solid.parts)
        return [name for each in given for name in tile_parts.channel_names(each)]

    def redefined(self, palette: dict[int, list[Solid]]) -> "TileGrid":
        return TileGrid(self.cell, self.origin, self.size, self.chunks, self.palette | palette)

    def paint(self, coordinates: Coordinates, numbers: NDArray[np.uint16]) -> Stroke:
        """Set cells, all or none."""
        painted = coordinates[numbers != 0]
        if len(painted):
            low, high = painted.min(axis=0), painted.max(axis=0) + 1
            self._check_reach(low, high)
        self._bytes = None
        stroke = self.chunks.paint(coordinates, numbers)
        self._sum.follow(stroke)
        if len(painted):
            self._cover(low, high)
        return stroke

    def _cover(self, low: Coordinates, high: Coordinates) -> None:
        origin, end = self._box()
        if (low >= origin).all() and (high <= end).all():
            return
        first, last = np.minimum(low, origin), np.maximum(high, end)
        wider = np.array([first - _MARGIN * (low < origin), last + _MARGIN * (high > end)])
        if self.reaches(wider - [[0], [1]]).all():
            first, last = wider
        self._set_box(first, last)
        if math.prod(self.size) > c.MAX_CELLS:
            self._close_in()

    def _close_in(self) -> None:
        self._set_box(*self.chunks.corners() or (self._box()[0], self._box()[0] + 1))

    def _box(self) -> tuple[Coordinates, Coordinates]:
        origin = np.array(self.origin, np.int64)
        return origin, origin + self.size

    def _set_box(self, low: Coordinates, high: Coordinates) -> None:
        self.origin, self.size = tuple(low.tolist()), tuple((high - low).tolist())

    def array_box(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The origin and size of `to_array`. A box that is too large may have been erased since."""
        used = self.chunks.corners() if math.prod(self.size) > c.MAX_CELLS else None
        if used is not None:
            return tuple(used[0].tolist()), tuple((used[1] - used[0]).tolist())
        return self.origin, self.size if math.prod(self.size) <= c.MAX_CELLS else (1, 1)

    def to_array(self) -> NDArray[np.int32]:
        origin, (columns, rows) = self.array_box()
        if columns * rows > _MAX_ARRAY:
            raise ValueError(
                f"this map spans {columns:,} by {rows:,} cells, too many for one array;"
                " read it with used_cells()"
            )
        array = np.zeros((rows, columns), np.int32)
        coordinates, numbers = self.chunks.used()
        array[coordinates[:, 1] - origin[1], coordinates[:, 0] - origin[0]] = numbers
        return array

    def digest(self) -> bytes:
        """Of what is solid where, whatever the numbers and the bounds."""
        return xxhash.xxh3_128_digest(repr((self.cell, self._sum.value)).encode())

    def to_bytes(self) -> bytes:
        if self._bytes is None:
            heading = [self.cell, self.origin, self.size[::-1], self._palette_text, _CHUNKED]
            text, (keys, numbers) = json.dumps(heading).encode(), self.chunks.packed()
            self._bytes = b"".join([_LENGTH.pack(len(text)), text, keys.data, numbers.ravel().data])
        return self._bytes

    def repainting_to(self, data: bytes) -> Repainting | None:
        """None unless `data` is this map but for some cells. `from_bytes` must then judge it."""
        ours = self.to_bytes()
        if not data.startswith(ours[: _end_of_heading(ours)]):
            return None
        coordinates, numbers = changed_cells(ours, data)
        if len(numbers) > _MOST_REPAINTED + self.chunks.count // 8:
            return None
        low, high = self._box()
        is_inside = ((coordinates >= low) & (coordinates < high)).all()
        gain = np.count_nonzero(numbers) - np.count_nonzero(self.chunks.get(coordinates))
        fits = is_inside and self.chunks.count + gain <= c.MAX_CELLS
        return Repainting(coordinates, numbers, data) if fits else None

    def note_repainted(self, repainting: Repainting) -> None:
        self._bytes = repainting.data

    @classmethod
    def from_bytes(cls, data: bytes) -> "TileGrid":
        end = _end_of_heading(data)
        cell, origin, shape, palette, *layout = json.loads(data[_LENGTH.size : end])
        if not layout:
            numbers = np.frombuffer(data, "<u2", offset=end).reshape(shape)
            return cls.from_array(cell, origin, numbers, read_palette(palette))
        if layout != [_CHUNKED]:
            raise ValueError("a map's cells are laid out in no known way")
        chunks = Chunks(*Packed.from_bytes(data[end:]))
        return cls(cell, origin, list(shape)[::-1], chunks, read_palette(palette))


def changed_cells(old: bytes, new: bytes) -> tuple[Coordinates, NDArray[np.uint16]]:
    """What to paint over one result of `TileGrid.to_bytes` to get another's numbers."""
    before, after = (Packed.from_bytes(data[_end_of_heading(data) :]) for data in (old, new))
    return before.changes_to(after)


def _end_of_heading(data: bytes) -> int:
    return _LENGTH.size + int(_LENGTH.unpack_from(data)[0])


def _check_origin(origin: Any) -> tuple[int, ...]:
    checked = tuple(_checks.whole("origin", n, -(2**30), 2**30) for n in origin)
    if len(checked) != 2:
        raise ValueError("a map needs an origin (x, y)")
    return checked


def _content(tile: list[Solid]) -> int:
    text = json.dumps([solid.written() for solid in tile])
    return xxhash.xxh3_64_intdigest(text.encode()) if tile else 0
