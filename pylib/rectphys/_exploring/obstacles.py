"""Says what stands between the hero and the goal of a level in which no run was found."""

import cmath
import copy
import itertools
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from .._checks import Pair
from .._words import count
from ..body import Body
from ..controllers import Platformer
from ..parts import Door, Gun, Hazard, Health, Pickup, Switch, Sword, Timer, Wind
from ..shapes import Rect
from ..tiles import TileMap
from . import remedies
from .crate_grid import crates_of
from .frontier import Frontier, effort
from .inventory import Box, Piece, box_of, grown, middle_of, overlaps
from .jumps import Jumps
from .remedies import Obstacle, Remedy, name_of
from .survey import Survey
from .terrain import DOOR, HAZARD, SOLID, Terrain

_PATIENCE, _MOST_WORK = 100_000, 600_000  # of a search with every door open
_LONGER = 1.1, 1.25, 1.5, 2, 4  # times for a timed switch to stay on


def find_obstacle(survey: Survey, share: float, measures: bool = True) -> Obstacle:
    """Without `measures`, it spends no searches on saying by how much a jump falls short."""
    return _Diagnosis(survey, share, measures).of_goal()


class _Diagnosis:
    def __init__(self, survey: Survey, share: float, measures: bool) -> None:
        self._survey, self._problem = survey, survey.problem
        self._share, self._measures = share, measures
        #: The doors whose keys are being looked for.
        self._doors: list[Piece] = []

    def of_goal(self) -> Obstacle:
        problem, goal = self._problem, self._problem.goal
        if pieces := [piece for kind, piece in problem.targets if kind == "goal"]:
            touched = [piece for piece in pieces if self._survey.has_overlapped(piece.box)]
            touched += [piece for piece in pieces if not piece.part.touch]
            if shut := [piece for piece in touched if piece.part.channel]:
                return self._of_gate(shut[0])
            piece = self._nearest(pieces)
            return self._of_way_to(piece.box, piece, name_of(problem, piece))
        if isinstance(goal, Body):
            return self._of_way_to(box_of(goal), None, problem.called(goal, "goal"))
        assert isinstance(goal, Rect)
        (x, y), (width, height) = goal.bounds.position, goal.bounds.size
        return self._of_way_to(grown((x, y, x, y), width / 2, height / 2), None, "the goal")

    def _nearest(self, pieces: list[Piece]) -> Piece:
        middles = np.vstack([self._survey.middles, self._problem.hero.position])
        return min(pieces[:64], key=lambda p: np.abs(middles - p.position).sum(axis=1).min())

    # The way

    def _of_way_to(self, target: Box, piece: Piece | None, name: str) -> Obstacle:
        frontier = Frontier(self._survey, target)
        barrier = frontier.barrier()
        door = self._door_before(target) or next(filter(None, map(self._as_door, barrier)), None)
        if door is not None and any(door.part == each.part for each in self._doors):
            reason = f"{name} lies behind {name_of(self._problem, door)}"
            return Obstacle(middle_of(target), reason)
        if door is not None:
            return self._of_gate(door)
        found = self._of_opening(frontier) or self._of_ground(
            frontier, barrier, target, piece, name
        )
        if self._doors and name not in found.reason:
            return found._replace(reason=f"{found.reason}, on the way to {name}")
        return found

    def _as_door(self, piece: Piece) -> Piece | None:
        return next(
            (piece._replace(part=p) for p in piece.group.parts if isinstance(p, Door)), None
        )

    def _door_before(self, target: Box) -> Piece | None:
        """With every door open, the first on a run to the target that the hero has never passed."""
        survey, problem = self._survey, self._problem
        doors = [piece for piece in problem.inventory.pieces(Door) if not piece.part.inverted]
        doors = [door for door in doors if not survey.has_overlapped(grown(door.box, -1, -1))]
        if not doors or not survey.budget.allows(self._share):
            return None
        world = copy.deepcopy(problem.world)
        for door in doors:
            channel = door.part.channel
            world.channels[channel] = max(world.channels[channel], door.part.count)
        opened = Survey(problem.moved_to(world, target), survey.budget, workers=survey.workers)
        win = opened.begin().search(self._share, patience=_PATIENCE, most_work=_MOST_WORK).win
        if win is None:
            return None
        passes = [overlaps(win.boxes, grown(door.box, -0.5, -0.5)) for door in doors]
        ticks = [int(each.argmax()) if each.any() else math.inf for each in passes]
        return doors[ticks.index(min(ticks))] if min(ticks) < math.inf else None

    def _of_opening(self, frontier: Frontier) -> Obstacle | None:
        """If the way goes between two solids that are too near each other."""
        (width, height), controller = frontier.size, self._problem.controller
        if isinstance(controller, Platformer) and controller.crouch_height:
            height = min(height, controller.crouch_height)
        for point in frontier.beyond():
            if frontier.terrain.within(grown((*point, *point), 0.01, 0.01), SOLID):
                break
            for axis, size, word in ((1, height, "low"), (0, width, "narrow")):
                sides = _sides_at(frontier.terrain, point, axis, size)
                if sides is not None and sides[2] < size:
                    short = math.ceil(size - sides[2])
                    word = "narrow" if frontier.is_flat else word
                    reason = f"the opening is {short} px too {word}"
                    return Obstacle(point, reason, self._widenings(sides[:2], axis, short))
        return None

    def _widenings(self, sides: tuple[Piece, Piece], axis: int, short: int) -> Iterator[Remedy]:
        for extra, (way, piece) in itertools.product(range(3), zip((-1, 1), sides, strict=True)):
            step = way * (short + extra)
            offset = (0, step) if axis else (step, 0)
            if piece.cell is None:
                yield Remedy(remedies.move(self._problem, piece, offset, "wall"))
            elif not extra:
                yield Remedy(remedies.remove(self._problem, [piece]))

    def _of_ground(
        self, frontier: Frontier, barrier: list[Piece], target: Box, piece: Piece | None, name: str
    ) -> Obstacle:
        problem = self._problem
        if barrier:
            reason = f"{name_of(problem, barrier[0])} is in the way"
            removal = Remedy(remedies.remove(problem, barrier))
            return Obstacle(frontier.beyond()[0], reason, [removal])
        if wind := self._headwind(frontier):
            reason = f"{problem.called(wind.body, 'wind')} holds the hero back"
            return Obstacle(frontier.beyond()[0], reason)
        ledge = frontier.next_ledge() if frontier.is_upright else None
        foot = np.array([middle_of(target)[0], target[3]])
        direct = effort(frontier.footholds, foot).min()
        if ledge is not None and ledge.effort > direct and frontier.has_target_in_sight:
            ledge = None  # the target itself is less of a jump
        enemy = self._enemy_near(frontier.position)
        is_level = ledge is None or abs(ledge.top - ledge.take_off[1]) < 1
        if enemy is not None and is_level and not self._has_gap(frontier):
            reason = f"there is no way past {problem.called(enemy.body, 'enemy')}"
            return Obstacle(enemy.position, reason, [Remedy(remedies.remove(problem, [enemy]))])
        jumps = Jumps(self._survey, frontier, self._share, self._measures)
        return jumps.to_target(target, piece, name) if ledge is None else jumps.to_ledge(ledge)

    def _headwind(self, frontier: Frontier) -> Piece | None:
        """One that blows against the way as it leaves the reached area, too hard to walk into."""
        if len(points := frontier.beyond()) < 2:
            return None
        way = complex(*points[-1]) - complex(*points[0])
        for wind in self._problem.inventory.pieces(Wind):
            velocity = complex(*wind.part.velocity) * cmath.rect(1, wind.body.rotation)
            is_strong = -(velocity * way.conjugate()).real >= self._problem.speed * abs(way)
            near = grown(wind.box, *frontier.size)
            if is_strong and overlaps(np.array([points[0] * 2]), near)[0]:
                return wind
        return None

    def _has_gap(self, frontier: Frontier) -> bool:
        """Whether the way goes on over no floor."""
        height = frontier.size[1]
        below = (
            frontier.terrain.within((x - 1, y, x + 1, y + 2 * height), SOLID)
            for x, y in frontier.beyond()
        )
        return frontier.is_upright and not all(below)

    def _enemy_near(self, position: Pair) -> Piece | None:
        enemies = [
            Piece(group, 0, part)
            for group in self._problem.inventory.groups
            for part in group.parts
            if isinstance(part, Hazard) and group.cells is None and group.body.kind != "static"
        ]
        enemy = min(enemies, key=lambda each: math.dist(each.position, position), default=None)
        is_near = enemy and math.dist(enemy.position, position) < 2 * self._problem.reach
        return enemy if is_near else None

    # Doors, and goals that need a count

    def _of_gate(self, gate: Piece) -> Obstacle:
        problem, part, name = self._problem, gate.part, name_of(self._problem, gate)
        self._doors.append(gate)
        if isinstance(part, Door) and part.inverted:
            reason = f"{name} is shut by the time that the hero gets to it"
            return Obstacle(gate.position, reason, self._last_resort(gate))
        most, supply = self._survey.most_of(part.channel), problem.supply_of(part.channel)
        sources = [p for kind in (Pickup, Switch) for p in problem.inventory.pieces(kind)]
        sources = [each for each in sources if each.part.channel == part.channel]
        missed = [each for each in sources if each.address not in self._survey.reached]
        needs = f'{name} needs {part.count:,} of "{part.channel}"'
        if supply < part.count:
            has = f"only {supply:,}" if supply else "none"
            found = Obstacle(gate.position, f"{needs}, and the level has {has}")
        elif supply < problem.locks()[part.channel] and most >= part.count:
            reason = f'the locked doors take more of "{part.channel}" than the level\'s {supply:,}'
            found = Obstacle(gate.position, reason)
        elif most < part.count and (unbeaten := self._of_foes(gate, needs)) is not None:
            found = unbeaten
        elif most >= part.count:
            found = self._of_open_gate(gate, sources)
        elif missed:
            found = self._of_source(self._nearest(missed))
        else:
            found = Obstacle(gate.position, f"{needs}, and no run has more than {most:,} at once")
        options = []
        if 0 < most < part.count:
            lowered = (remedies.set_part(problem, each, "count", most) for each in self._all(gate))
            options = [Remedy.of(lowered)]
        last = [] if options or missed else self._last_resort(gate)
        return found._replace(remedies=itertools.chain(found.remedies, options, last))

    def _of_foes(self, gate: Piece, needs: str) -> Obstacle | None:
        """If it counts defeats."""
        problem, channel = self._problem, gate.part.channel
        parts = [piece.part for piece in problem.inventory.pieces(Health)]
        parts += [part for _, part in problem.inventory.template_parts if isinstance(part, Health)]
        if all(part.channel != channel for part in parts):
            return None
        if not any(isinstance(part, Sword | Gun) for part in problem.hero.parts):
            return Obstacle(gate.position, f"{needs}, and the hero has no weapon")
        for foe in problem.inventory.pieces(Health):
            if foe.part.channel == channel and foe.address not in self._survey.reached:
                return Obstacle(foe.position, f"no run defeats {name_of(problem, foe)}")
        return None

    def _last_resort(self, gate: Piece) -> list[Remedy]:
        if not isinstance(gate.part, Door):
            return []
        return [Remedy.of(remedies.remove(self._problem, each) for each in self._all(gate))]

    def _all(self, gate: Piece) -> list[list[Piece]]:
        """Body by body, the pieces that touch to make one gate, as a door's two halves do."""
        left = [p for p in self._problem.inventory.pieces(type(gate.part)) if p.part == gate.part]
        boxes, addresses = np.array([p.box for p in left]), [p.address for p in left]
        joined = [addresses.index(gate.address)]
        for index in joined:
            touching = np.flatnonzero(overlaps(boxes, grown(left[index].box, 0.5, 0.5))).tolist()
            joined += [each for each in touching if each not in joined]
        bodies: dict[Body, list[Piece]] = {}
        for index in joined:
            bodies.setdefault(left[index].body, []).append(left[index])
        return list(bodies.values())

    def _of_source(self, source: Piece) -> Obstacle:
        """For a key or a switch that was never got to."""
        name = name_of(self._problem, source)
        if isinstance(source.part, Switch) and self._survey.has_overlapped(source.box):
            reason = f"nothing that presses {name} can be brought onto it"
            return Obstacle(source.position, reason, self._crate_moves(source))
        found = self._of_way_to(source.box, source, name)
        return found._replace(remedies=itertools.chain(found.remedies, self._fetched(source)))

    def _crates_for(self, switch: Piece) -> list[Body]:
        crates = crates_of(self._problem.world)
        return [crate for crate in crates if crate.collision_layer & switch.body.collision_mask]

    def _crate_moves(self, switch: Piece) -> Iterator[Remedy]:
        """Take a crate a step or two towards a switch, or at last put it there."""
        problem, crates = self._problem, self._crates_for(switch)
        crates = [
            crate for crate in crates if not overlaps(np.array([box_of(crate)]), switch.box)[0]
        ]
        taken = [box_of(body) for body in (problem.hero, *crates_of(problem.world))]
        moves = []
        for crate in crates:
            box, side = box_of(crate), math.ceil(max(crate.bounds.size) / 8) * 8
            solids = Terrain(problem.inventory, crate.collision_mask).of(SOLID | DOOR)
            boxes = np.vstack([solids, *(each for each in taken if each != box)])
            x, y = np.subtract(switch.position, middle_of(box)).tolist()
            is_flat = not isinstance(problem.controller, Platformer)
            across, down = math.copysign(side, x), math.copysign(side, y) * is_flat
            whole = x, y if is_flat else switch.box[3] - box[3]
            for offset in dict.fromkeys([(across, 0), (0, down), (across, down), whole]):
                moved = tuple(np.add(grown(box, -0.01, -0.01), offset * 2).tolist())
                if any(offset) and not overlaps(boxes, moved).any():
                    moves.append(remedies.move_crate(problem, crate, offset))
        yield from map(Remedy, sorted(moves, key=lambda edit: edit.extent))

    def _of_open_gate(self, gate: Piece, sources: list[Piece]) -> Obstacle:
        """For one that has had its count, though never while the hero was at it."""
        problem, name = self._problem, name_of(self._problem, gate)
        for source in (each for each in sources if isinstance(each.part, Switch)):
            switch = name_of(problem, source)
            latch = Remedy(remedies.set_part(problem, [source], "mode", "once"))
            if source.part.mode == "hold":
                reason = f"{name} is open only while {switch} is held down"
                if self._crates_for(source):
                    reason += ", and no crate can keep it down"
                options = itertools.chain([latch], self._crate_moves(source))
                return Obstacle(source.position, reason, options)
            if source.part.mode == "timed":
                least = max(source.part.time, self._walking_time(source.box, gate.box))
                times = dict.fromkeys(round(least * n + 0.05, 1) for n in _LONGER)
                longer = [Remedy(remedies.set_part(problem, [source], "time", t)) for t in times]
                reason = f"{switch} runs out before the hero gets to {name}"
                return Obstacle(gate.position, reason, [*longer, latch])
        if any(each.part.channel == gate.part.channel for each in problem.inventory.pieces(Timer)):
            return Obstacle(gate.position, f"{name} is never open for long enough")
        if not sources:
            return Obstacle(gate.position, f"the hero never gets through {name}")
        source = max(sources, key=lambda each: math.dist(each.position, gate.position))
        keys = name_of(problem, source) if len(sources) == 1 else count(gate.part.count, "key")
        reason = f"there is no way back to {name} with {keys}"
        return Obstacle(source.position, reason, self._fetched(source, gate.position))

    def _walking_time(self, start: Box, end: Box) -> float:
        """In a straight line, from leaving one box to touching the other."""
        gaps = np.maximum(np.subtract(end[:2], start[2:]), np.subtract(start[:2], end[2:]))
        across, down = (gaps - self._problem.hero.bounds.size).clip(0).tolist()
        is_flat = not isinstance(self._problem.controller, Platformer)
        return math.hypot(across, down * is_flat) / self._problem.speed

    def _fetched(self, source: Piece, to: Pair | None = None) -> Iterator[Remedy]:
        """Move a key or a switch to the free foothold that is nearest it, or nearest a point."""
        frontier, box = Frontier(self._survey, source.box), source.box
        offsets = np.rint(frontier.footholds - (middle_of(box)[0], box[3]) - (0, 1))
        offsets[np.abs(offsets) <= 1] = 0
        if isinstance(source.body, TileMap):
            size, lift = np.array(source.body.cell_size), frontier.size[1] / 2
            offsets = np.rint((frontier.footholds - (0, lift) - middle_of(box)) / size) * size
        offsets = np.unique(offsets, axis=0)
        aim = np.subtract(to or source.position, source.position)
        taken: list[Any] = [
            frontier.terrain.of(SOLID | HAZARD | DOOR),
            *(p.box for _, p in self._problem.targets),
        ]
        boxes = np.vstack(taken)
        for x, y in offsets[np.argsort(np.hypot(*(offsets - aim).T), kind="stable")][:200].tolist():
            if not overlaps(boxes, (box[0] + x, box[1] + y, box[2] + x, box[3] + y)).any():
                yield Remedy(remedies.move(self._problem, source, (x, y)))
                return


def _sides_at(
    terrain: Terrain, point: Pair, axis: int, reach: float
) -> tuple[Piece, Piece, float] | None:
    """The solids before and after a point on an axis, within reach, and the room between them."""
    line = grown((*point, *point), *((reach, 0.01)[:: 1 - 2 * axis]))
    met = terrain.within(line, SOLID)
    before = [index for index in met if terrain.boxes[index][axis + 2] <= point[axis]]
    after = [index for index in met if terrain.boxes[index][axis] >= point[axis]]
    if not before or not after:
        return None
    first = max(before, key=lambda index: terrain.boxes[index][axis + 2])
    second = min(after, key=lambda index: terrain.boxes[index][axis])
    room = float(terrain.boxes[second][axis] - terrain.boxes[first][axis + 2])
    return terrain.piece(first), terrain.piece(second), room
