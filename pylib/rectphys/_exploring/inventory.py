"""Lists what a level is made of, so that bodies and tiles can be treated alike."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._checks import Pair
from .._properties import column
from .._state import constants as c
from ..body import Body
from ..parts import Part
from ..tiles import TileMap
from ..world import World

#: Left, top, right and bottom, in px.
Box = tuple[float, float, float, float]
Boxes = NDArray[np.float64]
#: A body's id and a cell, as the kernels name them. A whole body has the cell (0, 0).
Address = tuple[int, int, int]


class Group(NamedTuple):
    """A body, or all the cells of a map that have one tile."""

    body: Body
    parts: Sequence[Part]
    is_sensor: bool
    is_one_way: bool
    layer: int
    boxes: Boxes
    cells: NDArray[np.int64] | None = None


class Piece(NamedTuple):
    """A body or a cell, with one of its parts."""

    group: Group
    row: int
    part: Any = None

    @property
    def body(self) -> Body:
        return self.group.body

    @property
    def cell(self) -> tuple[int, int] | None:
        cells = self.group.cells
        return None if cells is None else (int(cells[self.row, 0]), int(cells[self.row, 1]))

    @property
    def address(self) -> Address:
        body, cell = self.body, self.cell
        if not isinstance(body, TileMap):
            return body._id, 0, 0
        x, y = body._on_grid([cell])[0]
        return body._id, int(x), int(y)

    @property
    def box(self) -> Box:
        left, top, right, bottom = self.group.boxes[self.row].tolist()
        return left, top, right, bottom

    @property
    def position(self) -> Pair:
        return self.body.position if self.group.cells is None else middle_of(self.box)


class Inventory:
    """Of a world that no longer changes."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._pieces: dict[type[Part], list[Piece]] = {}
        records = world._engine.store.bodies[world.bodies._slots()]
        standing = column(world._engine.store, "parts", "standing", world.bodies._slots())
        #: By body, whether it is out of play as a spawner's template.
        self.is_template = standing >= c.TEMPLATE
        self._is_enabled = (records["flags"] & c.DISABLED == 0) & ~self.is_template
        self._is_plain = (records["flags"] & c.HAS_PARTS == 0) & (records["outline"] != c.TILE_MAP)

    @cached_property
    def groups(self) -> list[Group]:
        """The tiles, and the bodies that have parts."""
        return self._groups_of(~self._is_plain)

    @cached_property
    def plain_groups(self) -> list[Group]:
        return self._groups_of(self._is_plain)

    @cached_property
    def template_parts(self) -> list[tuple[Body, Part]]:
        """Those that spawners' copies will have."""
        return [
            (body, part) for body in self._world.bodies[self.is_template] for part in body.parts
        ]

    def pieces(self, kind: type[Part]) -> list[Piece]:
        if kind not in self._pieces:
            found = {
                (group.body._id, piece.cell): piece
                for group in self.groups
                for part in group.parts
                if isinstance(part, kind)
                for piece in (Piece(group, row, part) for row in range(len(group.boxes)))
            }
            self._pieces[kind] = list(found.values())
        return self._pieces[kind]

    def joined(self, kind: type[Part]) -> list[list[Piece]]:
        """The same, with neighbouring cells of one part together, as a door of three tiles is."""
        left = {(piece.body._id, piece.cell): piece for piece in self.pieces(kind)}
        wholes = []
        while left:
            whole = [left.pop(next(iter(left)))]
            for piece in whole:
                x, y = piece.cell or (0, 0)
                for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                    other = left.get((piece.body._id, cell))
                    if other is not None and other.part == piece.part:
                        whole.append(left.pop((piece.body._id, cell)))
            wholes.append(whole)
        return wholes

    def _groups_of(self, chosen: NDArray[np.bool_]) -> list[Group]:
        groups: list[Group] = []
        for body in self._world.bodies[chosen & self._is_enabled]:
            if isinstance(body, TileMap):
                groups += _tile_groups(body)
            else:
                traits = body.sensor, body.one_way, body.collision_layer
                groups.append(Group(body, body.parts, *traits, np.array([box_of(body)])))
        return groups


def _tile_groups(tile_map: TileMap) -> Iterator[Group]:
    cells, numbers = tile_map.used_cells()
    size = np.array(tile_map.cell_size)
    for number, tiles in tile_map._tiles(numbers).items():
        own = cells[numbers == number]
        centres = (tile_map._on_grid(own) + 0.5) * size + tile_map.position
        for tile in tiles:
            points = np.array([-size / 2, size / 2] if tile.polygon is None else tile.polygon)
            boxes = np.hstack([centres + points.min(axis=0), centres + points.max(axis=0)])
            layer = tile.collision_layer
            layer = tile_map.collision_layer if layer is None else layer
            parts = tile.parts or tile_map.parts
            yield Group(tile_map, parts, tile._is_sensor(), tile.one_way, layer, boxes, own)


def box_of(body: Body) -> Box:
    left, top, right, bottom = body._engine.store.nodes[body._slot()].tolist()[:4]
    return left / c.GRID, top / c.GRID, right / c.GRID, bottom / c.GRID


def box_round(pieces: Sequence[Piece]) -> Box:
    lefts, tops, rights, bottoms = zip(*(piece.box for piece in pieces), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def middle_of(box: Box) -> Pair:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def grown(box: Box, x: float, y: float) -> Box:
    return box[0] - x, box[1] - y, box[2] + x, box[3] + y


def overlaps(boxes: Boxes, box: Box) -> NDArray[np.bool_]:
    """Touching does not count."""
    is_level = (boxes[:, 1] < box[3]) & (boxes[:, 3] > box[1])
    return is_level & (boxes[:, 0] < box[2]) & (boxes[:, 2] > box[0])
