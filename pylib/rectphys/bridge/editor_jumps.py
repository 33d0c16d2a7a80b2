"""Jump preview: plays a platformer's jumps in the edited level, then puts the level back."""

from typing import Any

import numpy as np

from rectphys.body import Body
from rectphys.bridge.dispatch import Session, request
from rectphys.bridge.editor_level import EditedLevel, level_of
from rectphys.controllers import Platformer
from rectphys.shapes import Rect
from rectphys.world import World

#: How long a fall is followed before the preview gives up on a landing.
_FALL_SECONDS = 1.5
#: In pixels around all that the jumps can reach. Bodies farther away are frozen, for speed.
_MARGIN = 128.0


@request("editor_jumps")
def jumps(session: Session, world: int, key: int) -> dict[str, Any]:
    """The fall to the floor, and from there each standing and running jump, with jump held."""
    level = level_of(session, world)
    if key not in level.stage:
        return {}
    body = level.stage[key]
    if not isinstance(body.controller, Platformer) or body.kind != "dynamic":
        return {}
    saved = level.stage.world.snapshot()
    try:
        return _play_jumps(session, level, body, body.controller)
    finally:
        level.stage.world.restore(saved)


def _play_jumps(
    session: Session, level: EditedLevel, body: Body, controller: Platformer
) -> dict[str, Any]:
    world = level.stage.world
    seconds = controller.time_to_apex + _FALL_SECONDS
    world.active_region = _reach(level, body, controller, seconds)
    fall = _fly(session, world, body, _FALL_SECONDS)
    arcs = []
    if fall["landed"]:
        standing = world.snapshot()
        for direction in (-1, 1):
            for running in (False, True):
                world.restore(standing)
                body.velocity = (direction * controller.run_speed * running, 0)
                body.control(move=(direction, 0), jump=True)
                arc = _fly(session, world, body, seconds)
                arcs.append(arc | {"direction": direction, "running": running})
    return {"fall": fall, "arcs": arcs}


def _fly(session: Session, world: World, body: Body, seconds: float) -> dict[str, Any]:
    points = [body.position]
    landed = False
    for _ in range(round(seconds * world.tick_rate) + 1):
        world.step()
        session.keep_alive()
        points.append(body.position)
        if landed := body.is_on_floor():
            break
    return {"points": np.array(points), "landed": landed}


def _reach(level: EditedLevel, body: Body, controller: Platformer, seconds: float) -> Rect:
    """A box around the jumps, and around the moving solids that can come into them."""
    across = controller.run_speed * seconds + _MARGIN
    down = controller.max_fall_speed * 2 * _FALL_SECONDS + _MARGIN
    low = np.subtract(body.position, (across, controller.jump_height + _MARGIN))
    high = np.add(body.position, (across, down))
    corners = [low, high]
    for key in level.movers:
        mover = level.stage[key]
        travel = np.multiply(mover.velocity, seconds + _FALL_SECONDS)
        stops = np.add(mover.position, [(0, 0), travel, *mover.waypoints])
        first, last = stops.min(axis=0) - mover.size, stops.max(axis=0) + mover.size
        if (first <= high).all() and (last >= low).all():
            corners += [first, last]
    low, high = np.min(corners, axis=0), np.max(corners, axis=0)
    return Rect(tuple((low + high) / 2), tuple(high - low))
