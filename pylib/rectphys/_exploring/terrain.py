"""What stands still in a level, as boxes. It guides searches, and proves nothing."""

import itertools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._checks import Pair
from .._state import constants as c
from ..parts import Door, Hazard
from ..trails import outline_of
from .inventory import Box, Boxes, Group, Inventory, Piece, overlaps

SOLID, ONE_WAY, HAZARD, DOOR = 1, 2, 4, 8
_STRIP, _MOST_STRIPS = 4.0, 256  # a slanted body is cut into upright strips this wide, in px


class Grid(NamedTuple):
    """Square cells, which arrays index as [row, column]."""

    #: The centre of the first cell.
    origin: Pair
    side: float
    columns: int
    rows: int

    @classmethod
    def over(cls, box: Box, side: float, centre: Pair) -> "Grid":
        """One that covers a box, and has a cell centred on a point."""
        x = centre[0] + math.floor((box[0] - centre[0]) / side) * side
        y = centre[1] + math.floor((box[1] - centre[1]) / side) * side
        counts = math.ceil((box[2] - x) / side) + 1, math.ceil((box[3] - y) / side) + 1
        return cls((x, y), side, *counts)

    def cells_of(self, points: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The rows and the columns that are nearest."""
        cells = np.rint((np.reshape(points, (-1, 2)) - self.origin) / self.side).astype(np.intp)
        return cells[:, 1].clip(0, self.rows - 1), cells[:, 0].clip(0, self.columns - 1)

    def centre_of(self, row: int, column: int) -> Pair:
        return self.origin[0] + column * self.side, self.origin[1] + row * self.side

    def covered(self, boxes: Boxes, size: Pair) -> NDArray[np.bool_]:
        """Where a box of this size, on a cell's centre, would overlap one of those."""
        half, limits = np.divide(size, 2) - 1 / c.GRID, (self.columns, self.rows)
        low = np.ceil((boxes[:, :2] - half - self.origin) / self.side).clip(0, limits)
        high = (np.floor((boxes[:, 2:] + half - self.origin) / self.side) + 1).clip(low, limits)
        (left, top), (right, bottom) = low.astype(np.intp).T, high.astype(np.intp).T
        steps = np.zeros((self.rows + 1, self.columns + 1), np.int64)
        for rows, columns, sign in [
            (top, left, 1),
            (top, right, -1),
            (bottom, left, -1),
            (bottom, right, 1),
        ]:
            np.add.at(steps, (rows, columns), sign)
        counts: NDArray[np.int64] = steps.cumsum(axis=0).cumsum(axis=1)[:-1, :-1]
        return counts > 0


class Terrain:
    """As a body with this mask meets it."""

    def __init__(self, inventory: Inventory, mask: int) -> None:
        groups = [*inventory.groups, *inventory.plain_groups]
        kinds = [_kind_of(group, mask) for group in groups]
        self._groups = [group for group, kind in zip(groups, kinds, strict=True) if kind]
        boxes = [_outline(group) for group in self._groups]
        counts = np.array([len(each) for each in boxes], np.intp)
        self.boxes: Boxes = np.vstack([np.zeros((0, 4)), *boxes])
        self._kinds = np.repeat(np.array([kind for kind in kinds if kind], np.intp), counts)
        self._owners = np.repeat(np.arange(len(counts)), counts)
        self._firsts = np.cumsum(counts) - counts

    def of(self, kinds: int) -> Boxes:
        boxes: Boxes = self.boxes[self._kinds & kinds != 0]
        return boxes

    def within(self, box: Box, kinds: int) -> list[int]:
        """The indices of the boxes that overlap one."""
        found = np.flatnonzero(overlaps(self.boxes, box) & (self._kinds & kinds != 0))
        return [int(index) for index in found]

    def kind(self, index: int) -> int:
        return int(self._kinds[index])

    def piece(self, index: int) -> Piece:
        group = self._groups[self._owners[index]]
        row = index - int(self._firsts[self._owners[index]])
        return Piece(group, 0 if group.cells is None else row)


def _kind_of(group: Group, mask: int) -> int:
    body, parts = group.body, {type(part): part for part in group.parts}
    moves = body.kind != "static" and (body.kind == "dynamic" or body.waypoints or body.parent)
    if moves:
        return 0
    if Door in parts:
        return DOOR
    hazard = parts.get(Hazard)
    if isinstance(hazard, Hazard) and not hazard.only_crushing:
        return HAZARD
    if group.is_sensor or not group.layer & mask or body._record()["flags"] & c.GONE:
        return 0
    return ONE_WAY if group.is_one_way else SOLID


def _outline(group: Group) -> Boxes:
    body = group.body
    if group.cells is not None or not (body.rotation or body.polygon):
        return group.boxes
    sine, cosine = math.sin(body.rotation), math.cos(body.rotation)
    points = np.array(outline_of(body)) @ [[cosine, sine], [-sine, cosine]] + body.position
    left, _, right, _ = group.boxes[0]
    edges = np.linspace(left, right, min(math.ceil((right - left) / _STRIP), _MOST_STRIPS) + 1)
    (x0, y0), (x1, y1) = points.T, np.roll(points, -1, axis=0).T
    strips = []
    for start, end in itertools.pairwise(edges):
        x = (start + end) / 2
        on = (x0 <= x) != (x1 <= x)
        heights = np.sort(y0[on] + (x - x0[on]) * (y1 - y0)[on] / (x1 - x0)[on])
        strips += [(start, top, end, bottom) for top, bottom in heights.reshape(-1, 2)]
    return np.array(strips).reshape(-1, 4)
