"""Finds where the ground that the hero has reached comes nearest to a target, and what is next."""

import heapq
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._checks import Pair
from .._state import constants as c
from ..parts import Portal
from .inventory import Box, Piece, box_of, grown, middle_of
from .proof import Actions
from .survey import Survey
from .terrain import DOOR, HAZARD, ONE_WAY, SOLID, Grid, Terrain

Cell = tuple[int, int]  # a row and a column

_MOST_CELLS = 120_000
# What a step of the way to the target costs, and what entering a wall or a hazard adds.
_UP, _ACROSS, _DOWN, _WALL, _HAZARD = 6, 2, 1, 120, 8
_HULL = 20 * _WALL  # a hole in the level's outer wall is the last thing to advise
_MOST_PAIRS, _MOST_TAKE_OFFS = 400, 3


class Ledge(NamedTuple):
    """Ground that the hero has not stood on, and the foothold from which to try for it."""

    piece: Piece
    #: The end of it that is nearer, and the height of its top.
    x: float
    top: float
    #: 1 if it lies to the right of the foothold, and else -1.
    way: int
    take_off: Pair

    @property
    def effort(self) -> float:
        return float(effort(np.array(self.take_off), np.array([self.x, self.top])))


class Frontier:
    def __init__(self, survey: Survey, target: Box) -> None:
        problem, spots = survey.problem, survey.searcher.spots
        self._survey, self.size = survey, problem.hero.bounds.size
        gravity_x, gravity_y = problem.hero.get_gravity()
        self.is_flat = problem.is_flat
        #: Whether down is down the screen, as ledges and gaps need.
        self.is_upright = not self.is_flat and gravity_x == 0 and gravity_y > 0
        self.terrain = Terrain(problem.inventory, problem.hero.collision_mask)
        self._spots = np.flatnonzero((spots["waits"] != 0) & (spots["is_dead"] == 0))
        self._spots = self._spots if len(self._spots) else np.zeros(1, np.intp)
        #: Where the hero's feet have had a hold.
        self.footholds = np.column_stack([spots[axis][self._spots] for axis in "xy"]) / c.GRID
        limits = np.tile(np.reshape(survey.searcher.bounds, (2, 2)), 2)
        boxes = np.vstack([self.terrain.boxes.clip(*limits), target, box_of(problem.hero)])
        bounds = grown((*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0)), *[problem.reach] * 2)
        area = (bounds[2] - bounds[0]) * (bounds[3] - bounds[1])
        side = max(problem.resolution, math.sqrt(area / _MOST_CELLS))
        self.grid = Grid.over(bounds, side, (side / 2, side / 2))
        self._solid, self._harmful = self._covered(SOLID), self._covered(HAZARD)
        self._is_held = self._marked(self.footholds - (0, self.size[1] / 2))
        self._is_seen = self._marked(survey.middles) | self._is_held
        self._distances = np.full(self._solid.shape, np.inf)
        #: The cells from the nearest foothold to the target.
        self.way = self._find_way(target)

    def _covered(self, kinds: int) -> NDArray[np.bool_]:
        return self.grid.covered(self.terrain.of(kinds), (self.grid.side, self.grid.side))

    def _marked(self, points: NDArray[np.float64]) -> NDArray[np.bool_]:
        marked = np.zeros((self.grid.rows, self.grid.columns), bool)
        marked[self.grid.cells_of(points)] = True
        return marked

    def _index_of(self, point: Pair) -> int:
        rows, columns = self.grid.cells_of(np.array(point))
        return int(rows[0] * self.grid.columns + columns[0])

    def _hull(self, target: Box) -> NDArray[np.bool_]:
        """The solid cells that face the void round a closed level, or beyond any level's ends."""
        solid, void = self._solid, _open_to_the_edge(self._solid)
        void &= not (void & (self._is_seen | self._marked(np.array(middle_of(target))))).any()
        if self.is_upright:
            heights = self.grid.origin[1] + self.grid.side * np.arange(self.grid.rows)[:, None]
            feet = self.footholds[:, 1]
            top, bottom = min(feet.min() - self.size[1], target[1]), max(feet.max(), target[3])
            void |= (solid.cumsum(axis=0) == 0) & (heights < top)
            void |= (solid[::-1].cumsum(axis=0)[::-1] == 0) & (heights > bottom)
            filled = np.asarray(solid.any(axis=0))
            void |= (filled.cumsum() == 0) | (filled[::-1].cumsum()[::-1] == 0)
        beside = [np.roll(void, way, axis) for way in (-1, 1) for axis in (0, 1)]
        hull: NDArray[np.bool_] = solid & np.any(beside, axis=0)
        return hull

    def _find_way(self, target: Box) -> list[Cell]:
        """Dijkstra's method, from the target back to the first foothold."""
        width, count = self.grid.columns, self._solid.size
        ground = _WALL * self._solid + _HAZARD * self._harmful + _HULL * self._hull(target)
        tolls = ground.ravel().tolist()
        is_held, distances = self._is_held.ravel().tolist(), self._distances.ravel()
        up, down = (_UP, _DOWN) if self.is_upright else (_ACROSS, _ACROSS)
        entrances: dict[int, list[int]] = {}
        for portal in self._survey.problem.inventory.pieces(Portal):
            if portal.part.to is not None:
                end = self._index_of(portal.part.to.position)
                entrances.setdefault(end, []).append(self._index_of(portal.position))
        index = self._index_of(middle_of(target))
        heap, following, best = [(0, index)], {index: index}, {index: 0}
        while heap:
            distance, index = heapq.heappop(heap)
            if distance > best[index]:
                continue
            distances[index] = distance
            if is_held[index]:
                break
            steps = [(index + width, up), (index - width, down)]
            steps += [(index + way, _ACROSS) for way in (-1, 1) if 0 <= index % width + way < width]
            for other, cost in (*steps, *((each, 0) for each in entrances.get(index, ()))):
                further = distance + cost + tolls[index]
                if 0 <= other < count and further < best.get(other, math.inf):
                    best[other], following[other] = further, index
                    heapq.heappush(heap, (further, other))
        way = [index]
        while following[way[-1]] != way[-1]:
            way.append(following[way[-1]])
        return [divmod(each, width) for each in way]

    @property
    def position(self) -> Pair:
        """Of the hero's middle, at the foothold that is nearest by that way."""
        return self.grid.centre_of(*self.way[0])

    @property
    def has_target_in_sight(self) -> bool:
        """Whether a jump that was long enough would get there, with no wall to climb."""
        return _is_in_sight(self._solid, self.way[0], self.way[-1])

    def beyond(self) -> list[Pair]:
        """The first few points of the way at which the hero's middle has not been."""
        unseen = next((n for n, cell in enumerate(self.way) if not self._is_seen[cell]), None)
        if unseen is None:
            return []
        count = math.ceil(max(self.size) / self.grid.side) + 2
        return [self.grid.centre_of(*cell) for cell in self.way[unseen : unseen + count]]

    def barrier(self) -> list[Piece]:
        """The body or the cells that the way goes through as it leaves the reached area."""
        half = self.grid.side / 2 - 0.01
        for point in self.beyond():
            found = self.terrain.within(grown((*point, *point), half, half), SOLID | HAZARD | DOOR)
            if found:
                return self._passage(point, found[0])
        return []

    def _passage(self, entry: Pair, first: int) -> list[Piece]:
        """The cells that leave room for the hero to follow the way through a map."""
        piece, kind = self.terrain.piece(first), self.terrain.kind(first)
        if piece.cell is None or kind == DOOR:
            return [piece]
        points = [self.grid.centre_of(*cell) for cell in self.way]
        (width, height), pieces = self.size, {piece.cell: piece}
        for x, y in points[points.index(entry) :]:
            if not (met := self.terrain.within(grown((x, y, x, y), 0.5, 0.5), kind)):
                if (x, y) == entry:
                    continue
                break
            left, _, _, bottom = self.terrain.boxes[met[0]]
            room = left + 0.01, bottom - height, left + width, bottom - 0.01
            for other in map(self.terrain.piece, self.terrain.within(room, kind)):
                if other.body is piece.body and other.cell is not None:
                    pieces[other.cell] = other
        return list(pieces.values())

    def next_ledge(self) -> Ledge | None:
        """Of those nearer the target than any foothold, the one that is least of a jump."""
        blocked = self._solid | self._harmful
        is_ledge = np.roll(self._covered(SOLID | ONE_WAY), -1, axis=0) & ~self._covered(ONE_WAY)
        is_ledge &= np.isfinite(self._distances)
        for rise in range(max(math.floor(self.size[1] / self.grid.side), 1)):
            is_ledge &= ~np.roll(blocked, rise, axis=0)
        stood = self._marked(self.footholds - (0, self.grid.side / 2))
        for shift in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            stood = stood | np.roll(stood, shift, (0, 1))
        ledges = np.argwhere(is_ledge & ~stood)
        holds = np.argwhere(self._is_held)
        holds = holds[np.argsort(np.abs(holds - self.way[0]).sum(axis=1), kind="stable")[:200]]
        ledges = ledges[np.argsort(np.abs(ledges - self.way[0]).sum(axis=1), kind="stable")[:600]]
        efforts = effort(holds[:, None, ::-1], ledges[None, :, ::-1])
        order = np.argsort(efforts, axis=None, kind="stable")[:_MOST_PAIRS].tolist()
        pairs = [(holds[pair // len(ledges)], ledges[pair % len(ledges)]) for pair in order]
        pairs.sort(key=lambda pair: not _is_in_sight(self._solid, *pair))
        return next(filter(None, (self._ledge_at(*pair) for pair in pairs)), None)

    def _ledge_at(self, hold: Any, cell: Any) -> Ledge | None:
        side, (x, y) = self.grid.side, self.grid.centre_of(*cell)
        under = self.terrain.within(
            (x - side / 2, y, x + side / 2, y + 1.5 * side), SOLID | ONE_WAY
        )
        if not under:
            return None
        index = min(under, key=lambda each: self.terrain.boxes[each][1])
        left, top, right, _ = self.terrain.boxes[index].tolist()
        middle = np.add(self.grid.centre_of(*hold), (0, self.size[1] / 2))
        take_off = self.footholds[np.abs(self.footholds - middle).sum(axis=1).argmin()].tolist()
        is_overhead = left < take_off[0] < right and top < take_off[1] - 1
        way = 1 if (x - left < right - x if is_overhead else take_off[0] < x) else -1
        end = left if way > 0 else right
        end = end if abs(end - x) < 2 * side else x  # the hero may have stood on the rest of it
        return Ledge(self.terrain.piece(index), end, top, way, take_off)

    def lead_ins(self, feet: Pair) -> list[Actions]:
        """Runs to a few footholds near a point, with all that the hero can bring there."""
        searcher, reach = self._survey.searcher, self._survey.problem.reach
        spots = searcher.spots[self._spots]
        distances = np.abs(self.footholds - feet).max(axis=1)
        near = distances < max(reach, distances.min() + 1)
        near &= spots["worth"] == spots["worth"][near].max()
        near &= spots["deaths"] == spots["deaths"][near].min()
        chosen: dict[float, int] = {}  # one for each height of ground
        for index in np.flatnonzero(near)[
            np.argsort(distances[near] // (reach / 2), kind="stable")
        ]:
            if len(chosen) < _MOST_TAKE_OFFS:
                chosen.setdefault(self.footholds[index, 1] // self.size[1], self._spots[index])
        return [searcher.actions_to(int(spot)) for spot in chosen.values()]


def effort(start: Any, end: Any) -> Any:
    """About how much of a jump it is between points, in their own unit."""
    across, rise = np.abs(end[..., 0] - start[..., 0]), start[..., 1] - end[..., 1]
    return across + np.where(rise > 0, 1.5 * rise, 0.1 * -rise)


def _open_to_the_edge(solid: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A flood from the grid's edge, which fills whole stretches of rows and of columns in turn."""
    across = solid.cumsum().reshape(solid.shape)
    down = solid.T.cumsum().reshape(solid.T.shape).T
    flooded, count = ~solid, -1
    flooded[1:-1, 1:-1] = False
    while count < (count := int(flooded.sum())):
        for stretches in (across, down):
            flooded = np.isin(stretches, stretches[flooded]) & ~solid
    return flooded


def _is_in_sight(solid: NDArray[np.bool_], start: Any, end: Any) -> bool:
    """Whether nothing solid lies on the way up from one cell, across, and down to the other."""
    top, (left, right) = min(start[0], end[0]), sorted((start[1], end[1]))
    sides = solid[top : start[0], start[1]].any() or solid[top : end[0], end[1]].any()
    return not sides and not solid[top, left + 1 : right].any()
