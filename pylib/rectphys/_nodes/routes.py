"""Makes a route of where a body has been seen, or is known to be, at even times."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rectphys._state.constants import MAX_POINTS
from rectphys.body import Body

#: px by which one round of a loop may differ from the next.
_ALIKE = 1.0
#: The first ticks of a game may be unlike any later ones.
_UNSTEADY = 3


class Course(NamedTuple):
    #: Rows of x, y and rotation. In a loop, the last is as the first.
    poses: NDArray[np.float64]
    seconds: float
    loops: bool

    @property
    def extent(self) -> float:
        return float(np.ptp(self.poses[:, :2], axis=0).max())

    @property
    def turn_rate(self) -> float | None:
        """None if it turns unevenly."""
        turns = np.diff(np.unwrap(self.poses[:, 2]))
        is_even = (
            len(turns) == 0
            or np.ptp(turns.cumsum() - np.mean(turns) * np.arange(len(turns))) < 0.05
        )
        return float(turns.sum() / (self.seconds or 1)) if is_even else None

    def give_to(self, body: Body) -> None:
        """The body starts on it now."""
        legs = min(len(self.poses) - 1, MAX_POINTS)
        times, rows = np.linspace(0, len(self.poses) - 1, legs + 1), np.arange(len(self.poses))
        stops = np.column_stack([np.interp(times, rows, axis) for axis in self.poses[:, :2].T])
        body.waypoints = None
        body.teleport(tuple(stops[0]))
        if self.extent > 0 or self.turn_rate:
            body.kind = "kinematic"
            body.angular_velocity = self.turn_rate or 0.0
        if self.extent > 0:
            body.path_mode = "loop" if self.loops else "once"
            body.path_leg_time, body.path_wait = self.seconds / legs, 0
            body.waypoints = (stops[1:-1] if self.loops else stops[1:]) - stops[0]


def course_seen(poses: NDArray[np.float64], tick_rate: int) -> Course:
    """From a pose before the first tick and after each. It loops if it has been round twice."""
    steady = np.column_stack([poses[:, :2], 20 * np.cos(poses[:, 2]), 20 * np.sin(poses[:, 2])])
    steady = steady[_UNSTEADY:]
    apart = np.abs(steady - steady[:1]).max(axis=1, initial=0)
    has_left = np.maximum.accumulate(apart) > 2 * _ALIKE
    best, least = 0, math.inf
    for period in np.flatnonzero(has_left & (apart < _ALIKE)).tolist():
        if 2 * period <= len(steady):
            error = np.abs(steady[period:] - steady[:-period]).max()
            best, least = (period, error) if error < min(_ALIKE, least - 0.05) else (best, least)
    if best:
        return Course(poses[best : 2 * best + 1], best / tick_rate, True)
    moves = np.flatnonzero(np.diff(poses, axis=0).any(axis=1))
    last = int(moves[-1]) + 1 if len(moves) else 0
    return Course(poses[: last + 1], last / tick_rate, False)
