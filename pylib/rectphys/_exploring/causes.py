"""Says in a designer's words what leads to a soft lock.

It compares the locked level with a twin: one in which the hero stands on the same ground, and can
still finish.
"""

import math
from typing import NamedTuple

import numpy as np

from .._checks import Pair
from .._state import constants as c
from .._state import parts as part_kinds
from .._words import count
from ..body import Body
from ..parts import Checkpoint, Crumbling, Door, Goal, Hazard, Pickup, Switch
from ..world import World
from .crate_grid import crates_of
from .inventory import Address, Boxes, Piece, box_round, grown, middle_of, overlaps
from .proof import Replay
from .search_problem import SearchProblem
from .survey import Survey
from .terrain import ONE_WAY, SOLID, Terrain

PIT, CHANGE = "pit", "change"
#: Stands in a cause's text for what `outcome` says. No name can hold it.
OUTCOME = "\0"
FALL = "The hero can fall out of the level here, and nothing ends the fall"


class Cause(NamedTuple):
    position: Pair
    text: str
    kind: str = CHANGE


def find(
    problem: SearchProblem,
    locked: Replay,
    twin: Replay | None,
    traits: set[str],
    bottom: Pair,
    can_die: bool,
) -> Cause:
    """`traits` name what the twin differs in, and `bottom` is the lowest ground that is left."""
    cause = None
    if twin is not None and "crates" in traits:
        cause = _moved_crates(problem, locked.world, twin.world)
    if twin is not None and "losses" in traits:
        cause = cause or _lost_ground(problem, locked.world)
    if can_die and (twin is None or "home" in traits):
        cause = cause or _checkpoint(problem, locked.world)
    if twin is not None and traits & {"progress", "worth"}:
        cause = cause or _shut_for_good(problem, locked, twin.world)
        cause = cause or _channels(problem, locked, twin)
    if twin is not None:
        cause = cause or _regrown(problem, locked, twin.world)
    if cause is not None:
        return cause._replace(text=cause.text[0].upper() + cause.text[1:])
    if twin is None and not can_die:
        return Cause(bottom, "The hero can get in here, and can then neither get out nor die", PIT)
    return Cause(middle_of(tuple(locked.boxes[-1])), f"The hero can get here, and then {OUTCOME}")


def brink(problem: SearchProblem, boxes: Boxes) -> Pair:
    """Where a hero that falls out of the level is last beside any of it."""
    terrain, size = (
        Terrain(problem.inventory, problem.hero.collision_mask),
        problem.hero.bounds.size,
    )
    fall = [tuple(box) for box in boxes[::-1].tolist()]
    beside = (box for box in fall if terrain.within(grown(box, *size), SOLID | ONE_WAY))
    return middle_of(next(beside, fall[-1]))


def outcome(after: Survey, win: Replay) -> str:
    """What a search from the soft lock shows to be lost of a winning run."""
    problem = after.problem
    for piece in problem.inventory.pieces(Door):
        is_short = after.most_of(piece.part.channel) < piece.part.count
        is_on_way = overlaps(win.boxes, grown(piece.box, -0.5, -0.5)).any()
        if is_short and is_on_way and not piece.part.inverted and _gets_to(after, piece):
            return f"{problem.called(piece.body, 'door')} never opens"
    goals = [piece for kind, piece in problem.targets if kind == "goal"]
    if goals and all(_stays_shut(after, goal.part) for goal in goals):
        return f"{problem.called(goals[0].body, 'goal')} never opens"
    body = problem.goal if isinstance(problem.goal, Body) else goals[0].body if goals else None
    name = "the goal" if body is None or len(goals) > 1 else problem.called(body, "goal")
    return f"{name} cannot be reached"


def _gets_to(after: Survey, door: Piece) -> bool:
    return after.has_overlapped(grown(door.box, 2 * after.resolution, 2 * after.resolution))


def _stays_shut(after: Survey, goal: Goal) -> bool:
    return goal.channel is not None and after.most_of(goal.channel) < goal.count


def _moved_crates(problem: SearchProblem, locked: World, twin: World) -> Cause | None:
    least = problem.resolution / 2

    def shift(crate: Body, other: World) -> float:
        is_there = other._engine.is_alive(crate._id)
        return math.dist(crate.position, other._body(crate._id).position) if is_there else math.inf

    moved = [crate for crate in crates_of(locked) if shift(crate, problem.world) > least]
    moved = [crate for crate in moved if shift(crate, twin) > least] or moved
    if not moved:
        return None
    crate = max(moved, key=lambda each: (_walls_at(problem, locked, each), shift(each, twin)))
    where = ("here", "against this wall", "into this corner")[_walls_at(problem, locked, crate)]
    name, position = problem.called(crate, "crate"), crate.position
    if not problem.is_flat:
        drop = crate.position[1] - problem.world._body(crate._id).position[1]
        where = "down here" if drop > crate.bounds.size[1] / 2 else where
        if crate.velocity[1] > 0 and drop > 4 * problem.reach:
            where, position = "out of the level", problem.world._body(crate._id).position
    others = f" and {count(len(moved) - 1, 'other crate')}" if len(moved) > 1 else ""
    if others:
        where = "to where they are stuck"
    return Cause(position, f"{name}{others} can be pushed {where}, and then {OUTCOME}")


def _walls_at(problem: SearchProblem, locked: World, crate: Body) -> int:
    """On how many axes a wall is too near for the hero to get behind a crate."""
    width, height = problem.hero.bounds.size
    axes = [(width, 0.0), (0.0, height)][: 1 + problem.is_flat]
    loose = [each for each in locked.bodies if each.kind == "dynamic"]
    return sum(
        any(crate.test_move((x * way, y * way), exclude=loose) for way in (0.99, -0.99))
        for x, y in axes
    )


def _rows_of(world: World, kind: int) -> set[Address]:
    """The parts of a kind that are not as they began."""
    rows = world._engine.store.in_use("part_states")
    rows = rows[rows["kind"] == kind]
    ids = world._engine.ids(rows["owner"].astype(np.int64)).tolist()
    return set(zip(ids, rows["cell_x"].tolist(), rows["cell_y"].tolist(), strict=True))


def _lost_ground(problem: SearchProblem, locked: World) -> Cause | None:
    worn = _rows_of(locked, part_kinds.CRUMBLING) - _rows_of(problem.world, part_kinds.CRUMBLING)
    wholes = [
        [piece for piece in whole if piece.address in worn and piece.part.regrow_time == 0]
        for whole in problem.inventory.joined(Crumbling)
    ]
    if lost := [piece for whole in wholes for piece in whole]:
        name = problem.called(lost[0].body, "floor here") if len(lost) == 1 else "the floor here"
        x, y = middle_of(box_round(lost))
        position = min((piece.position for piece in lost), key=lambda at: math.dist(at, (x, y)))
        return Cause(position, f"{name} can crumble for good, and then {OUTCOME}")
    stomped = _rows_of(locked, part_kinds.HAZARD)
    for piece in problem.inventory.pieces(Hazard):
        if not locked._engine.is_alive(piece.body._id) or piece.address in stomped:
            name = problem.called(piece.body, "enemy")
            return Cause(piece.position, f"{name} can be stomped for good, and then {OUTCOME}")
    for body in locked.bodies:
        is_ferry = body.waypoints and body.path_mode == "once"
        if is_ferry and locked._engine.store.routes["path_leg"][body._slot()] >= len(
            body.waypoints
        ):
            name, start = problem.called(body, "lift"), problem.world._body(body._id).position
            return Cause(start, f"{name} can leave for good without the hero, and then {OUTCOME}")
    return None


def _regrown(problem: SearchProblem, locked: Replay, twin: World) -> Cause | None:
    gone = _rows_of(twin, part_kinds.CRUMBLING)
    floors = [p for p in problem.inventory.pieces(Crumbling) if p.part.regrow_time > 0]
    if not (floors := [piece for piece in floors if piece.address in gone]):
        return None
    floor = min(floors, key=lambda piece: math.dist(piece.position, locked.path[-1]))
    name = problem.called(floor.body, "floor here")
    return Cause(floor.position, f"{name} can grow back behind the hero, and then {OUTCOME}")


def _shut_for_good(problem: SearchProblem, locked: Replay, twin: World) -> Cause | None:
    """By a pickup, or a switch that stays on."""
    pieces, pressed = problem.inventory.pieces, _rows_of(locked.world, part_kinds.SWITCH_PART)
    used = [p for p in pieces(Switch) if p.part.mode == "once" and p.address in pressed]
    used += [piece for piece in pieces(Pickup) if piece.address in locked.touched]
    for door in (piece for piece in pieces(Door) if piece.part.inverted):
        channel = door.part.channel
        if twin.channels[channel] < door.part.count <= locked.world.channels[channel]:
            for source in (piece for piece in used if piece.part.channel == channel):
                noun = "switch" if isinstance(source.part, Switch) else "key"
                name, shut = problem.called(source.body, noun), problem.called(door.body, "door")
                return Cause(source.position, f"{name} shuts {shut} for good, and then {OUTCOME}")
    return None


def _checkpoint(problem: SearchProblem, locked: World) -> Cause | None:
    home = locked._engine.store.controllers[problem.hero._slot()]
    if home["checkpoint"] == c.NOBODY:
        return None
    body_id = int(locked._engine.ids(int(home["checkpoint"])))
    for piece in problem.inventory.pieces(Checkpoint):
        if piece.address == (body_id, home["checkpoint_x"], home["checkpoint_y"]):
            name = problem.called(piece.body, "checkpoint")
            return Cause(piece.position, f"{name} brings the hero back here, and then {OUTCOME}")
    return None


def _channels(problem: SearchProblem, locked: Replay, twin: Replay) -> Cause | None:
    here, is_open = middle_of(tuple(locked.boxes[-1])), _rows_of(locked.world, part_kinds.DOOR)
    was_open = _rows_of(twin.world, part_kinds.DOOR)
    for lock in (each for each in problem.inventory.pieces(Door) if each.part.spend):
        if lock.address in is_open - was_open:
            name = problem.called(lock.body, "door")
            return Cause(lock.position, f"a key can be spent on {name}, and then {OUTCOME}")
    keys = [
        piece
        for piece in problem.inventory.pieces(Pickup)
        if piece.part.channel in problem.needs and piece.address in twin.touched - locked.touched
    ]
    if keys:
        name = problem.called(keys[0].body, "key")
        return Cause(here, f"the hero can get here without {name}, with no way back to it")
    doors = [p for p in problem.inventory.pieces(Door) if p.address in was_open - is_open]
    if not doors:
        return None
    door = min(doors, key=lambda piece: math.dist(piece.position, here))
    name = problem.called(door.body, "door")
    if overlaps(locked.boxes, grown(door.box, -0.5, -0.5)).any():
        return Cause(door.position, f"{name} can close behind the hero, and then {OUTCOME}")
    return Cause(here, f"the hero can get here while {name} is shut, and then {OUTCOME}")
