"""Measures how far each press of a run can be off."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .._state import search
from .proof import Actions
from .rehearsal import Leg, Rehearsal, end_of_buttons

_MOST_SHIFT = 1 / 12  # seconds: half the widest window of a press


class Margin(NamedTuple):
    button: int
    tick: int
    early: int
    late: int

    @property
    def width(self) -> int:
        return self.early + self.late


def margins_of(rehearsal: Rehearsal, leg: Leg) -> Iterator[Margin]:
    buttons = rehearsal.actions // search.BUTTON_SCALE
    pressed = buttons & ~np.append(0, buttons[:-1])
    most = max(round(_MOST_SHIFT * rehearsal.rate), 1)
    for tick in (np.flatnonzero(pressed[leg.start : leg.end]) + leg.start).tolist():
        press = _Press(rehearsal, leg, int(pressed[tick]), tick, max(tick - 2 * most, 0))
        early, late = (press.furthest(way, 0, most) for way in (-1, 1))
        # A run often presses at one end of a wide window, which must not look tight.
        early = press.furthest(-1, early, 2 * most - late) if early == most else early
        late = press.furthest(1, late, 2 * most - early) if late == most else late
        yield Margin(press.button, tick, early, late)


class _Press(NamedTuple):
    rehearsal: Rehearsal
    leg: Leg
    button: int
    tick: int
    #: The tick that tries begin on.
    start: int

    def furthest(self, way: int, known: int, most: int) -> int:
        for shift in range(known + 1, most + 1):
            if not self._succeeds(way * shift):
                return shift - 1
        return most

    def _succeeds(self, shift: int) -> bool:
        if self.tick + shift < 0:  # the run cannot start sooner, so let the player have waited
            shift = -shift
        pressed = self.tick - self.start + shift
        return any(
            self.rehearsal.succeeds(self.leg, self.start, plan[:end], pressed)
            for plan in self._plans(shift)
            for end in dict.fromkeys([len(plan), end_of_buttons(plan)])
        )

    def _plans(self, shift: int) -> Iterator[Actions]:
        """With all that follows the press shifted, and then with only its button."""
        actions, tick = self.rehearsal.actions[self.start : self.leg.end], self.tick - self.start
        wait = np.full(max(shift, 0), self.rehearsal.action_before(self.tick))
        yield np.concatenate([actions[: tick + min(shift, 0)], wait, actions[tick:]])
        held = actions // search.BUTTON_SCALE & self.button
        end = tick + int(np.append(held[tick:], 0).argmin())
        alone = np.append(actions, np.full(max(shift, 0), actions[-1] % search.BUTTON_SCALE))
        alone[tick:end] -= search.BUTTON_SCALE * self.button
        span = alone[tick + shift : end + shift]
        span += search.BUTTON_SCALE * (self.button & ~(span // search.BUTTON_SCALE))
        yield alone
