"""Which of the things that only Godot runs could change how a level plays.

A HUD, a sound and a sprite's animation cannot, and are left out so that the rest gets read.
"""

import re
from collections.abc import Iterator
from typing import Any

from rectphys._godot_files.document import Section
from rectphys._godot_files.gdscript import Code
from rectphys._godot_files.source import LevelError, Place
from rectphys._godot_files.tree import Node
from rectphys._nodes.scene import Scene, Skipped

# A script plays a part if it moves, makes, removes or listens to bodies, or starts the level again.
_METHODS = {
    *("teleport", "move_to", "move_and_slide", "control", "control_buttons", "launch", "kill"),
    *("knock_back", "drop_through", "add_velocity", "reset_velocity", "add_decaying_impulse"),
    *("restore", "set_cell", "erase_cell", "reload_current_scene", "queue_free", "instantiate"),
    *("tween_property", "control_attack", "set_body_health", "set_hero_lives"),
}
_PROPERTIES = {
    *("position", "rotation", "transform", "global_position", "global_rotation"),
    *("global_transform", "velocity", "acceleration", "gravity", "gravity_scale", "enabled"),
    *("simulated", "kind", "sensor", "parts", "controller", "waypoints", "collision_layer"),
    *("collision_mask", "health", "team", "lives", "body_team"),
}
_CALLS = {
    *((signal, "connect") for signal in ("entered", "exited", "hit", "crushed")),
    ("RectBody", "new"),
}
_FOR_SHOW = re.compile(r"Audio|Particles|Sprite|Label|Camera|Light|CanvasLayer|Bar$|^Control$")
_LOOKS = {"modulate", "self_modulate", "visible", "z_index", "material", "light_mask"}
_CARRIERS = ("PathFollow2D", "Parallax2D")
_TRACK = re.compile(r"tracks/\d+/path")


def unrun(scene: Scene) -> list[Skipped]:
    return list(dict.fromkeys(_Search(scene).run()))


def _skipped(place: Place, node: Node, reason: str) -> Skipped:
    return Skipped(place.file, place.line, node.path, reason)


def _plays(code: Code) -> bool:
    for dot in (index for index, token in enumerate(code.tokens) if token.text == "."):
        owner, member, after = (code.text_at(dot + step) for step in (-1, 1, 2))
        if after == "(" and (member in _METHODS or (owner, member) in _CALLS):
            return True
        if member in _PROPERTIES and _is_assigned(code, dot + 2):
            return True
        is_channel = (member, after) == ("channels", "[")
        if is_channel and _is_assigned(code, code.after_brackets(dot + 2)):
            return True
    return False


def _is_assigned(code: Code, after: int) -> bool:
    """Whether what ends before a token is given a value, whole or along one axis."""
    if code.text_at(after) == "." and code.text_at(after + 1) in ("x", "y"):
        after += 2
    return code.text_at(after + (code.text_at(after) in ("+", "-", "*", "/"))) == "="


class _Search:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._played = {member.node for world in scene.worlds for member in world.members}
        self._played |= {world.node for world in scene.worlds}
        self._played |= {
            each.node for world in scene.worlds for members in world.templates for each in members
        }
        #: Those, and all that take one along when they move.
        self._carrying: set[Node] = set()
        for each in self._played:
            node: Node | None = each
            while node is not None and node not in self._carrying:
                self._carrying.add(node)
                node = node.parent

    def run(self) -> Iterator[Skipped]:
        scene, scripts = self._scene, set()
        for node in (
            each for top in (scene.root, *scene.templates.values()) for each in top.walk()
        ):
            if node in scene.followed:
                continue
            script, values = scene.properties(node.sections)
            if script is not None and script.has_code and script not in scripts:
                is_unread = not script.codes
                if node in self._played or is_unread or any(map(_plays, script.codes)):
                    scripts.add(script)
                    yield _skipped(node.place_of("script"), node, f"{script.label} is not run")
            if self._moves_bodies(node, values):
                yield _skipped(node.sections[0].place, node, f"this {node.type} is not run")
        for section, source, target in scene.connections:
            is_for_show = target is not None and _FOR_SHOW.search(target.type)
            if target in self._played or (source in self._played and not is_for_show):
                reason = f"the connection of {section.text('signal')} is not made"
                yield _skipped(section.place, source or scene.root, reason)
        lost = ("is not simulated", "not loaded")
        yield from (each for each in scene.skipped if each.reason.endswith(lost))

    def _moves_bodies(self, node: Node, values: dict[str, Any]) -> bool:
        if node.type in _CARRIERS:
            return node in self._carrying
        if node.type == "RemoteTransform2D":
            return node.find(str(values.get("remote_path") or "/?")) in self._carrying
        if node.type not in ("AnimationPlayer", "AnimationTree"):
            return False
        root = node.find(str(values.get("root_node", "..")))
        try:
            tracks = list(self._tracks(node, values))
        except LevelError:
            return True  # what cannot be read may do anything
        if not tracks:
            return node.type == "AnimationPlayer" and root in self._played
        for path, _, name in (track.partition(":") for track in tracks):
            target = self._scene.follow(root, path or ".") if root is not None else None
            if target in self._carrying and name.partition(":")[0] not in _LOOKS:
                return True
        return False

    def _tracks(self, node: Node, values: dict[str, Any]) -> Iterator[str]:
        """Godot 4.6 saves each library as a property, and earlier ones all in a dictionary."""
        place, project = node.place_of(), self._scene.project
        libraries = [value for name, value in values.items() if name.startswith("libraries/")]
        for library in libraries + _resources(values.get("libraries")):
            for each in _resources(project.resource(library, place).properties.get("_data")):
                properties = project.resource(each, place).properties
                yield from (str(properties[name]) for name in properties if _TRACK.fullmatch(name))


def _resources(value: object) -> list[Section]:
    items = value.values() if isinstance(value, dict) else ()
    return [each for each in items if isinstance(each, Section)]
