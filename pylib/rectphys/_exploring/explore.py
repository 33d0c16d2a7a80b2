"""The stages of a search, from a level to what it found."""

import copy
import os
from collections.abc import Callable

import numpy as np

from .. import _checks
from .._checks import PairLike
from .._state.buttons import BUTTONS
from ..body import Body
from ..levels.level import Level
from ..shapes import Rect
from ..world import World
from .budget import USUAL_SECONDS, Budget, Progress
from .bypasses import find_bypasses
from .findings import Blocked, Exploration, Fix, Press, Run, Source
from .obstacles import find_obstacle
from .polish import Polisher
from .proof import Replay, as_actions, as_run, prove
from .repair import Repairer
from .search_problem import SearchProblem
from .soft_locks import SoftLockFinder
from .survey import Survey

# The share of the budget by which each stage ends.
_SETTLING, _SURVEY, _SOFT_LOCKS, _POLISH, _BYPASSES = 0.35, 0.55, 0.85, 0.94, 0.98
_SURVEY_WITHOUT_RUN, _FIXES = 0.8, 0.97
_MOST_REFINEMENTS = 2
_SMALL_WORK, _REFINED_WORK = 350_000, 1_400_000  # of a search that is refined, and of the finer one
_MOST_THREADS = 64


def explore(
    level: Level | World,
    seconds: float | None = None,
    *,
    hero: Body | str | None = None,
    goal: Body | str | Rect | PairLike | None = None,
    states: int | None = None,
    survey: bool = True,
    previous: Run | None = None,
    resolution: float | None = None,
    memory: int = 512,
    threads: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Callable[[], object] | None = None,
) -> Exploration:
    """Search for a way to finish a level, by playing its hero. The level is left as it was.

    It takes at most `seconds`: 30, unless the budget is in `states`, which gives the same result
    on any machine. Without `survey` it looks for a run alone, and tries `previous` first either
    way. `memory` is its cap in MB. It ends with what it has once `cancel()` is true.
    """
    if seconds is not None or states is None:
        seconds = _checks.number("seconds", USUAL_SECONDS if seconds is None else seconds, 1e-3)
    if states is not None:
        states = _checks.whole("states", states, 1, 2**31 - 1)
    if resolution is not None:
        resolution = _checks.number("resolution", resolution, 0.25, 1024)
    workers = (
        _usable_cores() if threads is None else _checks.whole("threads", threads, 1, _MOST_THREADS)
    )
    cap = _checks.whole("memory", memory, 1, 2**20) << 20
    budget = Budget(seconds, states, cap, progress, cancel)
    problem = SearchProblem(level, hero, goal)
    found = _nothing_found(problem)
    win = None if previous is None else prove(problem, as_actions(previous))
    if win is not None:
        _announce(budget, win)
        _take_run(found, win)
    if win is None or survey:
        _search(
            found, Survey(problem, budget, resolution, workers), win, survey, resolution is None
        )
        budget.tidy()
    found.states, found.seconds = budget.states, budget.elapsed
    return found


def _nothing_found(problem: SearchProblem) -> Exploration:
    level, nowhere = problem.level, np.zeros((0, 2))
    source = Source("", "", {})
    if level is not None:
        names = {b._id: path for path, b in level.items() if b._world is problem.world and b.alive}
        world_path = next(path for path, world in level.worlds.items() if world is problem.world)
        source = Source(level._scene.project.label(level.path), world_path, names)
    notes = [] if problem.has_goal else ["The level has no Goal; add one, or name the goal."]
    return Exploration(
        run=None,
        complete=False,
        unreached=[],
        traps=[],
        presses=[],
        path=nowhere,
        area=nowhere,
        resolution=0.0,
        states=0,
        seconds=0.0,
        skipped=[] if level is None else list(level.skipped),
        notes=notes + [f"Stopped: {error}" for error in (level.errors if level else ())],
        _world=copy.deepcopy(problem.world),
        _hero=problem.hero._id,
        _source=source,
        hero=problem.name_of(problem.hero),
        _has_other_heroes=problem.has_other_heroes,
    )


def _announce(budget: Budget, win: Replay) -> None:
    budget.run = as_run(win.actions)
    budget.report()


def _search(
    found: Exploration, survey: Survey, win: Replay | None, whole: bool, may_refine: bool
) -> None:
    if win is not None:
        survey.offer(win)
    _go_on(survey.begin(), whole)
    for _ in range(_MOST_REFINEMENTS * may_refine):
        if (finer := _refined(survey, whole)) is survey:
            break
        survey = finer
    _take_survey(found, survey, whole)
    if survey.win is not None:
        _examine(found, survey, survey.win, whole)
    elif survey.problem.has_goal:
        _advise(found, survey)


def _go_on(survey: Survey, whole: bool, most_work: float = np.inf) -> None:
    def share() -> float:
        if not survey.problem.has_goal:
            return _FIXES
        if _deaths(survey):
            return _SURVEY_WITHOUT_RUN
        return _SETTLING if survey.has_reached_all else _SURVEY

    survey.on_win = lambda win: _announce(survey.budget, win)
    survey.search(share, whole=whole, most_work=most_work)


def _refined(coarse: Survey, whole: bool) -> Survey:
    """After a small search that missed something, one at smaller cells, if that tells more."""
    needs_run = coarse.problem.has_goal and _deaths(coarse) > 0
    if not coarse.is_complete or coarse.work > _SMALL_WORK:
        return coarse
    if not needs_run and not (whole and coarse.missed):
        return coarse
    finer = Survey(coarse.problem, coarse.budget, coarse.resolution / 2, coarse.workers)
    finer.reached, finer.win, finer.first_work = set(coarse.reached), coarse.win, coarse.first_work
    _go_on(finer.begin(), whole, _REFINED_WORK)
    is_better = _deaths(finer) < _deaths(coarse) or len(finer.missed) < len(coarse.missed)
    if is_better and not finer.is_complete and (whole or finer.win is None):
        _go_on(finer, whole)
    return finer if is_better or finer.is_complete else coarse


def _deaths(survey: Survey) -> float:
    """Those of its best run."""
    return np.inf if survey.win is None else survey.win.deaths


def _take_survey(found: Exploration, survey: Survey, whole: bool) -> None:
    found.complete, found.resolution = survey.is_complete, survey.resolution
    found.area = (survey.middles // found.resolution + 0.5) * found.resolution
    found.notes += [*survey.notes, *filter(None, [survey.cut_short])]
    found._surveyed = survey.budget.states
    if whole or survey.win is None:
        missed = [survey.problem.target(kind, piece) for kind, piece in survey.missed]
        found.unreached, found.unknown = (missed, []) if survey.is_complete else ([], missed)


def _take_run(found: Exploration, win: Replay) -> None:
    found.run, found.path, found.deaths = as_run(win.actions), win.path, win.deaths
    found.risks = np.zeros(len(win.actions))


def _examine(found: Exploration, survey: Survey, win: Replay, whole: bool) -> None:
    """All that is asked of a level that can be finished."""
    if whole:
        finder = SoftLockFinder(survey, win, _SOFT_LOCKS)
        found.soft_locks = finder.find()
        found.traps = [lock.position for lock in found.soft_locks]
        found.has_no_soft_lock = finder.is_certain and not found.soft_locks
        if not found.soft_locks and not finder.is_certain:
            found.open_questions.append("whether there is a soft lock; none was found")
    survey.searcher.drop_spots()
    way = Polisher(survey, win, _POLISH).safest_way()
    safest = None if way is None else prove(survey.problem, way.actions)
    _take_run(found, safest or win)
    if way is None or safest is None:
        found.open_questions.append("how hard the level is")
    else:
        found.difficulty = way.difficulty
        for leg, risk in way.risks.items():
            found.risks[leg.start : leg.end] = risk
        found.presses = [
            Press(_button_name(button), tick, tuple(safest.path[tick].tolist()), early, late)
            for button, tick, early, late in way.margins
        ]
    bypasses, left = find_bypasses(survey, safest or win, _BYPASSES if whole else 0)
    found._bypasses = {target: (run.actions, run.path) for target, run in bypasses.items()}
    found.bypassed = list(bypasses)
    if whole and left:
        things = (
            "one key, door or checkpoint" if left == 1 else f"{left:,} keys, doors or checkpoints"
        )
        found.open_questions.append(f"whether a run can do without {things}")


def _advise(found: Exploration, survey: Survey) -> None:
    """Say what is in the way, and what to change."""
    if not survey.is_complete and not (survey.is_stalled and survey.budget.allows(_FIXES)):
        points = np.vstack([survey.problem.hero.position, survey.middles])
        x, y = points[np.abs(points - points[0]).sum(axis=1).argmax()].tolist()
        found.blocked = Blocked((x, y), "the search ended before it could tell what is in the way")
        return
    obstacle = find_obstacle(survey, _FIXES)
    x, y = obstacle.position
    found.blocked = Blocked((float(x), float(y)), obstacle.reason)
    found.fixes = [
        Fix(tuple(edits), as_run(win.actions), win.path, found._source.world_path)
        for edits, win in Repairer(survey, _FIXES).repairs(obstacle)
    ]


def _button_name(bits: int) -> str:
    """Of several that are pressed at once, the last one's."""
    return list(BUTTONS)[bits.bit_length() - 1]


def _usable_cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_THREADS)
