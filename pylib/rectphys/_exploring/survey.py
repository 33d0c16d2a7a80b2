"""The main search: for a run, and for all that the hero can get to."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._state import constants as c
from .._state import search
from .budget import Budget
from .findings import Target
from .proof import Actions, as_run, prove
from .search_problem import SearchProblem
from .searcher import Searcher

# Shares of the budget. The rest is for traps, and for making the run better.
_WITH_RUN, _WITHOUT_RUN = 0.7, 0.9
_SETTLING_WORK = 400_000  # done after all has been reached, for the area and the traps
_REFINED_WORK = 1_000_000  # the most for a search at smaller cells than were asked for


class Survey:
    def __init__(self, problem: SearchProblem, searcher: Searcher, budget: Budget) -> None:
        self._problem, self._searcher, self._budget = problem, searcher, budget
        self.actions: Actions | None = None
        self.is_complete = False
        self.notes: list[str] = []
        self._work = 0
        self._finds: list[NDArray[Any]] = [np.zeros(0, search.FIND)]
        self._unreached: dict[tuple[int, int, int], list[Target]] = {}
        for each in problem.targets:
            self._unreached.setdefault((each.body._id, *(each.cell or (0, 0))), []).append(each)
        record = problem.world._engine.store.controllers[problem.hero._slot()]
        if record["checkpoint"] != c.NOBODY:
            body_id = int(problem.world._engine.ids(int(record["checkpoint"])))
            self._unreached.pop((body_id, record["checkpoint_x"], record["checkpoint_y"]), None)

    @property
    def unreached(self) -> list[Target]:
        return [target for targets in self._unreached.values() for target in targets]

    def finds(self, kind: int) -> NDArray[Any]:
        self._finds = [np.concatenate(self._finds)]
        found: NDArray[Any] = self._finds[0][self._finds[0]["kind"] == kind]
        return found

    def search(self, whole: bool, most_work: float = math.inf) -> None:
        """Without `whole`, stop at the first run."""
        searcher, settled, before = self._searcher, math.inf, self._searcher.work
        searcher.begin(0)
        self.is_complete, self._finds = False, [np.zeros(0, search.FIND)]
        for finds in self._budget.batches(searcher, self._share):
            self._work = searcher.work - before
            if finds is None:
                self.is_complete = True
                return
            self._take(finds)
            if self.actions is not None and not self._unreached:
                settled = min(settled, self._work + max(_SETTLING_WORK, self._work // 4))
            if (self.actions is not None and not whole) or self._work >= min(settled, most_work):
                return
        if most_work == math.inf:
            self.notes.append(self._budget.reason)

    def search_finer(self, whole: bool) -> bool:
        """After a small search that missed something, try smaller cells. Says if that told more."""
        before = self.actions is None, len(self._unreached)
        lacks = (self.actions is None and self._problem.has_goal) or (whole and self._unreached)
        if not (self.is_complete and lacks and self._work < _REFINED_WORK // 4):
            return False
        self._searcher.set_resolution(self._searcher.resolution / 2)
        self.search(whole, _REFINED_WORK)
        return self.is_complete or before != (self.actions is None, len(self._unreached))

    def _share(self) -> float:
        return _WITHOUT_RUN if self.actions is None else _WITH_RUN

    def _take(self, finds: NDArray[Any]) -> None:
        self._finds.append(finds)
        for _, *place in finds[finds["kind"] == search.TARGET].tolist():
            self._unreached.pop(tuple(place), None)
        for spot in finds["a"][finds["kind"] == search.WIN].tolist():
            actions = self._searcher.actions_to(spot)
            if self.actions is not None:
                self.actions = min(self.actions, actions, key=len)
            elif prove(self._problem, actions) is not None:
                self.actions, self._budget.run = actions, as_run(actions)
                self._budget.report()
            elif not self.notes:
                self.notes.append(
                    "A run was found that did not replay. A behaviour may keep state outside its"
                    " attributes, or use chance that is not its own random.Random."
                )
