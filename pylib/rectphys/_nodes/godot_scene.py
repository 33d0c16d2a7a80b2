"""A scene in which Godot's own bodies are read as ours, and a script moves the hero."""

import re
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from rectphys._godot_files.document import Document, parse_document
from rectphys._godot_files.source import Source
from rectphys._godot_files.tree import Node
from rectphys._nodes import godot_bodies, measurements
from rectphys._nodes.courses import Courses
from rectphys._nodes.descriptions import BodyNode
from rectphys._nodes.fingerprints import codes_of, fingerprint, own_scene
from rectphys._nodes.measurements import Measurement
from rectphys._nodes.placement import Pair
from rectphys._nodes.routes import Course
from rectphys._nodes.scene import Member, SavedWorld, Scene
from rectphys._nodes.transforms import Context
from rectphys._state.controls import STEERED
from rectphys._state.stand_ins import AREA, CHARACTER

_READS_INPUT = {"Input", "_input", "_unhandled_input", "_unhandled_key_input"}


class Started(NamedTuple):
    """What the running game has made of a level, as the texts of files that lie beside it."""

    #: It inherits the saved scene.
    scene: str
    resources: dict[str, str]


class GodotScene(Scene):
    def __init__(
        self,
        path: Path,
        project: Path | None = None,
        saved_as: Path | None = None,
        started: Started | None = None,
    ) -> None:
        """`saved_as` is the scene's own file, if `path` is a copy."""
        self.started = started
        super().__init__(path, project)
        self.connections = []  # nearly all lead to scripts, which are listed as not run
        self.saved_as = saved_as or self.path
        #: The course of each node that is known to move.
        self.courses: dict[Node, Course] = {}
        self._animations = Courses(self)
        for node in dict.fromkeys(map(self.whole, self.bodies)):
            if not self.is_of_hero(node) and (course := self._animations.of(node)):
                self.courses[node] = course
                if course.turn_rate is None:
                    self._skip(node.place_of(), node, "its uneven turning is not run")
        self.followed = self._animations.followed | {n for each in self.heroes for n in each.walk()}

    @cached_property
    def bodies(self) -> dict[Node, BodyNode | None]:
        """The node of each body, with its description unless it is a layer."""
        members = (each for world in self.worlds for each in world.members)
        return {node: each if isinstance(each, BodyNode) else None for node, each in members}

    @cached_property
    def heroes(self) -> list[Node]:
        """The bodies that scripts may move for the player, by the best sign that any has."""
        movers = list(filter(self.can_be_hero, self.bodies))
        walkers = [node for node in movers if node.type == "CharacterBody2D"]
        reading = [node for node in movers if self._reads_input(node)]
        named = [node for node in movers if re.search("player|hero", _labels(node), re.I)]
        known = measurements.read(self.project.root).keys()
        measured = [node for node in movers if known & self.keys(node)]
        best = measured or [node for node in reading if node in named] or reading or named
        return best or (walkers if len(walkers) == 1 else [])

    def named(self, text: str) -> list[Node]:
        """The node at a path, or else all that have this name."""
        if node := self.root.find(text):
            return [node]
        return [node for node in self.root.walk() if node.name == text.lstrip("%")]

    def can_be_hero(self, node: Node) -> bool:
        description = self.bodies.get(node)
        if node.type in ("CharacterBody2D", "RigidBody2D"):
            return description is not None and self.whole(node) is node
        values = description.properties if description else {"kind": None}
        is_free = values.get("kind", 2) == 2 and not values.get("sensor")
        return values.get("stands_for") == CHARACTER or (is_free and not values.get("controller"))

    def is_area(self, node: Node) -> bool:
        description = self.bodies.get(node)
        return node.type == "Area2D" or bool(
            description and description.properties.get("stands_for") == AREA
        )

    def whole(self, node: Node) -> Node:
        """For a further shape of a body, or a layer of a TileMap, the real node."""
        return node.parent if node.parent and node.sections is node.parent.sections else node

    def keys(self, hero: Node) -> list[str]:
        """What its measurements may be filed under: as it is in this scene, or in its own."""
        own = own_scene(hero)
        here = f"{self.project.label(self.saved_as)}::{hero.path}"
        if own is None:
            return [here]
        return (
            [self.project.label(self.saved_as)]
            if hero is self.root
            else [here, self.project.label(own)]
        )

    def measurement(self, hero: Node) -> Measurement | str:
        """Or else why it has none."""
        known = measurements.read(self.project.root)
        filed = [known[key] for key in self.keys(hero) if key in known]
        now = fingerprint(self, hero) if filed else ""
        label = self.project.label(self.saved_as)
        label = f'"{label}"' if " " in label else label
        command = f"run `rectphys measure {label}` in the project's folder"
        if not filed:
            return f"a script moves {hero.name}, which has not been measured; {command}"
        stale = (
            f"the scripts or settings of {hero.name} have changed since it was measured; {command}"
        )
        return next((each for each in filed if each.fingerprint == now), stale)

    def place_of(self, node: Node) -> Pair:
        return self._animations.pose(node)[:2]

    def _reads_input(self, node: Node) -> bool:
        codes = codes_of(self, node)
        return any(token.text in _READS_INPUT for code in codes for token in code.tokens)

    def is_of_hero(self, node: Node | None) -> bool:
        while node is not None and node not in self.heroes:
            node = node.parent
        return node is not None

    def _document(self) -> Document:
        if self.started is None:
            return super()._document()
        scene = self.path.with_name(f"{self.path.name} (started)")
        texts = {self.path.with_name(name): text for name, text in self.started.resources.items()}
        for path, text in (texts | {scene: self.started.scene}).items():
            self.project.documents[path] = parse_document(Source(path, text))
        return self.project.documents[scene]

    def _default_world(self) -> SavedWorld:
        if world := super()._default_world():
            return world
        above = Node("/root", "Window", [], Node("", "", []))
        strength = self.setting("physics/2d/default_gravity", 980)
        strength = strength if type(strength) in (int, float) and strength > 0 else 980
        return SavedWorld(
            Node("Space", "Node2D", self.root.sections, above), {"gravity": (0, strength)}
        )

    def _meet_godots(
        self, node: Node, values: dict[str, Any], world: SavedWorld, context: Context
    ) -> Context:
        if node.type not in godot_bodies.KINDS:
            return context
        if context.control is not None:
            return super()._meet_godots(node, values, world, context)
        chain, origin = context.local_chain, context.local_origin
        carrier = context.body if node.type == "Area2D" else None
        for index, properties in enumerate(godot_bodies.properties_of(self, node, values, context)):
            piece = node
            if index:
                piece = Node(
                    f"Shape{index + 1}", node.type, node.sections, node, {}, node.depth + 1
                )
                piece.name += "_" * (piece.name in node.children)
            world.members.append(
                Member(piece, BodyNode(node.name, chain, properties, carrier, origin))
            )
        return context._replace(
            body=node if node.type in ("CharacterBody2D", "RigidBody2D") else context.body
        )


def read_scene(path: Path, project: Path | None, stand_ins: bool | None) -> Scene:
    """With None, Godot's own bodies are read as ours where there is a scripted hero to play."""
    if stand_ins:
        return GodotScene(path, project)
    scene = Scene(path, project)
    if stand_ins is False or has_steered_hero(scene):
        return scene
    godots = GodotScene(path, project)
    is_playable = (
        hero.type != "Node2D" or not isinstance(godots.measurement(hero), str)
        for hero in godots.heroes
    )
    return godots if not scene.worlds or any(is_playable) else scene


def has_steered_hero(scene: Scene) -> bool:
    return any(_is_steered(member) for world in scene.worlds for member in world.members)


def _is_steered(member: Member) -> bool:
    controller = getattr(member.description, "properties", {}).get("controller")
    return controller is not None and controller.type.removeprefix("Rect") in STEERED


def groups_of(node: Node) -> set[str]:
    lists = (section.fields.get("groups") for section in node.sections)
    return {str(name) for each in lists if isinstance(each, list) for name in each}


def _labels(node: Node) -> str:
    return " ".join([node.name, *groups_of(node)])
