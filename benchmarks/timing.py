"""How a tick is timed."""

import time
from collections.abc import Callable

import numpy as np

from benchmarks.scenes import TICKS, WARM_UP, Array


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
        start = time.perf_counter_ns()
        work()
        times.append(time.perf_counter_ns() - start)
    return np.array([each / 1e6 for each in times[warm_up:]])


def median(work: Callable[[], object], between: Callable[[], object] = lambda: None) -> float:
    return float(np.median(milliseconds(work, between)))


def require(condition: object, what: str) -> None:
    """A time counts only if the scene ended in a right state."""
    if not condition:
        raise SystemExit(f"Wrong end state: {what}")
