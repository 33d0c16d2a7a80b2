"""Makes a run shorter and more forgiving, by searching again along it."""

import math

from .._state import search
from .budget import Budget
from .margins import Margin, measure
from .proof import Actions
from .searcher import Searcher

_SHORTENINGS, _DETOURS = 2, 4
_WORK_A_TICK, _LEAST_WORK = 150, 60_000  # of one search along a run
_EASY = 1 / 15  # seconds: a press with this much leeway needs no detour


def polish(
    searcher: Searcher, budget: Budget, actions: Actions, rate: int
) -> tuple[Actions, list[Margin]]:
    for _ in range(_SHORTENINGS):
        shorter = _search_along(searcher, budget, actions, [], _cost(actions))
        if shorter is None:
            break
        actions, gain = shorter, _cost(actions) / _cost(shorter)
        if gain < 1.1:
            break
    latest = margins = _margins(searcher, budget, actions, rate)
    tried = actions
    banned: list[int] = []
    for _ in range(_DETOURS):
        tight = [each.key for each in latest if each.width < _EASY * rate]
        if not tight or min(each.width for each in margins) >= _EASY * rate:
            break
        tightest = min(latest, key=lambda each: each.width).key
        most_cost = 2 * _cost(actions) + 10 * rate
        other = _search_along(searcher, budget, tried, [*banned, *tight], most_cost)
        if other is None and len(tight) > 1:
            tight = [tightest]
            other = _search_along(searcher, budget, tried, [*banned, *tight], most_cost)
        if other is None:
            break
        banned += tight
        tried, latest = other, _margins(searcher, budget, other, rate)
        if budget.allows(searcher, 1) and _ease(latest, rate) > _ease(margins, rate):
            actions, margins = tried, latest
    return actions, margins


def _cost(actions: Actions) -> int:
    return len(actions) + search.CHANGE_COST * int((actions[1:] != actions[:-1]).sum())


def _ease(margins: list[Margin], rate: int) -> list[float]:
    return [*sorted(each.width for each in margins if each.width < _EASY * rate), _EASY * rate]


def _margins(searcher: Searcher, budget: Budget, actions: Actions, rate: int) -> list[Margin]:
    """All of them, or none if the time runs out."""
    margins = []
    for margin in measure(searcher, actions, rate):
        if budget.is_overdue():
            return []
        margins.append(margin)
    return margins


def _search_along(
    searcher: Searcher, budget: Budget, actions: Actions, banned: list[int], most_cost: int
) -> Actions | None:
    if not budget.allows(searcher, 1):
        return None
    searcher.enter(0)
    keys = searcher.play(actions)["key"]
    last = searcher.work + _LEAST_WORK + _WORK_A_TICK * len(actions) * math.isqrt(searcher.weight)
    with searcher.aside():
        searcher.begin(0)
        searcher.guide(keys, banned, most_cost)
        for finds in budget.batches(searcher, lambda: 0.98):
            if finds is None or searcher.work > last:
                break
            if len(wins := finds["a"][finds["kind"] == search.WIN]):
                return searcher.actions_to(int(wins[-1]))
    return None
