"""Finds what is wrong with saved levels, by the editor's rules and by watching them run."""

import os
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from rectphys._checking import rules
from rectphys._checking.findings import Finding
from rectphys._checking.project_rules import ProjectRules
from rectphys._engine.errors import LimitError
from rectphys._extents import View, extent
from rectphys._godot_files.source import LevelError, spot
from rectphys._godot_files.tree import Node
from rectphys._nodes.descriptions import BodyNode
from rectphys._nodes.scene import Member, SavedWorld, Scene, Skipped
from rectphys.body import Body
from rectphys.levels.level import Level
from rectphys.world import World

UNREADABLE = "unreadable"

_BATCH_TICKS = 30
_FAIR_SECONDS = 1  # a hero who is killed later had time to move


class Problem(NamedTuple):
    file: Path
    line: int | None
    node: str
    rule: str
    severity: str
    message: str

    def __str__(self) -> str:
        where = spot(self.file, self.line)
        node = f"{self.node}: " if self.node else ""
        return f"{where}: {self.severity}: {node}{self.message} [{self.rule}]"


class Checker:
    """Checks scenes one by one. `prepare` is called before a world is first made."""

    def __init__(self, project: Path | None, ticks: int, prepare: Callable[[], None]) -> None:
        self.skipped: dict[Skipped, None] = {}
        self._project, self._ticks, self._prepare = project, ticks, prepare
        self._found: dict[Path, list[Problem]] = {}
        self._instanced: set[Path] = set()

    def check_all(self, scenes: list[Path], report: Callable[[float], None]) -> None:
        """`report` takes the fraction done of them all."""

        def report_share(index: int, fraction: float) -> None:
            report((index + fraction) / len(scenes))

        for index, scene in enumerate(scenes):
            self.check(scene, partial(report_share, index))

    def check(self, path: Path, progress: Callable[[float], None]) -> None:
        found = self._found[Path(os.path.abspath(path))] = []
        try:
            scene = Scene(path, self._project)
            self.skipped.update(dict.fromkeys(scene.skipped if scene.worlds else ()))
            self._instanced.update(scene.project.documents.keys() - {scene.path})
            found += _doubts(scene)
            for node, finding in self._findings(scene, progress):
                found.append(_problem(node, finding))
        except LevelError as error:
            found.append(Problem(error.file, error.line, "", UNREADABLE, "error", error.reason))
        progress(1.0)

    def problems(self) -> list[Problem]:
        """Bodies need no world in a scene that is a part of another."""
        kept = (
            problem
            for path, found in self._found.items()
            for problem in found
            if not (problem.rule == rules.OUTSIDE_WORLD.rule and path in self._instanced)
        )
        return list(dict.fromkeys(kept))

    def _findings(
        self, scene: Scene, progress: Callable[[float], None]
    ) -> Iterator[tuple[Node, Finding]]:
        is_part = any(member.node is scene.root for member in scene.strays)
        if not is_part:
            yield from ((member.node, rules.OUTSIDE_WORLD) for member in scene.strays)
        refused, project = set(), ProjectRules(scene.project.root)
        for member in [*scene.strays, *(each for w in scene.worlds for each in w.members)]:
            for finding in _check_saved(project, member):
                yield member.node, finding
                if finding.rule == rules.BAD_POLYGON:
                    refused.add(member.node)
        if not scene.worlds:
            return
        self._prepare()
        refusals: dict[Node, LevelError] = {}
        level = Level(scene, behaviours=False, refuse=refusals.__setitem__)
        for node, error in refusals.items():
            if node not in refused:
                yield node, Finding("refused", error.reason.removeprefix(f"{node.path}: "), "error")
        for saved in scene.worlds:
            yield from self._check_world(level, saved, project, progress)

    def _check_world(
        self,
        level: Level,
        saved: SavedWorld,
        project: ProjectRules,
        progress: Callable[[float], None],
    ) -> Iterator[tuple[Node, Finding]]:
        world = level.worlds[saved.node.path]
        paths = ((node, node.path) for node, _ in saved.members)
        nodes = {level[path]: node for node, path in paths if path in level}
        yield from ((node, rules.ignored(node.type)) for node in saved.ignored)
        is_scripted = cache(partial(project.mention, [each for _, each in saved.members]))
        world_rules = rules.Rules(world, is_scripted, project.later_layers)
        for body, node in nodes.items():
            yield from ((node, finding) for finding in world_rules.check_body(body))
        makers: dict[Body, Body] = {}
        try:
            mishaps = _watch(world, self._ticks, progress, makers)
        except LimitError as error:
            yield saved.node, Finding("past-limit", f"With no input, {error}.", "error")
            return
        told = set()
        for body, finding in mishaps.items():
            maker = body
            while maker in makers:
                maker = makers[maker]
            if maker in nodes and (maker, finding.rule) not in told:
                told.add((maker, finding.rule))
                message = finding.message.replace("It ", "A copy that it makes ", maker != body)
                yield nodes[maker], finding._replace(message=message)


def _doubts(scene: Scene) -> Iterator[Problem]:
    for doubt in scene.doubts:
        yield Problem(doubt.file, doubt.line, doubt.node, "suspect-file", "warning", doubt.reason)


def _check_saved(project: ProjectRules, member: Member) -> list[Finding]:
    node = member.description
    return rules.check_node(node) + project.check(node) if isinstance(node, BodyNode) else []


def _problem(node: Node, finding: Finding) -> Problem:
    place = node.place_of()
    return Problem(
        place.file, place.line, node.path, finding.rule, finding.severity, finding.message
    )


def _watch(
    world: World, ticks: int, progress: Callable[[float], None], makers: dict[Body, Body]
) -> dict[Body, Finding]:
    """The first mishap of each body, when nobody plays. `makers` gets each copy's spawner."""
    world.active_region = None  # the player will bring every part to life sooner or later
    limits = extent(world.bodies)
    found: dict[Body, Finding] = {}
    for done in range(0, ticks, _BATCH_TICKS):
        for event in world.step(min(_BATCH_TICKS, ticks - done)):
            if event.kind == "crush" and event.body not in found:
                against = f" against {event.against.name}" if event.against else ""
                by = f" by {event.other.name}" if event.other else ""
                message = f"It is crushed{by}{against} on tick {event.tick}."
                found[event.body] = Finding("crushed", message, "error")
            elif event.kind == "death":
                by = f" by {event.other.name}" if event.other else ""
                message = f"With no input, it is killed{by} on tick {event.tick}."
                if event.tick <= world.tick_rate * _FAIR_SECONDS:
                    found.setdefault(event.body, Finding("dies-at-once", message))
            elif event.kind == "spawn" and event.other is not None:
                makers[event.other] = event.body
            elif event.kind == "escape":
                message = f"It leaves the world on tick {event.tick}."
                found.setdefault(event.body, Finding("falls-out", message, "error"))
        progress(done / ticks)
    for body in world.bodies:
        is_free = body.kind == "dynamic" and not body._is_template()
        if is_free and limits is not None and _is_lost(body, limits, world):
            x, y = body.position
            message = (
                f"It falls out of the world, and is at ({x:.0f}, {y:.0f}) by tick {world.tick}. "
                "Put a solid in its way, on a layer that its collision_mask has."
            )
            found.setdefault(body, Finding("falls-out", message, "error"))
    return found


def _is_lost(body: Body, limits: View, world: World) -> bool:
    """Past everything that the level began with, moving away, and with nothing to bring it back."""
    own = extent([body])
    assert own is not None
    for axis in (0, 1):
        outward = (own[axis] > limits[axis + 2]) - (own[axis + 2] < limits[axis])
        pull = world.gravity[axis] * body.gravity_scale + body.acceleration[axis]
        if body.velocity[axis] * outward > 0 and pull * outward >= 0 and not body.is_on_floor():
            return True
    return False
