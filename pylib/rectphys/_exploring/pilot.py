"""Plays a run in the real game, and keeps to it where the game drifts from our copy of it."""

import copy
import itertools
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._checks import Pair
from .._measuring.game import Game
from .._nodes.measurements import Measurement
from .._state import buttons, search
from ..body import Body
from ..controllers import Platformer
from ..shapes import Rect
from ..world import World
from .findings import Parting
from .proof import Actions, Replay, as_run, prove
from .search_problem import SearchProblem

IDLE = 4  # the action with nothing pressed
_JUMP = search.BUTTON_SCALE * buttons.JUMP
#: px. Our hero is put where the real one is once they are this far apart; the rest of the run is
#: tried again once the real one is this far from it; and this much in one tick is no drift.
_APART, _ASTRAY, _JOLT = 0.3, 0.75, 24.0
_MOST_SEARCHES = 12
#: Seconds: that the hero may go on past the run's end, stand still against its will, and play.
_OVERTIME, _STUCK, _SPARE = 0.75, 0.75, 30.0
#: Seconds in which a node that throws the hero off its course must do so.
_BLOW = 0.1


class Flight(NamedTuple):
    """What came of one try in the real game."""

    #: What was pressed, and where the hero was before the first tick and after each.
    actions: Actions
    path: NDArray[np.float64]
    #: None if it won.
    parted: Parting | None
    #: The tick on which it began to touch each node, with that node's path.
    met: list[tuple[int, str]]
    #: Whether the game did something to the hero, as it does at a death.
    was_hurt: bool
    #: The path of the node that knocked it off its course, if one did.
    thrown_by: str = ""


def actions_held(action: int, measurement: Measurement) -> list[str]:
    """The game's own names for what is held."""
    x, y, bits = action % 3 - 1, action // 3 % 3 - 1, action // search.BUTTON_SCALE
    held = {"left": x < 0, "right": x > 0, "up": y < 0, "down": y > 0} | buttons.by_name(bits)
    named = [name for role, name in measurement.actions.items() if held[role]]
    return list(dict.fromkeys(named + measurement.always_held))


def as_holds(actions: Actions, measurement: Measurement) -> list[tuple[list[str], int]]:
    held = (actions_held(action, measurement) for action in actions.tolist())
    return [(names, len(list(same))) for names, same in itertools.groupby(held)]


class Pilot:
    def __init__(
        self,
        game: Game,
        problem: SearchProblem,
        measurement: Measurement,
        is_goal: Callable[[str], bool] | None,
        search_from: Callable[[SearchProblem], Actions | None],
        may_throw: Collection[str],
    ) -> None:
        """`is_goal` takes an area's path. Without it, the goal is no area, and a touch wins.

        The hero is steered on when one of the nodes that `may_throw` it does.
        """
        self._may_throw = may_throw
        self._game, self._problem, self._measurement = game, problem, measurement
        self._is_goal, self._search_from = is_goal, search_from
        #: It keeps pace with the game. Nothing acts on its hero, since only the game can tell that.
        self._world = copy.deepcopy(problem.world)
        self._hero = self._world._body(problem.hero._id)
        self._hero.hero = False
        self._rate = self._world.tick_rate
        self._plan: list[int] = []
        self._expected: list[Pair] = []
        self._pressed: list[int] = []
        self._path: list[Pair] = [self._hero.position]
        self._met: list[tuple[int, str]] = []
        self._searches = self._stuck = self._overtime = 0
        self._velocity = np.zeros(2)
        self._thrown_by = ""
        self._was_on_floor = self._is_touch_due = False

    def fly(self, run: Actions, wait: int) -> Flight:
        """`run` begins after `wait` ticks."""
        self._plan = [IDLE] * wait + run.tolist()
        self._adopt(prove(self._fork(), self._padded(self._plan)))
        parting = "the hero went round and round", False
        for _ in range(2 * len(self._plan) + round(_SPARE * self._rate)):
            if (ending := self._tick(may_steer=len(self._pressed) >= wait)) is not None:
                parting = ending
                break
        reason, was_hurt = parting
        place = self._path[-2] if reason.startswith("the game moved") else self._path[-1]
        parted = Parting(place, len(self._pressed), reason) if reason else None
        pressed, path = np.array(self._pressed), np.array(self._path)
        return Flight(pressed, path, parted, self._met, was_hurt, self._thrown_by)

    def _tick(self, may_steer: bool) -> tuple[str, bool] | None:
        """None to go on; or else a reason, "" for a win, and whether the hero was hurt."""
        if not self._plan:
            self._overtime += 1
            self._plan, self._expected = [self._toward_goal()], []
        action = self._ahead_of_delays()
        self._pressed.append(action)
        answer = self._game.ask("play", [[actions_held(action, self._measurement), 1]])
        self._met += [(tick, path) for tick, path in answer["met"]]
        state: list[float] = answer["states"][0] if answer["states"] else [*self._path[-1], 0, 0, 0]
        x, y, *velocity, is_on_floor = state
        self._path.append((x, y))
        if self._is_goal and any(self._is_goal(path) for _, path in answer["met"]):
            return "", False
        if answer["mishap"]:
            return answer["mishap"], True
        before = self._hero.position
        self._hero.control(**as_run(np.array([self._plan.pop(0)]))[0])
        self._world.step()
        if ending := self._compare(before, (x, y), velocity if may_steer else None):
            return ending
        self._was_on_floor = bool(is_on_floor)
        self._catch_up((x, y), velocity, bool(is_on_floor))
        if self._is_goal is None and self._touches_goal():
            return "", False
        if self._overtime > _OVERTIME * self._rate:
            return "the hero got to the goal, which did not notice it", False
        expected = self._expected.pop(0) if self._expected else (np.inf, np.inf)
        is_astray = np.abs(np.subtract(expected, (x, y))).max() > _ASTRAY
        is_astray &= self._stuck % 4 == 0  # since steering is dear, and cannot free a stuck hero
        if is_astray and may_steer and self._plan and not self._steer():
            return "the hero drifted from the run, and no way was found from there", False
        return None

    def _compare(
        self, before: Pair, real: Pair, velocity: list[float] | None
    ) -> tuple[str, bool] | None:
        """Whether the game did more to the hero than drift can explain."""
        step, real_step = (
            np.subtract(self._hero.position, before),
            np.subtract(real, self._path[-2]),
        )
        change, self._velocity = real_step * self._rate - self._velocity, real_step * self._rate
        if velocity is None:
            return None
        if np.abs(real_step - step).max() > _JOLT + np.abs(step).max():
            return "the game moved the hero away", True
        is_stuck = np.abs(step).max() > _APART and np.abs(real_step).max() < _APART / 10
        self._stuck = self._stuck + 1 if is_stuck else 0
        if self._stuck > _STUCK * self._rate:
            return "the hero did not move as it was told to", True
        usual = self._problem.speed
        is_thrown = (
            np.abs(change).max() > usual and np.abs(real_step - step).max() * self._rate > usual
        )
        # A wall or a floor can stop a hero, but neither speeds it up nor sends it back.
        is_sent_back = (real_step * step < 0) & (np.abs(real_step) * self._rate > usual / 3)
        is_thrown &= np.abs(real_step).sum() > np.abs(step).sum() or is_sent_back.any()
        has_jumped = any(each // search.BUTTON_SCALE & buttons.JUMP for each in self._pressed[-3:])
        may_be_jump = has_jumped and not (self._was_on_floor and is_sent_back[0])
        if is_thrown and (thrower := self._thrower(may_be_solid=not may_be_jump)):
            self._thrown_by = thrower
            return f"{thrower} threw the hero off its course", True
        return None

    def _thrower(self, may_be_solid: bool) -> str:
        """An area that the hero has just come into, or else a solid that it has just met."""
        level: Mapping[str, Body] = self._problem.level or {}
        since = len(self._pressed) - _BLOW * self._rate
        recent = [p for tick, p in self._met[-3:] if tick >= since and p not in self._may_throw]
        areas = [path for path in recent if path in level and level[path].sensor]
        solids = [path for path in recent if path in level or f"{path}/Layer0" in level]
        return (areas or (may_be_solid and solids) or [""])[-1]

    def _catch_up(self, real: Pair, velocity: list[float], is_on_floor: bool) -> None:
        hero = self._hero
        if np.abs(np.subtract(real, hero.position)).max() <= _APART:
            return
        hero.teleport(real)
        if is_on_floor and (floor := hero.test_move((0, 2))) is not None:
            hero.teleport(floor.position)
        if np.abs(np.subtract(velocity, hero.velocity)).max() > 1:
            is_grounded = is_on_floor and isinstance(hero.controller, Platformer)
            hero.velocity = (velocity[0], min(velocity[1], 0) if is_grounded else velocity[1])

    def _ahead_of_delays(self) -> int:
        """Each input as it will be needed once the hero's script heeds it."""
        move, dash, press, release = (
            self._plan[min(self._measurement.delays.get(name, 0), len(self._plan) - 1)]
            for name in ("move", "dash", "jump", "release")
        )
        scale, delays = search.BUTTON_SCALE, self._measurement.delays
        is_grounded = not isinstance(self._hero.controller, Platformer) or self._hero.is_on_floor()
        if move % scale == IDLE and is_grounded:
            ahead = delays.get("move", 0) + delays.get("start", 0)
            move = self._plan[min(ahead, len(self._plan) - 1)]
        jump = (press // scale | release // scale) & buttons.JUMP
        return move % scale + scale * (jump | dash // scale & buttons.DASH)

    def _touches_goal(self) -> bool:
        """The boxes tell when, and a step in a copy of the world tells whether the shapes do."""
        place, hero = self._problem.goal, self._hero.bounds
        goals = [piece.body for kind, piece in self._problem.targets if kind == "goal"]
        boxes = [
            each if isinstance(each, Rect) else self._world._body(each._id).bounds
            for each in (goals if place is None else [place])
        ]
        gaps = (
            np.abs(np.subtract(box.position, hero.position)) - np.add(box.size, hero.size) / 2
            for box in boxes
        )
        least, was_due = min((gap.max() for gap in gaps), default=np.inf), self._is_touch_due
        self._is_touch_due = least < 2 * _JOLT and bool(prove(self._fork(), np.array([IDLE])))
        return bool(least <= _APART and (was_due or self._is_touch_due))

    def _toward_goal(self) -> int:
        """The last input lasts for as long as a signal takes."""
        goals = [piece.position for kind, piece in self._problem.targets if kind == "goal"]
        if self._overtime <= 3 or not goals:
            return self._pressed[-1] if self._pressed else IDLE
        ways = np.subtract(goals, self._hero.bounds.position)
        x, y = np.sign(np.round(ways[np.abs(ways).sum(axis=1).argmin()])).astype(int).tolist()
        return int(IDLE + x + (0 if isinstance(self._hero.controller, Platformer) else 3 * y))

    def _fork(self) -> SearchProblem:
        world = copy.deepcopy(self._world)
        world._body(self._hero._id).hero = True
        return self._problem.moved_to(world)

    def _padded(self, plan: list[int]) -> Actions:
        return np.array(plan + plan[-1:] * (self._rate // 4), np.int64)

    def _adopt(self, win: Replay | None) -> bool:
        if win is None:
            return False
        if not self._pressed or win.actions.tolist() != self._plan:
            here = self._fork()
            tidy = _without_idle_jumps(here.world, self._hero._id, win.actions)
            win = prove(here, self._padded(tidy)) or win
        self._plan, self._expected = win.actions.tolist(), list(map(tuple, win.path[1:].tolist()))
        return True

    def _steer(self) -> bool:
        """Keep the plan if it still wins, or else change it a little, or else search again."""
        here = self._fork()
        wins = (prove(here, self._padded(plan)) for plan in _variations(self._plan) if plan)
        if self._adopt(next(filter(None, wins), None)):
            return True
        self._searches += 1
        run = self._search_from(here) if self._searches <= _MOST_SEARCHES else None
        return run is not None and self._adopt(prove(here, run))


def _variations(plan: list[int]) -> Iterator[list[int]]:
    """The plan; then a little later or earlier, with other steering, or its next change moved."""
    yield plan
    change = next((tick for tick, action in enumerate(plan) if action != plan[0]), len(plan))
    for ticks in 1, 2, 4:
        yield plan[:1] * ticks + plan
        yield plan[min(ticks, change) :]
        for way in (way for way in (1, 0, 2) if way != plan[0] % 3):
            yield [action - action % 3 + way for action in plan[:ticks]] + plan[ticks:]
        yield plan[:change] + plan[:1] * ticks + plan[change + ticks :]
        yield (
            plan[: max(change - ticks, 0)]
            + plan[change : change + 1] * min(ticks, change)
            + plan[change:]
        )


def _without_idle_jumps(world: World, hero_id: int, actions: Actions) -> list[int]:
    """Jump is held only while it lifts, since a script may jump again on a button that is down."""
    world = copy.deepcopy(world)
    hero, kept = world._body(hero_id), []
    for action, step in zip(actions.tolist(), as_run(actions), strict=True):
        hero.control(**step)
        world.step()
        is_idle = step["jump"] and step["move"][1] <= 0 and hero.alive
        is_idle = is_idle and not world._engine.store.controllers[hero._slot()]["rising"]
        kept.append(action - _JUMP * is_idle)
    return kept
