"""What the editor asks about a level whose hero a script moves. It sends a copy of the scene."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from rectphys._bridge.dispatch import Session, request
from rectphys._bridge.messages import Vector2
from rectphys._editor import jumps
from rectphys._editor.protocol import (
    Cast,
    Mover,
    SceneCopy,
    ScriptedJumps,
    ScriptedOrder,
)
from rectphys._exploring.findings import Exploration
from rectphys._exploring.scripted import Report, ScriptedLevel, start_scripted
from rectphys._godot_files.tree import Node
from rectphys._measuring.game import GameCopy
from rectphys._nodes.godot_scene import GodotScene
from rectphys._nodes.rounded import rounded_rectangle
from rectphys.body import Body
from rectphys.controllers import Platformer
from rectphys.levels.level import Level, start_level

_MOST_IN_GOAL = 4  # bodies: a selected node with more is a group of things, and no goal
_ARC_STEPS = 4


def _read(copy: SceneCopy, project: Path | None) -> tuple[Level, GodotScene]:
    if project is None or not copy.saved_as:
        raise ValueError("save the scene first, since its hero is played from the project's files")
    scene = GodotScene(Path(copy.file), project, project / copy.saved_as.removeprefix("res://"))
    return start_level(scene, behaviours=False), scene


class ScriptedSearch:
    def __init__(self, order: ScriptedOrder, project: Path | None) -> None:
        self._order = order
        level, self._scene = _read(order.scene, project)
        hero, self._goal = (
            path if path and self._scene.root.find(path) else None
            for path in (order.hero, order.goal)
        )
        if selected := self._selected():
            if chosen := next((n for n in self._scene.heroes if selected in n.walk()), None):
                hero = chosen.path
            else:
                self._goal = selected.path
        self.played = ScriptedLevel(level, hero, self._goal, ())

    def run(
        self, options: dict[str, Any], report: Report, cancel: Callable[[], object]
    ) -> Exploration:
        """It starts Godot to measure a hero that needs it, and to confirm."""
        scene, order = self._scene, self._order
        copy = GameCopy(order.godot, scene.project.root, scene.tick_rate, cancel, is_imported=True)
        copy.replaced[scene.saved_as] = scene.path
        copy.parent = scene.path.parent  # which the editor deletes, even if it kills this process
        with copy:
            if order.confirms:
                hero = self.played.hero.path
                self.played = start_scripted(self.played.level, copy, hero, self._goal, ())
            measurement = self.played.measurement(copy, report)
            if order.confirms:
                return self.played.confirm(measurement, copy, options, report)
        return self.played.estimate(measurement, options)

    def keys(self) -> dict[int, int]:
        """The key of each body's node, by its id."""
        known, level = self._order.keys, self.played.level
        return {
            level[node.path]._id: known.get(node.path) or known.get(self._scene.whole(node).path, 0)
            for node in self._scene.bodies
            if node.path in level
        }

    def cast(self, found: Exploration) -> Cast:
        courses = self.played.courses.items()
        movers = [
            Mover(node.path, course.poses[:, :2], course.seconds, course.loops)
            for node, course in courses
            if course.extent > 0 and self._scene.root.find(node.path)
        ]
        hero = self.played.hero.path
        verdict = found.confirmed if found.confirmed or found.parted else None
        return Cast(hero, _outline(self.played.level[hero]), self._goal or "", movers, verdict)

    def _selected(self) -> Node | None:
        """The body that the selected node belongs to, or else that node, if it may be a goal."""
        scene, path = self._scene, self._order.selected
        node = scene.root.find(path) if path else None
        if node is not None and node not in scene.bodies and node.parent in scene.bodies:
            node = node.parent
        if node is None or node.type in ("TileMap", "TileMapLayer"):
            return None
        below = [each for each in node.walk() if each in scene.bodies]
        is_goal = node.type in ("Marker2D", "Area2D") or 0 < len(below) <= _MOST_IN_GOAL
        is_goal &= node is not scene.root and not any(each in scene.heroes for each in below)
        return node if is_goal or scene.is_of_hero(node) else None


def _outline(body: Body) -> Any:
    """From its position."""
    if body.polygon is not None:
        points = np.add(body.polygon, body.shape_offset)
    else:
        radius = min(body.corner_radius, min(body.size) / 2)
        points = np.add(
            rounded_rectangle(body.size, radius, _ARC_STEPS, around=False), body.shape_offset
        )
    cosine, sine = np.cos(body.rotation), np.sin(body.rotation)
    points = points @ [[cosine, sine], [-sine, cosine]]
    return points[np.abs(points - np.roll(points, 1, axis=0)).max(axis=1) > 1e-3]


class _Previewed:
    level: Level | None = None


@request("editor_scripted_jumps")
def scripted_jumps(
    session: Session, scene: SceneCopy | None, hero: str, position: Vector2
) -> ScriptedJumps | None:
    """The jumps of a scripted hero from a place. With no scene, the last one is used again."""
    kept = session.service(_Previewed)
    if scene is not None:
        kept.level = None
        kept.level = _read(scene, session.project)[0]
    level = kept.level
    if level is None or hero not in [each.path for each in getattr(level._scene, "heroes", ())]:
        return None
    body, flights = level[hero], None
    if isinstance(body.controller, Platformer):
        body.teleport((position.x, position.y))
        flights = jumps.jumps_in(level.world, body, session)
    return ScriptedJumps(body.controller is not None, _outline(body), flights)
