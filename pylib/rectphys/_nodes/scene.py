"""A saved scene as the descriptions that a `WorldBuilder` takes, and a list of what cannot run."""

import difflib
import os
import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rectphys._godot_files.classes import is_node_2d
from rectphys._godot_files.document import Document, Section
from rectphys._godot_files.numbers import single
from rectphys._godot_files.project import Project, find_root, on_disk
from rectphys._godot_files.scripts import Script, Scripts
from rectphys._godot_files.source import LevelError, Place, spot
from rectphys._godot_files.tree import Node, TreeBuilder
from rectphys._godot_files.values import Construct, coerced
from rectphys._nodes import godot_values, limits, stand_ins
from rectphys._nodes.default_world import find_default_world
from rectphys._nodes.descriptions import BodyNode, ControllerResource, PartResource, TileLayerNode
from rectphys._nodes.ignored import IGNORED_CLASSES
from rectphys._nodes.old_tile_map import hidden_layers
from rectphys._nodes.parts import PART_KINDS, links_of
from rectphys._nodes.tile_layer import CELL, is_solid
from rectphys._nodes.tile_sets import TileSet, read_tile_set
from rectphys._nodes.transforms import Context, typed
from rectphys._state import properties as declared
from rectphys._state.constants import MAX_BODIES
from rectphys._state.setting import Form
from rectphys._state.stand_ins import SETTINGS as STAND_IN_SETTINGS

#: The settings of each of the addon's resources.
_RESOURCES = {name: each._SETTINGS for name, each in godot_values.CONTROLLERS.items()} | {
    name: kind.settings for name, kind in PART_KINDS.items()
}
_CLASSES = {
    "rectphys/nodes/rect_world.gd": "RectWorld",
    "rectphys/nodes/rect_body.gd": "RectBody",
    "rectphys/nodes/tile_watcher.gd": "TileMapLayer",
    **{
        f"rectphys/nodes/{re.sub('(?<=.)(?=[A-Z])', '_', name).lower()}.gd": name
        for name in _RESOURCES
    },
}
_CONSTANTS = {
    f"{each.name.title().replace('_', '')}.{option.upper()}": index
    for settings in (declared.BODY, *_RESOURCES.values())
    for each in settings
    for index, option in enumerate(each.options)
}
_OURS = {
    "RectBody": (*godot_values.PLAIN_PROPERTIES, "behaviour", "behaviour_parameters"),
    "RectWorld": godot_values.WORLD_PROPERTIES,
}
#: The short names that a node answers to, unless its own script has taken them.
_SHORT_NAMES = {
    "RectBody": {"team": "body_team", "health": "body_health"},
    "RectWorld": {"lives": "starting_hero_lives"},
}
_LIKE = {Form.SWITCH: False, Form.NUMBER: 0.0, Form.WHOLE: 0, Form.LAYERS: 0, Form.CHOICE: 0}
#: By class, a value of the type of each of its numbers and switches.
_TYPES = {
    name: {each.godot_name: _LIKE[each.form] for each in settings if each.form in _LIKE}
    for name, settings in {
        **_RESOURCES,
        "RectBody": [*declared.BODY, *STAND_IN_SETTINGS],
        "RectWorld": declared.WORLD,
    }.items()
}
_TICK_RATE = "physics/common/physics_ticks_per_second"
_ROWS = {"PackedVector3Array": 3, "PackedVector4Array": 4, "PackedColorArray": 4}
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
    #: The bodies of each scene that its spawners copy, in the order of their first mention.
    templates: list[list[Member]] = field(default_factory=list)


class Scene:
    """Reads a scene and all that it refers to. It runs nothing, and needs no engine."""

    def __init__(self, path: Path, project: Path | None = None) -> None:
        self.path = Path(os.path.abspath(on_disk(path, project)))
        root = project or find_root(self.path.parent) or self.path.parent
        self.project = Project(Path(os.path.abspath(root)), limits.check_text)
        self.worlds: list[SavedWorld] = []
        #: Bodies that have no world above them.
        self.strays: list[Member] = []
        #: Those of `skipped` that are likely mistakes in a file.
        self.doubts: list[Skipped] = []
        #: The nodes that only Godot runs, but whose work is done here all the same.
        self.followed: set[Node] = set()
        self._skipped: dict[object, Skipped] = {}
        self._scripts = Scripts(self.project, _CLASSES, _CONSTANTS)
        self._tile_sets: dict[Section, TileSet] = {}
        #: By its file, the root of each scene that a spawner copies.
        self.templates: dict[Path, Node] = {}
        self._trees = builder = TreeBuilder(self.project)
        document = self._document()
        if builder.measure(document) > MAX_BODIES:
            limits.check_bodies(builder, document, self._is_body)
        self.root = builder.build(document)
        self._default = self._default_world()
        self.tick_rate = self._read_settings()
        self._visit(self.root, self._default, Context())
        if self._default is not None and self._default.members:
            self.worlds.append(self._default)
        for world in list(self.worlds):
            self._read_templates(world)
        self._list_leftovers(builder)
        self.connections = builder.wires

    @property
    def skipped(self) -> list[Skipped]:
        done = {node.path for node in self.followed}
        return [each for each in self._skipped.values() if each.node not in done]

    def setting(self, name: str, default: Any) -> Any:
        """One of the project's."""
        given = (each.properties for each in reversed(self.project.settings))
        return next((each[name] for each in given if name in each), default)

    def file_of_class(self, name: str) -> Path | None:
        return self._scripts.file_of_class(name)

    def properties(self, sections: list[Section]) -> tuple[Script | None, dict[str, Any]]:
        """The script and values that a node or resource ends up with, set in Godot's order."""
        script: Script | None = None
        values: dict[str, Any] = {}
        for section in sections:
            if "script" not in section.properties:
                values.update(section.properties)
                values.update(section.placed or ())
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
            values.update(section.placed or ())
        for short, name in _SHORT_NAMES.get(script.base, {}).items() if script else ():
            if script and short in values and not any(short in c.members for c in script.codes):
                values[name] = values.pop(short)
        types = _TYPES.get(script.base, {}) if script else {}
        for name in values.keys() & types.keys():
            values[name] = coerced(values[name], types[name])
        return script, values

    def plain_properties(self, node: Node) -> dict[str, Any]:
        """A node's values without its resources."""
        values = self.properties(node.sections)[1]
        return {name: _unwrap(v) for name, v in values.items() if not isinstance(v, Section)}

    def _document(self) -> Document:
        return self.project.document(self.path)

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

    def _default_world(self) -> SavedWorld | None:
        """A scene whose root is a body is a piece of a level, and gets none."""
        node, script = find_default_world(self.project), self.properties(self.root.sections)[0]
        if node is None or (script is not None and script.base == "RectBody"):
            return None
        node.parent = Node("/root", "Window", [], Node("", "", []))
        return SavedWorld(node, _plain(self.properties(node.sections)[1], _OURS["RectWorld"]))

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
                if self._default is not None and name == f"autoload/{self._default.node.name}":
                    continue
                if name.startswith("autoload/"):
                    self._skip(settings.place_of(name), None, f"{name} is not run")
                elif name.startswith(f"{_TICK_RATE}."):
                    self._skip(settings.place_of(name), None, f"{name} is not applied")
        return rate

    def _visit(self, node: Node, world: SavedWorld | None, above: Context) -> None:
        script, values = self.properties(node.sections)
        role = self._role(node, script, values)
        if not node.children and not role and node.type not in ("TileMapLayer", "TileMap"):
            context = above
        else:
            context = above.descend(node, values)
        if role == "RectWorld":
            self.worlds.append(SavedWorld(node, _plain(values, _OURS[role])))
            if values.get("follow_camera"):
                self._skip(node.place_of("follow_camera"), node, "there is no camera to follow")
            world, context = self.worlds[-1], context.as_world()
        elif role == "RectBody":
            self._add(Member(node, self._body(node, script, values, context)), world, context)
            context = context._replace(body=node)
        elif world and node.type == "TileMapLayer" and values.get("tile_set") is not None:
            self._add_layer(node, values, world, context)
        elif world and node.type == "TileMap" and values.get("tile_set") is not None:
            for layer, own in hidden_layers(node, values):
                self._add_layer(layer, own, world, context.descend(layer, own))
        elif world and node.type in IGNORED_CLASSES:
            context = self._meet_godots(node, values, world, context)
        for child in node.children.values():
            self._visit(child, world, context)

    def _meet_godots(
        self, node: Node, values: dict[str, Any], world: SavedWorld, context: Context
    ) -> Context:
        """Deal with one of Godot's own physics nodes. Gives the context of its children."""
        world.ignored.append(node)
        self._skip(node.place_of(), node, f"a {node.type} is not simulated")
        return context

    def _role(self, node: Node, script: Script | None, values: dict[str, Any]) -> str:
        """Which of our classes a node is, or "". This lists what of it cannot run."""
        if node.type in _OURS:
            raise node.place_of().error(
                f'Godot cannot load type="{node.type}"; use type="Node2D" with its script'
            )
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
        if not is_node_2d(node.type, values):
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

    def _add_layer(
        self, node: Node, values: dict[str, Any], world: SavedWorld, context: Context
    ) -> None:
        layer = self._layer(node, values, context)
        if world is not self._default or is_solid(layer):
            self._add(Member(node, layer), world, context)

    def _stand_in(self, node: Node, values: dict[str, Any]) -> dict[str, Any]:
        name, material = "physics_material_override", None
        if "rectphys_stands_for" in values and isinstance(values.get(name), Section):
            material = self.project.resource(values[name], node.place_of(name)).properties
        return stand_ins.read(values, material)

    def _body(
        self, node: Node, script: Script | None, values: dict[str, Any], context: Context
    ) -> BodyNode:
        properties = self._stand_in(node, values) | _plain(values, _OURS["RectBody"])
        if "body_health" in values:
            properties["health"] = values["body_health"]
        if script and script.label.endswith("rect_shape_piece.gd") and (whole := context.body):
            properties |= stand_ins.for_piece(
                self._stand_in(whole, self.properties(whole.sections)[1])
            )
        if properties.get("controller") is not None:
            properties["controller"] = self._controller(node, properties["controller"])
        if "parts" in properties:
            properties["parts"] = self._parts(node, properties["parts"])
        given = properties.get("behaviour_parameters")
        paths = given.items() if isinstance(given, dict) else ()
        links = {name: end for name, path in paths if (end := self.follow(node, path))}
        chain, origin = context.local_chain, context.local_origin
        return BodyNode(node.name, chain, properties, context.body, origin, links=links)

    def follow(self, node: Node, path: object) -> Node | None:
        """Where a NodePath leads. `%Name` is the nearest node of that name with a unique name."""
        if not isinstance(path, str) or not path or path.startswith("/"):
            return None
        if not path.startswith("%"):
            return node.find(path)
        name, _, rest = path[1:].partition("/")
        top: Node | None = node
        while top is not None:
            for each in top.walk():
                sections = each.sections if each.name == name else ()
                if any(section.properties.get("unique_name_in_owner") for section in sections):
                    return each.find(rest)
            top = top.parent
        return None

    def _parts(self, node: Node, references: object) -> list[PartResource]:
        place, parts = node.place_of("parts"), []
        if not isinstance(references, list):
            raise place.error(f"parts must be an array of parts, got {references!r:.60}")
        for reference in (each for each in references if each is not None):
            if (part := self._part(reference, place, node)) is None:
                raise place.error("parts must hold only parts, such as a RectHazard")
            parts.append(part)
        return parts

    def _tile_parts(self, value: object, place: Place) -> list[PartResource]:
        """Custom data may hold any other resource too, such as a sound or a scene."""
        parts = []
        for each in value if isinstance(value, list) else [value]:
            if not isinstance(each, Section) or each.fields.get("type") != "Resource":
                continue
            if each.kind != "ext_resource" or each.text("path").endswith(".tres"):
                parts.append(self._part(each, place, None))
        return [part for part in parts if part is not None]

    def _part(self, reference: object, place: Place, node: Node | None) -> PartResource | None:
        script, values = self.properties([self.project.resource(reference, place)])
        if script is not None and script.fault and node is not None:
            raise script.fault
        if script is None or script.base not in PART_KINDS:
            return None
        if script.has_code:
            self._skip(place, node, f"{script.label} is not run", script)
        names = tuple(each.name for each in _RESOURCES[script.base])
        for name in values.keys() - names - script.exports.keys():
            if meant := difflib.get_close_matches(name[:80], names, n=1, cutoff=0.8):
                self._doubt(place, node, f"a {script.base} has no {name}; did you mean {meant[0]}?")
        for each in _RESOURCES[script.base]:
            if each.name == "template" and isinstance(values.get(each.name), Section):
                values[each.name] = node and self._template(values[each.name], place)
            elif each.form is Form.BODY:
                values[each.name] = node and self.follow(node, values.get(each.name))
        return PartResource(script.base, values)

    def _template(self, reference: Section, place: Place) -> Node:
        if reference.kind != "ext_resource":
            raise place.error("a spawner's template must be a node or a saved scene")
        path = self.project.target(reference)
        if path not in self.templates:
            self.templates[path] = self._trees.build(self.project.follow(reference))
        script = self.properties(self.templates[path].sections)[0]
        if script is None or script.base != "RectBody":
            raise (script and script.fault) or place.error(
                f"a spawner's template must have a RectBody for its root, and {path.name} has not"
            )
        return self.templates[path]

    def _read_templates(self, world: SavedWorld) -> None:
        members, read = list(world.members), set()
        for _, description in members if self.templates else ():  # which grows
            parts = description.properties.get("parts", ()) if type(description) is BodyNode else ()
            for root in links_of(parts):
                if root not in read and isinstance(root, Node) and root in self.templates.values():
                    read.add(root)
                    self._visit(root, inner := SavedWorld(root, {}), Context())
                    bodies = [each for each in inner.members if type(each.description) is BodyNode]
                    world.templates.append(bodies)
                    members += bodies

    def _controller(self, node: Node, reference: object) -> ControllerResource:
        place = node.place_of("controller")
        script, values = self.properties([self.project.resource(reference, place)])
        if script is not None and script.fault:
            raise script.fault
        if script is None or script.base not in godot_values.CONTROLLERS:
            raise place.error(godot_values.NOT_A_CONTROLLER)
        if script.has_code:
            self._skip(place, node, f"{script.label} is not run", script)
        return ControllerResource(script.base, values)

    def _layer(self, node: Node, values: dict[str, Any], context: Context) -> TileLayerNode:
        section = self.project.resource(values["tile_set"], node.place_of("tile_set"))
        if section not in self._tile_sets:
            self._tile_sets[section] = read_tile_set(self.project, section, self._tile_parts)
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
            *tile_set.arrangement,
            typed(node, values, "use_kinematic_bodies", False),
        )

    def _list_leftovers(self, builder: TreeBuilder) -> None:
        for document in self.project.documents.values():
            for place, reason in document.doubts:
                self._doubt(place, None, reason)
        for section, reason in builder.mishaps.items():
            self._doubt(section.place, None, reason)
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
    tuning = [each.name for each in _RESOURCES.get(script.base, ())]
    return frozenset([*_OURS.get(script.base, ()), *tuning, *script.exports])


def _plain(values: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    """The named values, with rectangles and colours as tuples, as the bridge receives them."""
    return {name: _unwrap(value) for name, value in values.items() if name in names}


def _unwrap(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _unwrap(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_unwrap(item) for item in value]
    if isinstance(value, Construct) and value.type in _ROWS:
        numbers, width = list(map(single, value.arguments)), _ROWS[value.type]
        return [tuple(numbers[at : at + width]) for at in range(0, len(numbers), width)]
    if isinstance(value, Construct) and all(type(n) in (int, float) for n in value.arguments):
        return value.arguments if value.type.endswith("i") else tuple(map(single, value.arguments))
    return value


@lru_cache(maxsize=256)
def _misspelt(name: str, kind: str) -> str:
    close = difflib.get_close_matches(name[:80], _OURS[kind], n=1, cutoff=0.85)
    return close[0] if close and close[0] != name else ""
