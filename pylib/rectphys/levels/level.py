"""A level from the editor, running with no Godot."""

import copy
import difflib
import gc
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from rectphys._engine.identities import Keys
from rectphys._godot_files.source import LevelError
from rectphys._godot_files.tree import Node
from rectphys._nodes.builder import WorldBuilder
from rectphys._nodes.descriptions import BodyNode, TileLayerNode
from rectphys._nodes.furnishing import Furnisher
from rectphys._nodes.godot_scene import GodotScene, read_scene
from rectphys._nodes.ignored import IGNORED_CLASSES
from rectphys._nodes.routes import Course
from rectphys._nodes.scene import Member, SavedWorld, Scene, Skipped, refusal
from rectphys._nodes.stand_ins import KEEP_ACTIVE, REMOVE
from rectphys._nodes.unrun import unrun
from rectphys.behaviours import Behaviour, BehaviourError
from rectphys.body import Body
from rectphys.events import Event
from rectphys.world import World

_MOST_LISTED = 10
_INHERIT, _DISABLED = 0, 4  # of Node.ProcessMode


def load_level(
    path: str | os.PathLike[str],
    *,
    project: str | os.PathLike[str] | None = None,
    behaviours: bool = True,
    stand_ins: bool | None = False,
) -> "Level":
    """Load a .tscn file, or raise a `LevelError` that gives the file and line at fault.

    `project` is the folder that `res://` stands for: by default, the nearest with a project.godot.
    With `behaviours=False`, none of the level's code runs. With `stand_ins=True`, Godot's own
    bodies and areas are read as ours; with None, only where no hero of ours is in the scene.
    """
    with _no_collection():
        scene = read_scene(Path(path), None if project is None else Path(project), stand_ins)
        return start_level(scene, behaviours)


@contextmanager
def _no_collection() -> Iterator[None]:
    """All that a load makes is kept, so searching it for garbage again and again finds none."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def start_level(scene: Scene, behaviours: bool) -> "Level":
    if not scene.worlds:
        reason = "the scene has no RectWorld; put its bodies below one"
        if isinstance(scene, GodotScene):
            reason = "the scene has no RectWorld, and none of Godot's own bodies or tiles"
            if scene.properties(scene.root.sections)[0] is not None:
                reason += "; if its script adds them, use `rectphys explore --godot`"
        elif any(node.type in IGNORED_CLASSES for node in scene.root.walk()):
            reason += ", or read Godot's own as ours with stand_ins=True"
        raise scene.root.place_of().error(reason)
    return Level(scene, behaviours)


def _describe_unrun(level: "Level") -> str:
    """For a level that has any."""
    lines = [f"  {each}" for each in level.unrun[:_MOST_LISTED]]
    if len(level.unrun) > _MOST_LISTED:
        lines.append(f"  and {len(level.unrun) - _MOST_LISTED:,} more")
    heading = f"{level.path.name} may play differently in Godot, as these do not run here:"
    return "\n".join([heading, *lines])


def _raise(node: Node, error: LevelError) -> None:
    raise error from None


class Level(Mapping[str, Body]):
    """The bodies and tile layers of a scene, by their node paths from its root."""

    def __init__(
        self, scene: Scene, behaviours: bool, refuse: Callable[[Node, LevelError], None] = _raise
    ) -> None:
        #: The scene's file.
        self.path = scene.path
        #: What is in the level but does not run here, such as GDScript and animations.
        self.skipped: list[Skipped] = scene.skipped
        #: Each world, by its node's path.
        self.worlds: dict[str, World] = {}
        self._scene = scene
        self._builders: list[WorldBuilder] = []
        self._bodies: dict[str, Body] = {}
        for saved in scene.worlds:
            self._build(saved, scene.project.root if behaviours else None, refuse)

    @property
    def world(self) -> World:
        """The scene's world, or its first if it has several."""
        return next(iter(self.worlds.values()))

    @cached_property
    def unrun(self) -> list[Skipped]:
        """The scripts, connections and animations that may change the play, in Godot only."""
        return unrun(self._scene)

    @property
    def errors(self) -> list[BehaviourError]:
        """The exception of each behaviour that has failed, and so been stopped."""
        runners = (builder.behaviours for builder in self._builders)
        return [error for runner in runners if runner is not None for error in runner.errors]

    def step(self, ticks: int = 1) -> Iterable[Event]:
        """Step every world, and give the events."""
        if len(self._builders) == 1:
            return self.world.step(ticks)
        return [event for world in self.worlds.values() for event in world.step(ticks)]

    def behaviour(self, path: str) -> Behaviour:
        """The behaviour of a body, to read its state."""
        for builder in self._builders:
            if builder.behaviours is not None and builder.world is self[path]._world:
                return builder.behaviours[self[path]]
        raise KeyError(f"{path} has no behaviour")

    def properties(self, path: str) -> dict[str, Any]:
        """What the scene saves for any node, over the `@export` defaults of its own scripts."""
        node = self._scene.root.find(path)
        if node is None:
            raise KeyError(not_found(path, (each.path for each in self._scene.root.walk())))
        return self._scene.plain_properties(node)

    def __getitem__(self, path: str) -> Body:
        if path not in self._bodies:
            raise KeyError(not_found(path, self._bodies))
        return self._bodies[path]

    def __contains__(self, path: object) -> bool:
        return path in self._bodies

    def __iter__(self) -> Iterator[str]:
        return iter(self._bodies)

    def __len__(self) -> int:
        return len(self._bodies)

    def __repr__(self) -> str:
        return f"<Level {self.path.name}: {len(self)} bodies, tick {self.world.tick}>"

    def _furnisher(self, courses: Mapping[Node, Course] | None = None) -> Furnisher:
        assert isinstance(self._scene, GodotScene)
        return Furnisher(self._scene, list(self.worlds.values())[-1], self._bodies, courses)

    def _fork(self) -> "Level":
        """The same level in copies of its worlds, to be changed and searched."""
        other = copy.copy(self)
        twins: dict[object, World] = {world: copy.deepcopy(world) for world in self.worlds.values()}
        other.worlds = {path: twins[world] for path, world in self.worlds.items()}
        living = ((path, body) for path, body in self.items() if body.alive)
        other._bodies = {path: twins[body._world]._body(body._id) for path, body in living}
        return other

    def _build(
        self, saved: SavedWorld, root: Path | None, refuse: Callable[[Node, LevelError], None]
    ) -> None:
        try:
            builder = WorldBuilder(saved.properties, self._scene.tick_rate, root)
        except (ValueError, TypeError) as error:
            raise refusal(saved.node, error) from None
        self._builders.append(builder)
        self.worlds[saved.node.path] = builder.world
        keys = {}
        for node, description in saved.members:
            try:
                body = builder.add(node, description)
            except (ValueError, TypeError) as error:
                refuse(node, refusal(node, error))
                continue
            if body is not None:
                self._bodies[node.path] = body
                keys[node.path.removeprefix(f"{saved.node.path}/")] = body._id
        for members in saved.templates:
            keys |= self._add_template(builder, members, refuse)
        for node, description in saved.members:
            if node in builder and _is_disabled(node, saved.node):
                _disable(builder, node, description)
        if isinstance(self._scene, GodotScene) and saved is self._scene.worlds[-1]:
            self._furnisher().furnish()
        builder.world._engine.identities.keys = Keys(keys, {})
        builder.world._saves.begin_level()

    def _add_template(
        self,
        builder: WorldBuilder,
        members: list[Member],
        refuse: Callable[[Node, LevelError], None],
    ) -> dict[str, int]:
        """Gives the ids of its bodies, by what identifies them."""
        root, scene = members[0].node, self._scene
        file = next(scene.project.label(k) for k, each in scene.templates.items() if each is root)
        nodes = [(node, each) for node, each in members if isinstance(each, BodyNode)]
        try:
            added = builder.add_template(root, nodes)
        except (ValueError, TypeError) as error:
            refuse(root, refusal(root, error))
            return {}
        return {f"{file}:{node.path}": added[node]._id for node, _ in nodes if node in added}


def _disable(builder: WorldBuilder, node: Node, description: BodyNode | TileLayerNode) -> None:
    """A stand-in goes by its `disable_mode`."""
    if builder[node]._is_template():
        return
    mode = description.properties.get("disable_mode") if isinstance(description, BodyNode) else None
    if mode == REMOVE:
        builder[node].enabled = False
    builder.halt(node, mode != KEEP_ACTIVE)


def _is_disabled(node: Node | None, world: Node) -> bool:
    """Whether the nearest process mode, below the world, turns a node off."""
    while node is not None and node is not world:
        for section in reversed(node.sections):
            if "process_mode" in section.properties:
                if section.properties["process_mode"] != _INHERIT:
                    return bool(section.properties["process_mode"] == _DISABLED)
                break
        node = node.parent
    return False


def not_found(path: str, paths: Iterable[str]) -> str:
    known = list(paths)
    name = str(path).rpartition("/")[2]
    close = [each for each in known if each.rpartition("/")[2] == name]
    close = close or difflib.get_close_matches(str(path), known[:2000], n=1)
    remedy = f"did you mean {close[0]!r}?" if close else "paths start below the scene's root"
    return f"the level has nothing at {path!r}; {remedy}"
