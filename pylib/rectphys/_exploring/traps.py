"""Finds the places from which the hero can neither finish nor die.

The main search drops states that are like others, so a place from which it knows no way on is only
a suspect. Each gets a search of its own, and is a trap if that runs out of states.
"""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._checks import Pair
from .._state import constants as c
from .._state import search
from .budget import Budget
from .searcher import Searcher
from .survey import Survey

_SHARE = 0.95
_LEAST_WORK = 300_000
_FALL_GAP = 24  # cells between two falls out of the level that are told apart


class _Ways:
    """The places that are known to lead to an end."""

    def __init__(self) -> None:
        self.good = {search.WON, search.ENDED, search.AWAY}
        self._sources: dict[int, list[int]] = defaultdict(list)

    def add(self, edges: NDArray[Any]) -> None:
        good, sources, pending = self.good, self._sources, []
        for start, end in zip(edges["a"].tolist(), edges["b"].tolist(), strict=True):
            if end in good:
                pending.append(start)
            elif start not in good:
                sources[end].append(start)
        while pending:
            if (place := pending.pop()) not in good:
                good.add(place)
                pending += sources.pop(place, ())


def find_traps(searcher: Searcher, survey: Survey, budget: Budget, height: float) -> list[Pair]:
    """`height` is the hero's, to turn the place of its feet into that of its middle."""
    ways = _Ways()
    ways.add(survey.finds(search.EDGE))
    numbers = np.flatnonzero(searcher.spots["is_place"])
    places = searcher.spots[numbers][["place", "x", "y"]].tolist()
    if survey.is_complete and places[0][0] not in ways.good:  # nothing ever ends here
        feet = [places[0][1:]]
    else:
        feet = _confirm(searcher, budget, ways, dict(zip(numbers.tolist(), places, strict=True)))
    falls = np.sort(survey.finds(search.FALL)[["a", "b"]], order="a")
    gaps = np.diff(falls["a"]) > _FALL_GAP * searcher.resolution * c.GRID
    feet += [
        part[len(part) // 2].item() for part in np.split(falls, gaps.nonzero()[0] + 1) if len(part)
    ]
    return [(x / c.GRID, y / c.GRID - height / 2) for x, y in feet]


def _confirm(
    searcher: Searcher, budget: Budget, ways: _Ways, places: dict[int, tuple[int, int, int]]
) -> list[tuple[int, int]]:
    unit, last = searcher.resolution * c.GRID, searcher.work + max(_LEAST_WORK, searcher.work // 2)
    safe = {(x // unit, y // unit) for key, x, y in places.values() if key in ways.good}
    # Ground that was never safe goes first, and the deepest of that, so that a pit is marked at its
    # bottom. Then comes ground that is a trap only after some mistake, such as a lost crate.
    suspects = [spot for spot, (key, _, _) in places.items() if key not in ways.good]
    suspects.sort(
        key=lambda s: ((places[s][1] // unit, places[s][2] // unit) in safe, -places[s][2])
    )
    where = {key: (x, y) for key, x, y in places.values()}
    trapped: set[int] = set()
    traps: list[tuple[int, int]] = []
    for spot in suspects:
        key, _, depth = places[spot]
        if searcher.work >= last:
            break
        if key in ways.good or key in trapped:
            continue
        met = _search_from(searcher, budget, ways, spot, key, last)
        if met is not None and met.isdisjoint(trapped):
            ground = sorted(where[each] for each in met if where.get(each, (0, None))[1] == depth)
            x, y = ground[len(ground) // 2]
            if all(max(abs(x - a), abs(y - b)) > _FALL_GAP * unit / 4 for a, b in traps):
                traps.append((x, y))
        trapped |= met or set()
    return traps


def _search_from(
    searcher: Searcher, budget: Budget, ways: _Ways, spot: int, key: int, last: int
) -> set[int] | None:
    """The places that a trap holds, or None if it may be none."""
    met = {key}
    with searcher.aside():
        searcher.begin(spot)
        for finds in budget.batches(searcher, lambda: _SHARE):
            if finds is None:
                return met - {search.LOST}
            edges = finds[finds["kind"] == search.EDGE]
            ways.add(edges)
            met.update(edges["b"].tolist())
            if key in ways.good or searcher.work >= last:
                break
    return None
