"""Tries a hero's other input actions: one may be a run button or a dash, and the rest are named."""

from collections.abc import Collection

import numpy as np

from rectphys._measuring.actions import ActionFinder
from rectphys._measuring.bench import Bench, Form
from rectphys._measuring.trials import AIR, FLOOR, OPEN, Stage, Trace, Trial

_SAME = 0.5  # px
_RUN_UP, _HOLD, _DRUMMING = 0.8, 1.0, 3.0
_MOST_ACTIONS = 40


class OtherMoves:
    def __init__(
        self, stage: Stage, finder: ActionFinder, named: Collection[str], dash: str | None
    ) -> None:
        """`named` are the texts in the hero's scripts."""
        self._stage, self._finder, self._named = stage, finder, named
        self._ground = FLOOR if finder.falls else OPEN
        self._dash = dash
        #: Each action that was not fitted, with what it did.
        self.left_out: dict[str, str] = {}

    def try_all(self) -> None:
        """Before anything is fitted, since a run button is then held in every trial."""
        stage, finder = self._stage, self._finder
        taken = [
            action for role, action in stage.actions.items() if role != "down" or not finder.falls
        ]
        others = [each for each in finder.candidates if each not in [*taken, self._dash]]
        others = [each for each in others if each in self._named or not each.startswith("ui_")]
        others.sort(key=lambda each: each not in self._named)
        plain = self._running(None)
        for action in others[:_MOST_ACTIONS]:
            trace = self._running(action)
            if trace.mishap or _are_alike(trace, plain):
                if action in self._named and not trace.mishap:
                    self.left_out[action] = "did nothing on a bare floor"
                continue
            if any(_are_alike(finder.standing(action), finder.standing(each)) for each in taken):
                continue
            gain = trace.steps(0) - plain.steps(0)
            is_level = np.ptp(trace.path[:, 1]) < _SAME
            if is_level and gain[-1] > _SAME / 4 and not stage.always_held:
                stage.always_held = [action]
                plain = self._running(None)
            elif is_level and gain.max() > _SAME and self._dash is None:
                self._dash = action
            else:
                self.left_out[action] = "moves it in a way that no setting does"
        stage.restart()  # since an action may have opened a menu of an autoload

    def fit_dash(self, bench: Bench) -> None:
        if self._dash is None:
            return
        stage, rate, run = self._stage, self._stage.tick_rate, self._stage.ticks(_RUN_UP)
        stage.actions["dash"] = self._dash
        holds = [("right", run), ("right+dash", 2), ("right", stage.ticks(_HOLD))]
        once = stage.play(Trial("dash", holds, self._ground))
        usual = once.steps(0)[run - 1]
        bursts = _bursts(once, usual)
        if not bursts:
            raise ValueError(f"--dash: the action {self._dash!r} does not speed the hero up")
        start, ticks = bursts[0]
        bench.delays["dash"] = max(start - run, 0)
        distance = float(once.steps(0)[start : start + ticks].sum())
        bench.fit([once], Form({"dash_time": ticks / rate}, {"dash_distance": distance}))
        drumming = [("right+dash", 1), ("right", 1)] * stage.ticks(_DRUMMING / 2)
        again = _bursts(stage.play(Trial("", [("right", run), *drumming], self._ground)), usual)
        pause = (again[1][0] - sum(again[0])) / rate if len(again) > 1 else _DRUMMING
        bench.set(dash_cooldown=0.0 if again and again[0][1] > 2 * ticks else pause)
        if self._finder.falls:
            count = len(_bursts(stage.play(Trial("", drumming, AIR)), usual))
            bench.set(dash_any_way=False, air_dashes=1000 if 1 < count >= len(again) else count)
            if count:
                holds = [
                    ("right", stage.ticks(0.2)),
                    *holds[1:2],
                    ("right", ticks + stage.ticks(0.2)),
                ]
                bench.fit([stage.play(Trial("dash in the air", holds, AIR))], Form({}, {}))

    def _running(self, action: str | None) -> Trace:
        stage = self._stage
        stage.actions |= {"it": action} if action else {}
        holds = [("right", stage.ticks(_RUN_UP)), ("right+it", stage.ticks(_HOLD))]
        trace = stage.attempt(Trial("", holds, self._ground))
        stage.actions.pop("it", None)
        return trace


def _are_alike(one: Trace, other: Trace) -> bool:
    return one.path.shape == other.path.shape and np.abs(one.path - other.path).max() < _SAME


def _bursts(trace: Trace, usual: float) -> list[tuple[int, int]]:
    """The first tick and the length of each stretch in which it is much faster."""
    steps = trace.steps(0)
    is_fast = np.concatenate(
        [[False], steps > max(1.2 * usual, (usual + steps.max(initial=0)) / 2), [False]]
    )
    edges = np.flatnonzero(is_fast[1:] != is_fast[:-1]).reshape(-1, 2).tolist()
    return [(start, end - start) for start, end in edges]
