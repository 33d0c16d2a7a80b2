"""Jump preview: plays a platformer's jumps in the edited level, then puts the level back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rectphys._bridge.dispatch import Session, request
from rectphys._editor.level import level_of
from rectphys.body import Body
from rectphys.controllers import Platformer
from rectphys.shapes import Rect
from rectphys.world import World

#: How long a fall is followed before the preview gives up on a landing.
_FALL_SECONDS = 1.5
#: Dynamic bodies that are more than this many pixels from a flight may be frozen, for speed.
_MARGIN = 128.0
_GROWTH = 8
_MOST_ATTEMPTS = 5
_LARGEST_REGION = 1e6
_JUMPS = [(direction, running) for direction in (-1, 1) for running in (False, True)]


@request("editor_jumps")
def jumps(session: Session, world: int, key: int) -> dict[str, Any]:
    """The fall to the floor, and from there each standing and running jump, with jump held."""
    level = level_of(session, world)
    if key not in level.builder:
        return {}
    body = level.builder[key]
    if not isinstance(body.controller, Platformer) or body.kind != "dynamic":
        return {}
    routes = np.array(list(level.routes.values())).reshape(-1, 2, 2)
    pilot = _Pilot(level.builder.world, body, body.controller, routes, session.keep_alive)
    saved = pilot.world.snapshot()
    try:
        return pilot.fly_all(saved)
    finally:
        pilot.world.restore(saved)


@dataclass
class _Pilot:
    world: World
    body: Body
    controller: Platformer
    #: The low and high corner of where each moving solid goes.
    routes: NDArray[np.float64]
    keep_alive: Callable[[], None]

    def fly_all(self, start: bytes) -> dict[str, Any]:
        """Play in a small box first, and again in a larger one while a flight leaves it."""
        tuning = self.controller
        extent = (tuning.run_speed * 2.5 * tuning.time_to_apex, tuning.jump_height)
        box = np.add(self.body.position, np.multiply(extent, [[-1], [1]]))
        for _ in range(_MOST_ATTEMPTS):
            self._activate(box)
            flights = [self._fly(0, False)]
            standing = self.world.snapshot()
            for direction, running in _JUMPS if flights[0]["landed"] else ():
                self.world.restore(standing)
                flights.append(self._fly(direction, running))
            points = np.concatenate([box, *(flight["points"] for flight in flights)])
            reached = np.array([points.min(axis=0), points.max(axis=0)])
            if np.abs(reached - box).max() < _MARGIN / 2:
                break
            # A flight that left the box was frozen there, and may go much farther.
            box = reached + (reached - box) * _GROWTH
            self.world.restore(start)
        return {"fall": flights[0], "arcs": flights[1:]}

    def _fly(self, direction: int, running: bool) -> dict[str, Any]:
        """One jump, or with no direction a fall."""
        world, body = self.world, self.body
        seconds = _FALL_SECONDS
        if direction:
            seconds += self.controller.time_to_apex
            body.velocity = (direction * self.controller.run_speed * running, 0)
            body.control(move=(direction, 0), jump=True)
        points = [body.position]
        landed = False
        for _ in range(round(seconds * world.tick_rate) + 1):
            world.step()
            self.keep_alive()
            points.append(body.position)
            if landed := body.is_on_floor():
                break
        path = np.array(points)
        return {"points": path, "landed": landed, "direction": direction, "running": running}

    def _activate(self, box: NDArray[np.float64]) -> None:
        """Freeze all but what is near the box, and the moving solids that can come into it."""
        low, high = box[0] - _MARGIN, box[1] + _MARGIN
        crossing = ((self.routes[:, 0] <= high) & (self.routes[:, 1] >= low)).all(axis=1)
        corners = np.concatenate([[low, high], *self.routes[crossing]])
        low, high = corners.min(axis=0), corners.max(axis=0)
        fits = (high - low < _LARGEST_REGION).all()
        self.world.active_region = (
            Rect(tuple((low + high) / 2), tuple(high - low)) if fits else None
        )
