"""A TileMapLayer's cells and collision polygons as an engine tile map."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rectphys._engine.lattices import DIAMOND_DOWN, Lattice
from rectphys._engine.tile_grid import changed_cells
from rectphys._nodes.descriptions import TileLayerNode, TileShape
from rectphys._nodes.godot_values import number, pair, points
from rectphys._nodes.parts import to_parts
from rectphys._nodes.placement import Pair, Placement, compose
from rectphys._state.constants import FRESH, MAX_CELLS, MAX_COORDINATE
from rectphys.parts import Crumbling, Door, Gun, Health
from rectphys.tiles import Tile, TileMap
from rectphys.world import World

#: One cell of `tile_map_data`. `tile` is four uint16: source, atlas x, atlas y, alternative.
CELL = np.dtype([("x", "<i2"), ("y", "<i2"), ("tile", "<u8")])
#: The same as the bridge sends it, since a game can paint further out than a scene can save.
WIDE_CELL = np.dtype([("x", "<i4"), ("y", "<i4"), ("tile", "<u8")])
NO_TILE = 2**64 - 1
_WIDE = b"\xff\xff"
_VERSIONS = {b"\0\0": CELL, _WIDE: WIDE_CELL}
_FLIP_H, _FLIP_V, _TRANSPOSE = 0x1000, 0x2000, 0x4000
_NEAR = MAX_COORDINATE / 2
_MOST_PROBLEMS = 3
#: A layer that a tween has shrunk to this scale has nothing left to be solid.
_VANISHED = 0.01
#: A layer that moves further than this in a tick, in px, has been put somewhere else.
_MOST_CARRIED = 32
_SQUARE = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
#: By `tile_shape`: a cell's outline in tile sizes, and how far apart its rows are.
_OUTLINES = [
    (_SQUARE, 1.0),
    ([(0.0, -0.5), (0.5, 0.0), (0.0, 0.5), (-0.5, 0.0)], 0.5),
    (_SQUARE, 1.0),
    ([(0.0, -0.5), (0.5, -0.25), (0.5, 0.25), (0.0, 0.5), (-0.5, 0.25), (-0.5, -0.25)], 0.75),
]


def is_solid(node: TileLayerNode) -> bool:
    """False for a layer that is off or shrunk away, or whose TileSet has no polygon or part."""
    if not (node.solid and any(node.tiles.values())):
        return False
    xx, xy, yx, yy = compose(node.chain, node.origin).basis
    return min(abs(xx) + abs(xy), abs(yx) + abs(yy)) > _VANISHED


class Mark(NamedTuple):
    """All that decides what a layer shows."""

    cells: bytes
    #: By number.
    tiles: list[int]
    gone: NDArray[np.int64]


class TileLayer:
    """Owns one layer's tile map, and numbers each tile and flip when it is first painted.

    The map starts empty: `paint` it with the node's cells.
    """

    def __init__(self, world: World, node: TileLayerNode) -> None:
        if not (0 <= node.tile_shape < len(_OUTLINES) and 0 <= node.tile_layout <= DIAMOND_DOWN):
            raise ValueError("this tile_shape or tile_layout is unknown; upgrade rectphys")
        placement = compose(node.chain, node.origin)
        self._scale = _scale_of(placement)
        self._tile_size = pair("tile_size", node.tile_size)
        size = self._tile_size[0] * self._scale[0], self._tile_size[1] * self._scale[1]
        lattice = (
            Lattice(node.tile_layout, bool(node.tile_offset_axis)) if node.tile_shape else None
        )
        #: Where the centre of a cell is from that of its cell of the grid.
        self._shift: Pair = (0.0, 0.0)
        #: A cell's own outline, unless that is its cell of the grid.
        self._outline: list[Pair] = []
        if lattice is not None:
            (outline, rows), order = _OUTLINES[node.tile_shape], -1 if lattice.is_vertical else 1
            self._outline = list(map(tuple, np.array(outline)[:, ::order] * self._tile_size))
            pitch = np.array((0.5, rows)[::order]) * size
            self._shift, size = tuple((size - pitch) / 2), tuple(pitch)
        self._shapes = node.tiles
        self._has_parts = any(shape.parts for shapes in node.tiles.values() for shape in shapes)
        #: Cells that parts have taken, hidden or shown since the last `take_changed_cells`.
        self.stale: set[tuple[int, int]] = set()
        self._numbers: dict[int, int] = {NO_TILE: 0}
        first = _read_cells(node.cells)[:1]
        is_near = (
            not lattice and len(first) and max(map(abs, first[0].tolist()[:2])) * max(size) < _NEAR
        )
        self.map: TileMap = world.add_tile_map(
            np.zeros((1, 1), np.int32),
            size,
            tiles={},
            position=placement.position,
            origin=(int(first["x"][0]), int(first["y"][0])) if is_near else (0, 0),
            name=node.name,
        )
        if node.use_kinematic_bodies:
            self.map.stands_for = "animatable"
        world._engine.identities.tile_numbers[self.map._id] = self._numbers
        if lattice is not None:
            world._engine.lattices[self.map._id] = lattice

    def paint(self, data: bytes, whole: bool = False) -> None:
        """Set the cells in `data`, which is laid out as `tile_map_data`; `NO_TILE` erases.

        With `whole`, every other cell is erased. A cell that is refused is left empty, and raises
        an error once all the others are set.
        """
        cells = _read_cells(data)
        if whole:  # Godot lists a cell that was erased in this frame, as the open doors may be
            cells = _difference(self.cells(), cells[cells["tile"] != NO_TILE])
        self._paint(cells)

    def move(self, placement: Placement) -> None:
        """Follow the layer to another position at the same scale, with what stands on it."""
        if _scale_of(placement) != self._scale:
            raise ValueError("a tile layer cannot change scale in place; add it again")
        distance = math.dist(placement.position, self.map.position)
        if distance > _MOST_CARRIED or self.map._record()["flags"] & FRESH:
            self.map.teleport(placement.position)
        else:
            self.map.kind = "kinematic"
            self.map.move_to(placement.position)

    def cells(self) -> NDArray[Any]:
        """What the layer should show, as `WIDE_CELL` records."""
        cells = self._records(*self.map.used_cells())
        hidden = self.hidden()
        return cells[~np.isin(_places(cells), _places(hidden))] if len(hidden) else cells

    def hidden(self) -> NDArray[Any]:
        """The open doors and the floors that have crumbled, which may come back."""
        coordinates = self.map._hidden_cells() if self._has_parts else np.zeros((0, 2), np.int64)
        return self._records(
            coordinates, self.map._grid().chunks.get(self.map._on_grid(coordinates))
        )

    def take_changed_cells(self) -> bytes:
        """What the layer should show in its `stale` cells, as `paint` takes them."""
        stale, self.stale = np.array(sorted(self.stale), np.int64).reshape(-1, 2), set()
        return encode(self._shown_in(self.map._on_grid(stale)))

    def _shown_in(self, places: NDArray[np.int64]) -> NDArray[Any]:
        """A record for each of some cells of the grid."""
        tiles = np.array([*self._numbers, NO_TILE], np.uint64)
        numbers = self.map._grid().chunks.get(places) * (self.map._gone_by(places) == 0)
        cells = np.empty(len(places), WIDE_CELL)
        cells["x"], cells["y"] = self.map._named(places).T
        cells["tile"] = tiles.take(numbers, mode="clip")
        return cells

    def _records(self, coordinates: NDArray[Any], numbers: NDArray[Any]) -> NDArray[Any]:
        tiles = np.array(list(self._numbers), np.uint64)
        known = numbers < len(tiles)
        cells = np.empty(np.count_nonzero(known), WIDE_CELL)
        cells["x"], cells["y"] = coordinates[known].T
        cells["tile"] = tiles[numbers[known]]
        return cells

    def mark(self) -> Mark:
        gone = self.map._all_gone() if self._has_parts else np.zeros(0, np.int64)
        return Mark(self.map._grid().to_bytes(), list(self._numbers), gone)

    def changed_since(self, before: Mark) -> bytes:
        """The cells that may differ from how they were at a `mark`, as `paint` takes them."""
        now, places = self.mark(), []
        if now.cells != before.cells:
            places.append(changed_cells(before.cells, now.cells)[0])
        if any(old != new for old, new in zip(before.tiles, now.tiles, strict=False)):
            places.append(self.map._grid().chunks.used()[0])
        if not np.array_equal(before.gone, now.gone):
            folded = np.concatenate(
                [_lacking(before.gone, now.gone), _lacking(now.gone, before.gone)]
            )
            x = folded + (1 << 31) >> 32
            places.append(np.column_stack([x, folded - (x << 32)]))
        return encode(self._shown_in(np.concatenate(places))) if places else b""

    def _paint(self, cells: NDArray[Any]) -> None:
        if not len(cells):
            return
        used, index = np.unique(cells["tile"], return_inverse=True)
        problems = self._number([tile for tile in used.tolist() if tile not in self._numbers])
        numbers = np.array([self._numbers.get(tile, 0) for tile in used.tolist()], np.int32)[index]
        coordinates = np.column_stack([cells["x"], cells["y"]]).astype(np.int64)
        grid = self.map._grid()
        near = grid.reaches(self.map._on_grid(coordinates))
        if len(far := coordinates[~near & (numbers != 0)]):
            problems.append(_refusal(far, f"over {MAX_COORDINATE:,} px from the layer's position"))
        coordinates, numbers = coordinates[near], numbers[near]
        if grid.chunks.count + len(numbers) > MAX_CELLS:
            held = grid.chunks.get(self.map._on_grid(coordinates)) != 0
            room = MAX_CELLS - grid.chunks.count + np.count_nonzero(held & (numbers == 0))
            if len(extra := np.flatnonzero(~held & (numbers != 0))[room:]):
                numbers[extra] = 0
                reason = f"past the limit of {MAX_CELLS:,} cells in use on one layer"
                problems.append(_refusal(coordinates[extra], reason))
        self.map.set_cells(coordinates, numbers)
        if problems:
            raise ValueError("; ".join(problems[:_MOST_PROBLEMS]))

    def _number(self, fresh: list[int]) -> list[str]:
        """Define new tiles, and say why any was refused."""
        problems, defined = [], {}
        for tile in fresh:
            try:
                defined[tile] = self._define(tile)
            except (ValueError, TypeError) as error:
                problems.append(str(error))
        # Some are refused only by the map. Trying each alone is far slower, so it comes second.
        if defined and self._try_to_define(defined):
            problems += filter(None, (self._try_to_define({t: defined[t]}) for t in defined))
        return problems

    def _try_to_define(self, tiles: dict[int, list[Tile]]) -> str:
        numbers = dict(zip(tiles, range(len(self._numbers), 2**31), strict=False))
        try:
            self.map.define_tiles({numbers[tile]: parts for tile, parts in tiles.items()})
        except ValueError as error:
            return str(error)
        self._numbers.update(numbers)
        return ""

    def _define(self, tile: int) -> list[Tile]:
        source, x, y, alternative = ((tile >> shift) & 0xFFFF for shift in (0, 16, 32, 48))
        listed = self._shapes.get((source, x, y, alternative & 0x0FFF), ())
        shapes = [shape for shape in listed if len(shape.points) or shape.parts]
        try:
            return [self._tile(shape, alternative) for shape in shapes]
        except (ValueError, TypeError) as error:
            raise type(error)(f"tile ({x}, {y}) of source {source}: {error}") from None

    def _tile(self, shape: TileShape, flags: int) -> Tile:
        polygon = _flipped(points("a tile's polygon", shape.points), flags)
        x, y = self._tile_size[0] / 2, self._tile_size[1] / 2
        whole = not polygon or sorted(polygon) == [(-x, -y), (-x, y), (x, -y), (x, y)]
        if self._outline:
            polygon, whole = polygon or self._outline, False
        (scale_x, scale_y), (shift_x, shift_y) = self._scale, self._shift
        velocity = pair("linear_velocity", shape.linear_velocity)
        return Tile(
            polygon=None
            if whole
            else [(x * scale_x + shift_x, y * scale_y + shift_y) for x, y in polygon],
            one_way=shape.one_way,
            grip=number("grip", shape.grip) or None,
            surface_velocity=velocity if any(velocity) else None,
            **_custom_settings(shape, flags),
        )


def encode(cells: NDArray[Any]) -> bytes:
    """`WIDE_CELL` records as `paint` and Godot take them."""
    return _WIDE + cells.tobytes()


def _custom_settings(shape: TileShape, flags: int) -> dict[str, Any]:
    """What a tile takes from custom data. Whatever points some way flips with the cell."""
    settings: dict[str, Any] = {"collision_layer": shape.collision_layer}
    if any(side := pair("one_way_direction", shape.one_way_direction)):
        settings["one_way_direction"] = tuple(n + 0.0 for n in _flipped([side], flags)[0])
    if shape.parts:
        across, down = _flipped([(1.0, 0.0), (0.0, 1.0)], flags)
        parts = settings["parts"] = to_parts(shape.parts, (*across, *down), lambda _: None)
        is_floor = any(isinstance(part, Door | Crumbling | Health | Gun) for part in parts)
        is_drawn = len(shape.points) > 0
        if shape.sensor or (not shape.collision_layer if is_drawn else not is_floor):
            settings["sensor"] = True
            settings["collision_layer"] = shape.collision_layer if is_drawn else 0
    return settings


def _places(cells: NDArray[Any]) -> NDArray[np.int64]:
    places: NDArray[np.int64] = (cells["x"].astype(np.int64) << 32) + cells["y"]
    return places


def _lacking(ours: NDArray[np.int64], theirs: NDArray[np.int64]) -> NDArray[np.int64]:
    """Those of one sorted array that are not in another."""
    if not len(theirs):
        return ours
    return ours.compress(theirs.take(theirs.searchsorted(ours), mode="clip") != ours)


def _refusal(cells: NDArray[Any], reason: str) -> str:
    others = f" and {len(cells) - 1:,} more are" if len(cells) > 1 else " is"
    return f"cell {tuple(cells[0].tolist())}{others} {reason}, and so not solid"


def _difference(old: NDArray[Any], new: NDArray[Any]) -> NDArray[Any]:
    """What to paint over `old` to get `new`."""
    _, in_old, in_new = np.intersect1d(_places(old), _places(new), return_indices=True)
    erased = np.delete(old, in_old)
    erased["tile"] = NO_TILE
    unchanged = in_new[old["tile"][in_old] == new["tile"][in_new]]
    return np.concatenate([erased, np.delete(new, unchanged)])


def _flipped(polygon: Sequence[Pair], flags: int) -> list[Pair]:
    if flags & _TRANSPOSE:
        polygon = [(y, x) for x, y in polygon]
    return [(-x if flags & _FLIP_H else x, -y if flags & _FLIP_V else y) for x, y in polygon]


def _scale_of(placement: Placement) -> Pair:
    scale = placement.scale
    if placement.rotation != 0.0 or scale is None or min(scale) <= 0.0:
        raise ValueError(
            "a tile layer cannot be rotated, skewed or mirrored within its world; "
            "reset that on the layer and its parents, or transform the RectWorld instead"
        )
    return scale


def _read_cells(data: bytes) -> NDArray[Any]:
    if not data:
        return np.empty(0, WIDE_CELL)
    layout = _VERSIONS.get(data[:2])
    if layout is None or (len(data) - 2) % layout.itemsize:
        raise ValueError("tile_map_data is cut short or of an unknown version; save it in Godot 4")
    return np.frombuffer(data, layout, offset=2).astype(WIDE_CELL)
