"""Measures a jump that the hero cannot make, and finds edits after which it can.

Each measure and each edit is tried by a small search round the place.
"""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from .._checks import Pair
from ..tiles import TileMap
from . import remedies
from .edits import Edit
from .frontier import Frontier, Ledge, effort
from .inventory import Box, Piece, grown, middle_of, overlaps
from .proof import Actions
from .remedies import Obstacle, Remedy
from .survey import Survey
from .terrain import DOOR, HAZARD, ONE_WAY, SOLID

_TRY_WORK, _MEASURE_WORK = 50_000, 150_000
_MOST_BLOCKS = 5  # places to try for one
_LIP, _SLAB = 2, 4  # px: the least width and the thickness of a block that measures
_MOST_MOVE = 4  # blocks' sides by which a ledge may be moved


class Jumps:
    def __init__(self, survey: Survey, frontier: Frontier, share: float, measures: bool) -> None:
        self._survey, self._frontier, self._problem = survey, frontier, survey.problem
        self._share, self._measures = share, measures
        self._lead_ins: Sequence[Actions] = ()
        self._box: Box = (0, 0, 0, 0)
        #: Whether the last try that failed had run out of states.
        self._is_sure = False

    def to_ledge(self, ledge: Ledge) -> Obstacle:
        (from_x, floor), edge = ledge.take_off, (ledge.x, ledge.top)
        self._look_between(ledge.take_off, edge)
        gap, rise = ledge.way * (ledge.x - from_x) - self._frontier.size[0], floor - ledge.top

        def with_slab(length: float, drop: float, cells: int) -> bool:
            left, right = sorted((ledge.x, ledge.x - ledge.way * length))
            slab = left, ledge.top + drop, right, ledge.top + drop + _SLAB
            edits = [remedies.add_block(self._problem, slab)]
            return self._try(edits, self._stands_on(slab), cells=cells) is not None

        # The search takes a slab that is barely above the floor for the floor itself.
        deepest = rise - min(self._problem.resolution + 1, rise / 2)
        position, reason, offset = edge, "the next ledge is out of reach", None
        if wide := self._least(lambda length, cells: with_slab(length, 0, cells), gap):
            position = (from_x + ledge.x) / 2, max(floor, ledge.top) - self._frontier.size[1] / 2
            reason, offset = f"the gap is {self._in_px(wide)} too wide", (-ledge.way * wide, 0)
        elif high := self._least(lambda drop, cells: with_slab(_LIP, drop, cells), deepest):
            reason, offset = f"the ledge is {self._in_px(high)} too high", (0, high)
        if hazard := self._hazard_between(ledge.take_off, edge):
            name = remedies.name_of(self._problem, hazard)
            position, reason, offset = hazard.position, f"there is no way past {name}", None
        return Obstacle(position, reason, self._ledge_remedies(ledge, offset))

    def to_target(self, target: Box, piece: Piece | None, name: str) -> Obstacle:
        """For one with no ground near it."""
        size, middles = np.array(self._frontier.size), self._survey.middles
        low, high = np.subtract(target[:2], size / 2), np.add(target[2:], size / 2)
        gaps = middles - middles.clip(low, high) if len(middles) else np.zeros((1, 2))
        gap = gaps[np.hypot(*gaps.T).argmin()]
        gap[np.abs(gap) < np.abs(gap).max() / 2] = 0
        way = gap / (math.hypot(*gap) or 1)
        x, y = self._frontier.position
        self._look_between((x, y + size[1] / 2), middle_of(target))

        def offset(length: float) -> Pair:
            return round(way[0] * length), round(way[1] * length)

        def is_touched(length: float, cells: int) -> bool:
            moved = tuple(np.add(grown(target, -0.25, -0.25), offset(length) * 2).tolist())
            return self._try([], None, moved, cells) is not None

        short = self._least(is_touched, math.hypot(*gap) + self._survey.resolution)
        how = "too high" if self._frontier.is_upright and way[1] == 1 else "out of reach"
        reason = f"{name} is {self._in_px(short)} {how}" if short else f"{name} is out of reach"

        def options() -> Iterator[Remedy]:
            if short and piece is not None:
                edit = remedies.move(self._problem, piece, offset(short))
                moved, centre = np.add(target, edit.offset * 2).tolist(), middle_of(edit.box_after)
                if not self._frontier.terrain.within(grown(centre * 2, 0.01, 0.01), SOLID):
                    near = self._try([], None, tuple(moved), 2)
                    yield Remedy(edit, () if near is None else [near[:-1]])
            if self._frontier.is_upright:
                feet = middle_of(target)[0], target[3] + size[1]
                yield from self._blocks((x, y + size[1] / 2), feet, None, target)

        return Obstacle(middle_of(target), reason, options())

    def _look_between(self, feet: Pair, end: Pair) -> None:
        reach = self._problem.reach
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(feet, end, strict=True))
        self._box = left - 1.2 * reach, top - 2 * reach, right + 1.2 * reach, bottom + 1.2 * reach
        self._lead_ins = self._frontier.lead_ins(feet)

    def _stands_on(self, box: Box) -> Callable[[Survey], Actions | None]:
        left, _, right, _ = grown(box, self._frontier.size[0] / 2, 0)
        return lambda survey: survey.run_to_foothold((left, box[1] - 0.5, right, box[1] + 0.5))

    def _try(
        self,
        edits: Sequence[Edit],
        find: Callable[[Survey], Actions | None] | None,
        goal: Box | None = None,
        cells: int = 0,
    ) -> Actions | None:
        """A run that `find` accepts, or that gets to the goal.

        With `cells` it searches harder, with that many to the side of a usual one.
        """
        budget, resolution = self._survey.budget, self._problem.resolution / max(cells, 1)
        if not budget.allows(self._share):
            return None
        local = Survey(self._problem.edited(edits, goal), budget, resolution)
        local.begin(self._lead_ins, self._box).search(
            self._share,
            most_work=_MEASURE_WORK if cells else _TRY_WORK,
            until=lambda: find is not None and find(local) is not None,
        )
        if local.win is not None:
            return local.win.actions
        run = None if find is None else find(local)
        self._is_sure = local.is_complete if run is None else self._is_sure
        return run

    def _least(self, works: Callable[[float, int], bool], most: float) -> int:
        """The least whole number that works, or 0 if none does, or if it cannot be told."""
        low, high = 0, math.ceil(most)
        if not self._measures or high < 1 or not works(high, 1):
            return 0
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if works(middle, 1) else (middle, high)
        is_sure = self._is_sure or high == 1
        for _ in range(math.ceil(self._problem.resolution)):
            if high == 1 or not works(high - 1, 2):
                break
            high -= 1
        self._is_sure = is_sure
        return high if self._survey.budget.allows(self._share) else 0

    def _in_px(self, length: int) -> str:
        return f"{'' if self._is_sure else 'about '}{length:,} px"

    def _hazard_between(self, feet: Pair, edge: Pair) -> Piece | None:
        """One that stands on the ground there, and does not lie in a gap."""
        (left, right), floor = sorted((feet[0], edge[0])), max(feet[1], edge[1])
        met = self._frontier.terrain.within((left, floor - 1, right, floor), HAZARD)
        return self._frontier.terrain.piece(met[0]) if met else None

    def _ledge_remedies(self, ledge: Ledge, offset: Pair | None) -> Iterator[Remedy]:
        side, _ = self._block_grid(ledge.piece)
        left, right = sorted((ledge.x, ledge.x + ledge.way * self._problem.reach))
        top = left, ledge.top, right, ledge.top
        if offset is not None and ledge.piece.cell is None:
            for more in (0, 1) if math.hypot(*offset) <= _MOST_MOVE * side else ():
                x, y = (n + math.copysign(more, n) * bool(n) for n in offset)
                edit = remedies.move(self._problem, ledge.piece, (x, y))
                moved = left + x, ledge.top + y, right + x, ledge.top + y
                tries = (self._try([edit], self._stands_on(moved), cells=n) for n in (1, 2))
                if (run := next((each for each in tries if each is not None), None)) is not None:
                    yield Remedy(edit, [run])
                    break
        yield from self._blocks(ledge.take_off, (ledge.x, ledge.top), ledge.piece, top)

    def _block_grid(self, piece: Piece | None) -> tuple[float, Pair]:
        """The side of a block, and a corner to line it up with: a map's, if there is one."""
        groups = [*([] if piece is None else [piece.group]), *self._problem.inventory.groups]
        for body in (group.body for group in groups if not group.is_sensor):
            if isinstance(body, TileMap):
                return body.cell_size[0], body.position
        side = math.ceil(max(self._frontier.size) / 8) * 8
        return side, (0, 0) if piece is None else piece.box[:2]

    def _blocks(self, feet: Pair, end: Pair, piece: Piece | None, aim: Box) -> Iterator[Remedy]:
        """One that leads to the aim, which is ground if there is a piece, or part of the way."""
        tops = self._places_for_blocks(piece)
        side, _ = self._block_grid(piece)
        to, onward = effort(np.array(feet), tops), effort(tops, np.array(end))
        find, goal = (None, aim) if piece is None else (self._stands_on(aim), None)
        for is_enough, costs in ((True, np.maximum(to, onward)), (False, onward + 0.2 * to)):
            tried: list[Pair] = []
            for x, y in tops[np.argsort(costs, kind="stable")].tolist():
                if len(tried) == _MOST_BLOCKS:
                    break
                if any(math.dist((x, y), other) < 1.5 * side for other in tried):
                    continue
                tried.append((x, y))
                block = x - side / 2, y, x + side / 2, y + side
                edit = remedies.add_block(self._problem, block)
                aims = (find, goal) if is_enough else (self._stands_on(block), None)
                if (run := self._try([edit], *aims)) is not None:
                    yield Remedy(edit, [run[:-1] if is_enough and goal else run])
                    return

    def _places_for_blocks(self, piece: Piece | None) -> NDArray[np.float64]:
        """The middle of the top of each free cell that the hero's feet have been above."""
        (side, corner), (width, height) = self._block_grid(piece), self._frontier.size
        feet = self._survey.middles + np.array([0, height / 2])
        feet = feet[overlaps(np.hstack([feet, feet]), self._box)]
        cells = np.column_stack(
            [(feet[:, 0] - corner[0]) // side, -((corner[1] - feet[:, 1]) // side)]
        )
        tops = np.unique(cells, axis=0) * side + corner + (side / 2, 0)
        terrain, targets = self._frontier.terrain, [p.box for _, p in self._problem.targets]
        taken = np.vstack([terrain.of(SOLID | ONE_WAY | HAZARD | DOOR), *targets])
        taken, roofs = (b[overlaps(b, self._box)] for b in (taken, terrain.of(SOLID | HAZARD)))
        is_free = [
            not overlaps(taken, grown((x, y, x, y + side), side / 2 - 0.01, -0.01)).any()
            and not overlaps(roofs, (x - width / 4, y - height, x + width / 4, y)).any()
            for x, y in tops.tolist()
        ]
        free: NDArray[np.float64] = tops[np.array(is_free, bool)]
        return free
