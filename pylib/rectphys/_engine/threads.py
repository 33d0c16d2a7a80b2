"""Lends threads to a tick, where `_kernels/team.py` can use them."""

import functools
import os
import sys
from collections.abc import Callable
from typing import Any

from .._state.tables import SHARED_ROWS
from .store import Store

_MOST_THREADS = 4


def default_count(most: int = _MOST_THREADS) -> int:
    if sys.platform == "emscripten":  # a web page has no threads
        return 1
    setting = os.environ.get("RECTPHYS_THREADS")
    if not setting:
        usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None
        return min(usable or os.cpu_count() or 1, most)
    if not setting.isdecimal() or not 1 <= int(setting) <= 64:
        raise ValueError(f"RECTPHYS_THREADS must be a number from 1 to 64, not {setting!r}")
    return int(setting)


class _Threads:
    """Not an executor, whose locks Ctrl+C can leave held, so that the next step would hang."""

    def __init__(self) -> None:
        from queue import SimpleQueue  # few worlds need threads, and every start would pay

        self._jobs: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._threads: list[Any] = []

    def run(self, job: Callable[[], object], copies: int) -> None:
        while len(self._threads) < copies:
            from threading import Thread

            self._threads.append(Thread(target=self._serve, name="rectphys", daemon=True))
            self._threads[-1].start()
        for _ in range(copies):
            self._jobs.put(job)

    def stop(self) -> None:
        for _ in self._threads:
            self._jobs.put(None)
        while self._threads:
            self._threads.pop().join()

    def _serve(self) -> None:
        while (job := self._jobs.get()) is not None:
            job()
            del job  # or it would keep its world


@functools.cache
def _threads(process: int) -> _Threads:
    """One set per process, since threads do not survive a fork."""
    return _Threads()


def stop_helpers() -> None:
    """Join the threads, for a Python that ends before its process does."""
    _threads(os.getpid()).stop()


class Team:
    def __init__(self, store: Store, kernels: Any) -> None:
        self._store, self._kernels = store, kernels
        self._helpers: list[Store] = []
        self.count = default_count()

    def call_helpers(self, wanted: int) -> None:
        """Have threads wait for shares during the next call of `step`."""
        store, helpers = self._store, min(self.count, wanted) - 1
        if helpers > len(self._helpers):
            missing = helpers - len(self._helpers)
            self._helpers += [Store(self._kernels, SHARED_ROWS) for _ in range(missing)]
            store.fill("shares", [each.address for each in (store, *self._helpers)])
        job = functools.partial(self._help, store.team["call"].item())
        _threads(os.getpid()).run(job, helpers)

    def _help(self, call: int) -> None:
        self._kernels.help_step(self._store.address, call)
