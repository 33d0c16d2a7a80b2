"""Finds out, by trying them, which input actions move a hero and whether it falls."""

import re
from collections.abc import Mapping

import numpy as np

from rectphys._measuring.trials import FLOOR, NO_FLOOR, OPEN, STILL, Stage, Trace, Trial

ROLES = ("left", "right", "up", "down", "jump", "dash")
_LIKELY = {role: role for role in ROLES} | {"jump": "jump|hop|accept|select|up|space"}
_BUILT_IN = ("ui_left", "ui_right", "ui_up", "ui_down", "ui_accept", "ui_select")
_KEYS = [
    f"key {name}" for name in ("Left", "Right", "Up", "Down", "Space", "A", "D", "W", "S", "Z")
]
_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_SETTLING = (0.5, 1.5, 4.0, 10.0)
_LEAST_MOVE = 3.0  # px


class UnmeasurableError(ValueError):
    """Its text is the reason."""


class ActionFinder:
    def __init__(self, stage: Stage, given: Mapping[str, str], former: Mapping[str, str]) -> None:
        """The `former` actions are tried first, so that none has to be named twice."""
        self._stage, self._given, self._former = stage, given, former
        self.candidates = [*stage.game.actions, *_BUILT_IN]
        for role, action in given.items():
            if not stage.game.has_action(action):
                known = ", ".join(stage.game.actions[:20]) or "none of its own"
                raise ValueError(f"--{role}: the project has no action {action!r}; it has {known}")
        self.falls = False
        self._tried: dict[str, Trace] = {}

    def find(self) -> None:
        """Leaves them in the stage's `actions`."""
        stage, reason = self._stage, ""
        for stage.settling in _SETTLING:
            self._tried = {}
            idle = stage.play(Trial("idle", [("", stage.ticks(0.5))], FLOOR))
            if idle.mishap:
                raise UnmeasurableError(f"with nothing pressed, {idle.mishap}")
            if np.ptp(idle.path, axis=0).max() > 1:
                reason = "it moves with nothing pressed"
                continue
            self.falls = idle.has_fallen or self._falls_with_no_floor()
            needed = ("right", "left", "jump") if self.falls else ("right", "left", "up", "down")
            found: dict[str, str] = {}
            for role in needed:
                if (action := self._choose(role)) is None:
                    break
                found[role] = action
            else:
                stage.actions = self._with_down(found)
                return
            move = "makes it jump" if role == "jump" else f"moves it {role}"
            reason = f"no input action {move}; name the one that does with --{role}"
            if role in self._given:
                reason = f"the action {self._given[role]!r} never {move}"
            if found or (stage.is_hasty and stage.game.script_error):
                break
        raise UnmeasurableError(reason)

    def standing(self, action: str) -> Trace:
        """What it does when this alone is held."""
        if action not in self._tried:
            stage = self._stage
            stage.actions["it"] = action
            holds = [("it", stage.ticks(0.6))]
            self._tried[action] = stage.attempt(Trial(action, holds, FLOOR if self.falls else OPEN))
            del stage.actions["it"]
        return self._tried[action]

    def _falls_with_no_floor(self) -> bool:
        trial = Trial("no floor", [("", self._stage.ticks(0.5))], NO_FLOOR)
        return bool(self._stage.play(trial).path[-1, 1] > _LEAST_MOVE)

    def _with_down(self, found: dict[str, str]) -> dict[str, str]:
        """A platformer's down may do nothing on a solid floor, so it goes by its name."""
        named = (each for each in self.candidates if re.search("down|crouch|duck", each, re.I))
        former = [each for each in self.candidates if each == self._former.get("down")]
        return {"down": self._given.get("down") or [*former, *named][0]} | found

    def _choose(self, role: str) -> str | None:
        def rank(action: str) -> tuple[bool, int, int]:
            words = _LIKELY[role].split("|")
            named = next((n for n, word in enumerate(words) if word in action.lower()), len(words))
            return action in _KEYS, named, len(action) + 100 * (action in _BUILT_IN)

        ranked = sorted(self.candidates + _KEYS, key=rank)
        if self._stage.game.has_action(former := self._former.get(role, "")):
            ranked.insert(0, former)
        ranked = [self._given[role]] if role in self._given else ranked
        return next((action for action in ranked if self._does(role, self.standing(action))), None)

    def _does(self, role: str, trace: Trace) -> bool:
        if trace.mishap:
            return False
        if role == "jump":
            return bool(-trace.path[:, 1].min() > _LEAST_MOVE > np.ptp(trace.path[:, 0]))
        way = np.array(_WAYS[role])
        ahead, aside = trace.path @ way, trace.path @ way[::-1]
        is_going = ahead[-1] - ahead[-4] > STILL
        return bool(ahead[-1] > _LEAST_MOVE and is_going and np.ptp(aside) < _LEAST_MOVE)
