"""Finds the states after which no finish is left, even by dying.

The survey drops states that are like others, so a place from which it knows no way to the goal is
only a suspect. Each gets a search of its own. One that runs out of states is searched again at
smaller cells, from a replay of its run, before it is reported.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._state import constants as c
from .._state import search
from . import causes
from .findings import SoftLock
from .place_graph import PlaceGraph
from .proof import Actions, Replay, as_run, replay
from .survey import Survey

# Work: for all suspects, for one, for one in which more can be lost, and at smaller cells.
_MOST_WORK, _SUSPECT_WORK, _GLANCE_WORK, _FINER_WORK = 2_500_000, 800_000, 150_000, 300_000
_LOOK_WORK = 200  # what beginning a search counts as
_POOREST_WORK = 400_000
_MOST_LOCKS, _MOST_CONFIRMED = 8, 24
_LOCK_GAP, _FALL_GAP = 6, 24  # cells between two of one cause that are told apart
_FALL_SECONDS = 5  # in which a behaviour may yet bring back a hero that has fallen
_NOWHERE = 1 << 62  # the cell of a death
_ENDS = search.WON, search.ENDED, search.AWAY
_TRAITS = "crates", "losses", "progress", "worth", "home"


class _Closed(NamedTuple):
    """All that follows a state, among which is no finish."""

    places: set[int]
    #: Those that are alive, as spots.
    spots: NDArray[Any]
    can_die: bool


class SoftLockFinder:
    """Make it before the survey's searcher is used for anything else."""

    def __init__(self, survey: Survey, win: Replay, share: float) -> None:
        self._survey, self._win, self._share = survey, win, share
        self._searcher, self._budget, self._problem = survey.searcher, survey.budget, survey.problem
        self._unit = survey.resolution * c.GRID
        self._locks: list[SoftLock] = []
        self._confirmed = 0
        self._locked: set[int] = set()
        #: The cells that are soft locks whatever else has happened.
        self._pits: set[int] = set()
        #: Whether every suspect was settled, and the suspects stand for every state.
        self.is_certain = survey.is_complete

    def find(self) -> list[SoftLock]:
        self._last_work = self._budget.work + _MOST_WORK * self._budget.depth
        edges = self._survey.finds(search.EDGE)
        if self._searcher.has("has_many_keys"):
            edges = np.concatenate([edges, self._search_poorest()])
        self._good = PlaceGraph(edges, [*_ENDS, *self._find_falls()])
        spots = self._searcher.spots
        numbers = np.flatnonzero(spots["is_place"])
        self._numbers, self._places = numbers, spots[numbers].copy()
        self._cells = np.where(self._places["is_dead"], _NOWHERE, self._cells_of(self._places))
        if self._searcher.has("has_many_losses") and self._places["losses"].any():
            self.is_certain = False
        for index in self._suspects(edges).tolist():
            if self._is_settled(int(self._places["place"][index])):
                continue
            if not self._may_go_on():
                self.is_certain = False
                break
            if self._cells[index] not in self._pits:
                self._try(int(numbers[index]))
        return self._locks

    def _may_go_on(self) -> bool:
        has_room = len(self._locks) < _MOST_LOCKS and self._confirmed < _MOST_CONFIRMED
        return has_room and self._budget.work < self._last_work and self._budget.allows(self._share)

    def _search_poorest(self) -> NDArray[Any]:
        """The survey kept the state with most keys in each place. This keeps the poorest."""
        searcher, actions, found = self._searcher, self._win.actions, [np.zeros(0, search.FIND)]
        ticks = range(0, len(actions), max(len(actions) // 24, self._problem.world.tick_rate))
        spots = [
            spot for tick in ticks if (spot := searcher.spot_after(actions[:tick])) is not None
        ]
        searcher.begin(spots, seeks_poorest=True)
        last, self.is_certain = self._budget.work + _POOREST_WORK * self._budget.depth, False
        for finds in self._budget.side_batches(searcher, self._share):
            if finds is None or self._budget.work > last:
                break
            found.append(finds[finds["kind"] == search.EDGE])
        return np.concatenate(found)

    def _cells_of(self, spots: NDArray[Any]) -> NDArray[np.int64]:
        columns, rows = ((spots[axis] // (2 * self._unit)).astype(np.int64) for axis in "xy")
        cells: NDArray[np.int64] = (columns << 32) + rows
        return cells

    def _is_good(self) -> NDArray[np.bool_]:
        return np.isin(self._places["place"], np.fromiter(self._good.marked, np.int64))

    def _suspects(self, edges: NDArray[Any]) -> NDArray[np.intp]:
        """Indices of places, the likeliest first.

        First come those from which all was searched. Of those, ground that was never safe goes
        first, and then ground that is a trap after some loss, the worse the sooner.
        """
        places, is_good = self._places, self._is_good()
        unsearched = np.setdiff1d(edges["b"], np.append(edges["a"], (*_ENDS, search.LOST)))
        still_open = PlaceGraph(edges, () if self._survey.is_complete else unsearched.tolist())
        is_open = np.isin(places["place"], np.fromiter(still_open.marked, np.int64))
        is_safe = np.isin(self._cells, np.append(self._cells[is_good], _NOWHERE))
        is_pit = ~is_open & ~is_safe
        loss = np.where(is_pit, places["loss"], -places["loss"])
        depth = np.where(is_safe, 0, -places["y"])
        is_unharmed = (places["deaths"] == 0) & (places["losses"] != 0)  # it may yet get across
        order = np.lexsort((places["cost"], depth, is_safe, loss, is_unharmed, ~is_pit, is_open))
        return order[~is_good[order]]

    def _try(self, spot: int) -> None:
        """If too much follows a suspect to search it all, the worst of that is tried instead."""
        searcher = self._searcher
        with searcher.aside():
            if searcher.spots["is_dead"][spot]:
                spot = self._after_respawn(spot)
            if self._is_settled(int(searcher.spots["place"][spot])):
                return
            while True:
                with searcher.aside():
                    closed, worse = self._search_from(spot)
                if worse is None or not self._may_go_on():
                    break
                spot = searcher.spot_after(worse) or 0
            if closed is not None:
                is_new = closed.places.isdisjoint(self._locked)
                self._locked |= closed.places
                if is_new:
                    self._confirm(spot, closed)
            elif int(searcher.spots["place"][spot]) not in self._good.marked:
                self.is_certain = False

    def _is_settled(self, place: int) -> bool:
        return place in self._good.marked or place in self._locked

    def _after_respawn(self, death: int) -> int:
        searcher, world = self._searcher, self._problem.world
        wait = np.full(round(world.respawn_time * world.tick_rate) + 2, search.IDLE)
        actions = np.append(searcher.actions_to(death), wait)
        self._budget.work += len(actions)
        spot = searcher.spot_after(actions) or 0
        edge = search.EDGE, *searcher.spots["place"][[death, spot]].tolist(), 0
        self._good.add(np.array([edge], search.FIND))
        return spot

    def _search_from(self, spot: int) -> tuple[_Closed | None, Actions | None]:
        searcher, budget = self._searcher, self._budget
        root, first, start = searcher.spots[spot].copy(), len(searcher.spots), budget.work
        met, last = {int(root["place"])}, min(start + _SUSPECT_WORK * budget.depth, self._last_work)
        budget.work += _LOOK_WORK
        last_ground = budget.work
        searcher.begin([spot])
        for finds in budget.side_batches(searcher, self._share):
            spots = searcher.spots[first:]
            if finds is None:
                homes = spots["home"][spots["is_dead"] != 0]
                is_at_home = np.isin(spots["home"], homes) & (spots["is_dead"] == 0)
                if root["home"] not in homes and is_at_home.any():  # it is bound to touch that one
                    return None, searcher.actions_to(first + int(is_at_home.argmax()))
                alive = np.append(root, spots[(spots["is_dead"] == 0) & (spots["waits"] != 0)])
                return _Closed(met - {search.LOST}, alive, bool(spots["is_dead"].any())), None
            edges = finds[finds["kind"] == search.EDGE]
            self._good.add(edges)
            met.update(edges["b"].tolist())
            if (finds["kind"] == search.AREA).any():
                last_ground = budget.work
            # Once its ground stops growing it is likely to be a soft lock, and worth all the rest.
            is_stalled = budget.work - start > 2 * (last_ground - start)
            if int(root["place"]) in self._good.marked:
                break
            if budget.work >= (self._last_work if is_stalled else last):
                break
            if not met.isdisjoint(self._good.marked):
                self._good.mark([int(root["place"])])
                break
            if budget.work > start + _GLANCE_WORK and root["loss"] > 0:
                losses = np.where(spots["is_dead"] == 0, spots["loss"], 0)
                if losses.max(initial=0) > root["loss"]:
                    return None, searcher.actions_to(first + int(losses.argmax()))
        return None, None

    def _confirm(self, spot: int, closed: _Closed) -> None:
        self._confirmed += 1
        problem, root = self._problem, self._searcher.spots[spot].copy()
        locked = replay(problem, self._searcher.actions_to(spot))
        self._budget.work += len(locked.actions)
        if abs(locked.boxes[-1][3] * c.GRID - root["y"]) > 1 or locked.has_won:
            self.is_certain = False
            return
        twin, traits = self._twin_of(root, closed)
        ground = closed.spots[closed.spots["y"] == closed.spots["y"].max()]
        x, y = np.sort(ground[["x", "y"]], order="x")[len(ground) // 2].item()
        bottom = x / c.GRID, y / c.GRID - problem.hero.bounds.size[1] / 2
        cause = causes.find(problem, locked, twin, traits, bottom, closed.can_die)
        if cause.kind == causes.PIT:
            self._pits.update(self._cells_of(closed.spots).tolist())
        if self._is_listed(cause.position, _LOCK_GAP):
            return
        if (after := self._search_finer(locked)) is None:
            self._good.mark([int(root["place"])])
            self._locked -= closed.places
            self._pits.difference_update(self._cells_of(closed.spots).tolist())
            return
        text = cause.text.replace(causes.OUTCOME, causes.outcome(after, self._win))
        self._locks.append(SoftLock(cause.position, text, as_run(locked.actions), locked.path))

    def _search_finer(self, locked: Replay) -> Survey | None:
        """None if smaller cells show a way on."""
        problem, resolution = self._problem.moved_to(locked.world), self._survey.resolution
        for share in (2, 4):
            after = Survey(problem, self._budget, resolution / share, self._survey.workers).begin()
            if after.search(self._share, most_work=_FINER_WORK).win is not None:
                return None
            if not after.is_complete or after.work > _FINER_WORK // 2:
                break
        return after

    def _twin_of(self, root: Any, closed: _Closed) -> tuple[Replay | None, set[str]]:
        """The most alike state on the same ground that can finish, and the ways that it differs."""
        is_near = np.isin(self._cells, self._cells_of(closed.spots)) & self._is_good()
        if not is_near.any():
            return None, set()
        twins = self._places[is_near]
        differences = np.sum([twins[trait] != root[trait] for trait in _TRAITS], axis=0)
        best = np.lexsort((twins["cost"], differences, differences == 0))[0]
        twin = replay(self._problem, self._searcher.actions_to(int(self._numbers[is_near][best])))
        return twin, {trait for trait in _TRAITS if twins[trait][best] != root[trait]}

    def _is_listed(self, position: tuple[float, float], cells: int) -> bool:
        gap = cells * self._survey.resolution
        return any(math.dist(position, lock.position) < gap for lock in self._locks)

    def _find_falls(self) -> list[int]:
        """List each fall with no end. Returns LOST if behaviours end them."""
        problem, spots = self._problem, self._searcher.spots
        falls = self._survey.finds(search.FALL)["a"]
        falls = falls[np.argsort(spots["x"][falls], kind="stable")]
        gaps = np.flatnonzero(np.diff(spots["x"][falls]) > _FALL_GAP * self._unit) + 1
        wait = np.full(_FALL_SECONDS * problem.world.tick_rate * problem.is_scripted, search.IDLE)
        for group in np.split(falls, gaps)[: _MOST_LOCKS // 2 * bool(len(falls))]:
            actions = self._searcher.actions_to(int(group[spots["cost"][group].argmin()]))
            fall = replay(problem, np.concatenate([actions, wait]))
            if len(fall.actions) < len(actions) + len(wait) or _comes_back(fall, len(actions)):
                return [search.LOST]
            path = fall.path[: len(actions) + 1]
            position = causes.brink(problem, fall.boxes[: len(path)])
            self._locks.append(SoftLock(position, causes.FALL, as_run(actions), path))
        return []


def _comes_back(fall: Replay, tick: int) -> bool:
    """Whether the hero stops or turns after a tick on which it was falling."""
    steps = np.diff(fall.path[max(tick - 1, 0) :], axis=0)
    return bool((steps[1:] @ steps[0] <= 0).any())
