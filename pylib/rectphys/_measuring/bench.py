"""Plays trials with a controller in our own engine, and tunes it until it does as the hero did."""

import dataclasses
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rectphys._measuring.trials import AIR, FLOOR, GAP, ONE_WAY, OPEN, WALL, Trace, Trial
from rectphys.controllers import Platformer, TopDown
from rectphys.world import World

#: px of error that no other form of a setting is tried for.
_CLOSE = 0.15
#: A later form must leave no more than this share of the error.
_BETTER = 0.7
#: px of error that a rounder number is worth.
_ROUNDING = 0.03
_ROUNDS, _NUDGE = 8, 0.004


class Form(NamedTuple):
    """One way to explain some trials: settings to take as they are, and first guesses to tune."""

    fixed: dict[str, Any]
    tuned: dict[str, float]


class Bench:
    def __init__(self, controller: Platformer | TopDown, tick_rate: int) -> None:
        self.controller, self.tick_rate = controller, tick_rate
        #: See `Measurement.delays`.
        self.delays: dict[str, int] = {}
        #: Those that the controller is to be judged by.
        self.traces: list[Trace] = []
        self._world = World(tick_rate=tick_rate)
        self._hero = self._world.add_body((0, 0), size=(16, 16))
        self._floor = self._world.add_body((0, 108), size=(40000, 200), kind="static")
        self._wall = self._world.add_body((108 + GAP, 0), size=(200, 40000), kind="static")
        self._start = self._world.snapshot()

    def set(self, **settings: Any) -> None:
        self.controller = self._with(settings)

    def fit(self, traces: Sequence[Trace], *forms: Form) -> None:
        """Take the first of these forms, unless a later one does much better."""
        self.traces += [each for each in traces if not any(each is old for old in self.traces)]
        best, least = self.controller, np.inf
        for form in forms:
            if least > _CLOSE:
                tuned = self._tuned(traces, form)
                error = max(self.error(each, tuned) for each in traces)
                best, least = (tuned, error) if error < least * _BETTER else (best, least)
        self.controller = best

    def error(self, trace: Trace, controller: Platformer | TopDown | None = None) -> float:
        """The furthest apart that the two were."""
        return float(np.hypot(*self._misses(trace, controller or self.controller).T).max())

    def play(
        self, trial: Trial, lead: int, controller: Platformer | TopDown
    ) -> NDArray[np.float64]:
        world, hero = self._world, self._hero
        world.restore(self._start)
        hero.controller = controller
        self._floor.enabled, self._wall.enabled = (
            trial.stage in (FLOOR, ONE_WAY),
            trial.stage == WALL,
        )
        self._floor.one_way = trial.stage == ONE_WAY
        world.step(lead if trial.stage in (AIR, WALL) else 2)
        words = [held.split("+") for held, ticks in trial.holds for _ in range(ticks)]
        path, last, going = [hero.position], None, 0
        for tick in range(len(words)):
            move, dash, press, release = (
                words[at] if (at := tick - self.delays.get(name, 0)) >= 0 else []
                for name in ("move", "dash", "jump", "release")
            )
            x, y = ("right" in move) - ("left" in move), ("down" in move) - ("up" in move)
            going = going + 1 if x or y else 0
            if going <= self.delays.get("start", 0) and (trial.stage == OPEN or hero.is_on_floor()):
                x = y = 0
            if (given := ((x, y), "jump" in press and "jump" in release, "dash" in dash)) != last:
                hero.control(*(last := given))
            world.step()
            path.append(hero.position)
        played: NDArray[np.float64] = np.subtract(path, path[0])
        return played

    def _misses(self, trace: Trace, controller: Platformer | TopDown) -> NDArray[np.float64]:
        return self.play(trace.trial, trace.lead, controller)[: len(trace.path)] - trace.path

    def _with(self, settings: dict[str, Any]) -> Any:
        """Numbers are kept within their ranges, and to as many digits as a person would read."""
        declared = {each.name: each for each in self.controller._SETTINGS}
        for name, value in settings.items():
            if isinstance(value, float):
                value = min(max(value, declared[name].low), declared[name].high)
                settings = settings | {name: float(f"{value:.6g}")}
        return dataclasses.replace(self.controller, **settings)

    def _tuned(self, traces: Sequence[Trace], form: Form) -> Platformer | TopDown:
        """By Gauss and Newton's method."""

        def controller(values: Any) -> Any:
            return self._with(form.fixed | dict(zip(form.tuned, map(float, values), strict=True)))

        def misses(values: Any) -> NDArray[np.float64]:
            return np.concatenate(
                [self._misses(each, controller(values)).ravel() for each in traces]
            )

        values = np.array(list(form.tuned.values()), float)
        units = {each.name: each.unit for each in self.controller._SETTINGS}
        scales = [100 if units[name].startswith("px/") else 0.5 for name in form.tuned]
        now = misses(values)
        for _ in range(_ROUNDS if form.tuned else 0):
            if np.abs(now).max() < _CLOSE / 2:
                break
            nudges = np.diag(np.maximum(np.abs(values), scales) * _NUDGE)
            slopes = np.column_stack([misses(values + each) - now for each in nudges])
            step = np.linalg.lstsq(slopes, -now, rcond=1e-3)[0] @ nudges
            tries = ((values + step * share) for share in (1, 0.5, 0.1))
            tried = ((each, misses(each)) for each in tries)
            better = next((each for each in tried if each[1] @ each[1] < 0.98 * (now @ now)), None)
            if better is None:
                break
            values, now = better
        worst = np.abs(now).max() + _ROUNDING
        for index in range(len(values)):
            for digits in 2, 3, 4:
                rounded = values.copy()
                rounded[index] = float(f"{values[index]:.{digits}g}")
                if np.abs(misses(rounded)).max() <= worst:
                    values = rounded
                    break
        tuned: Platformer | TopDown = controller(values)
        return tuned
