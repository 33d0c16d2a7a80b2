"""A TileMapLayer's cells and collision polygons as an engine tile map."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rectphys.levels._descriptions import TileLayerNode, TileShape
from rectphys.levels._godot_values import number, pair, points
from rectphys.levels._placement import Pair, Placement, compose
from rectphys.tiles import Tile, TileMap
from rectphys.world import World

#: One cell of `tile_map_data`. `tile` is four uint16: source, atlas x, atlas y, alternative.
CELL = np.dtype([("x", "<i2"), ("y", "<i2"), ("tile", "<u8")])
NO_TILE = 2**64 - 1
_VERSION = b"\0\0"
_FLIP_H, _FLIP_V, _TRANSPOSE = 0x1000, 0x2000, 0x4000
_LAYOUTS = {1: "isometric", 2: "half-offset", 3: "hexagonal"}


def is_solid(node: TileLayerNode) -> bool:
    """False for a layer that is switched off, or whose TileSet has no collision polygon."""
    return node.solid and any(node.tiles.values())


class TileLayer:
    """Owns one layer's tile map, and numbers each tile and flip when it is first painted."""

    def __init__(self, world: World, node: TileLayerNode) -> None:
        if node.tile_shape != 0:
            raise ValueError(
                f"{_LAYOUTS.get(node.tile_shape, 'such')} tiles are not supported; set the "
                "TileSet's tile_shape to Square, or turn off this layer's collision_enabled"
            )
        placement = compose(node.chain, node.origin)
        self._scale = _scale_of(placement)
        self._tile_size = pair("tile_size", node.tile_size)
        self._shapes = node.tiles
        self._numbers: dict[int, int] = {NO_TILE: 0}
        cells = _read_cells(node.cells)
        self.map: TileMap = world.add_tile_map(
            np.zeros((1, 1), np.int32),
            (self._tile_size[0] * self._scale[0], self._tile_size[1] * self._scale[1]),
            tiles={},
            position=placement.position,
            origin=(int(cells["x"][0]), int(cells["y"][0])) if len(cells) else (0, 0),
            name=node.name,
        )
        try:
            self._paint(cells)
        except (ValueError, TypeError):
            self.map.remove()
            raise

    def paint(self, data: bytes, whole: bool = False) -> None:
        """Set the cells in `data`, which is laid out as `tile_map_data`; `NO_TILE` erases.

        With `whole`, every other cell is erased.
        """
        cells = _read_cells(data)
        self._paint(_difference(self.cells(), cells) if whole else cells)

    def move(self, placement: Placement) -> None:
        """Follow the layer to another position at the same scale."""
        if _scale_of(placement) != self._scale:
            raise ValueError("a tile layer cannot change scale in place; add it again")
        self.map.teleport(placement.position)

    def cells(self) -> NDArray[Any]:
        """What the engine has painted, as `CELL` records."""
        tiles = np.array(list(self._numbers), np.uint64)
        numbers = self.map.cells
        rows, columns = np.nonzero((numbers > 0) & (numbers < len(tiles)))
        cells = np.empty(len(rows), CELL)
        cells["x"], cells["y"] = columns + self.map.origin[0], rows + self.map.origin[1]
        cells["tile"] = tiles[numbers[rows, columns]]
        return cells

    def changed_since(self, before: NDArray[Any]) -> bytes:
        """The cells that differ from an earlier result of `cells`, as `paint` takes them."""
        return _VERSION + _difference(before, self.cells()).tobytes()

    def _paint(self, cells: NDArray[Any]) -> None:
        if not len(cells):
            return
        used, index = np.unique(cells["tile"], return_inverse=True)
        fresh = [tile for tile in used.tolist() if tile not in self._numbers]
        numbers = dict(zip(fresh, range(len(self._numbers), 2**31), strict=False))
        if fresh:
            self.map.define_tiles({numbers[tile]: self._define(tile) for tile in fresh})
            self._numbers.update(numbers)
        lookup = np.array([self._numbers[tile] for tile in used.tolist()], np.int32)
        coordinates = np.column_stack([cells["x"], cells["y"]]).astype(np.int64)
        self.map.set_cells(coordinates, lookup[index])

    def _define(self, tile: int) -> list[Tile]:
        source, x, y, alternative = ((tile >> shift) & 0xFFFF for shift in (0, 16, 32, 48))
        shapes = self._shapes.get((source, x, y, alternative & 0x0FFF), ())
        try:
            return [self._tile(shape, alternative) for shape in shapes if len(shape.points)]
        except (ValueError, TypeError) as error:
            raise type(error)(f"tile ({x}, {y}) of source {source}: {error}") from None

    def _tile(self, shape: TileShape, flags: int) -> Tile:
        polygon = _flipped(points("a tile's polygon", shape.points), flags)
        x, y = self._tile_size[0] / 2, self._tile_size[1] / 2
        whole = sorted(polygon) == [(-x, -y), (-x, y), (x, -y), (x, y)]
        velocity = pair("linear_velocity", shape.linear_velocity)
        return Tile(
            polygon=None
            if whole
            else [(x * self._scale[0], y * self._scale[1]) for x, y in polygon],
            one_way=shape.one_way,
            collision_layer=shape.collision_layer,
            grip=number("grip", shape.grip) or None,
            surface_velocity=velocity if any(velocity) else None,
        )


def _difference(old: NDArray[Any], new: NDArray[Any]) -> NDArray[Any]:
    """What to paint over `old` to get `new`."""
    old_places, new_places = (each["x"].astype(np.int64) * 65536 + each["y"] for each in (old, new))
    _, in_old, in_new = np.intersect1d(old_places, new_places, return_indices=True)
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
        return np.empty(0, CELL)
    if data[:2] != _VERSION or (len(data) - 2) % CELL.itemsize:
        raise ValueError("tile_map_data is cut short or of an unknown version; save it in Godot 4")
    return np.frombuffer(data, CELL, offset=2)
