"""How a tick is timed."""

import time
from collections.abc import Callable

import numpy as np

from benchmarks.scenes import TICKS, WARM_UP, Array

_TURN = 30  # ticks: enough that refilling the caches does not reach the median
clock: Callable[[], int] = time.perf_counter_ns


def milliseconds(
    work: Callable[[], object],
    between: Callable[[], object] = lambda: None,
    warm_up: int = WARM_UP,
    repeats: int = TICKS,
) -> Array:
    """The time of each call after the warm-up. `between` runs before each, and is not timed."""
    times = []
    for _ in range(warm_up + repeats):
        between()
        start = clock()
        work()
        times.append(clock() - start)
    return np.array([each / 1e6 for each in times[warm_up:]])


def median(work: Callable[[], object], between: Callable[[], object] = lambda: None) -> float:
    return float(np.median(milliseconds(work, between)))


def medians(*rivals: tuple[Callable[[], object], Callable[[], object]]) -> list[float]:
    """The median of each (work, between). They take turns, as a shared machine's speed drifts."""
    for rival in rivals:
        milliseconds(*rival, repeats=0)
    turns = [
        [milliseconds(*rival, warm_up=0, repeats=_TURN) for rival in rivals]
        for _ in range(TICKS // _TURN)
    ]
    return [float(time) for time in np.median(turns, axis=(0, 2))]


def require(condition: object, what: str) -> None:
    """A time counts only if the scene ended in a right state."""
    if not condition:
        raise SystemExit(f"Wrong end state: {what}")
