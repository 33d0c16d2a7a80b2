"""Explores a level whose hero a script moves, with the controller that was measured from it."""

import contextlib
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from .._godot_files.tree import Node
from .._measuring.game import CancelledError, GameCopy, GameError
from .._measuring.measure import choose_hero, measure
from .._measuring.started import as_started
from .._nodes.godot_scene import GodotScene, has_steered_hero
from .._nodes.measurements import Measurement
from ..body import Body
from ..controllers import Platformer, TopDown
from ..levels.level import Level, not_found
from ..parts import Goal, Hazard
from ..shapes import Rect
from .causes import FALL
from .confirming import Confirmation, Confirmer
from .explore import explore
from .findings import Exploration, SoftLock
from .pilot import as_holds
from .proof import Actions, as_actions, as_run
from .search_problem import SearchProblem

#: Takes what is going on, and the share of that which is done.
Report = Callable[[str, float], object]

_NEARBY_SECONDS = 5.0  # for a search from the middle of a run
_NEAR = 48  # px


def as_scripted(level: Level, may_add_hero: bool = False) -> Level | None:
    """The level with Godot's bodies read as ours, or None if its hero is no script's."""
    if has_steered_hero(level._scene):
        return None
    if isinstance(level._scene, GodotScene):
        return level
    if any(body.alive and body._is_hero() for body in level.values()):
        return None
    scene = GodotScene(level.path, level._scene.project.root)
    return Level(scene, behaviours=False) if scene.heroes or may_add_hero else None


def start_scripted(
    level: Level, copy: GameCopy, hero: object, goal: Any, hazards: Iterable[object]
) -> "ScriptedLevel":
    """The level as the real game has it, once its scripts have built it."""
    assert isinstance(level._scene, GodotScene)
    paths = {body: path for path, body in level.items()}
    given = [paths.get(e, e) if isinstance(e, Body) else e for e in (hero, goal, *hazards)]
    scene = as_started(level._scene, copy, [each for each in given if isinstance(each, str)])
    return ScriptedLevel(Level(scene, behaviours=False), given[0], given[1], given[2:])


class ScriptedLevel:
    def __init__(self, level: Level, hero: object, goal: Any, hazards: Iterable[object]) -> None:
        assert isinstance(level._scene, GodotScene)
        self.level, self.scene = level._fork(), level._scene
        #: Where each node goes that moves by itself, as far as that is known.
        self.courses = self.scene.courses
        self._paths = {body: path for path, body in level.items()}
        self.hero = choose_hero(self.scene, None if hero is None else self._node("hero", hero).path)
        for each in hazards:
            self.level._furnisher().mark(self._node("hazard", each), Hazard())
        #: One that is no node: a point or a rectangle.
        self._place = None if isinstance(goal, str | Body) else goal
        if isinstance(goal, str | Body):
            for body in self.level.values():
                if any(isinstance(part, Goal) for part in body.parts):
                    body.parts = [part for part in body.parts if not isinstance(part, Goal)]
            self.level._furnisher().mark(self._node("goal", goal), Goal())

    @property
    def has_goal(self) -> bool:
        parts = (part for body in self.level.values() for part in body.parts)
        return self._place is not None or any(isinstance(part, Goal) for part in parts)

    def measurement(self, copy: GameCopy | None, report: Report) -> Measurement:
        """Given a game, it measures a hero that needs that."""
        found = self.scene.measurement(self.hero)
        if isinstance(found, str) and copy is not None:
            title = f"Measuring {self.hero.name}"
            report(title, 0.0)
            found = measure(
                self.scene, self.hero, copy, None, lambda done: report(title, done)
            ).measurement
        body = self.level[self.hero.path]
        if body.controller is None and isinstance(found, str):
            raise ValueError(found)
        if body.controller is None and not isinstance(found, str):
            self.level._furnisher().steer(self.hero, found)
        assert isinstance(body.controller, Platformer | TopDown)
        return (
            Measurement(body.controller, {}, [], {}, {}, [], "")
            if isinstance(found, str)
            else found
        )

    def estimate(self, measurement: Measurement, options: dict[str, Any]) -> Exploration:
        found = self._explore(self.level, measurement, options)
        _doubt(found, [lock for lock in found.soft_locks if self._may_kill(lock)])
        if found.run is None and found.skipped and self.has_goal:
            found.notes.append(
                "This is the level as it is saved. If its scripts build it or place the hero, "
                "confirm in Godot (--godot)."
            )
        return found

    def confirm(
        self, measurement: Measurement, copy: GameCopy, options: dict[str, Any], report: Report
    ) -> Exploration:
        """It is an estimate, with a note, if it is cancelled."""
        if not self.has_goal:
            raise ValueError("there is no goal to confirm a run to; name one, such as an Area2D")
        quick: dict[str, Any] = {
            name: options.get(name) for name in ("states", "resolution", "threads", "cancel")
        }

        def search(problem: SearchProblem, is_from_start: bool) -> Actions | None:
            report("Playing in Godot", 0.0)
            seconds = options.get("seconds") if is_from_start else _NEARBY_SECONDS
            found = explore(
                problem.world, seconds, hero=problem.hero, goal=problem.goal, survey=False, **quick
            )
            return None if found.run is None else as_actions(found.run)

        report("Playing in Godot", 0.0)
        confirmer = Confirmer(self.level, self.hero, measurement, copy, search)
        try:
            tried = confirmer.confirm(self._place)
        except CancelledError:
            tried = Confirmation(confirmer.level, None, None)
        self.courses = confirmer.courses
        previous = None if tried.plan is None else as_run(tried.plan)
        found = self._explore(tried.level, measurement, options | {"previous": previous})
        found.notes += [
            f"{node.path} hurt the hero in Godot, and is taken for a hazard."
            for node in confirmer.hazards
        ]
        unsure = [lock for lock in found.soft_locks if self._may_kill(lock)]
        with contextlib.suppress(GameError, CancelledError):
            for lock in list(unsure):
                if confirmer.ends_by_itself(lock):
                    found.soft_locks.remove(lock)
                unsure.remove(lock)
        _doubt(found, unsure)
        if confirmer.script_error:
            found.notes.append(f"A script failed in Godot: {confirmer.script_error}")
        if tried.flight is not None:
            found.parted, found.confirmed = tried.flight.parted, tried.flight.parted is None
        if tried.flight is not None and found.confirmed:
            _take_real_run(found, tried.flight.actions, tried.flight.path)
            found.inputs = [([], confirmer.lead)] if confirmer.lead else []
            found.inputs += as_holds(tried.flight.actions, measurement)
        return found

    def _explore(
        self, level: Level, measurement: Measurement, options: dict[str, Any]
    ) -> Exploration:
        found = explore(level, hero=self.hero.path, goal=self._place, **options)
        found.is_estimate, found.not_fitted = True, measurement.not_fitted
        firsts = {(each.file, each.line, each.reason): each for each in reversed(level.unrun)}
        found.skipped = sorted(firsts.values(), key=level.unrun.index)
        if not self.has_goal:
            found.notes[0] = (
                "The level has no goal; name one, or put it in the group rectphys_goal."
            )
        return found

    def _may_kill(self, lock: SoftLock) -> bool:
        """Whether a script may end it: it is a fall, or an area of unknown use is near."""
        near = self.level.world.query_shape(
            Rect(lock.position, (2 * _NEAR, 2 * _NEAR)), sensors=True
        )
        is_unknown = (
            each.body.sensor and not each.body.parts and not each.body.parent for each in near
        )
        return lock.cause == FALL or any(is_unknown)

    def _node(self, what: str, given: object) -> Node:
        path = self._paths.get(given) if isinstance(given, Body) else given
        if not isinstance(path, str):
            raise TypeError(f"{what} must be a node's path, or a Body of this level, not {given!r}")
        named = self.scene.named(path)
        if len(named) == 1:
            return named[0]
        if named:
            count, first = len(named), named[0].path
            raise ValueError(
                f"{what}: {count} nodes are named {path!r}; give a path like {first!r}"
            )
        missing = not_found(path, (node.path for node in self.scene.root.walk()))
        if self.scene.started is None:
            stop = "" if missing.endswith("?") else "."
            missing += f"{stop} If a script adds it as the level starts, explore with --godot"
        raise ValueError(f"{what}: {missing}")


def _doubt(found: Exploration, locks: list[SoftLock]) -> None:
    """These are soft locks only if no script brings the hero back."""
    for lock in locks:
        found.soft_locks.remove(lock)
        place = "({:.0f}, {:.0f})".format(*lock.position)
        found.open_questions.append(f"whether the game brings back a hero that falls near {place}")
    found.traps = [lock.position for lock in found.soft_locks]


def _take_real_run(found: Exploration, actions: Actions, path: Any) -> None:
    """What was found of the planned run stays with the nearest place on the real one."""
    risks = np.zeros(len(actions))
    if found.risks.any():
        risks[:] = [
            found.risks[np.abs(found.path[1:] - at).sum(axis=1).argmin()] for at in path[1:]
        ]
    found.presses = [
        press._replace(tick=int(np.abs(path[:-1] - press.position).sum(axis=1).argmin()))
        for press in found.presses
    ]
    found.run, found.path, found.risks, found.deaths = as_run(actions), path, risks, 0
    found.blocked, found.fixes, found.skipped = None, [], []
    found.unreached, found.unknown = (
        [each for each in targets if each.kind != "goal"]
        for targets in (found.unreached, found.unknown)
    )
