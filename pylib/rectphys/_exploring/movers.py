"""Finds what moves in a level, where it goes, and which movers may sleep while far off."""

import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._properties import column
from .._state import constants as c
from .._state import parts as part_kinds
from .._state import search
from ..body import Body
from ..controllers import Patrol
from ..parts import Checkpoint, Hazard, Pickup, Portal
from ..world import World
from .inventory import Group, box_of, grown
from .search_problem import SearchProblem

_WATCH_SECONDS, _WATCH_LOOKS = 12, 48
_LEAST_SLEEPERS, _MOST_ANCHORS = 4, 4000
_ANCHOR_MARGIN = 4  # px


def watch(leader: World, problem: SearchProblem, may_sleep: bool) -> NDArray[np.int64]:
    """Give a leader its `watched`. Returns the box that each body of the level keeps to."""
    world, store = problem.world, problem.world._engine.store
    slots = world.bodies._slots()
    records, start = store.bodies[slots], _boxes(world, slots)
    is_other, is_free = slots != problem.hero._slot(), store.nodes["key"][slots] & c.ATTACHED == 0
    boxes, moved = start.copy(), np.zeros(len(slots), bool)
    if problem.is_scripted or (is_other & (records["kind"] != c.STATIC)).any():
        moved = _let_run(world, slots, boxes)
    for index in np.flatnonzero(records["flags"] & c.HAS_ROUTE).tolist():
        stops = np.array([(0, 0), *world.bodies[index].waypoints]) * c.GRID
        route = start[index] + np.concatenate([stops.min(axis=0), stops.max(axis=0)])
        _widen(boxes[index : index + 1], route[None].astype(np.int64))
    is_routed = (records["flags"] & c.HAS_ROUTE != 0) & (boxes != start).any(axis=1)
    for index in np.flatnonzero(~is_free).tolist():  # a parent's range covers its children
        parent = int(np.searchsorted(slots, records["parent"][index]))
        _widen(boxes[parent : parent + 1], boxes[index : index + 1])
    can_move = ((records["kind"] != c.STATIC) | ~is_free | moved) & is_other
    can_move &= ~problem.inventory.is_template
    # One that waits for a hero in its room, or to see one, has not moved.
    kinds = column(store, "controllers", "controller", slots)
    is_loose = ~moved & ~is_routed & ~np.isin(kinds, (c.PATROL, c.CHASE))
    is_loose &= (records["kind"] != c.KINEMATIC) | (records["velocity_x"] == 0) & (
        records["velocity_y"] == 0
    )
    role = np.where(~is_free & is_loose, search.FOLLOWS, np.where(is_loose, search.LOOSE, 0))
    role[~is_free & ~is_loose & (records["flags"] & c.HAS_FORM == 0)] = search.FOLLOWS
    sleeps = np.zeros(len(slots), bool)
    if may_sleep and not has_turners(world):
        is_alone = is_free & ~np.isin(slots, records["parent"]) & can_move & ~is_loose
        sleeps[is_alone] = [_goes_its_own_way(body) for body in world.bodies[is_alone]]
        sleeps &= slots != (problem.goal._slot() if isinstance(problem.goal, Body) else c.NOBODY)
        sleeps &= sleeps.sum() >= _LEAST_SLEEPERS and _put_to_sleep(leader, problem, slots[sleeps])
    rows = np.column_stack([slots, role, sleeps, boxes]).astype(np.int64)[can_move]
    leader._engine.store.fill("watched", rows.view(search.WATCHED).ravel())
    ranges = np.where((records["kind"] == c.DYNAMIC)[:, None], start, boxes)
    return np.asarray(ranges[~problem.inventory.is_template])


def has_turners(world: World) -> bool:
    store = world._engine.store
    return bool(store.forms["angular_velocity"][: store.count("bodies")].any())


def _let_run(level: World, slots: Any, boxes: Any) -> NDArray[np.bool_]:
    """Widen the boxes while a copy runs by itself, and say which still moved once it settled."""
    world, moved = copy.deepcopy(level), np.zeros(len(slots), bool)
    for look in range(_WATCH_LOOKS):
        before = _boxes(world, slots), world._engine.store.bodies["rotation"][slots]
        world.step(max(_WATCH_SECONDS * world.tick_rate // _WATCH_LOOKS, 1))
        now = _boxes(world, slots)
        if look >= _WATCH_LOOKS // 4:
            moved |= (now != before[0]).any(axis=1)
            moved |= world._engine.store.bodies["rotation"][slots] != before[1]
        _widen(boxes, now)
    return moved


def _goes_its_own_way(body: Body) -> bool:
    """Whether only what touches it can change it. Whatever is not listed here stays awake."""
    controller = body.controller
    if isinstance(controller, Patrol):
        names = "speed", "direction", "turn_at_ledges"
        if controller != Patrol(**{name: getattr(controller, name) for name in names}):
            return False
    elif controller is not None:
        return False
    is_plain = all(isinstance(part, Hazard) for part in body.parts) and body.gravity_zone == "none"
    is_map = body._record()["outline"] == c.TILE_MAP
    return is_plain and not is_map and body.enabled and body.path_channel is None


def _put_to_sleep(leader: World, problem: SearchProblem, slots: Any) -> bool:
    """Give a leader its anchors and its sleeping bodies, unless the anchors are too many."""
    store, pieces, reach = leader._engine.store, problem.inventory.pieces, problem.reach
    home = problem.world._engine.store.controllers[problem.hero._slot()]
    x, y = home["home_x"] / c.GRID, home["home_y"] / c.GRID
    arrivals = [(x, y, x, y) if home["has_home"] else box_of(problem.hero)]
    arrivals += [piece.box for piece in pieces(Checkpoint)]
    arrivals += [box_of(piece.part.to) for piece in pieces(Portal) if piece.part.to is not None]
    boxes = [np.array([grown(box, reach / 2, reach / 2) for box in arrivals])]
    margin = np.array([-1, -1, 1, 1]) * _ANCHOR_MARGIN
    boxes += [group.boxes + margin for group in problem.inventory.groups if _is_anchor(group)]
    anchors = (np.vstack(boxes) * c.GRID).astype(np.int64)
    if len(anchors) > _MOST_ANCHORS:
        return False
    store.fill("anchors", anchors.view(search.BOX).ravel())
    flags = store.bodies["flags"]
    flags[slots] &= ~(c.SIMULATED | c.STALE | c.FRESH | c.UNSENSED | c.PLACED)
    flags[slots] |= c.DISABLED | c.RESTING
    store.problem["has_sleepers"] = True
    return True


def _is_anchor(group: Group) -> bool:
    """Whether it acts on movers, or is a solid that can go. What moves is watched anyway."""
    for part in group.parts:
        if part._KIND.acts_on in (part_kinds.ANY_BODY, part_kinds.OWN_BODY):
            return True
        can_go = isinstance(part, Pickup) or (isinstance(part, Hazard) and part.stompable)
        if can_go and not group.is_sensor and group.body.kind == "static":
            return True
    return False


def _boxes(world: World, slots: Any) -> NDArray[np.int64]:
    nodes = world._engine.store.nodes[slots]
    return np.column_stack([nodes[side] for side in ("x0", "y0", "x1", "y1")]).astype(np.int64)


def _widen(boxes: Any, others: Any) -> None:
    boxes[:, :2] = np.minimum(boxes[:, :2], others[:, :2])
    boxes[:, 2:] = np.maximum(boxes[:, 2:], others[:, 2:])
