"""Finds the keys, doors and checkpoints that some run does without."""

from collections.abc import Sequence
from typing import NamedTuple

from .._state import search
from ..parts import Checkpoint, Door, Pickup
from .findings import Target
from .inventory import Piece, grown, overlaps
from .proof import Replay, prove
from .searcher import Ban
from .survey import Survey

_LEAST_WORK, _MOST_WORK = 150_000, 1_000_000  # for one, beside twice the first run's; and for all
_GRAZE = 0.5  # px by which the hero may overlap a door, and not be passing it


class _Item(NamedTuple):
    kind: str
    pieces: Sequence[Piece]

    def is_skipped_by(self, run: Replay) -> bool:
        if self.kind == "door":
            return not any(overlaps(run.boxes, ban.box).any() for ban in self.bans())
        return run.touched.isdisjoint(piece.address for piece in self.pieces)

    def bans(self) -> list[Ban]:
        if self.kind == "door":
            # One that its channel shuts may be there to be stood on.
            margin = _GRAZE if self.pieces[0].part.inverted else -_GRAZE
            return [Ban(search.NO_ENTRY, grown(p.box, margin, margin)) for p in self.pieces]
        return [Ban(search.NO_TOUCH, address=piece.address) for piece in self.pieces]


class Bypasses(NamedTuple):
    #: With a run that does without each.
    found: dict[Target, Replay]
    #: How many others were not searched to the end.
    open_count: int


def find_bypasses(survey: Survey, win: Replay, share: float) -> Bypasses:
    """With a share of 0, it looks only at the run that it is given."""
    items, runs, open_count = _list_items(survey), [win], 0
    last = survey.budget.work + _MOST_WORK * survey.budget.depth
    for item in sorted(items, key=lambda each: each.kind == "checkpoint"):
        if any(map(item.is_skipped_by, runs)) or _is_always_needed(survey, item):
            continue
        if not share or survey.budget.work >= last:
            open_count += 1
            continue
        run, is_settled = _search_without(survey, item, win.deaths > 0, share)
        runs += [] if run is None else [run]
        open_count += not is_settled
    found = {
        survey.problem.target(item.kind, item.pieces[0]): run
        for item in items
        for run in reversed(runs)
        if item.is_skipped_by(run)
    }
    return Bypasses(found, open_count)


def _list_items(survey: Survey) -> list[_Item]:
    problem, inventory = survey.problem, survey.problem.inventory
    keys = [[piece] for piece in inventory.pieces(Pickup) if piece.part.channel in problem.needs]
    doors = [whole for whole in inventory.joined(Door) if whole[0].body.kind == "static"]
    doors = [
        whole for whole in doors if not whole[0].group.is_sensor or len(whole[0].group.parts) < 2
    ]
    checkpoints = inventory.joined(Checkpoint)
    kinds = {"key": keys, "door": doors, "checkpoint": checkpoints}
    return [_Item(kind, whole) for kind, wholes in kinds.items() for whole in wholes]


def _is_always_needed(survey: Survey, item: _Item) -> bool:
    """Whether it is a key of which every goal asks for all that there are."""
    problem, part = survey.problem, item.pieces[0].part
    goals = [piece.part for kind, piece in problem.targets if kind == "goal"]
    if item.kind != "key" or problem.is_scripted or not goals:
        return False
    supply = problem.supply_of(part.channel)
    return all(goal.channel == part.channel and goal.count >= supply for goal in goals)


def _search_without(
    survey: Survey, item: _Item, may_die: bool, share: float
) -> tuple[Replay | None, bool]:
    """A run, if one is found, and whether that settles it."""
    searcher, budget = survey.searcher, survey.budget
    last = budget.work + (_LEAST_WORK + 2 * survey.first_work) * budget.depth
    with searcher.aside():
        searcher.begin([0], bans=item.bans(), may_die=may_die)
        for finds in budget.side_batches(searcher, share):
            if finds is None:
                return None, True
            if len(wins := finds["a"][finds["kind"] == search.WIN]):
                run = prove(survey.problem, searcher.actions_to(int(wins[-1])))
                return run, run is not None
            if budget.work > last:
                break
    return None, False
