"""Plays a level with scripted or recorded inputs, and keeps the paths that its bodies took."""

import heapq
import itertools
import math
import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from rectphys._exploring.any_hero import explore
from rectphys._exploring.findings import Exploration
from rectphys._state.buttons import ACTIONS, BUTTONS
from rectphys.behaviours import Message
from rectphys.body import Body
from rectphys.controllers import Platformer, _takes_input
from rectphys.drawing import _save, draw
from rectphys.events import Event
from rectphys.levels.level import Level
from rectphys.replay import Recording
from rectphys.trails import Tracker, Trail


class Playtest:
    """A level, a player's hands and a clock.

    An input `at=40` is in force during tick 40, so it shows once `tick` is 40. Without `at`, it
    starts with the next tick. Without `body`, it goes to the only body that has a Platformer or
    a TopDown, or else to the only hero.
    """

    def __init__(self, level: Level) -> None:
        self.level = level
        self._steps: list[Iterable[Event]] = []
        self._messages: list[Message] = []
        self._found: Exploration | None = None
        self._tick = level.world.tick
        self._due: list[tuple[int, int, Callable[[], None]]] = []
        self._order = itertools.count()
        self._held: dict[Body, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        self._trackers = [Tracker(world) for world in level.worlds.values()]

    def __getitem__(self, path: str) -> Body:
        return self.level[path]

    @property
    def tick(self) -> int:
        """The world's tick when this began, plus the ticks played since."""
        return self._tick

    @property
    def events(self) -> list[Event]:
        """Every event so far."""
        return [event for events in self._steps for event in events]

    @property
    def messages(self) -> list[Message]:
        """All that the level's behaviours have sent so far."""
        self._take_messages()
        return list(self._messages)

    def hold(
        self,
        *actions: str,
        at: int | None = None,
        ticks: int | None = None,
        body: Body | str | None = None,
    ) -> None:
        """Hold "left", "right", "up", "down" or a button, for `ticks` or until released."""
        target, start = self._target(body), self._start(actions, at)
        if ticks is not None and ticks < 1:
            raise ValueError(f"ticks must be 1 or more, got {ticks}")
        token = next(self._order)
        self._schedule(start, lambda: self._press(target, actions, lambda held: held.add(token)))
        if ticks is not None:
            self._schedule(
                start + ticks,
                lambda: self._press(target, actions, lambda held: held.discard(token)),
            )

    def release(self, *actions: str, at: int | None = None, body: Body | str | None = None) -> None:
        """Let go of some actions, or of all if none is named."""
        target, actions = self._target(body), actions or ACTIONS
        self._schedule(self._start(actions, at), lambda: self._press(target, actions, set.clear))

    def jump(
        self, *, at: int | None = None, ticks: int | None = None, body: Body | str | None = None
    ) -> None:
        """Press jump, and hold it for some `ticks`: by default, enough for a full jump."""
        target = self._target(body)
        if not isinstance(target.controller, Platformer):
            raise ValueError(f"{target.name} cannot jump, as its controller is no platformer")
        full = math.ceil(target.controller.time_to_apex * self.level.world.tick_rate) + 1
        self.hold("jump", at=at, ticks=full if ticks is None else ticks, body=target)

    def follow(self, recording: Recording | str | os.PathLike[str]) -> int:
        """Give the inputs of a recording, starting with the next tick. Returns their length."""
        if not isinstance(recording, Recording):
            recording = Recording(recording)
        if recording.tick_rate != self.level.world.tick_rate:
            raise ValueError(
                f"{recording.path} was played at {recording.tick_rate} ticks a second, and this "
                f"level runs at {self.level.world.tick_rate}; record it again"
            )
        inputs, length = recording.inputs()
        names = dict.fromkeys(given.body for given in inputs)
        bodies = {name: self._recorded_body(name, alone=len(names) == 1) for name in names}
        for given in inputs:
            held = {name: getattr(given, name) for name in BUTTONS}
            control = partial(_control, bodies[given.body], given.move, held)
            self._schedule(self._tick + given.tick, control)
        return length

    def step(self, ticks: int = 1) -> None:
        """Play some ticks. If a behaviour fails, this raises its `BehaviourError`."""
        __tracebackhide__ = True
        if ticks < 0:
            raise ValueError(f"ticks cannot be negative, got {ticks}")
        for _ in range(ticks):
            self._advance()
            for error in self.level.errors:
                raise error

    def until(self, condition: Callable[[], object], within: int = 600) -> int:
        """Play until `condition()` is true, and return the tick. Fail after `within` ticks."""
        __tracebackhide__ = True
        last = self._tick + within
        while not condition():
            if self._tick >= last:
                raise AssertionError(
                    f"the condition did not hold within {within} ticks{self._whereabouts()}"
                )
            self.step()
        return self._tick

    def assert_finishable(self, **options: Any) -> Exploration:
        """Fail unless `explore`, with these options, finds a way to the goal and no soft lock."""
        __tracebackhide__ = True
        found = explore(self.level, **options)
        self._require(found, found.run is not None and not found.soft_locks and not found.parted)
        return found

    def assert_pickups_reachable(self, **options: Any) -> Exploration:
        """Fail unless it gets to every pickup, each on a run of its own if need be."""
        __tracebackhide__ = True
        found = explore(self.level, **{**options, "survey": True})
        missed = *found.unreached, *found.unknown
        self._require(found, all(each.kind != "pickup" for each in missed))
        return found

    def _require(self, found: Exploration, is_met: bool) -> None:
        __tracebackhide__ = True
        if not is_met:
            self._found = found
            raise AssertionError(f"{self.level.path.name}: {found}")

    def trails(self) -> list[Trail]:
        """The path of each body that has moved."""
        return [trail for index in range(len(self._trackers)) for trail in self._trails(index)]

    def save_picture(self, path: str | os.PathLike[str]) -> None:
        """Draw the level as it is now, with the paths taken, or what a failed search found."""
        if self._found is not None:
            self._found.save_picture(path)
            return
        index, caption = self._main_world(), f"{self.level.path.name}, tick {self._tick}"
        _save(draw(self._trackers[index].world, self._trails(index), caption=caption), Path(path))

    def _advance(self) -> None:
        self._tick, self._found = self._tick + 1, None
        while self._due and self._due[0][0] <= self._tick:
            heapq.heappop(self._due)[2]()
        events = self.level.step()
        if events:
            self._steps.append(events)
        for tracker in self._trackers:
            tracker.advance()
        self._take_messages()

    def _take_messages(self) -> None:
        for builder in self.level._builders:
            if builder.behaviours is not None:
                self._messages += builder.behaviours.take_messages()

    def _main_world(self) -> int:
        """The index of the first world that has a controller in it."""
        worlds: list[object] = list(self.level.worlds.values())
        return min((worlds.index(body._world) for body in self._controlled().values()), default=0)

    def _trails(self, index: int) -> list[Trail]:
        tracker = self._trackers[index]
        paths = {
            body._id: path for path, body in self.level.items() if body._world is tracker.world
        }
        return tracker.trails(paths)

    def _controlled(self) -> dict[str, Body]:
        living = ((path, body) for path, body in self.level.items() if body.alive)
        steered = {path: body for path, body in living if _takes_input(body.controller)}
        return {path: body for path, body in steered.items() if body._is_hero()} or steered

    def _target(self, body: Body | str | None) -> Body:
        if body is None:
            controlled = self._controlled()
            if not controlled:
                raise ValueError("no body in this level has a controller, so none takes input")
            if len(controlled) > 1:
                raise ValueError(
                    f"{len(controlled)} bodies have a controller {list(controlled)[:8]}; "
                    "say which one takes the input, by its path as `body`"
                )
            return next(iter(controlled.values()))
        found = self.level[body] if isinstance(body, str) else body
        if not _takes_input(found.controller):
            raise ValueError(f"{found.name} has no controller that takes input")
        return found

    def _recorded_body(self, name: str, alone: bool) -> Body:
        """By its path, or else the one controlled body, which may have been renamed or moved."""
        if name not in self.level and alone and len(self._controlled()) == 1:
            return self._target(None)
        if name not in self.level:
            raise ValueError(f"the recording steers {name}, which this level does not have")
        return self._target(name)

    def _start(self, actions: tuple[str, ...], at: int | None) -> int:
        if not actions or not set(actions) <= set(ACTIONS):
            raise ValueError(f"the actions are {', '.join(ACTIONS)}; got {list(actions)}")
        if at is not None and at <= self._tick:
            raise ValueError(f"tick {at} is over; the next is {self._tick + 1}")
        return self._tick + 1 if at is None else at

    def _schedule(self, tick: int, action: Callable[[], None]) -> None:
        heapq.heappush(self._due, (tick, next(self._order), action))

    def _press(
        self, body: Body, actions: tuple[str, ...], change: Callable[[set[int]], None]
    ) -> None:
        held = self._held[body]
        for action in actions:
            change(held[action])
        move = bool(held["right"]) - bool(held["left"]), bool(held["down"]) - bool(held["up"])
        _control(body, move, {name: bool(held[name]) for name in BUTTONS})

    def _whereabouts(self) -> str:
        places = "".join(
            f"\n  {path} is at ({body.position[0]:g}, {body.position[1]:g}) on tick {self._tick}"
            for path, body in list(self._controlled().items())[:8]
        )
        deaths = [event for event in self.events if event.kind == "death"]
        return places + "".join(f"\n  {_describe_death(event)}" for event in deaths[:8])


def _describe_death(event: Event) -> str:
    by = f" by {event.other.name}" if event.other is not None else ""
    cell = f" at cell {event.cell}" if event.cell else ""
    return f"{event.body.name} was killed{by}{cell} on tick {event.tick}"


def _control(body: Body, move: tuple[float, float], buttons: dict[str, bool]) -> None:
    if body.alive:
        body.control(move, **buttons)
