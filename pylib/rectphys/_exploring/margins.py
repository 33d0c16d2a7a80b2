"""Measures how far each press of a run can be off.

A player who is a little off steers afterwards. So a shifted press counts as good if the hero then
finishes, or lands alive and can walk to where the run goes on.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._state import constants as c
from .._state import search
from .proof import Actions
from .searcher import Searcher

# Seconds: half the widest window of a press, a dash along the ground, a walk after landing, and the
# stretch of the run that may be rejoined.
_MOST_SHIFT, _DASH, _WALK, _REJOIN = 1 / 12, 0.25, 0.6, 1.5


class Margin(NamedTuple):
    button: int
    tick: int
    early: int
    late: int
    #: Where the press is made, as `guide` takes it.
    key: int

    @property
    def width(self) -> int:
        return self.early + self.late


def measure(searcher: Searcher, actions: Actions, rate: int) -> Iterator[Margin]:
    buttons = actions // search.BUTTON_SCALE
    pressed = buttons & ~np.append(0, buttons[:-1])
    most, spot, at = max(round(_MOST_SHIFT * rate), 1), 0, 0
    searcher.enter(0)
    trace = searcher.play(actions)
    with searcher.aside():
        for tick in np.flatnonzero(pressed).tolist():
            start = max(tick - 2 * most, 0)
            searcher.enter(spot)
            searcher.play(actions[at:start])
            spot, at = searcher.keep(), start
            trial = _Trial(searcher, spot, actions[start:], trace[start:], tick - start, rate)
            button = int(pressed[tick])
            early, late = (trial.furthest(button, way, 0, most) for way in (-1, 1))
            # A run often presses at one end of a wide window, which must not look tight.
            early = trial.furthest(button, -1, early, 2 * most - late) if early == most else early
            late = trial.furthest(button, 1, late, 2 * most - early) if late == most else late
            yield Margin(button, tick, early, late, int(trace["key"][max(tick - 1, 0)]))


class _Trial:
    """One press, in a run that is cut to begin at a spot."""

    def __init__(
        self,
        searcher: Searcher,
        spot: int,
        actions: Actions,
        trace: NDArray[Any],
        tick: int,
        rate: int,
    ) -> None:
        self._searcher, self._spot, self._tick = searcher, spot, tick
        self._walk = round(_WALK * rate)
        after = trace["holds"][tick:]
        leaves = np.flatnonzero(after[: round(_DASH * rate)] == 0)
        first = int(leaves[0]) if len(leaves) else round(_DASH * rate)
        landings = np.flatnonzero(after[first:])
        landing = tick + first + int(landings[0]) if len(landings) else len(trace) - 1
        self._actions = actions[: landing + 1]
        ahead = trace[landing : landing + round(_REJOIN * rate)]
        self._keys, self._support = ahead["key"][ahead["holds"] != 0], trace["support"][landing]
        self._way = int(np.sign(trace["x"][landing] - trace["x"][tick]))

    def furthest(self, button: int, way: int, known: int, most: int) -> int:
        for shift in range(known + 1, most + 1):
            if not any(map(self._leads_on, self._variants(button, way * shift))):
                return shift - 1
        return most

    def _variants(self, button: int, shift: int) -> Iterator[Actions]:
        """With all that follows the press shifted, and then with only its button."""
        actions, tick = self._actions, self._tick
        before = actions[tick - 1] if tick else search.IDLE
        if tick + shift < 0:  # the run cannot start sooner, so let the player have waited
            shift = -shift
        whole = [actions[: tick + min(shift, 0)], np.full(max(shift, 0), before), actions[tick:]]
        held = actions // search.BUTTON_SCALE & button
        end = tick + int(np.append(held[tick:], 0).argmin())
        alone = np.append(actions, np.full(abs(shift), actions[-1] % search.BUTTON_SCALE))
        alone[tick:end] -= search.BUTTON_SCALE * button
        span = alone[tick + shift : end + shift]
        span += search.BUTTON_SCALE * (button & ~(span // search.BUTTON_SCALE))
        last = actions[-1] % search.BUTTON_SCALE
        for walk in dict.fromkeys([last, search.IDLE + self._way, search.IDLE - self._way]):
            for variant in (whole, [alone]):
                yield np.concatenate([*variant, np.full(self._walk, walk)]).astype(np.int64)

    def _leads_on(self, actions: Actions) -> bool:
        self._searcher.enter(self._spot)
        for skipped, part in (
            (self._tick + 1, actions[: -self._walk]),
            (0, actions[-self._walk :]),
        ):
            trace = self._searcher.play(part)
            is_back = np.isin(trace["key"], self._keys)
            if self._support != c.NOBODY:
                is_back |= trace["support"] == self._support
            is_back &= (trace["holds"] != 0) & (trace["outcome"] == search.GOES_ON)
            if trace["outcome"][-1] == search.WON or is_back[skipped:].any():
                return True
            if trace["outcome"][-1] != search.GOES_ON:
                return False
        return False
