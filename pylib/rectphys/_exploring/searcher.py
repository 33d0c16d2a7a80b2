"""Drives the kernels' search: a leader, its workers and their threads."""

import copy
import itertools
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._state import constants as c
from .._state import search, tables
from ..world import World
from .proof import Actions
from .scripts import Memo, Scripts
from .search_problem import SearchProblem

_LATELY = 4096
_KEPT = ("saves", "spots", "heap")
_SCRIPT_WEIGHT = 60
_MEMO_BYTES = 400  # about what Python takes for one behaviour's attributes
_FIRST_BATCH, _MOST_BATCH, _SCRIPTED_BATCH = 4, 256, 4


class Searcher:
    """Spot 0 is the level as it was given."""

    def __init__(self, problem: SearchProblem, workers: int, resolution: float | None) -> None:
        self._leader = copy.deepcopy(problem.world)
        self._workers = [
            copy.deepcopy(problem.world) for _ in range(1 if problem.is_scripted else workers)
        ]
        self._kernels, self.lead = self._leader._engine.kernels, self._leader._engine.store
        self._settle_leader()
        problem.describe(self._leader, resolution)
        self._scripts = Scripts(self._workers[0]) if problem.is_scripted else None
        self._stores = [world._engine.store for world in self._workers]
        for number, world in enumerate(self._workers):
            self._hire(world, number)
        self._pool = ThreadPoolExecutor(len(self._workers), "rectphys")
        self.lead.fill("workers", [store.address for store in self._stores])
        self._memos: list[Memo | None] = []
        self._snapshot_bytes = 0
        self._batch = _FIRST_BATCH
        #: How many states have been gone on from.
        self.states = 0
        self.peak_memory = 0
        self.keep(is_root=True)
        for store in self._stores[1:]:
            store.roll["slots"] = self._stores[0].roll["slots"]
            store.dirty[:] = -1

    def _settle_leader(self) -> None:
        """A body's first tick changes its flags, so states differ least from a world after one."""
        store = self.lead
        bodies = store.in_use("bodies")
        bodies["flags"][bodies["kind"] == c.STATIC] &= ~(c.FRESH | c.UNSENSED)

    def _hire(self, world: World, number: int) -> None:
        store = world._engine.store
        world._engine.team.count = 1
        store.roll["leader"], store.roll["number"] = self.lead.address, number
        store.roll["job"] = c.NOBODY
        store.work["keeps_outlines"] = self._scripts is None
        # Only behaviours hear enters and exits, and parts that a turn sweeps over a body.
        turns = store.forms["angular_velocity"][: store.count("bodies")].any()
        store.work["skips_sensors"] = self._scripts is None and not turns
        store.bind("lately", np.zeros(_LATELY, search.SEEN))

    @property
    def weight(self) -> int:
        """About what one tick costs, where the hero alone costs 4."""
        return 4 + self.lead.count("watched") + (0 if self._scripts is None else _SCRIPT_WEIGHT)

    @property
    def work(self) -> int:
        """A measure of the time taken that is the same on every machine: ticks of a hero alone."""
        played: int = sum(store.roll["played"].item() for store in self._stores)
        return played * self.weight // 4

    @property
    def resolution(self) -> float:
        """The side of a cell, in pixels."""
        return float(self.lead.problem["unit"].item() / c.GRID)

    def set_resolution(self, side: float) -> None:
        """This drops every spot but the first."""
        self.lead.problem["unit"] = max(round(side * c.GRID), 2)
        self.enter(0)
        self.lead.set_count("spots", 0)
        self.lead.set_count("saves", 0)
        self._memos.clear()
        self._snapshot_bytes = 0
        self.keep()

    @property
    def memory(self) -> int:
        """Bytes, counting the next table of keys, which is made beside the present one."""
        kept = sum(self.lead.count(name) * tables.TABLES[name].itemsize for name in _KEPT)
        memo = self._memos[0]
        scripted = (
            0 if memo is None else len(self._memos) * (1 + len(memo.behaviours)) * _MEMO_BYTES
        )
        return kept + scripted + self._snapshot_bytes + 3 * self.lead.seen.nbytes

    @property
    def spots(self) -> NDArray[Any]:
        """A view, which the next batch may free."""
        return self.lead.in_use("spots")

    # Playing

    def keep(self, is_root: bool = False) -> int:
        """Make a spot of where the last `play` ended."""
        self._memos += [None if self._scripts is None else self._scripts.keep()]
        self._match_slots()
        spot: int = self._kernels.search_keep(self._stores[0].address, is_root)
        if self._scripts is not None:
            self.spots["memo"][spot] = len(self._memos) - 1
        return spot

    def enter(self, spot: int) -> None:
        if self._scripts is None:
            self._kernels.search_enter(self._stores[0].address, spot)
        else:
            memo: Any = self._memos[self.spots["memo"][spot]]
            self._scripts.enter(spot, memo)

    def play(self, actions: Actions) -> NDArray[Any]:
        """Go on from where the first worker is, until an end. Returns a TRACE for each tick."""
        kernels, address = self._kernels, self._stores[0].address
        trace = np.zeros((len(actions), search.TRACE.itemsize // 8), np.int64)
        if self._scripts is None:
            count = kernels.search_play(address, np.ascontiguousarray(actions, np.int64), trace)
            return trace[:count].view(search.TRACE).ravel()
        for index, action in enumerate(actions.tolist()):
            kernels.search_press(address, action)
            self._scripts.step()
            self._match_slots()
            if kernels.search_trace(address, trace, index) != search.GOES_ON:
                return trace[: index + 1].view(search.TRACE).ravel()
        return trace.view(search.TRACE).ravel()

    def actions_to(self, spot: int) -> Actions:
        """From the spot that its line began at."""
        spots, runs = self.spots[["parent", "action", "held", "ticks"]], []
        while (row := spots[spot].item())[0] != c.NOBODY:
            spot, action, held, ticks = row
            runs.append([action] * held + [action % search.BUTTON_SCALE] * (ticks - held))
        return np.fromiter(itertools.chain.from_iterable(reversed(runs)), np.int64)

    # Searching

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Drop the spots that are made meanwhile."""
        counts, memos = [self.lead.count(name) for name in _KEPT], len(self._memos)
        snapshot_bytes = self._snapshot_bytes
        try:
            yield
        finally:
            for name, count in zip(_KEPT, counts, strict=True):
                self.lead.set_count(name, count)
            del self._memos[memos:]
            self._snapshot_bytes = snapshot_bytes

    def begin(self, spot: int) -> None:
        """Forget what has been seen, and search from a spot."""
        self.lead.bind("seen", np.zeros(_LATELY, search.SEEN))
        self.lead.problem["is_guided"], self._batch = False, _FIRST_BATCH
        self._kernels.search_from(self.lead.address, spot)

    def guide(self, keys: NDArray[Any], banned: list[int], most_cost: int) -> None:
        """Keep the search that has just begun near a run, and off some presses."""
        problem = self.lead.problem
        problem["is_guided"], problem["guide_length"], problem["most_cost"] = (
            True,
            len(keys),
            most_cost,
        )
        self._make_room(len(keys) + len(banned))
        for kind, marked in ((search.GUIDE, keys), (search.BAN, banned)):
            self._kernels.search_mark(self.lead.address, np.array(marked, np.int64), kind)

    def batch(self, most: int) -> NDArray[Any] | None:
        """Go on from some states, and return the FINDs; or None if no state is left."""
        lead, kernels = self.lead, self._kernels
        size = _SCRIPTED_BATCH if self._scripts else self._batch
        jobs = kernels.search_hand_out(lead.address, min(size, most))
        if not jobs:
            return None
        self._batch = min(self._batch + 1, 16 if lead.problem["is_guided"] else _MOST_BATCH)
        self.states += jobs
        memos = self._work_scripted(self._scripts) if self._scripts else self._work(jobs)
        self._make_room(sum(store.count("yields") for store in self._stores) // 3)
        first = lead.count("spots")
        lead.set_count("finds", 0)
        kernels.search_take_in(lead.address)
        if self._scripts is not None:
            numbers = self.spots["memo"][first:]
            kept = [memos[number] for number in numbers.tolist()]
            numbers[:] = np.arange(len(kept)) + len(self._memos)
            self._memos += kept
            self._snapshot_bytes += sum(len(memo.snapshot or b"") for memo in kept)
        self.peak_memory = max(self.peak_memory, self.memory)
        return lead.in_use("finds").copy()

    def _work(self, jobs: int) -> list[Memo]:
        work = self._kernels.search_work
        helpers = [self._pool.submit(work, each.address) for each in self._stores[1 : jobs // 4]]
        try:
            work(self._stores[0].address)
        finally:
            for helper in helpers:
                helper.result()
        return []

    def _work_scripted(self, scripts: Scripts) -> list[Memo]:
        kernels, store, memos = self._kernels, self._stores[0], []
        address, spot_now, memo_of = store.address, store.roll["spot"], self.spots["memo"]
        while True:
            news = kernels.search_advance(address, scripts.memory())
            if news & search.HAS_YIELDED:
                memos.append(scripts.keep())
            if news & search.IS_DONE:
                return memos
            if news & search.WANTS_STATE:
                spot = spot_now.item()
                memo: Any = self._memos[memo_of[spot]]
                scripts.enter(spot, memo)
                kernels.search_begin(address, scripts.memory())
            scripts.step()
            if len(store.bodies) > len(self.lead.bodies):
                self._match_slots()

    def _match_slots(self) -> None:
        """Behaviours can add bodies, and the leader needs a row to compare each with."""
        self.lead.reserve_slots(len(self._stores[0].bodies))

    def _make_room(self, keys: int) -> None:
        lead = self.lead
        needed = (lead.problem["seen_count"].item() + keys) * 3 // 2
        if needed > len(lead.seen):
            old = lead.seen
            lead.bind("seen", np.zeros(1 << needed.bit_length(), search.SEEN))
            self._kernels.search_rehash(lead.address, old.view(np.int64).reshape(-1, 2))
