"""Plays a hero on a test floor in the real game."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rectphys._measuring.game import Game, GameCopy, GameError

#: Where a trial begins: on a floor, on a one-way, on a floor that then goes, in the air, in the air
#: beside a wall, and with nothing near.
FLOOR, ONE_WAY, NO_FLOOR, AIR, WALL, OPEN = "floor", "one-way", "no floor", "air", "wall", "open"
#: The px between the hero and the floor before it settles, and between it and a wall.
GAP = 4.0
#: Fewer px than this are no move.
STILL = 0.02
_FLOATING_TICKS = 2


class Trial(NamedTuple):
    name: str
    #: Each is what is held, such as "right+jump", and for how many ticks.
    holds: Sequence[tuple[str, int]]
    stage: str = FLOOR


class Trace(NamedTuple):
    """What the real hero did in a trial."""

    trial: Trial
    #: From its start: before the first tick, and after each. A mishap cuts it short.
    path: NDArray[np.float64]
    mishap: str = ""
    #: The ticks that it had been falling at the start.
    lead: int = 0
    #: Whether it came down onto the floor before the trial.
    has_fallen: bool = False

    def steps(self, axis: int) -> NDArray[np.float64]:
        """How far it went in each tick: to the right, or up."""
        return np.diff(self.path[:, axis]) * (-1 if axis else 1)

    def delay(self, axis: int) -> int:
        """The ticks before it first went that way."""
        return int((np.abs(self.steps(axis)) > STILL).argmax())


class Stage:
    """Each trial has a new hero, in a new scene."""

    def __init__(self, copy: GameCopy, scene: str, hero: str, on_trial: Callable[[], None]) -> None:
        """A `hero` of "." is the scene itself."""
        self._copy, self._scene, self._hero, self._on_trial = copy, scene, hero, on_trial
        self.game: Game = copy.launch()
        self.tick_rate = copy.tick_rate
        #: The time that the hero is given to land, or to end its entrance.
        self.settling = 0.5
        #: Whether an error of a script ends the wait for that.
        self.is_hasty = False
        #: The game's action for each word of a trial, and those that are held in all.
        self.actions: dict[str, str] = {}
        self.always_held: list[str] = []
        #: How far up a trial in the air begins.
        self.height = 0.0

    def ticks(self, seconds: float) -> int:
        return max(round(seconds * self.tick_rate), 1)

    def restart(self) -> None:
        self.game = self._copy.launch()

    def attempt(self, trial: Trial) -> Trace:
        """For an action that may do anything. One that ends the game is a mishap."""
        try:
            trace = self.play(trial)
        except GameError as error:
            trace = Trace(trial, np.zeros((1, 2)), str(error))
        if trace.mishap:
            self.restart()
        return trace

    def play(self, trial: Trial) -> Trace:
        self._on_trial()
        ask, nowhere = self.game.ask, np.zeros((1, 2))
        opened = ask("open", self._scene, self._hero)
        if not opened:
            reason = "Godot cannot load its scene" if opened is None else "the game removes it"
            return Trace(trial, nowhere, reason)
        ask("clear_stage", 1e6, False)
        entering = self._hold([([], 2)])  # in which a level may put it at its start
        if entering["mishap"]:
            return Trace(trial, nowhere, entering["mishap"])
        ask("clear_stage", GAP, trial.stage == ONE_WAY)
        before = self._hold([([], self.ticks(self.settling))])
        if before["mishap"]:
            return Trace(trial, nowhere, before["mishap"])
        start, lead = before["states"][-1], 0
        has_fallen = start[1] - entering["states"][-1][1] > GAP / 2
        if trial.stage in (AIR, WALL):
            ask("lift_hero", self.height)
            floating = self._hold([([], _FLOATING_TICKS)])
            if floating["mishap"]:
                return Trace(trial, nowhere, floating["mishap"])
            heights = [start[1] - self.height, *(each[1] for each in floating["states"])]
            start, lead = floating["states"][-1], int((np.diff(heights) > STILL).sum())
        if trial.stage == WALL:
            ask("add_wall", GAP)
        if trial.stage in (NO_FLOOR, OPEN):
            ask("remove_floor")
        played = self._hold([(self._actions_for(words), n) for words, n in trial.holds])
        path = np.array([start, *played["states"]])[:, :2]
        return Trace(trial, path - path[0], played["mishap"], lead, has_fallen)

    def _actions_for(self, words: str) -> list[str]:
        return list({self.actions[word]: None for word in words.split("+") if word in self.actions})

    def _hold(self, holds: list[tuple[list[str], int]]) -> Any:
        return self.game.ask("play", [[held + self.always_held, n] for held, n in holds if n > 0])
