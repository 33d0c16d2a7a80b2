"""Lends threads to a tick, where `_kernels/team.py` can use them."""

import functools
import os
import sys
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


@functools.cache
def pool(process: int) -> Any:
    """One per process, since threads do not survive a fork."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(64, "rectphys")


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
        for _ in range(helpers):
            pool(os.getpid()).submit(self._help, store.team["call"].item())

    def _help(self, call: int) -> None:
        self._kernels.help_step(self._store.address, call)
