"""One search of a level: for a run, and for all that the hero can get to."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._state import constants as c
from .._state import search
from .._state.names import key_of
from .budget import Budget
from .inventory import Address, Box, Piece, grown
from .proof import NO_ACTIONS, Actions, Replay, prove
from .search_problem import SearchProblem
from .searcher import Searcher

# Work: what making a search counts as, and each body in that; what is done once all has been
# reached and no place is new, and at most; and what is spent on a way that needs no death.
_SETTING_UP, _SETTING_UP_A_BODY = 8_000, 50
_SETTLING, _MOST_SETTLING = 800_000, 2_500_000
_SPARING = 500_000
# Many keys have no end of combinations, so with a run they get only this share of the memory.
_MANY_KEYS_MEMORY = 0.1
_NOT_REPLAYED = (
    "A run was found that did not replay. A behaviour may keep state outside its attributes, or use"
    " chance that is not its own random.Random."
)


class Survey:
    def __init__(
        self,
        problem: SearchProblem,
        budget: Budget,
        resolution: float | None = None,
        workers: int = 1,
    ) -> None:
        budget.tidy()
        budget.work += _SETTING_UP + _SETTING_UP_A_BODY * len(problem.world.bodies)
        self.problem, self.budget, self.workers = problem, budget, workers
        self.resolution = resolution or problem.resolution
        self.searcher = Searcher(problem, workers, self.resolution)
        self.resolution = self.searcher.resolution
        #: The first run with the fewest deaths, so that it is the same however far the search goes.
        self.win: Replay | None = None
        #: Called with each run that is the best so far.
        self.on_win: Callable[[Replay], None] = lambda win: None
        #: Whether the states ran out.
        self.is_complete = False
        #: Whether it has a run, and every target that it was asked for.
        self.has_reached_all = False
        #: Why it stopped, if the budget stopped it.
        self.cut_short = ""
        self.notes: list[str] = []
        #: The work done in all, and before the first run.
        self.work = self.first_work = 0
        #: The targets and the switches that were got to.
        self.reached: set[Address] = set()
        self._is_exact = problem.is_scripted
        self._lead_ins: Sequence[Actions] = ()
        self._box: Box | None = None
        self._counts: dict[int, int] = {}
        self._finds: list[NDArray[Any]] = [np.zeros(0, search.FIND)]
        self._last_ground = self._last_place = 0
        home = problem.world._engine.store.controllers[problem.hero._slot()]
        if home["checkpoint"] != c.NOBODY:
            body_id = int(problem.world._engine.ids(int(home["checkpoint"])))
            self.reached.add((body_id, int(home["checkpoint_x"]), int(home["checkpoint_y"])))

    def begin(self, lead_ins: Sequence[Actions] = (), box: Box | None = None) -> "Survey":
        """From the start and the ends of some runs; or from those alone, and within a box."""
        self._lead_ins, self._box, spots = lead_ins, box, []
        for actions in (*([NO_ACTIONS] if box is None else []), *lead_ins):
            self.budget.work += len(actions)
            if (spot := self.searcher.spot_after(actions)) is not None:
                spots.append(spot)
            elif (win := prove(self.problem, actions)) is not None:
                self.offer(win)
        if box is not None:
            self.searcher.confine(box)
        self.searcher.begin(list(dict.fromkeys(spots)))
        return self

    def search(
        self,
        share: float | Callable[[], float],
        *,
        whole: bool = False,
        most_work: float = math.inf,
        patience: float = math.inf,
        until: Callable[[], bool] = lambda: False,
    ) -> "Survey":
        """Go on to the first run, or with `whole` to all else too.

        It gives up once `patience`, and half of all its work, has shown it no new ground.
        """
        sought = {piece.address for _, piece in self.problem.targets} if whole else set()
        searcher, settling = self.searcher, None
        self.cut_short = ""
        if self._has_enough() and not whole:
            return self
        before = searcher.work - self.work
        for finds in self.budget.batches(searcher, share if callable(share) else lambda: share):
            self.work = searcher.work - before
            if finds is None:
                self.is_complete = True
                return self
            if not self._take(finds, whole):
                self._start_exactly()
                return self.search(
                    share, whole=whole, most_work=most_work, patience=patience, until=until
                )
            if self._has_enough() and sought <= self.reached:
                self.has_reached_all = True
                settling = self.work if settling is None else settling
                if not whole or self._has_settled(settling):
                    return self
            is_rationed = self._has_enough() and searcher.has("has_many_keys")
            if is_rationed and not self.budget.allows(1, searcher.memory / _MANY_KEYS_MEMORY):
                break
            is_spent = self.is_stalled and self.work - self._last_ground > patience
            if self.work >= most_work or is_spent or until():
                return self
        self.cut_short = (
            "" if self.has_reached_all and not self.budget.is_overdue() else self.budget.reason
        )
        return self

    def offer(self, win: Replay) -> None:
        self.reached |= win.touched
        if self.win is None or win.deaths < self.win.deaths:
            self.win = win
            self.on_win(win)

    def _has_enough(self) -> bool:
        if self.win is None:
            return False
        return not self.win.deaths or self.work > 3 * self.first_work + _SPARING

    def _has_settled(self, since: int) -> bool:
        """A small level is searched to its end, so that it is known to have no soft lock."""
        quiet = self.work - max(since, self._last_place)
        if quiet > max(_SETTLING * self.budget.depth, since // 4):
            return True
        return self.work - since > _MOST_SETTLING * self.budget.depth

    def _start_exactly(self) -> None:
        self._is_exact, self._finds = True, [np.zeros(0, search.FIND)]
        self.searcher = Searcher(self.problem, self.workers, self.resolution, is_exact=True)
        self.begin(self._lead_ins, self._box)

    def _take(self, finds: NDArray[Any], keeps_edges: bool) -> bool:
        """Returns False if a run did not replay, and a short cut of the search may be why."""
        kinds = finds["kind"]
        self._finds.append(finds if keeps_edges else finds[kinds != search.EDGE])
        if np.isin(kinds, (search.AREA, search.TARGET, search.COUNT)).any():
            self._last_ground = self.work
        if keeps_edges and self.searcher.has_new_places:
            self._last_place = self.work
        self.reached.update(tuple(row[1:]) for row in finds[kinds == search.TARGET].tolist())
        for _, channel, value, _ in finds[kinds == search.COUNT].tolist():
            self._counts[channel] = max(value, self._counts.get(channel, 0))
        for spot in finds["a"][kinds == search.WIN][-1:].tolist():
            self.first_work = self.first_work or self.work
            if self.win is not None and self.searcher.spots["deaths"][spot] >= self.win.deaths:
                continue
            if (win := prove(self.problem, self.searcher.actions_to(spot))) is not None:
                self.offer(win)
            elif not self._is_exact:
                return False
            elif _NOT_REPLAYED not in self.notes:
                self.notes.append(_NOT_REPLAYED)
        return True

    # What it has learned

    def finds(self, kind: int) -> NDArray[Any]:
        self._finds = [np.concatenate(self._finds)]
        found: NDArray[Any] = self._finds[0][self._finds[0]["kind"] == kind]
        return found

    @property
    def is_stalled(self) -> bool:
        """Whether the second half of its work, or more, has shown it no new ground."""
        return self.work > 2 * self._last_ground

    @property
    def missed(self) -> list[tuple[str, Piece]]:
        """The targets that it has not got to."""
        return [
            (kind, piece)
            for kind, piece in self.problem.targets
            if piece.address not in self.reached and not self._has_finished_at(kind, piece)
        ]

    def _has_finished_at(self, kind: str, piece: Piece) -> bool:
        if kind != "goal" or self.win is None:
            return False
        left, top, right, bottom = self.win.boxes[-1]
        box = piece.box
        return bool(left <= box[2] and right >= box[0] and top <= box[3] and bottom >= box[1])

    @property
    def middles(self) -> NDArray[np.float64]:
        """A place of the hero's middle in each cell that it has been in."""
        cells = self.finds(search.AREA)
        middles: NDArray[np.float64] = np.column_stack([cells["a"], cells["b"]]) / c.GRID
        return middles

    def has_overlapped(self, box: Box) -> bool:
        """Whether the hero was seen to overlap a box."""
        left, top, right, bottom = grown(box, *np.divide(self.problem.hero.bounds.size, 2))
        x, y = self.middles.T
        return bool(((left < x) & (x < right) & (top < y) & (y < bottom)).any())

    def _footholds(self) -> NDArray[np.intp]:
        spots = self.searcher.spots
        return np.flatnonzero((spots["waits"] != 0) & (spots["is_dead"] == 0))

    def ground(self, side: float) -> set[tuple[int, int]]:
        """The cells of this size in which the hero's feet have had a hold."""
        spots, steps = self.searcher.spots[["x", "y"]][self._footholds()], round(side * c.GRID)
        return set(zip(*((spots[axis] // steps).tolist() for axis in "xy"), strict=True))

    def run_to_foothold(self, box: Box) -> Actions | None:
        """The first that was found with the hero's feet in a box."""
        numbers = self._footholds()
        x, y = (self.searcher.spots[axis][numbers] / c.GRID for axis in "xy")
        numbers = numbers[(box[0] < x) & (x < box[2]) & (box[1] < y) & (y < box[3])]
        return self.searcher.actions_to(int(numbers[0])) if len(numbers) else None

    def most_of(self, channel: str) -> int:
        """The highest count that a needed channel has had."""
        return max(self._counts.get(key_of(channel), 0), self.problem.world.channels[channel])
