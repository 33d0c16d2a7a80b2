"""Jump preview: plays a platformer's jumps, or a spring's throw, and then puts the level back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rectphys._bridge.dispatch import Session, request
from rectphys._editor.level import EditedLevel, level_of, route_of
from rectphys._editor.protocol import Flight, Flights
from rectphys._nodes.placement import sine_cosine
from rectphys._state import constants as c
from rectphys.body import Body
from rectphys.controllers import Platformer
from rectphys.parts import Spring
from rectphys.shapes import Rect
from rectphys.world import World

#: How long a fall is followed before the preview gives up on a landing.
_FALL_SECONDS = 1.5
#: Dynamic bodies that are more than this many pixels from a flight may be frozen, for speed.
_MARGIN = 128.0
_GROWTH = 8
_MOST_ATTEMPTS = 5
_LARGEST_REGION = 1e6
#: Springs and portals may lead on to each other for ever.
_LONGEST_SECONDS = 6
#: How deep a body is put into a spring, in pixels, and how many ticks the spring has to throw it.
_PRESS, _PRESS_TICKS = 1 / 16, 4
#: The events and the states that end a flight.
_ENDINGS = {"death": "dies", "finish": "finishes", "swim": "swims", "climb": "climbs"}
_JUMPS = [(direction, running) for direction in (-1, 1) for running in (False, True)]


@request("editor_jumps")
def jumps(session: Session, world: int, key: int) -> Flights | None:
    """The fall to the floor, and from there each standing and running jump, with jump held.

    For a spring, where it throws the level's hero, or a plain box if there is none.
    """
    level = level_of(session, world)
    if key not in level.builder:
        return None
    body = level.builder[key]
    if isinstance(body.controller, Platformer) and body.kind == "dynamic":
        with _piloting(level, session, body) as pilot:
            return pilot.fly_all(body.position, pilot.jumps)
    spring = next((part for part in body.parts if isinstance(part, Spring)), None)
    if spring is None:
        return None
    heroes = (each for each in level.nodes if each != key and _is_hero(level, each))
    hero = next(heroes, None)
    with _piloting(level, session, None if hero is None else level.builder[hero]) as pilot:
        throws = pilot.fly_all(body.position, lambda: pilot.throws(body, spring))
    return throws._replace(is_throw=True, thrown=hero or 0) if throws else None


def jumps_in(world: World, body: Body, session: Session) -> Flights | None:
    """The same for a platformer in any world, which is left as it was."""
    saved = world.snapshot()
    try:
        routes = [route_of(each) for each in world.bodies if each.kind == "kinematic"]
        pilot = _Pilot(world, body, np.reshape(routes, (-1, 2, 2)), session.keep_alive)
        return pilot.fly_all(body.position, pilot.jumps)
    finally:
        world.restore(saved)


def _is_hero(level: EditedLevel, key: int) -> bool:
    has_controller = getattr(level.nodes[key], "properties", {}).get("controller") is not None
    return has_controller and key in level.builder and level.builder[key]._is_hero()


@contextmanager
def _piloting(level: EditedLevel, session: Session, body: Body | None) -> Iterator["_Pilot"]:
    world, routes = level.builder.world, np.array(list(level.routes.values())).reshape(-1, 2, 2)
    saved = world.snapshot()
    try:
        yield _Pilot(world, world.add_body() if body is None else body, routes, session.keep_alive)
    finally:
        world.restore(saved)


@dataclass
class _Pilot:
    world: World
    body: Body
    #: The low and high corner of where each moving solid goes.
    routes: NDArray[np.float64]
    keep_alive: Callable[[], None]

    def fly_all(self, centre: Any, fly: Callable[[], list[Flight]]) -> Flights | None:
        """Play in a small box first, and again in a larger one while a flight leaves it."""
        tuning, start = self.body.controller, self.world.snapshot()
        tuning = tuning if isinstance(tuning, Platformer) else Platformer()
        extent = (tuning.run_speed * 2.5 * tuning.time_to_apex, tuning.jump_height)
        box = np.add(centre, np.multiply(extent, [[-1], [1]]))
        for _ in range(_MOST_ATTEMPTS):
            self._activate(box)
            flights = fly()
            points = np.concatenate([box, *(flight.points for flight in flights)])
            reached = np.array([points.min(axis=0), points.max(axis=0)])
            if np.abs(reached - box).max() < _MARGIN / 2:
                break
            # A flight that left the box was frozen there, and may go much farther.
            box = reached + (reached - box) * _GROWTH
            self.world.restore(start)
        return Flights(flights[0], flights[1:]) if flights else None

    def jumps(self) -> list[Flight]:
        """The fall, and then the jumps. A controller that can dash also does so at their top."""
        body, tuning = self.body, self.body.controller
        assert isinstance(tuning, Platformer)
        flights = [self._follow(_FALL_SECONDS)]
        standing = self.world.snapshot()
        plans = [(*jump, False) for jump in _JUMPS]
        if tuning.dash_distance and tuning.air_dashes:
            plans += [(-1, True, True), (1, True, True)]
        for direction, running, dashes in plans if flights[0].landed else ():
            self.world.restore(standing)
            body.velocity = (direction * tuning.run_speed * running, 0)
            body.control(move=(direction, 0), jump=True)
            flight = self._follow(_FALL_SECONDS + tuning.time_to_apex, direction * dashes)
            flights.append(flight._replace(direction=direction, running=running, dashes=dashes))
        return flights

    def throws(self, pad: Body, spring: Spring) -> list[Flight]:
        """With nothing pressed, and then for a platformer with left and with right held."""
        body, flights = self.body, []
        sine, cosine = sine_cosine(pad.rotation)
        x, y = spring.direction
        way = np.array([x * cosine - y * sine, x * sine + y * cosine]) / np.hypot(x, y)
        reach = min(float(np.hypot(*pad.bounds.size) + np.hypot(*body.bounds.size)), c.MAX_EXTENT)
        centre = np.add(pad.bounds.position, body.position) - body.bounds.position
        touch = self._touching(pad, centre, way * reach)
        body.teleport(tuple(touch - way * _PRESS * pad.sensor))
        body.velocity = tuple(-way * _PRESS * self.world.tick_rate)
        ready = self.world.snapshot()
        for direction in (0, -1, 1) if isinstance(body.controller, Platformer) else (0,):
            self.world.restore(ready)
            for _ in range(_PRESS_TICKS):
                if any(each.kind == "spring" and each.body == body for each in self.world.step()):
                    if direction:
                        body.control(move=(direction, 0))
                    flight = self._follow(2 * _FALL_SECONDS, until_spring=True)
                    points = np.concatenate([[touch], flight.points])
                    leaps = [index + 1 for index in flight.leaps]
                    flights.append(flight._replace(points=points, leaps=leaps, direction=direction))
                    break
        return flights

    def _touching(self, pad: Body, centre: NDArray[Any], away: NDArray[Any]) -> NDArray[Any]:
        """Where the body is just clear of the pad, on a line from the pad's centre."""
        box, low, high = self.body.bounds, 0.0, 1.0
        start = centre + box.position - self.body.position
        while (high - low) * np.hypot(*away) > 1 / c.GRID:
            middle = (low + high) / 2
            found = self.world.query_shape(
                Rect(tuple(start + away * middle), box.size), sensors=True
            )
            low, high = (middle, high) if any(each.body == pad for each in found) else (low, middle)
        place: NDArray[Any] = centre + away * high
        return place

    def _follow(self, seconds: float, dash: int = 0, until_spring: bool = False) -> Flight:
        """Until the body lands."""
        world, body = self.world, self.body
        points, leaps, ending, landed = [body.position], [], "", False
        left = round(seconds * world.tick_rate) + 1
        while left > 0 and not (landed or ending):
            kinds = {event.kind for event in world.step() if event.body == body}
            self.keep_alive()
            if not body.alive:
                break
            points.append(body.position)
            leaps += [len(points) - 1] * ("portal" in kinds)
            ending = next((_ENDINGS[n] for n in _ENDINGS if n in kinds or n == body.state), "")
            is_thrown = bool(kinds & {"spring", "stomp", "portal"})
            landed = not ending and (
                (body.is_on_floor() and not is_thrown) or (until_spring and "spring" in kinds)
            )
            if is_thrown and len(points) < _LONGEST_SECONDS * world.tick_rate:
                left = round(2 * _FALL_SECONDS * world.tick_rate)
            if dash and body.state == "fall":
                body.control(move=(dash, 0), jump=True, dash=True)
                dash = 0
            left -= 1
        return Flight(np.array(points), landed, leaps, ending)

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
