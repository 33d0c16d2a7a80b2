"""Tells the kernels' leader what it must know of a level."""

from typing import Any

import numpy as np

from .._extents import ENDLESS
from .._state import constants as c
from .._state import search
from .._state.names import key_of
from ..body import Body
from ..controllers import Platformer
from ..parts import (
    Checkpoint,
    Crumbling,
    Door,
    Gun,
    Hazard,
    Health,
    Pickup,
    Room,
    Spawner,
    Switch,
    Sword,
    Timer,
)
from ..shapes import Rect
from ..tiles import TileMap
from ..world import World
from . import crate_grid, fights, movers
from .inventory import Piece
from .search_problem import SearchProblem

# With no more than these, every set of keys, or of floors and enemies that are gone, is told apart.
_FEW_KEYS, _FEW_LOSSES = 6, 4


def aim(leader: World, problem: SearchProblem) -> None:
    """Enough to judge a run."""
    record, goal = leader._engine.store.problem, problem.goal
    record["hero"], record["unit"] = problem.hero._slot(), c.GRID
    record["goal"] = goal._slot() if isinstance(goal, Body) else c.NOBODY
    sides = _sides(goal.bounds) if isinstance(goal, Rect) else (1, 0, 0, 0)
    record["goal_x0"], record["goal_y0"], record["goal_x1"], record["goal_y1"] = sides
    record["x0"], record["y0"], record["x1"], record["y1"] = -c.FAR, -c.FAR, c.FAR, c.FAR


def brief(leader: World, problem: SearchProblem, resolution: float, is_exact: bool) -> None:
    """All that a search needs. With `is_exact`, no mover sleeps and no pickup is inert."""
    aim(leader, problem)
    record, controller = leader._engine.store.problem, problem.controller
    reach, headroom = problem.reach * c.GRID, 2 * problem.reach
    record["speed_unit"] = record["rise_unit"] = problem.speed
    if isinstance(controller, Platformer):
        headroom = 2000 + 4 * problem.jump_height
        rise = controller.jump_height / max(controller.time_to_apex, 0.02)
        record["speed_unit"], record["rise_unit"] = problem.speed / 2, max(rise, 40) / 2
    record["unit"] = max(round(resolution * c.GRID), 2)
    record["reach"], record["air_reach"] = reach, reach / 3
    record["is_scripted"], record["first_tick"] = problem.is_scripted, problem.world.tick
    is_exact = is_exact or problem.is_scripted
    record["has_fights"] = fights.has_fights(problem)
    record["has_copies"] = has_copies = problem.world._engine.has_templates
    record["rooms_reset"] = all(room.part.reset for room in problem.inventory.pieces(Room))
    is_exact = is_exact or has_copies  # a copy would take the slot of an inert pickup
    may_sleep = not is_exact and not any(map(problem.inventory.pieces, (Gun, Room)))
    boxes = _without_endless(movers.watch(leader, problem, may_sleep))
    if isinstance(problem.goal, Rect):
        boxes = np.vstack([boxes, _sides(problem.goal.bounds)])
    record["x0"], record["y0"] = boxes[:, :2].min(axis=0) - (2 * reach, headroom * c.GRID)
    record["x1"], record["y1"] = boxes[:, 2:].max(axis=0) + np.array([2 * reach, reach])
    _list_needs(leader, problem)
    _list_removables(leader, problem, is_exact)
    crate_grid.lay_out(leader, problem)
    fights.list_clocks(leader, problem)


def _list_needs(leader: World, problem: SearchProblem) -> None:
    store, needs, pieces = leader._engine.store, problem.needs, problem.inventory.pieces
    switches = [piece.part for piece in pieces(Switch)]
    keys = sum(piece.part.channel in needs for piece in pieces(Pickup))
    has_many = keys + sum(each.mode in ("toggle", "once") for each in switches) > _FEW_KEYS
    # More of these can close a way, or can be lost again.
    unranked = {each.channel for each in switches if each.mode != "once"}
    unranked |= {piece.part.channel for piece in pieces(Door) if piece.part.inverted}
    unranked |= problem.route_channels() | problem.locks().keys()
    unranked |= {piece.part.channel for piece in pieces(Health)}
    timed = {piece.part.channel for piece in pieces(Timer)}
    weights = {name: fights.weight_of(problem, name) for name in needs}
    rows = [
        (key_of(name), n, has_many and name not in unranked, weights[name], name in timed)
        for name, n in needs.items()
    ]
    store.fill("needs", np.array(rows, search.NEED))
    store.problem["has_many_keys"] = has_many
    store.problem["most_worth"] = sum(n * weights[name] for name, n in needs.items())
    can_die = any(map(pieces, (Hazard, Gun, Sword, Spawner)))
    has_homes = bool(pieces(Checkpoint))
    store.problem["tracks_checkpoint"] = has_homes and (can_die or problem.is_scripted)


def _list_removables(leader: World, problem: SearchProblem, is_exact: bool) -> None:
    store, pieces = leader._engine.store, problem.inventory.pieces
    stompable = [
        Piece(group, row, part)
        for group in problem.inventory.groups
        for part in group.parts
        if isinstance(part, Hazard) and part.stompable
        for row in range(len(group.boxes))
    ]
    floors = [piece for piece in pieces(Crumbling) if piece.part.regrow_time == 0]
    store.problem["has_many_losses"] = len(stompable) + len(floors) > _FEW_LOSSES
    keys = [piece for piece in pieces(Pickup) if piece.part.channel in problem.needs]
    marks = {
        piece.address: 1 << index * search.KEY_MARKS // max(len(keys), search.KEY_MARKS)
        for index, piece in enumerate(keys)
    }
    bricks = [piece for piece in pieces(Health) if piece.cell is not None]
    rows, inert = [], np.zeros(64 * len(store.used), np.uint8)
    for piece in (*pieces(Pickup), *pieces(Door), *floors, *stompable, *bricks):
        (owner, x, y), kind = piece.address, piece.part._KIND.bit
        is_inert = not is_exact and _is_inert(problem, piece)
        rows.append((marks.get((owner, x, y), 0), owner & c.SLOT_MASK, x, y, kind, is_inert))
        inert[owner & c.SLOT_MASK] = is_inert and piece.cell is None
    table = np.array(rows, search.REMOVABLE)
    store.fill("removables", np.sort(table, order=["owner", "cell_x", "cell_y", "kind"]))
    if inert.any():
        store.fill("inert", np.packbits(inert, bitorder="little").view(np.int64))


def _is_inert(problem: SearchProblem, piece: Piece) -> bool:
    """Whether it is a pickup, and nothing but its own event follows from taking it."""
    body, part = piece.body, piece.part
    if not isinstance(part, Pickup) or part.channel in problem.needs or body is problem.goal:
        return False
    if list(piece.group.parts) != [Pickup(part.channel)] or not piece.group.is_sensor:
        return False
    if isinstance(body, TileMap):
        groups = problem.inventory.groups  # a tile of several shapes may have a solid one
        return sum(group.cells is piece.group.cells for group in groups) == 1
    record: Any = body._record()
    is_alone = record["parent"] == body._engine.store.links["child"][body._slot()] == c.NOBODY
    return bool(is_alone and record["kind"] == c.STATIC and not record["flags"] & c.HAS_ZONE)


def _without_endless(boxes: Any) -> Any:
    """Of a world boundary, only what is nearest to the rest counts as the level."""
    is_endless = (boxes[:, 2:] - boxes[:, :2]).min(axis=1) >= ENDLESS * c.GRID
    if is_endless.all():
        return boxes
    rest, endless = boxes[~is_endless], boxes[is_endless]
    hull = np.concatenate([rest[:, :2].min(axis=0), rest[:, 2:].max(axis=0)])
    return np.vstack([rest, np.clip(hull, np.tile(endless[:, :2], 2), np.tile(endless[:, 2:], 2))])


def _sides(box: Rect) -> list[int]:
    half = np.divide(box.size, 2)
    return [round(n * c.GRID) for n in (*(box.position - half), *(box.position + half))]
