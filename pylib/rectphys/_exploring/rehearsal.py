"""Cuts a run into legs, from foothold to foothold, and tries other inputs for them.

A player who is a little off steers afterwards. So a try succeeds if the hero then finishes, or is
alive on a foothold that the run has at the end of the leg or later.
"""

from typing import NamedTuple

import numpy as np

from .._state import constants as c
from .._state import search
from .proof import Actions
from .searcher import Searcher

# Seconds: the walk after a leg, the longest leg on the ground, and the calm in which that may end.
_WALK, _STRETCH, _CALM = 0.6, 1.0, 0.15


class Leg(NamedTuple):
    """The ticks from `start` up to `end`."""

    start: int
    end: int


class Rehearsal:
    """Use it within `Searcher.aside`, and start no search meanwhile."""

    def __init__(self, searcher: Searcher, actions: Actions, rate: int, is_flat: bool) -> None:
        self.actions, self.rate, self._searcher = actions, rate, searcher
        # From above, a player who has merely gone astray can always walk back.
        self._good = {search.WON, search.ARRIVED, *[search.GOES_ON] * is_flat}
        searcher.enter(0)
        self.trace = searcher.play(actions)
        searcher.forget()
        searcher.mark(np.where(self.trace["holds"], self.trace["ground"], 0), search.FOOTHOLD)
        self.legs = self._cut()
        self._spots = {0: 0}

    def _cut(self) -> list[Leg]:
        """A leg ends with a landing, or on calm ground. One with a death is left out."""
        holds, is_dead = self.trace["holds"] != 0, self.trace["outcome"] == search.DEAD
        legs, start, calm, count = [], 0, round(_CALM * self.rate), len(self.trace)
        for end in range(1, count + 1):
            is_over = end == count or (end > 1 and holds[end - 1] and not holds[end - 2])
            if not is_over and end - start >= _STRETCH * self.rate and holds[end - 1]:
                near = slice(max(end - calm // 2, 0), end + calm)
                is_over = holds[near].all() and np.ptp(self.actions[near]) == 0
                is_over |= holds[near].all() and end - start >= 2 * _STRETCH * self.rate
            if is_over:
                legs += [] if is_dead[start:end].any() else [Leg(start, end)]
                start = end
        return legs

    def action_before(self, tick: int) -> int:
        return int(self.actions[tick - 1]) if tick else search.IDLE

    def succeeds(self, leg: Leg, start: int, plan: Actions, last_change: int) -> bool:
        """Play a plan from a tick of the run, and then steer for the end of a leg."""
        end = self.trace[leg.end - 1]
        is_carried = end["support"] != c.NOBODY
        aim = {
            "x": end["x"] - is_carried * end["support_x"],
            "y": end["y"] - is_carried * end["support_y"],
            "support": end["support"],
            "action": self.actions[leg.end - 1] % search.BUTTON_SCALE,
            "tick": leg.end - start,
            "after": last_change + 1,
            "index": leg.end - 1,
        }
        ticks = max(leg.end - start - len(plan), 0) + round(_WALK * self.rate)
        actions = np.concatenate([plan, np.full(ticks, search.STEER)])
        return self._searcher.attempt(self._spot_at(start), actions, aim) in self._good

    def _spot_at(self, tick: int) -> int:
        if tick not in self._spots:
            before = max(each for each in self._spots if each < tick)
            self._searcher.enter(self._spots[before])
            self._searcher.play(self.actions[before:tick])
            self._spots[tick] = self._searcher.keep()
        return self._spots[tick]


def end_of_buttons(plan: Actions) -> int:
    """The tick from which no button is held."""
    held = np.flatnonzero(plan >= search.BUTTON_SCALE)
    return int(held[-1]) + 1 if len(held) else 0
