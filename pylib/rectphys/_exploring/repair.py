"""Finds the smallest edits after which a level can be finished, and proves each with a run."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..controllers import Platformer
from . import edits, remedies
from .edits import Edit
from .obstacles import find_obstacle
from .proof import Replay, prove
from .remedies import Obstacle, Remedy
from .survey import Survey

_MOST_FIXES, _MOST_REMEDIES, _MOST_EDITS = 3, 10, 12
_PATIENCE, _SURVEY_WORK, _MOST_WORK = 60_000, 1_000_000, 5_000_000
_MOST_TUNING, _TUNING_STEPS = 2.0, 4  # times a setting; and halvings of that range


class Repair(NamedTuple):
    edits: Sequence[Edit]
    win: Replay


class Repairer:
    def __init__(self, survey: Survey, share: float) -> None:
        self._survey, self._budget, self._share = survey, survey.budget, share
        self._last_work = self._budget.work + _MOST_WORK * self._budget.depth

    def repairs(self, obstacle: Obstacle) -> list[Repair]:
        """The smallest first. The hero is tuned only if no edit of the level was enough."""
        found: dict[tuple[str, int, str], Repair] = {}
        further: tuple[Remedy, Survey] | None = None
        for remedy in self._affordable(obstacle):
            edit = remedy.edit
            kind = edit.action, edit.body, edit.setting
            if kind in found:
                continue
            after = self._survey_after(self._survey, remedy)
            if after.win is not None:
                found[kind] = Repair(remedy.edits, after.win)
            elif further is None and _gets_further(after, self._survey):
                further = remedy, after
            if len(found) == _MOST_FIXES:
                break
        repairs = sorted(found.values(), key=lambda each: each.edits[0].extent)
        if not repairs and further is not None:
            repairs = list(self._go_on(further[0].edits, further[1]))
        return repairs or list(self._tunings())

    def _may_go_on(self) -> bool:
        return self._budget.work < self._last_work and self._budget.allows(self._share)

    def _affordable(self, obstacle: Obstacle) -> Iterator[Remedy]:
        options = itertools.islice(obstacle.remedies, _MOST_REMEDIES)
        while self._may_go_on() and (remedy := next(options, None)) is not None:
            edit = remedy.edit
            if edit.action == edits.ADD_BLOCK or self._survey.problem.world._engine.is_alive(
                edit.body
            ):
                yield remedy

    def _survey_after(self, before: Survey, remedy: Remedy) -> Survey:
        problem = before.problem.edited(remedy.edits)
        after = Survey(problem, self._budget, workers=before.workers).begin(remedy.lead_ins)
        has_crates = after.searcher.has("pitch")  # a puzzle goes on with no new ground
        patience = _SURVEY_WORK if has_crates else _PATIENCE
        return after.search(self._share, patience=patience, most_work=_SURVEY_WORK)

    def _go_on(self, made: list[Edit], survey: Survey) -> Iterator[Repair]:
        """Mend one obstacle after another."""
        while survey.win is None:
            if len(made) >= _MOST_EDITS or not self._may_go_on():
                return
            for remedy in self._affordable(find_obstacle(survey, self._share, measures=False)):
                after = self._survey_after(survey, remedy)
                if after.win is not None or _gets_further(after, survey):
                    break
            else:
                return
            made, survey = [*made, *remedy.edits], after
        yield self._pruned(Repair(made, survey.win))

    def _pruned(self, repair: Repair) -> Repair:
        """Without the edits that its run does not need."""
        for edit in repair.edits:
            fewer = [other for other in repair.edits if other is not edit]
            if win := prove(self._survey.problem.edited(fewer), repair.win.actions):
                repair = Repair(fewer, win)
        return repair

    def _tunings(self) -> Iterator[Repair]:
        problem = self._survey.problem
        is_platformer = isinstance(problem.controller, Platformer)
        for setting in ("jump_height", "run_speed") if is_platformer else ("speed",):
            low = getattr(problem.controller, setting)
            value, high, best = _MOST_TUNING * low, 0.0, None
            for _ in range(_TUNING_STEPS + 1):
                if not low < value or not self._may_go_on():
                    break
                edit = remedies.tune(problem, setting, value)
                if win := self._survey_after(self._survey, Remedy(edit)).win:
                    high, best = value, Repair([edit], win)
                elif best is None:
                    break
                else:
                    low = value
                value = round((low + high) / 2)
            if best is not None:
                yield best


def _gets_further(after: Survey, before: Survey) -> bool:
    """Whether the hero has stood somewhere new, or had more of a channel."""
    has_more = any(after.most_of(name) > before.most_of(name) for name in after.problem.needs)
    side = 2 * max(before.resolution, after.resolution)
    return has_more or not after.ground(side) <= before.ground(side)
