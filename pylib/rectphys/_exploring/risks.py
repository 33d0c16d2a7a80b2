"""Measures how often a player whose timing is a little off fails a leg of a run.

Each change of input comes early or late by chance. The search's own timing is often at the very
edge of what works, so the player first learns the leg: it moves each change to the middle of the
tries that succeeded, and keeps to the plan or steers for the landing, whichever does better.
"""

import functools
import random

import numpy as np
from numpy.typing import NDArray

from .._state import search
from .rehearsal import Leg, Rehearsal

_SLIP = 0.025  # seconds: the standard deviation of a change's timing
_WIDER, _LESSONS = 2, 2  # how much further off a player tries while learning, and how many times
_MOST_TRIES, _MOST_CHANGES = 128, 64


def risk_of(rehearsal: Rehearsal, leg: Leg, tries: int) -> float:
    """From 0 to just under 1."""
    player = _Player(rehearsal, leg)
    if not len(player.times):
        return 0.0
    slips = _slips(len(player.times)) * _SLIP * rehearsal.rate
    habit = np.zeros(len(player.times))
    steered = player.successes(slips[:tries], True).mean()
    planned = 0.0 if steered == 1 else player.successes(slips[:tries], False).mean()
    best, steers = max(steered, planned), steered >= planned
    for lesson in range(1, _LESSONS + 1):
        if best == 1:
            return 0.0
        tried = habit + _WIDER * slips[tries * lesson : tries * (lesson + 1)]
        if len(good := tried[player.successes(tried, steers)]):
            share = player.successes(good.mean(axis=0) + slips[:tries], steers).mean()
            best, habit = (share, good.mean(axis=0)) if share > best else (best, habit)
    count = player.successes(habit + slips[: 3 * tries], steers).sum()
    return float(1 - (count + 0.5) / (3 * tries + 0.5))


@functools.cache
def _table() -> NDArray[np.float64]:
    """Each second row mirrors the one before, so that any stretch of them is about even."""
    pick = random.Random(0)
    rows = np.array([[pick.gauss(0, 1) for _ in range(_MOST_CHANGES)] for _ in range(_MOST_TRIES)])
    rows[1::2] = -rows[::2]
    return rows


def _slips(changes: int) -> NDArray[np.float64]:
    return _table()[:, np.arange(changes) % _MOST_CHANGES]


class _Player:
    def __init__(self, rehearsal: Rehearsal, leg: Leg) -> None:
        self._rehearsal, self._leg = rehearsal, leg
        self._known: dict[tuple[bytes, bool], bool] = {}
        actions = np.append(rehearsal.action_before(leg.start), rehearsal.actions[slice(*leg)])
        #: The tick of the leg on which each change comes.
        self.times = np.flatnonzero(np.diff(actions))
        self._inputs = actions[np.append(0, self.times + 1)]
        held = np.flatnonzero(self._inputs >= search.BUTTON_SCALE)
        # Steering takes over once the last button is up, or else at the last change.
        self._steered = int(held[-1]) + 1 if len(held) else len(self.times)

    def successes(self, slips: NDArray[np.float64], steers: bool) -> NDArray[np.bool_]:
        """Whether each row of slips, in ticks, leads on."""
        order = np.arange(len(self.times))
        times = np.rint(self.times + slips).astype(np.int64).clip(0)
        times = np.maximum.accumulate(times - order, axis=1) + order  # no input is skipped
        for row in times:
            if (row.tobytes(), steers) not in self._known:
                self._known[row.tobytes(), steers] = self._succeeds(row, steers)
        return np.array([self._known[row.tobytes(), steers] for row in times])

    def _succeeds(self, times: NDArray[np.int64], steers: bool) -> bool:
        end = self._leg.end - self._leg.start + times[-1] - self.times[-1]
        ticks = np.diff(times, prepend=0, append=end)
        count = self._steered if steers else len(ticks)
        plan = np.repeat(self._inputs[:count], ticks[:count])
        return self._rehearsal.succeeds(self._leg, self._leg.start, plan, int(times[0]))
