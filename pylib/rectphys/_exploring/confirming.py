"""Proves a scripted hero's run in the real game, and learns from each try that fails."""

from collections.abc import Callable
from types import UnionType
from typing import NamedTuple

import numpy as np

from .._godot_files.tree import Node
from .._measuring.game import Game, GameCopy, GameError
from .._nodes.godot_scene import GodotScene
from .._nodes.measurements import FILE_NAME, Measurement
from .._nodes.routes import Course, course_seen
from ..body import Body
from ..levels.level import Level
from ..parts import Goal, Hazard, Pickup
from ..tiles import TileMap
from .findings import Parting, SoftLock
from .pilot import IDLE, Flight, Pilot, as_holds
from .proof import Actions, as_actions
from .search_problem import SearchProblem

_MOST_TRIES, _MOST_BLIND_TRIES = 16, 5
#: Seconds: that movers are watched, at first and if one has not been round twice; that a hero may
#: take over its entrance; and that an area, and a solid, may take to kill it.
_WATCHES, _ENTRANCE, _SLOW_DEATH, _QUICK_DEATH = (20, 60), 10, 3.0, 1.0
#: px by which a goal is taken to be smaller and a hazard larger, so that no run counts on a graze.
_LEEWAY = 1.0

#: Finds a run. It is told whether that is from the level's start.
Search = Callable[[SearchProblem, bool], Actions | None]


class Confirmation(NamedTuple):
    #: With all that the real game has shown of it.
    level: Level
    #: The last try, or None if there was no run to try.
    flight: Flight | None
    #: The run that the try began with.
    plan: Actions | None


class Confirmer:
    def __init__(
        self, level: Level, hero: Node, measurement: Measurement, copy: GameCopy, search: Search
    ) -> None:
        assert isinstance(level._scene, GodotScene)
        self._level, self._scene, self._hero = level._fork(), level._scene, hero
        self._measurement, self._copy, self._search = measurement, copy, search
        self._rate = level.world.tick_rate
        #: The nodes that were seen to hurt the hero.
        self.hazards: list[Node] = []
        #: Where each node goes that moves by itself.
        self.courses = dict(self._scene.courses)
        self._wait = max(measurement.delays.values(), default=0)
        self._trusts_kin = True
        #: The paths of the hazards that only threw it, and of those that no way goes round.
        self._throwers: set[str] = set()
        self._springs: set[str] = set()
        #: The ticks that the game takes to add the hero, or to end a pause that it starts with.
        self.lead = 0
        self._games: list[Game] = []

    @property
    def script_error(self) -> str:
        """The first in any try, with its place."""
        return next(filter(None, (game.script_error for game in self._games)), "")

    def confirm(self, goal: object) -> Confirmation:
        try:
            self._look_round()
        except GameError as error:
            return Confirmation(self._level, self._lost_game(error), None)
        flight, plan, blind_tries = None, None, 0
        for _ in range(_MOST_TRIES):
            wait = self._wait + blind_tries * self._rate // 5
            problem, run = self._plan(goal, wait, _LEEWAY * (1 + blind_tries))
            if run is None and self._throwers:
                self.hazards = [each for each in self.hazards if each.path not in self._throwers]
                self._springs, self._throwers = self._springs | self._throwers, set()
                problem, run = self._plan(goal, wait, _LEEWAY * (1 + blind_tries))
            if problem is None or run is None:
                flight = flight if blind_tries else None
                break
            plan = np.append(np.full(wait, IDLE), run)
            try:
                flight = self._pilot(problem).fly(run, wait)
                if flight.parted is None:
                    break
                culprit = self._culprit(flight) if flight.was_hurt else None
            except GameError as error:
                return Confirmation(self.level, self._lost_game(error), plan)
            if culprit is not None:
                self.hazards.append(culprit)
                self._throwers |= {culprit.path} & {flight.thrown_by}
            elif (blind_tries := blind_tries + 1) >= _MOST_BLIND_TRIES:
                break
        return Confirmation(self.level, flight, plan)

    @property
    def level(self) -> Level:
        """A new copy. What has the script of a node that hurt the hero is taken to hurt too."""
        level, scene = self._level._fork(), self._scene
        scripts = {scene.properties(node.sections)[0] for node in self.hazards} - {None}
        kin = [
            node
            for node in (scene.bodies if scripts and self._trusts_kin else ())
            if scene.properties(node.sections)[0] in scripts and self._may_hurt(node)
        ]
        for node in dict.fromkeys([*self.hazards, *map(scene.whole, kin)]):
            level._furnisher(self.courses).mark(node, Hazard())
        return level

    def ends_by_itself(self, lock: SoftLock) -> bool:
        """Whether the game takes the hero away after a soft lock's run, as at a death."""
        game, run = self._open(), np.append(np.full(self._wait, IDLE), as_actions(lock.run))
        holds = [*as_holds(run, self._measurement), ([], round(2 * _SLOW_DEATH * self._rate))]
        played = game.ask("play", holds)
        path = np.array([(0, 0, 0, 0, 0), *played["states"]])[1:, :2]
        steps = np.abs(np.diff(path, axis=0)).max(axis=1, initial=0)
        return bool(played["mishap"]) or bool((np.diff(steps) > 24).any())

    def _lost_game(self, error: GameError) -> Flight:
        start = self._level[self._hero.path].position
        return Flight(
            np.zeros(0, np.int64), np.array([start]), Parting(start, 0, str(error)), [], False
        )

    def _open(self) -> Game:
        game = self._copy.launch()
        self._games.append(game)
        x, y, self.lead = game.open(
            self._scene.project.label(self._scene.saved_as), self._hero.path
        )
        self._start = x, y
        return game

    def _look_round(self) -> None:
        """Learn where the hero starts, when it first obeys, and where all else goes."""
        game, hero = self._open(), self._level[self._hero.path]
        for action in *self._measurement.actions.values(), *self._measurement.always_held:
            if not game.has_action(action):
                raise ValueError(
                    f"{FILE_NAME} names the action {action!r}, which the project does not have; "
                    "mend that, or measure again"
                )
        holds = as_holds(
            np.array([IDLE + 1, IDLE + 1, IDLE - 1, IDLE - 1]).repeat(2), self._measurement
        )
        states = game.ask("play", holds * (_ENTRANCE * self._rate // 8))["states"]
        path = np.array([self._start, *(each[:2] for each in states)])
        is_put = np.abs(np.diff(path[:4], axis=0)).max(axis=1, initial=0) > 24  # by a deferred call
        first = int(np.flatnonzero(is_put)[-1]) + 1 if is_put.any() else 0
        has_moved = np.abs(path[first:, 0] - path[first, 0]) > 0.01
        entrance = first + int(has_moved.argmax()) - 1 if has_moved.any() else 0
        self._wait += entrance if entrance > self._wait else 0
        hero.teleport(tuple(path[first]))
        wholes = {self._scene.whole(node) for node in self._scene.bodies}
        nodes = {node.path: node for node in wholes if not self._scene.is_of_hero(node)}
        for seconds in _WATCHES:
            seen = self._open().ask("watch", sorted(nodes), seconds * self._rate)
            poses = {path: [pose] for path, pose in seen["firsts"].items()} | seen["poses"]
            courses = {
                path: course_seen(np.array(each), self._rate) for path, each in poses.items()
            }
            if all(each.loops or each.seconds < seconds / 2 for each in courses.values()):
                break
        self._take_courses({nodes[path]: each for path, each in courses.items()})

    def _take_courses(self, seen: dict[Node, Course]) -> None:
        for node, description in self._scene.bodies.items():
            whole, body = self._scene.whole(node), self._level.get(node.path)
            if body is None or whole not in seen or body.kind == "dynamic":
                continue
            is_elsewhere = np.abs(seen[whole].poses[0, :2] - body.position).max() > 0.1
            is_elsewhere &= description is not None
            if whole in self.courses or seen[whole].extent > 0 or is_elsewhere:
                self.courses[whole] = seen[whole]
                if body.parts or not body.sensor:
                    self._level._furnisher(self.courses).set_going(node)

    def _plan(
        self, goal: object, wait: int, leeway: float
    ) -> tuple[SearchProblem | None, Actions | None]:
        for is_strict in True, False:
            level = self.level
            for body in level.values() if is_strict else ():
                _give_leeway(body, leeway)
            problem = SearchProblem(level, self._hero.path, goal)
            later = problem.moved_to(level._fork().world)
            later.world.step(wait)
            if (run := self._search(later, True)) is not None:
                return problem, run
        if self.hazards and self._trusts_kin:
            self._trusts_kin = False
            if (found := self._plan(goal, wait, leeway))[1] is not None:
                return found
            self._trusts_kin = True
        return None, None

    def _pilot(self, problem: SearchProblem) -> Pilot:
        game, level = self._open(), problem.level
        assert level is not None
        game.ask("listen")
        goals = [n for n in self._scene.bodies if n.path in level and _has(level[n.path], Goal)]
        areas = {self._scene.whole(node).path for node in goals if self._scene.is_area(node)}
        is_goal = areas.__contains__ if areas and problem.goal is None else None
        return Pilot(game, problem, self._measurement, is_goal, self._search_on, self._springs)

    def _search_on(self, here: SearchProblem) -> Actions | None:
        return self._search(here, False)

    def _may_hurt(self, node: Node) -> bool:
        body = self._level.get(node.path) or self._level.get(f"{node.path}/Layer0")
        return (
            body is not None and not self._scene.is_of_hero(node) and not _has(body, Goal | Pickup)
        )

    def _culprit(self, flight: Flight) -> Node | None:
        """The last area that it came into, unless that was taken as a coin is; or else a solid."""
        now, suspects = len(flight.actions), []
        for tick, path in flight.met:
            node = self._scene.root.find(path)
            if node is None or node in self.hazards or not self._may_hurt(node):
                continue
            if path == flight.thrown_by:
                return node
            is_area, is_first_floor = (
                self._scene.is_area(node),
                tick <= self._wait + self._rate // 2,
            )
            if now - tick <= self._rate * (
                _SLOW_DEATH if is_area else _QUICK_DEATH * (not is_first_floor)
            ):
                suspects.append((is_area, tick, path))
        shown = self._games[-1].ask("shown", [path for *_, path in suspects])
        likely = max((each for each in suspects if each[2] in shown), default=None)
        return likely and self._scene.root.find(likely[2])


def _has(body: Body, kind: type | UnionType) -> bool:
    return any(isinstance(part, kind) for part in body.parts)


def _give_leeway(body: Body, px: float) -> None:
    if not body.sensor or isinstance(body, TileMap) or body.polygon is not None:
        return
    change = px if _has(body, Hazard) else -min(_LEEWAY, min(body.size) / 4) * _has(body, Goal)
    if change:
        body.size = body.size[0] + 2 * change, body.size[1] + 2 * change
        body.corner_radius = max(body.corner_radius + change, 0) if body.corner_radius else 0
