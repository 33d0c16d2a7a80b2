"""What a search must know of a level's weapons, spawners and timers."""

import math
from collections.abc import Iterator

import numpy as np

from .._state import constants as c
from .._state import search
from ..controllers import Tank
from ..parts import Door, Goal, Gun, Health, Room, Spawner, Sword, Timer
from ..world import World
from .inventory import Box, Piece, box_round, grown, middle_of
from .search_problem import SearchProblem

_EVERYWHERE: Box = (-c.FAR / c.GRID, -c.FAR / c.GRID, c.FAR / c.GRID, c.FAR / c.GRID)
_MOST_SLOTS = 4096  # that are kept free for copies
_MOST_BLOWS = 4  # that count toward one defeat


def has_fights(problem: SearchProblem) -> bool:
    """Whether the level has any of the parts that only some novelty keys tell apart."""
    pieces = problem.inventory.pieces
    has_locks = any(piece.part.spend for piece in pieces(Door))
    has_parts = any(map(pieces, (Health, Sword, Gun, Spawner, Timer, Room)))
    return has_parts or has_locks or isinstance(problem.controller, Tank)


def slots_for_copies(problem: SearchProblem) -> int:
    """Workers run with no Python, which alone can add slots."""
    inventory = problem.inventory
    spawners = [piece.part for piece in inventory.pieces(Spawner)]
    slots = sum(each.limit * len(each.template._family()) for each in spawners if each.template)
    is_nested = any(isinstance(part, Spawner) for _, part in inventory.template_parts)
    return _MOST_SLOTS if is_nested else min(slots, _MOST_SLOTS)


def weight_of(problem: SearchProblem, channel: str) -> int:
    """What one count of a channel is worth: 1, and for a defeat its blows too."""
    parts = [piece.part for piece in problem.inventory.pieces(Health)]
    parts += [part for _, part in problem.inventory.template_parts if isinstance(part, Health)]
    points = max((part.points for part in parts if part.channel == channel), default=0)
    return 1 + min(points, _MOST_BLOWS)


def list_clocks(leader: World, problem: SearchProblem) -> None:
    rows = []
    for kind, find in (
        (Timer, _of_timer),
        (Gun, _of_gun),
        (Sword, _of_sword),
        (Spawner, _of_spawner),
    ):
        for piece in problem.inventory.pieces(kind):
            owner, x, y = piece.address
            for box in find(problem, piece) if piece.body is not problem.hero else ():
                sides = np.multiply(grown(box, problem.reach, problem.reach), c.GRID)
                rows.append((owner & c.SLOT_MASK, x, y, kind._KIND.bit, *sides.astype(np.int64)))
    leader._engine.store.fill("clocks", np.array(rows, search.CLOCK))


def _of_timer(problem: SearchProblem, timer: Piece) -> Iterator[Box]:
    """Round each thing that listens to it. Of several timers that keep one time, the first does."""
    pieces, channel = problem.inventory.pieces, timer.part.channel
    if next(each for each in pieces(Timer) if each.part == timer.part) is not timer:
        return
    for whole in problem.inventory.joined(Door):
        if whole[0].part.channel == channel:
            yield _range_of(whole)
    others = [piece for kind in (Goal, Gun, Sword, Spawner) for piece in pieces(kind)]
    for piece in (each for each in others if each.part.channel == channel):
        is_local = isinstance(piece.part, Goal) and piece.part.touch
        yield piece.box if is_local else _EVERYWHERE
    if channel in problem.route_channels() | problem.ability_channels():
        yield _EVERYWHERE


def _of_gun(problem: SearchProblem, gun: Piece) -> Iterator[Box]:
    """Along its line of fire. One that moves has novelty keys as a mover."""
    part, body, (x, y) = gun.part, gun.body, middle_of(gun.box)
    if body.kind != "static" or body.parent is not None:
        return
    if part.aimed or part.bounces or part.gravity_scale:
        reach = min(part.shot_range, part.sight if part.aimed else math.inf)
        yield grown(gun.box, reach, reach)
        return
    angle = math.atan2(part.direction[1], part.direction[0]) + body.rotation
    end = np.add((x, y), np.multiply((math.cos(angle), math.sin(angle)), part.shot_range))
    yield min(x, end[0]), min(y, end[1]), max(x, end[0]), max(y, end[1])


def _of_sword(problem: SearchProblem, sword: Piece) -> Iterator[Box]:
    if sword.body.kind == "static":
        yield grown(sword.box, sword.part.reach, sword.part.reach)


def _of_spawner(problem: SearchProblem, spawner: Piece) -> Iterator[Box]:
    """Once a copy is out, it has novelty keys of its own."""
    yield spawner.box


def _range_of(whole: list[Piece]) -> Box:
    body = whole[0].body
    return box_round(whole) if body.kind == "static" and body.parent is None else _EVERYWHERE
