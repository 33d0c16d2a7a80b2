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

        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._count = 0

    def run(self, job: Callable[[], object], copies: int) -> None:
        while self._count < copies:
            from threading import Thread

            Thread(target=self._serve, name="rectphys", daemon=True).start()
            self._count += 1
        for _ in range(copies):
            self._jobs.put(job)

    def _serve(self) -> None:
        while True:
            self._jobs.get()()


@functools.cache
def _threads(process: int) -> _Threads:
    """One set per process, since threads do not survive a fork."""
    return _Threads()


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
