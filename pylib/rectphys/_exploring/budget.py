"""Says when a search must stop, and tells the caller how it is going."""

import math
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from numpy.typing import NDArray

from .findings import Run
from .searcher import Searcher

_REPORT_SECONDS = 0.1


class Progress(NamedTuple):
    """How a search is going."""

    #: The share of its budget that it has used. Most searches end long before 1.
    fraction: float
    states: int
    #: The best run so far, or None.
    run: Run | None


class Budget:
    def __init__(
        self,
        seconds: float | None,
        states: int | None,
        memory: int,
        progress: Callable[[Progress], object] | None,
        cancel: Callable[[], object] | None,
    ) -> None:
        self._seconds, self._states, self._memory = seconds, states, memory
        self._progress, self._cancel = progress, cancel
        self._start = self._reported = time.monotonic()
        self._used = 0
        self._is_cancelled = False
        self.run: Run | None = None
        #: Why `allows` last said no.
        self.reason = ""

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._start

    def report(self) -> None:
        self._reported = time.monotonic()
        if self._progress is not None:
            shares = (
                self.elapsed / (self._seconds or math.inf),
                self._used / (self._states or math.inf),
            )
            self._progress(Progress(min(max(shares), 1.0), self._used, self.run))

    def is_overdue(self) -> bool:
        self._is_cancelled = self._is_cancelled or bool(self._cancel and self._cancel())
        return self._is_cancelled or self.elapsed >= (self._seconds or math.inf)

    def allows(self, searcher: Searcher, share: float) -> bool:
        """Whether a stage may go on that is to end by this share of the whole."""
        self._used = searcher.states
        if time.monotonic() - self._reported >= _REPORT_SECONDS:
            self.report()
        if self.is_overdue() and self._is_cancelled:
            self.reason = "The search was cancelled."
        elif self._seconds is not None and self.elapsed >= share * self._seconds:
            self.reason = f"The search ran out of time ({self._seconds:g} s)."
        elif self._states is not None and self._used >= max(int(share * self._states), 1):
            self.reason = f"The search used up its budget of {self._states:,} states."
        elif searcher.memory >= share * self._memory:
            self.reason = f"The search reached its cap on memory ({self._memory >> 20:,} MB)."
        else:
            return True
        return False

    def batches(
        self, searcher: Searcher, share: Callable[[], float]
    ) -> Iterator[NDArray[Any] | None]:
        """The finds of each batch, and then None if the states ran out before the budget did."""
        while self.allows(searcher, share()):
            left = 2**31 if self._states is None else self._states - searcher.states
            finds = searcher.batch(left)
            yield finds
            if finds is None:
                return
