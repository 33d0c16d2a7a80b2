"""A saved scene as the descriptions that a `WorldBuilder` takes, and a list of what cannot run."""

import difflib
import os
import re
from dataclasses import dataclass, field, fields
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rectphys._state.constants import MAX_BODIES
from rectphys.levels import _godot_values as godot_values
from rectphys.levels import _limits
from rectphys.levels._descriptions import BodyNode, ControllerResource, TileLayerNode
from rectphys.levels._godot.document import Section
from rectphys.levels._godot.project import Project, find_root
from rectphys.levels._godot.scripts import Script, Scripts
from rectphys.levels._godot.source import LevelError, Place, spot
from rectphys.levels._godot.tree import Node, TreeBuilder
from rectphys.levels._godot.values import Construct
from rectphys.levels._placement import single
from rectphys.levels._rules import IGNORED_CLASSES
from rectphys.levels._tile_layer import CELL
from rectphys.levels._tile_sets import TileSet, read_tile_set
from rectphys.levels._transforms import Context, is_node_2d, typed

_CLASSES = {
    "rectphys/nodes/rect_world.gd": "RectWorld",
    "rectphys/nodes/rect_body.gd": "RectBody",
    "rectphys/nodes/rect_platformer.gd": "RectPlatformer",
    "rectphys/nodes/rect_top_down.gd": "RectTopDown",
    "rectphys/nodes/tile_watcher.gd": "TileMapLayer",
}
_CONSTANTS = {
    f"{name.title().replace('_', '')}.{member.upper()}": index
    for name, members in godot_values.ENUMS.items()
    for index, member in enumerate(members)
}
_OURS = {
    "RectBody": (*godot_values.BODY_PROPERTIES, "behaviour", "behaviour_parameters"),
    "RectWorld": godot_values.WORLD_PROPERTIES,
}
_TICK_RATE = "physics/common/physics_ticks_per_second"
_DISABLED = 4  # Node.PROCESS_MODE_DISABLED
_MOVERS = {"AnimationPlayer", "AnimationTree", "RemoteTransform2D", "PathFollow2D", "Parallax2D"}


class Skipped(NamedTuple):
    """Something in a level that only Godot can run, or that Godot would pass over."""

    file: Path
    line: int
    #: The node's path from the scene's root, or "".
    node: str
    reason: str

    def __str__(self) -> str:
        node = "" if self.node in ("", ".") else f"{self.node}: "
        return f"{spot(self.file, self.line)}: {node}{self.reason}"


class Member(NamedTuple):
    node: Node
    description: BodyNode | TileLayerNode


@dataclass
class SavedWorld:
    node: Node
    properties: dict[str, Any]
    members: list[Member] = field(default_factory=list)
    #: Built-in physics nodes, which the engine does not see.
    ignored: list[Node] = field(default_factory=list)


class Scene:
    """Reads a scene and all that it refers to. It runs nothing, and needs no engine."""

    def __init__(self, path: Path, project: Path | None = None) -> None:
        self.path = Path(os.path.abspath(path))
        root = project or find_root(self.path.parent) or self.path.parent
        self.project = Project(Path(os.path.abspath(root)), _limits.check_text)
        self.worlds: list[SavedWorld] = []
        #: Bodies that have no world above them.
        self.strays: list[Member] = []
        #: Those of `skipped` that are likely mistakes in a file.
        self.doubts: list[Skipped] = []
        self._skipped: dict[object, Skipped] = {}
        self._scripts = Scripts(self.project, _CLASSES, _CONSTANTS)
        self._tile_sets: dict[Section, TileSet] = {}
        builder = TreeBuilder(self.project)
        document = self.project.document(self.path)
        if builder.measure(document) > MAX_BODIES:
            _limits.check_bodies(self.project, document, self._is_body)
        self.root = builder.build(document)
        self.tick_rate = self._read_settings()
        self._visit(self.root, None, Context())
        self._list_leftovers(builder)

    @property
    def skipped(self) -> list[Skipped]:
        return list(self._skipped.values())

    def properties(self, sections: list[Section]) -> tuple[Script | None, dict[str, Any]]:
        """The script and values that a node or resource ends up with, set in Godot's order."""
        script: Script | None = None
        values: dict[str, Any] = {}
        for section in sections:
            if "script" not in section.properties:
                values.update(section.properties)
                continue
            names = list(section.properties)
            early, late = names[: names.index("script")], names[names.index("script") + 1 :]
            # Godot carries an old script's values over to a new one, defaults included.
            kept, script = _declared(script), self._script(section)
            fresh = _declared(script) - kept
            for name in early:
                if name in fresh:
                    reason = f"Godot ignores {name}, as it stands above `script =`; move it below"
                    self._doubt(section.place_of(name), None, reason)
                else:
                    values[name] = section.properties[name]
            if script is not None:
                values = {**script.exports, **values}
                values.update(item for item in script.initial.items() if item[0] not in kept)
            values.update((name, section.properties[name]) for name in late)
        return script, values

    def plain_properties(self, node: Node) -> dict[str, Any]:
        """A node's values without its resources."""
        values = self.properties(node.sections)[1]
        return {name: _unwrap(v) for name, v in values.items() if not isinstance(v, Section)}

    def _is_body(self, section: Section) -> bool:
        script = self._script(section) if "script" in section.properties else None
        return "type" in section.fields and script is not None and script.base == "RectBody"

    def _script(self, section: Section) -> Script | None:
        reference = section.properties["script"]
        if reference is not None and not isinstance(reference, Section):
            raise section.place_of("script").error("script must be a resource, or null")
        return None if reference is None else self._scripts.of(reference)

    def _skip(self, place: Place, node: Node | None, reason: str, key: object = None) -> None:
        key = key or (place, reason)
        if key not in self._skipped:
            self._skipped[key] = Skipped(place.file, place.line, node.path if node else "", reason)

    def _doubt(self, place: Place, node: Node | None, reason: str) -> None:
        if (place, reason) not in self._skipped:
            self._skip(place, node, reason)
            self.doubts.append(self._skipped[place, reason])

    def _read_settings(self) -> int:
        rate = 60
        if not self.project.settings:
            reason = "there is no project.godot, so this takes 60 ticks a second"
            self._skip(self.root.place_of(), None, reason)
        for settings in self.project.settings:
            rate = settings.properties.get(_TICK_RATE, rate)
            if type(rate) is not int or rate < 1:
                raise settings.place_of(_TICK_RATE).error(
                    f"the tick rate must be a whole number from 1, got {rate!r:.40}"
                )
            for name in settings.properties:
                if name.startswith("autoload/"):
                    self._skip(settings.place_of(name), None, f"{name} is not run")
                elif name.startswith(f"{_TICK_RATE}."):
                    self._skip(settings.place_of(name), None, f"{name} is not applied")
        return rate

    def _visit(self, node: Node, world: SavedWorld | None, above: Context) -> None:
        script, values = self.properties(node.sections)
        role = self._role(node, script, values)
        if not node.children and not role and node.type != "TileMapLayer":
            context = above
        else:
            context = above.descend(node, values)
        if role == "RectWorld":
            self.worlds.append(SavedWorld(node, _plain(values, _OURS[role])))
            if values.get("follow_camera"):
                self._skip(node.place_of("follow_camera"), node, "there is no camera to follow")
            world, context = self.worlds[-1], context.as_world()
        elif role == "RectBody":
            self._add(Member(node, self._body(node, values, context)), world, context)
            context = context._replace(body=node)
        elif world and node.type == "TileMapLayer" and values.get("tile_set") is not None:
            self._add(Member(node, self._layer(node, values, context)), world, context)
        elif world and node.type in IGNORED_CLASSES:
            world.ignored.append(node)
            self._skip(node.place_of(), node, f"a {node.type} is not simulated")
        for child in node.children.values():
            self._visit(child, world, context)

    def _role(self, node: Node, script: Script | None, values: dict[str, Any]) -> str:
        """Which of our classes a node is, or "". This lists what of it cannot run."""
        if node.type in _OURS:
            raise node.place_of().error(
                f'Godot cannot load type="{node.type}"; use type="Node2D" with its script'
            )
        if values.get("process_mode") == _DISABLED and (script or node.children):
            self._skip(node.place_of("process_mode"), node, "process_mode is not applied")
        if node.type in _MOVERS:
            self._skip(node.sections[0].place, node, f"this {node.type} is not run")
        elif node.type == "InstancePlaceholder":
            self._skip(node.place_of(), node, "a placeholder's scene is not loaded")
        if script is None:
            return ""
        if script.fault and node.type == "Node2D" and script.base not in ("CanvasItem", "Object"):
            raise script.fault  # It may be a body, and leaving one out would change the level.
        if script.has_code:
            self._skip(node.place_of("script"), node, f"{script.label} is not run", script)
        if script.base not in _OURS:
            return ""
        if not is_node_2d(node.type):
            raise node.place_of("script").error(f"a {node.type} cannot be a {script.base}")
        for name in values.keys() - script.exports.keys():
            if meant := _misspelt(name, script.base):
                reason = f"a {script.base} has no {name}; did you mean {meant}?"
                self._doubt(node.place_of(name), node, reason)
        return script.base

    def _add(self, member: Member, world: SavedWorld | None, context: Context) -> None:
        node = member.node
        if world is None:
            self.strays.append(member)
            self._skip(node.place_of(), node, "this body has no RectWorld above it")
            return
        if context.control is not None:
            raise node.place_of().error(
                f"{node.path} is below the {context.control.type} {context.control.name!r}, whose "
                "place only Godot can work out; put it below a Node2D"
            )
        world.members.append(member)

    def _body(self, node: Node, values: dict[str, Any], context: Context) -> BodyNode:
        properties = _plain(values, _OURS["RectBody"])
        if properties.get("controller") is not None:
            properties["controller"] = self._controller(node, properties["controller"])
        return BodyNode(
            node.name, context.local_chain, properties, context.body, context.local_origin
        )

    def _controller(self, node: Node, reference: object) -> ControllerResource:
        place = node.place_of("controller")
        script, values = self.properties([self.project.resource(reference, place)])
        if script is not None and script.fault:
            raise script.fault
        if script is None or script.base not in godot_values.CONTROLLERS:
            raise place.error("controller must be a RectPlatformer or a RectTopDown")
        if script.has_code:
            self._skip(place, node, f"{script.label} is not run", script)
        return ControllerResource(script.base, values)

    def _layer(self, node: Node, values: dict[str, Any], context: Context) -> TileLayerNode:
        section = self.project.resource(values["tile_set"], node.place_of("tile_set"))
        if section not in self._tile_sets:
            self._tile_sets[section] = read_tile_set(self.project, section)
        tile_set = self._tile_sets[section]
        cells = typed(node, values, "tile_map_data", b"")
        used = np.frombuffer(cells[2:], CELL, max(len(cells) - 2, 0) // CELL.itemsize)["tile"]
        if tile_set.scene_sources and np.isin(used & 0xFFFF, list(tile_set.scene_sources)).any():
            self._skip(node.place_of("tile_map_data"), node, "tiles that are scenes are not loaded")
        switches = [typed(node, values, name, True) for name in ("enabled", "collision_enabled")]
        return TileLayerNode(
            node.name,
            context.local_chain,
            cells,
            tile_set.tiles,
            tile_set.tile_size,
            tile_set.tile_shape,
            all(switches),
            context.local_origin,
        )

    def _list_leftovers(self, builder: TreeBuilder) -> None:
        for document in self.project.documents.values():
            for place, reason in document.doubts:
                self._doubt(place, None, reason)
        for section in builder.vanished:
            self._doubt(
                section.place, None, f"{section.text('name')} is gone, so is not overridden"
            )
        for section, target in builder.connections.items():
            script = self.properties(target.sections)[0] if target else None
            if script is None or not script.has_code:
                reason = f"the connection of {section.text('signal')} is not made"
                self._skip(section.place, None, reason)


def refusal(node: Node, error: Exception) -> LevelError:
    """A `WorldBuilder`'s refusal, at the line of the first property that it names."""
    names = {name for section in node.sections for name in section.properties}
    named = next((word for word in re.findall(r"\w+", str(error)) if word in names), "")
    return node.place_of(named).error(f"{node.path}: {error}")


@lru_cache(maxsize=256)
def _declared(script: Script | None) -> frozenset[str]:
    """The properties that a script adds to its built-in class."""
    if script is None:
        return frozenset()
    controller = godot_values.CONTROLLERS.get(script.base)
    tuning = [each.name for each in fields(controller)] if controller else []
    return frozenset([*_OURS.get(script.base, ()), *tuning, *script.exports])


def _plain(values: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    """The named values, with rectangles and colours as tuples, as the bridge receives them."""
    return {name: _unwrap(value) for name, value in values.items() if name in names}


def _unwrap(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _unwrap(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_unwrap(item) for item in value]
    if isinstance(value, Construct) and all(type(n) in (int, float) for n in value.arguments):
        return value.arguments if value.type.endswith("i") else tuple(map(single, value.arguments))
    return value


@lru_cache(maxsize=256)
def _misspelt(name: str, kind: str) -> str:
    close = difflib.get_close_matches(name[:80], _OURS[kind], n=1, cutoff=0.85)
    return close[0] if close and close[0] != name else ""
