"""Which places are known to lead to which ends."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray


class PlaceGraph:
    """`marked` holds some places, and all that lead to one of them."""

    def __init__(self, edges: NDArray[Any], ends: Iterable[int]) -> None:
        order = np.argsort(edges["b"], kind="stable")
        self._starts, self._ends = edges["a"][order], edges["b"][order]
        #: The sources of each place by the edges that came later.
        self._later: dict[int, list[int]] = {}
        self.marked: set[int] = set()
        self.mark(ends)

    def add(self, edges: NDArray[Any]) -> None:
        leading = []
        for start, end in zip(edges["a"].tolist(), edges["b"].tolist(), strict=True):
            if end in self.marked:
                leading.append(start)
            elif start not in self.marked:
                self._later.setdefault(end, []).append(start)
        self.mark(leading)

    def mark(self, places: Iterable[int]) -> None:
        while fresh := set(places) - self.marked:
            self.marked |= fresh
            keys = np.fromiter(fresh, np.int64)
            low, high = (np.searchsorted(self._ends, keys, side) for side in ("left", "right"))
            counts = high - low
            rows = np.repeat(high - np.cumsum(counts), counts) + np.arange(counts.sum())
            later = [source for place in fresh for source in self._later.pop(place, ())]
            places = [*self._starts[rows].tolist(), *later]
