"""The Explore button's search. It runs on a thread, and the editor asks for its news."""

import copy
import gc
import queue
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rectphys._bridge.dispatch import Session, request
from rectphys._bridge.nodes import build_world
from rectphys._editor import cell_mesh, findings, wording
from rectphys._editor.protocol import (
    Marks,
    News,
    ScriptedOrder,
    SearchOrder,
    SearchProgress,
)
from rectphys._editor.runs import read_run, write_run
from rectphys._editor.scripted import ScriptedSearch
from rectphys._exploring.budget import Progress
from rectphys._exploring.explore import explore
from rectphys._exploring.findings import Exploration, Run
from rectphys._exploring.search_problem import SearchProblem
from rectphys._measuring.game import CancelledError
from rectphys._nodes.scene import Scene, Skipped
from rectphys._nodes.unrun import unrun
from rectphys.behaviours import BehaviourError
from rectphys.body import Body
from rectphys.world import World

_WAIT_SECONDS = 0.02
_NO_GOAL = "The level has no Goal, so this shows only where the hero can get to"
_NO_GOAL_SELECTED = "This shows where the hero can get to. Select the exit, and press Explore again"


class _ReplacedError(Exception):
    """Nobody waits for this search any more."""


class _Search:
    """What it learns goes into `extras`, piece by piece."""

    def __init__(self, project: Path | None, order: SearchOrder, last: "_Search | None") -> None:
        self.extras: queue.SimpleQueue[News] = queue.SimpleQueue()
        self.is_stopped = self.is_replaced = False
        self._project, self._order = project, order
        self._run: Run | None = None
        self._has_read_scene = False
        before = None if last is None else last._thread
        self._thread: threading.Thread = threading.Thread(
            target=self._work, args=(before,), daemon=True
        )
        self._thread.start()

    def _work(self, before: threading.Thread | None) -> None:
        if before is not None:
            before.join()
        try:
            self.extras.put(self._explore())
        except _ReplacedError:
            pass
        except (Exception, SystemExit) as error:
            is_explained = isinstance(error, ValueError | TypeError | BehaviourError)
            text = str(error) if is_explained else traceback.format_exc()
            self.extras.put(News(error=text, is_done=True))
        if not self.is_replaced:
            gc.collect()  # a search's hundreds of megabytes are held in cycles

    def _explore(self) -> News:
        self._should_stop()
        order = self._order
        if order.scripted is not None:
            return self._explore_scripted(order.scripted)
        assert order.level is not None
        # A session of its own, since the pipe is silent between requests.
        level, key = order.level, order.hero
        builder, refusals = build_world(level, Session(self._project))
        if key not in builder:
            raise ValueError(f"the hero is left out: {refusals.get(key)}")
        self._world, self._hero = builder.world, builder[key]
        names = {node.key: each.name for node in level.nodes if (each := node.body or node.layer)}
        notes = [f"{names[each]} is left out: {why}" for each, why in refusals.items()]
        errors = [] if builder.behaviours is None else builder.behaviours.errors
        notes += map(str, errors)
        self.extras.put(News(notes=notes))
        found = explore(
            builder.world,
            order.budget.seconds,
            hero=self._hero,
            states=order.budget.states,
            previous=read_run(order.previous) or None,
            progress=self._report,
            cancel=self._should_stop,
        )
        self._read_scene()
        keys = {builder[node.key]._id: node.key for node in level.nodes if node.key in builder}
        has_goal = found.run is not None or SearchProblem(self._world, self._hero, None).has_goal
        return _describe(found, None if has_goal else _NO_GOAL, notes, keys)

    def _explore_scripted(self, order: ScriptedOrder) -> News:
        def report(activity: str, fraction: float, states: int = 0) -> None:
            self.extras.put(News(SearchProgress(fraction, states, activity)))

        search, budget = ScriptedSearch(order, self._project), self._order.budget
        options: dict[str, Any] = {"seconds": budget.seconds, "states": budget.states}
        options |= {"previous": read_run(self._order.previous) or None, "cancel": self._should_stop}
        options["progress"] = lambda progress: report("", progress.fraction, progress.states)
        try:
            found = search.run(options, report, self._should_stop)
        except CancelledError:
            return News(verdict="Stopped before the hero was measured", is_done=True)
        without_goal = None if search.played.has_goal else _NO_GOAL_SELECTED
        return _describe(found, without_goal, [], search.keys())._replace(
            unrun=_lines(found.skipped),
            cast=search.cast(found),
        )

    def _should_stop(self) -> bool:
        if self.is_replaced:
            raise _ReplacedError
        return self.is_stopped

    def _report(self, progress: Progress) -> None:
        self.extras.put(News(SearchProgress(progress.fraction, progress.states)))
        if progress.run is not None and progress.run is not self._run:
            run = self._run = progress.run
            verdict = wording.finished_in(len(run) / self._world.tick_rate)
            self.extras.put(News(verdict=verdict, run=write_run(run)))
            self.extras.put(News(path=_path(self._world, self._hero, run, self._should_stop)))
        self._read_scene()

    def _read_scene(self) -> None:
        """This, and freeing the last search, wait for the first answer, which they would delay."""
        if self._has_read_scene:
            return
        self._has_read_scene = True
        gc.collect()
        try:
            skipped = unrun(Scene(Path(self._order.scene), self._project))
        except ValueError as error:
            lines = [f"any scripts and animations (they could not be listed: {error})"]
        else:
            lines = _lines(skipped)
        self.extras.put(News(unrun=lines))


def _lines(skipped: list[Skipped]) -> list[str]:
    return [
        each.reason if each.node in ("", ".") else f"{each.node}: {each.reason}" for each in skipped
    ]


def _path(level: World, hero: Body, run: Run, check: Callable[[], object]) -> NDArray[np.float64]:
    world = copy.deepcopy(level)
    double = world._body(hero._id)
    points = [double.position]
    for step in run:
        check()
        double.control(**step)
        world.step()
        points.append(double.position)
    return np.array(points)


def _describe(
    found: Exploration, without_goal: str | None, notes: list[str], keys: dict[int, int]
) -> News:
    """`without_goal` is the verdict on a level that has none."""
    has_goal = without_goal is None
    marks = Marks(
        has_goal=has_goal,
        area=cell_mesh.triangles(found.area, found.resolution),
        border=cell_mesh.border(found.area, found.resolution),
        risks=found.risks.astype(np.float32),
        findings=findings.listed(found, keys),
    )
    return News(
        verdict=without_goal or wording.verdict(found),
        run=write_run(found.run or []),
        path=found.path,
        marks=marks,
        notes=notes
        + [
            wording.plain(note) for note in found.notes if has_goal or "no goal" not in note.lower()
        ],
        is_done=True,
    )


class _Current:
    search: _Search | None = None


@request("editor_explore")
def start(session: Session, order: SearchOrder) -> News | None:
    """Begin a search in place of any other."""
    current = session.service(_Current)
    if current.search is not None:
        current.search.is_replaced = True
    current.search = _Search(session.project, order, current.search)
    return news(session, False)


@request("editor_explore_news")
def news(session: Session, stop: bool) -> News | None:
    """What the search has learned since the last call, after a short wait if that is nothing."""
    search = session.service(_Current).search
    if search is None:
        raise ValueError("no search has been started")
    search.is_stopped |= stop
    try:
        learned = search.extras.get(timeout=_WAIT_SECONDS)
    except queue.Empty:
        return None
    while not search.extras.empty():
        later = search.extras.get()._asdict()
        learned = learned._replace(**{name: new for name, new in later.items() if new is not None})
    return learned
