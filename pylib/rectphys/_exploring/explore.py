"""The stages of a search, from a level to what it found."""

import copy
import gc
from collections.abc import Callable

import numpy as np

from .. import _checks
from .._checks import PairLike
from .._engine import threads as thread_pool
from .._state import constants as c
from .._state import search
from .._state.buttons import BUTTONS
from ..body import Body
from ..levels.level import Level
from ..shapes import Rect
from ..world import World
from .budget import Budget, Progress
from .findings import Exploration, Press, Run, Source
from .margins import Margin
from .polish import polish
from .proof import Actions, as_actions, as_run, prove
from .search_problem import SearchProblem
from .searcher import Searcher
from .survey import Survey
from .traps import find_traps

_DEFAULT_SECONDS = 30
_MOST_REFINEMENTS = 2
_MUCH_MEMORY = 32 << 20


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
        seconds = _checks.number("seconds", _DEFAULT_SECONDS if seconds is None else seconds, 1e-3)
    if states is not None:
        states = _checks.whole("states", states, 1, 2**31 - 1)
    if resolution is not None:
        resolution = _checks.number("resolution", resolution, 0.25, 1024)
    workers = (
        thread_pool.default_count(most=64)
        if threads is None
        else _checks.whole("threads", threads, 1, 64)
    )
    cap = _checks.whole("memory", memory, 1, 2**20) << 20
    budget, problem = (
        Budget(seconds, states, cap, progress, cancel),
        SearchProblem(level, hero, goal),
    )
    found = _nothing_found(problem)
    actions = None if previous is None else as_actions(previous)
    if actions is not None and _take_run(found, problem, actions, []):
        actions, budget.run = actions[: len(found.path) - 1], found.run
        budget.report()
    else:
        actions = None
    if actions is None or survey:
        searcher = Searcher(problem, workers, resolution)
        _search(found, problem, searcher, budget, actions, survey, resolution is None)
        if searcher.peak_memory > _MUCH_MEMORY:
            del searcher
            gc.collect()  # worlds refer to themselves, so their tables wait for this
    found.seconds = budget.elapsed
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
    )


def _take_run(
    found: Exploration, problem: SearchProblem, actions: Actions, margins: list[Margin]
) -> bool:
    path = prove(problem, actions)
    if path is None:
        return False
    found.run, found.path = as_run(actions[: len(path) - 1]), path
    found.presses = [
        Press(_button_name(button), tick, tuple(path[tick].tolist()), *rest)
        for button, tick, *rest in (margin[:4] for margin in margins)
    ]
    return True


def _search(
    found: Exploration,
    problem: SearchProblem,
    searcher: Searcher,
    budget: Budget,
    actions: Actions | None,
    whole: bool,
    may_refine: bool,
) -> None:
    survey = Survey(problem, searcher, budget)
    survey.actions = actions
    survey.search(whole)
    _take_survey(found, problem, searcher, budget, survey, whole)
    for _ in range(_MOST_REFINEMENTS * may_refine):
        if not survey.search_finer(whole):
            searcher.set_resolution(found.resolution)
            break
        _take_survey(found, problem, searcher, budget, survey, whole)
    found.notes += survey.notes
    if survey.actions is not None:
        best, margins = polish(searcher, budget, survey.actions, problem.world.tick_rate)
        if not _take_run(found, problem, best, margins):
            _take_run(found, problem, as_actions(budget.run), [])
    found.states = searcher.states


def _take_survey(
    found: Exploration,
    problem: SearchProblem,
    searcher: Searcher,
    budget: Budget,
    survey: Survey,
    whole: bool,
) -> None:
    found.complete, found.resolution = survey.is_complete, searcher.resolution
    cells = survey.finds(search.AREA)
    middles = np.column_stack([cells["a"], cells["b"]]) / c.GRID
    found.area = (middles // found.resolution + 0.5) * found.resolution
    found.unreached, found.traps = [], []
    if whole or survey.actions is None:
        found.unreached = survey.unreached
        if problem.has_goal:
            found.traps = find_traps(searcher, survey, budget, problem.hero.bounds.size[1])


def _button_name(bits: int) -> str:
    """Of several that are pressed at once, the last one's."""
    return list(BUTTONS)[bits.bit_length() - 1]
