"""Says when a search must stop, and tells the caller how it is going."""

import gc
import math
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from numpy.typing import NDArray

from .findings import Run
from .searcher import Searcher

_REPORT_SECONDS = 0.1
#: The stages' limits on work suit a budget of this size, and grow with a larger one.
USUAL_SECONDS, _USUAL_STATES = 30, 1_000_000
_MUCH_MEMORY, _SIDE_MEMORY = 32 << 20, 32 << 20


class Progress(NamedTuple):
    """How a search is going."""

    #: The share of its budget that it has used. Most searches end long before 1.
    fraction: float
    states: int
    #: The best run so far, or None.
    run: Run | None


class Budget:
    """One for all the searches of an exploration."""

    def __init__(
        self,
        seconds: float | None,
        states: int | None,
        memory: int,
        progress: Callable[[Progress], object] | None,
        cancel: Callable[[], object] | None,
    ) -> None:
        self._seconds, self._most_states, self._memory = seconds, states, memory
        self._progress, self._cancel = progress, cancel
        self._start = self._reported = time.monotonic()
        self._is_cancelled = False
        self._litter = 0
        #: How many states have been gone on from.
        self.states = 0
        #: A measure of the time taken that is the same on every machine: see `Searcher.work`.
        self.work = 0
        #: How many times the usual work a stage may do.
        self.depth = max(states / _USUAL_STATES if states else (seconds or 0) / USUAL_SECONDS, 1)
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
                self.states / (self._most_states or math.inf),
            )
            self._progress(Progress(min(max(shares), 1.0), self.states, self.run))

    def is_overdue(self) -> bool:
        self._is_cancelled = self._is_cancelled or bool(self._cancel and self._cancel())
        return self._is_cancelled or self.elapsed >= (self._seconds or math.inf)

    def allows(self, share: float, memory: float = 0) -> bool:
        """Whether a stage may go on that is to end by this share of the whole."""
        if time.monotonic() - self._reported >= _REPORT_SECONDS:
            self.report()
        if self.is_overdue() and self._is_cancelled:
            self.reason = "The search was cancelled."
        elif self._seconds is not None and self.elapsed >= share * self._seconds:
            self.reason = f"The search ran out of time ({self._seconds:g} s)."
        elif self._most_states is not None and self.states >= max(
            int(share * self._most_states), 1
        ):
            self.reason = f"The search used up its budget of {self._most_states:,} states."
        elif memory >= share * self._memory:
            self.reason = (
                f"The search used its share of the cap on memory ({self._memory >> 20:,} MB)."
            )
        else:
            return True
        return False

    def batches(
        self, searcher: Searcher, share: Callable[[], float]
    ) -> Iterator[NDArray[Any] | None]:
        """The finds of each batch, and then None if the states ran out before the budget did."""
        while self.allows(share(), searcher.memory):
            states, work, memory = searcher.states, searcher.work, searcher.memory
            finds = searcher.batch((self._most_states or 2**31) - self.states)
            self.states += searcher.states - states
            self.work += searcher.work - work
            self._litter += max(searcher.memory - memory, 0)
            yield finds
            if finds is None:
                return

    def side_batches(self, searcher: Searcher, share: float) -> Iterator[NDArray[Any] | None]:
        """The same for one of the many small searches after the first, with little memory."""
        most = searcher.memory + _SIDE_MEMORY * self.depth
        for finds in self.batches(searcher, lambda: share):
            yield finds
            if searcher.memory > most:
                return

    def tidy(self) -> None:
        """Free the searches that are over. Worlds refer to themselves, so they wait for this."""
        if self._litter > _MUCH_MEMORY:
            self._litter = 0
            gc.collect()
