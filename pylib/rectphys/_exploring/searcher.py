"""Drives the kernels' search: a leader, its workers and their threads."""

import copy
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._state import constants as c
from .._state import search, tables
from ..world import World
from . import briefing, fights, movers
from .inventory import Address, Box
from .proof import NO_ACTIONS, Actions
from .scripts import Memo, Scripts
from .search_problem import SearchProblem

_LATELY = 4096
_KEPT = ("saves", "spots", "heap")
_MEMO_BYTES = 400  # about what Python takes for one behaviour's attributes
_FIRST_BATCH, _MOST_BATCH, _SCRIPTED_BATCH = 4, 256, 4
_MOST_YIELDS = 1 << 18  # numbers in a batch, after which the next is smaller
_AHEAD_SECONDS = 8  # by which the timeline is longer than any state's time
_MOST_TIMELINE_BYTES = 32 << 20


class Ban(NamedTuple):
    """Something that a search may not do. Its kind is one of `_state/search.py`."""

    kind: int
    box: Box = (0, 0, 0, 0)
    address: Address = (0, 0, 0)


class Searcher:
    """Spot 0 is the level as it was given."""

    def __init__(
        self, problem: SearchProblem, workers: int, resolution: float, is_exact: bool = False
    ) -> None:
        self._leader = copy.deepcopy(problem.world)
        self._workers = [
            copy.deepcopy(problem.world) for _ in range(1 if problem.is_scripted else workers)
        ]
        self._kernels, self.lead = self._leader._engine.kernels, self._leader._engine.store
        if spare := fights.slots_for_copies(problem):
            for world in (self._leader, *self._workers):
                world._engine._reserve_slots(len(problem.world.bodies) + spare)
                store = world._engine.store  # a worker may be handed a copy in a slot it never used
                store.links["child"][store.count("bodies") :] = c.NOBODY
        self._settle_leader()
        briefing.brief(self._leader, problem, resolution, is_exact)
        self._scripts = Scripts(self._workers[0]) if problem.is_scripted else None
        self._stores = [world._engine.store for world in self._workers]
        for number, world in enumerate(self._workers):
            self._hire(world, number)
        self._pool = ThreadPoolExecutor(len(self._workers), "rectphys")
        self.lead.fill("workers", [store.address for store in self._stores])
        self._memos: list[Memo | None] = []
        self._lead_ins: dict[int, Actions] = {}
        self._snapshot_bytes = 0
        self._batch = _FIRST_BATCH
        #: How many states have been gone on from.
        self.states = 0
        #: Whether the last batch found a place that no other had.
        self.has_new_places = False
        self._recorder: World | None = None
        if self.has("has_sleepers"):
            self._recorder = copy.deepcopy(problem.world)
            self._recorder._body(problem.hero._id).enabled = False
            self._hire(self._recorder, c.NOBODY)
            self._record_until(0)
        self.keep(is_root=True)
        for store in self._stores[1:]:
            store.roll["slots"] = self._stores[0].roll["slots"]
            store.dirty[:] = -1

    def _settle_leader(self) -> None:
        """A body's first tick changes its flags, so states differ least from a world after one."""
        store = self.lead
        self._kernels.search_settle(store.address)
        bodies = store.in_use("bodies")
        bodies["flags"][bodies["kind"] == c.STATIC] &= ~(c.FRESH | c.UNSENSED)

    def _hire(self, world: World, number: int) -> None:
        store = world._engine.store
        store.roll["leader"], store.roll["number"] = self.lead.address, number
        store.roll["job"] = c.NOBODY
        store.work["keeps_outlines"] = self._scripts is None
        # Only behaviours hear enters and exits, and parts that a turn sweeps over a body.
        store.work["skips_sensors"] = self._scripts is None and not movers.has_turners(world)
        store.bind("lately", np.zeros(_LATELY, search.SEEN))

    def has(self, trait: str) -> bool:
        """Reads a switch of the leader's `problem`."""
        return bool(self.lead.problem[trait].item())

    @property
    def work(self) -> int:
        """A measure of the time taken that is the same on every machine: ticks of a hero alone."""
        quarters: int = sum(store.roll["work"].item() for store in self._stores)
        return quarters // 4

    @property
    def resolution(self) -> float:
        """The side of a cell, in pixels."""
        return float(self.lead.problem["unit"].item() / c.GRID)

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
        self._lead_ins[spot] = NO_ACTIONS
        return spot

    def spot_after(self, actions: Actions) -> int | None:
        """Play from the start and keep where that ends, unless play ends before."""
        if not len(actions):
            return 0
        self._record_until(len(actions))
        self.enter(0)
        if self.play(actions)["outcome"][-1] not in (search.GOES_ON, search.DEAD):
            return None
        spot = self.keep()
        self.spots["cost"][spot] = self.spots["along"][spot] = len(actions)
        self._lead_ins[spot] = actions
        return spot

    def enter(self, spot: int) -> None:
        if self._scripts is None:
            self._kernels.search_enter(self._stores[0].address, spot)
        else:
            memo: Any = self._memos[self.spots["memo"][spot]]
            self._scripts.enter(spot, memo)

    def attempt(self, spot: int, actions: Actions, aim: dict[str, int]) -> int:
        """The outcome of playing until the hero dies, or arrives where `aim` says."""
        record = self._stores[0].aim
        for name, value in aim.items():
            record[name] = value
        self.enter(spot)
        self._stores[0].roll["ticks"], record["is_on"] = 0, True
        try:
            return int(self.play(actions)["outcome"][-1])
        finally:
            record["is_on"] = False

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
            if not kernels.search_trace(address, trace, index):
                return trace[: index + 1].view(search.TRACE).ravel()
        return trace.view(search.TRACE).ravel()

    def actions_to(self, spot: int) -> Actions:
        """From the start of the level."""
        parents, places, saves = self.spots["parent"], self.spots["save"], self.lead.table("saves")
        stretches = [NO_ACTIONS]
        while parents[spot] != c.NOBODY:
            at, spot = places[spot], int(parents[spot])
            stretches.append(saves[at + 1 : at + 1 + saves[at]])
        actions, ticks = np.divmod(np.concatenate(stretches[::-1]), 1 << search.TICKS_BITS)
        return np.concatenate([self._lead_ins[spot], np.repeat(actions, ticks)])

    def _record_until(self, tick: int) -> None:
        if self._recorder is None:
            return
        lead, rate = self.lead, self._recorder.tick_rate
        while (
            self._recorder.tick - lead.problem["first_tick"].item() < tick + _AHEAD_SECONDS * rate
        ):
            size = lead.in_use("timeline").nbytes + lead.in_use("timeline_saves").nbytes
            if size > _MOST_TIMELINE_BYTES:
                return
            self._kernels.search_record(self._recorder._engine.store.address, 8)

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

    def drop_spots(self) -> None:
        """All but the first, so that later searches use their memory."""
        if len(self.spots) > 1:
            self.lead.set_count("saves", int(self.spots["save"][1]))
            self.lead.set_count("spots", 1)
        del self._memos[1:]
        self._snapshot_bytes = 0
        self.forget()

    def forget(self) -> None:
        """Forget what has been seen, and what was still to be gone on from."""
        self.lead.bind("seen", np.zeros(_LATELY, search.SEEN))
        self.lead.set_count("heap", 0)
        self.lead.problem["seen_count"] = 0

    def mark(self, keys: NDArray[Any], kind: int) -> None:
        """Give each key of a run's trace its last index in it."""
        self._make_room(len(keys))
        self._kernels.search_mark(self.lead.address, np.array(keys, np.int64), kind)

    def begin(
        self,
        spots: Sequence[int],
        *,
        bans: Sequence[Ban] = (),
        may_die: bool = True,
        seeks_poorest: bool = False,
        guide: tuple[NDArray[Any], int] | None = None,
    ) -> None:
        """Search afresh. A `guide` is the keys of a run to keep near, and the most cost."""
        self.forget()
        problem, self._batch = self.lead.problem, _FIRST_BATCH
        problem["may_die"], problem["seeks_poorest"] = may_die, seeks_poorest
        problem["is_guided"] = guide is not None
        if guide is not None:
            problem["guide_length"], problem["most_cost"] = len(guide[0]), guide[1]
            self.mark(guide[0], search.GUIDE)
        rows = [(ban.kind, *(round(n * c.GRID) for n in ban.box), *ban.address) for ban in bans]
        self.lead.fill("bans", np.array(rows, search.BAN))
        for spot in spots:
            self._kernels.search_from(self.lead.address, spot)

    @property
    def bounds(self) -> Box:
        """Outside these, play ends."""
        left, top, right, bottom = self.lead.problem[["x0", "y0", "x1", "y1"]].item()
        return left / c.GRID, top / c.GRID, right / c.GRID, bottom / c.GRID

    def confine(self, box: Box) -> None:
        """From now on, play ends outside a box."""
        for name, side in zip(("x0", "y0", "x1", "y1"), box, strict=True):
            self.lead.problem[name] = round(side * c.GRID)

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
        yielded = sum(store.count("yields") for store in self._stores)
        if yielded > _MOST_YIELDS:  # on new ground, jobs that run together find the same states
            self._batch = max(self._batch // 2, _FIRST_BATCH)
        self._make_room(sum(store.roll["offered"].item() for store in self._stores))
        first = lead.count("spots")
        lead.set_count("finds", 0)
        kernels.search_take_in(lead.address)
        if self._scripts is not None:
            numbers = self.spots["memo"][first:]
            kept = [memos[number] for number in numbers.tolist()]
            numbers[:] = np.arange(len(kept)) + len(self._memos)
            self._memos += kept
            self._snapshot_bytes += sum(len(memo.snapshot or b"") for memo in kept)
        self.has_new_places = bool(self.spots["is_place"][first:].any())
        self._record_until(self.spots["tick"][first:].max(initial=0))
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
