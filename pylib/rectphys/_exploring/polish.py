"""Finds the safest way: makes a run shorter, and then searches for ways round its hard places."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._state import constants as c
from .._state import search
from .inventory import grown
from .margins import Margin, margins_of
from .proof import Actions, Replay
from .rehearsal import Leg, Rehearsal
from .risks import risk_of
from .searcher import Ban
from .survey import Survey

_SHORTENINGS, _DETOURS, _OTHER_WAYS = 2, 4, 3
# Work: of one search along a run, for each tick and at least; and of all those of one kind.
_WORK_A_TICK, _LEAST_WORK, _MOST_WORK = 200, 100_000, 400_000
_EASY = 1 / 15  # seconds: a press with this much leeway needs no detour
_SAFE = 0.05  # nor does a leg with less risk than this
_TIGHT_COST = 0.1  # what a tight press counts as, beside the logarithm of the chance to survive
_TRIES, _SCRIPTED_TRIES = 24, 8
_SCRIPTED_DEPTH = 5  # times the work, since behaviours make each tick dear
_RUN_UP = 1.5  # seconds before a hard place from which a detour may differ
_NARROW, _WIDE = 1, 4  # cells round a hard place that a detour keeps off, and that another way does


class Way(NamedTuple):
    """A run, and how hard it is."""

    actions: Actions
    margins: list[Margin]
    risks: dict[Leg, float]
    trace: NDArray[Any]

    @property
    def difficulty(self) -> float:
        return 1 - math.prod(1 - risk for risk in self.risks.values())


class _HardPlace(NamedTuple):
    severity: float
    tick: int
    #: What a way round it must not do there.
    ban: int


class Polisher:
    def __init__(self, survey: Survey, win: Replay, share: float) -> None:
        self._searcher, self._budget, self._share = survey.searcher, survey.budget, share
        self._rate, self._unit = survey.problem.world.tick_rate, survey.resolution
        self._tries = _SCRIPTED_TRIES if survey.problem.is_scripted else _TRIES
        self._depth = self._budget.depth * (_SCRIPTED_DEPTH if survey.problem.is_scripted else 1)
        self._is_flat = survey.problem.is_flat
        self._may_die, self._actions = win.deaths > 0, win.actions
        self._whole_work = (2 * survey.first_work + _LEAST_WORK) * self._budget.depth
        self._first_work, self._last_work = survey.first_work, 0.0

    def safest_way(self) -> Way | None:
        """None if the time runs out before any is measured."""
        self._allow_work()
        way = self._measure(self._shortened(self._actions, []))
        if way is not None:
            way = self._with_other_ways(self._with_detours(way))
        return way

    def _with_detours(self, best: Way) -> Way:
        self._allow_work()
        latest: Way | None = best
        bans: list[Ban] = []
        for _ in range(_DETOURS):
            if latest is None or not (hard := self._hard_places(latest)):
                break
            for places in (hard, hard[:1])[: 1 + (len(hard) > 1)]:
                more = [self._ban(latest, place, _NARROW) for place in places]
                start = max(min(place.tick for place in places) - round(_RUN_UP * self._rate), 0)
                most_cost = 2 * _cost(best.actions) + 10 * self._rate
                other = self._search_along(latest.actions, start, [*bans, *more], most_cost)
                if other is not None:
                    break
            else:
                break
            bans += more
            latest = self._measure(other)
            best = self._safer(best, latest)
        return best

    def _with_other_ways(self, best: Way) -> Way:
        self._allow_work()
        latest: Way | None = best
        bans: list[Ban] = []
        for _ in range(_OTHER_WAYS):
            if latest is None or not (hard := self._hard_places(latest)):
                break
            if self._budget.work + self._first_work > self._last_work:
                break
            bans.append(self._ban(latest, hard[0], _WIDE))
            with self._searcher.aside():
                self._searcher.begin([0], bans=bans, may_die=self._may_die)
                other = self._first_win(self._whole_work)
            if other is None:
                break
            latest = self._measure(self._shortened(other, bans))
            best = self._safer(best, latest)
        return best

    def _hard_places(self, way: Way) -> list[_HardPlace]:
        """The hardest first. In a leg with presses it is the tightest, and else the middle."""
        places = []
        for leg, risk in way.risks.items():
            own = [each for each in way.margins if leg.start <= each.tick < leg.end]
            tightest = min(own, key=lambda each: each.width, default=None)
            is_tight = tightest is not None and self._is_tight(tightest)
            if tightest is not None and (is_tight or risk >= _SAFE):
                places.append(_HardPlace(risk + is_tight, tightest.tick, search.NO_PRESS))
            elif risk >= _SAFE:
                places.append(_HardPlace(risk, (leg.start + leg.end) // 2, search.NO_ENTRY))
        return sorted(places, reverse=True)

    def _ban(self, way: Way, place: _HardPlace, cells: int) -> Ban:
        feet = way.trace[max(place.tick - 1, 0)]
        x, y, margin = feet["x"] / c.GRID, feet["y"] / c.GRID, cells * self._unit
        if place.ban == search.NO_ENTRY:  # that is by the hero's whole box
            y, margin = y - self._unit, margin / _WIDE
        return Ban(place.ban, grown((x, y, x, y), margin, margin))

    def _is_tight(self, margin: Margin) -> bool:
        return margin.width < _EASY * self._rate

    def _safer(self, best: Way, other: Way | None) -> Way:
        def danger(way: Way) -> float:
            tight = sum(map(self._is_tight, way.margins))
            return _TIGHT_COST * tight - sum(math.log(1 - risk) for risk in way.risks.values())

        return other if other is not None and danger(other) < danger(best) else best

    def _measure(self, actions: Actions) -> Way | None:
        margins: list[Margin] = []
        risks, work = {}, self._searcher.work
        with self._searcher.aside():
            rehearsal = Rehearsal(self._searcher, actions, self._rate, self._is_flat)
            for leg in rehearsal.legs:
                if self._budget.is_overdue():
                    return None
                margins += margins_of(rehearsal, leg)
                risks[leg] = risk_of(rehearsal, leg, self._tries)
        self._budget.work += self._searcher.work - work
        return Way(actions, margins, risks, rehearsal.trace)

    def _shortened(self, actions: Actions, bans: Sequence[Ban]) -> Actions:
        for _ in range(_SHORTENINGS):
            shorter = self._search_along(actions, 0, bans, _cost(actions))
            if shorter is None:
                break
            actions, gain = shorter, _cost(actions) / _cost(shorter)
            if gain < 1.1:
                break
        return actions

    def _search_along(
        self, actions: Actions, start: int, bans: Sequence[Ban], most_cost: int
    ) -> Actions | None:
        searcher = self._searcher
        if not self._budget.allows(self._share) or self._budget.work >= self._last_work:
            return None
        with searcher.aside():
            searcher.enter(0)
            guide = searcher.play(actions)["key"], most_cost
            spot = searcher.spot_after(actions[:start]) or 0
            searcher.begin([spot], bans=bans, may_die=self._may_die, guide=guide)
            return self._first_win(
                self._depth * (_LEAST_WORK + _WORK_A_TICK * (len(actions) - start))
            )

    def _allow_work(self) -> None:
        self._last_work = self._budget.work + _MOST_WORK * self._depth

    def _first_win(self, most_work: float) -> Actions | None:
        budget = self._budget
        last = min(budget.work + most_work, self._last_work)
        for finds in budget.side_batches(self._searcher, self._share):
            if finds is not None and len(wins := finds["a"][finds["kind"] == search.WIN]):
                return self._searcher.actions_to(int(wins[-1]))
            if budget.work > last:
                break
        return None


def _cost(actions: Actions) -> int:
    return len(actions) + search.CHANGE_COST * int(np.count_nonzero(np.diff(actions)))
