"""Runs a tick on several threads, where `_kernels/shares.py` allows it."""

import functools
import os
from concurrent.futures import ThreadPoolExecutor, wait
from types import ModuleType

from .._state import Store, jobs
from .._state.store import GROW, ROW, SHARED

#: With fewer moving bodies than this per thread, waking a thread costs more than it saves.
LEAST_SHARE = 1000
_MOST_THREADS = 4
_SHARED_ROWS = [ROW[name] for name in SHARED]


def default_count() -> int:
    setting = os.environ.get("RECTPHYS_THREADS")
    if not setting:
        usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None
        return min(usable or os.cpu_count() or 1, _MOST_THREADS)
    if not setting.isdecimal() or not 1 <= int(setting) <= 64:
        raise ValueError(f"RECTPHYS_THREADS must be a number from 1 to 64, not {setting!r}")
    return int(setting)


@functools.cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One per process, since threads do not survive a fork."""
    return ThreadPoolExecutor(64, "rectphys")


class Team:
    def __init__(self, store: Store, kernels: ModuleType) -> None:
        self._store, self._step = store, kernels.step
        self._helpers: list[Store] = []
        self.count = default_count()

    def tick(self) -> None:
        store, step = self._store, self._step
        movers = step(store.address, jobs.BEGIN, 2 * LEAST_SHARE, 0)
        if not movers:
            return
        threads = min(self.count, movers // LEAST_SHARE)
        self._helpers += [Store() for _ in range(threads - 1 - len(self._helpers))]
        helpers, running = self._helpers[: threads - 1], []
        is_done = 0
        try:
            for number, helper in enumerate(helpers, 1):
                helper.directory[_SHARED_ROWS, :GROW] = store.directory[_SHARED_ROWS, :GROW]
                helper.work[:] = store.work
                share = movers * number // threads, movers * (number + 1) // threads
                running.append(_pool(os.getpid()).submit(step, helper.address, jobs.SHARE, *share))
            step(store.address, jobs.SHARE, 0, movers // threads)
            is_done = 1
        finally:  # Ctrl+C must not leave half a tick: END moves whoever is still waiting
            wait(running)
            for share_store in (store, *helpers):
                step(store.address, jobs.ABSORB, share_store.address, 0)
            step(store.address, jobs.END, is_done, 0)
        for future in running:
            future.result()
