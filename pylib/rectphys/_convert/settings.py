"""The RectBody properties that a converted body and its further pieces get.

The addon's classes derive the same ones as the game runs. They are saved for the scene reader,
and for the editor, where a game's own scripts do not run.
"""

import math
from typing import Any, NamedTuple

from rectphys._convert import advice
from rectphys._convert.classes import SHAPES
from rectphys._convert.report import LOST, NOTE, STOP
from rectphys._convert.survey import Survey
from rectphys._godot_files.tree import Node
from rectphys._nodes import godot_shapes as shapes
from rectphys._nodes.godot_shapes import Frame, Piece
from rectphys._nodes.placement import Pair, apply
from rectphys._state import properties
from rectphys._state.setting import Form
from rectphys.shapes import Polygon

Values = dict[str, Any]

#: As Godot holds them.
DEFAULTS: Values = {
    each.name: [] if each.form is Form.POINTS else each.default for each in properties.BODY
} | {e.name: list(e.options).index(e.default) for e in properties.BODY if e.form is Form.CHOICE}
_SHARED = ["kind", "sensor", "grip", "surface_velocity", "gravity_zone", "zone_gravity"]
_SHARED += ["zone_strength", "zone_priority", "collision_layer", "collision_mask"]
_STATIC, _KINEMATIC = 0, 1
_GROUNDED, _CONSTANT_SPEED, _FLOATING = 1, 2, 3
_WHOLE = ("CharacterBody2D", "RigidBody2D")


class Converted(NamedTuple):
    body: Values
    #: For each shape node, the bodies below it.
    pieces: dict[Node, list[Values]]


class Settings:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._known: dict[Node, Converted] = {}

    def of(self, body: Node) -> Converted:
        if body not in self._known:
            self._known[body] = self._convert(body)
        return self._known[body]

    def pieces_of(self, shape: Node) -> list[Piece] | None:
        """None if its resource cannot be read."""
        values = self._survey.values(shape)
        if shape.type == "CollisionPolygon2D":
            return shapes.of_polygon(values.get("polygon", []), not values.get("build_mode"))
        if values.get("shape") is None:
            return []
        resource = self._survey.resource(values["shape"])
        return None if resource is None else shapes.of_shape(resource)

    def _convert(self, body: Node) -> Converted:
        values = self._survey.values(body)
        own = self._role(body.type, values)
        found = {n: self._checked(n) for n in body.children.values() if n.type in SHAPES}
        if body.type == "CharacterBody2D" and not self._moves_itself(body):
            own["kind"] = _KINEMATIC
        if body.type in _WHOLE:
            return Converted(own | self._joined(body, found), {})
        given = {name: values[name] for name in _SHARED[-2:] if name in values}
        shared = {name: own[name] for name in _SHARED if name in own} | given
        result = Converted(own | {"enabled": False}, {})
        for index, (node, pieces) in enumerate(found.items()):
            switches = self._switches(body, node)
            if index == 0 and pieces:
                frame = Frame.of(self._survey.values(node))
                result.body.update(shapes.properties(pieces[0], frame) | switches)
            rest = pieces[1:] if index == 0 else pieces
            result.pieces[node] = [shared | shapes.properties(p, Frame()) | switches for p in rest]
        return result

    def _moves_itself(self, body: Node) -> bool:
        """Whether a script on it or below it calls move_and_slide or move_and_collide."""
        scripts = filter(None, map(self._survey.script_of, body.walk()))
        return any("move_and_" in each.code.text for script in scripts for each in script.line())

    def _checked(self, shape: Node) -> list[Piece]:
        survey, pieces = self._survey, self.pieces_of(shape)
        resource = survey.resource(survey.values(shape).get("shape"))
        if pieces is None:
            message = "This shape is in a binary file, so only Godot gives it to its body."
            survey.tell(NOTE, shape.place_of("shape"), message, shape.name)
        elif resource is not None and resource.fields.get("type") == "SeparationRayShape2D":
            survey.tell(LOST, shape.place_of("shape"), advice.SEPARATION_RAY, shape.name)
        for piece in pieces or []:
            try:
                if not isinstance(piece, shapes.Box):
                    Polygon(tuple(piece))
            except ValueError as error:
                message = f"This outline cannot be used: {error}."
                survey.tell(STOP, shape.place_of("polygon"), message, shape.name)
        return pieces or []

    def _joined(self, body: Node, found: dict[Node, list[Piece]]) -> Values:
        values = self._survey.values
        used = [(p, n) for n, each in found.items() if not values(n).get("disabled") for p in each]
        if not used:
            return {"enabled": False}
        switches = self._switches(body, used[0][1])
        if len(used) == 1:
            return shapes.properties(used[0][0], Frame.of(values(used[0][1]))) | switches
        message = "A body that moves has one outline, so this one gets the hull of its shapes."
        self._survey.tell(
            NOTE, used[-1][1].sections[0].place, message, body.sections[0].text("name")
        )
        points = [q for p, n in used for q in Frame.of(values(n)).place(shapes.outline(p))]
        return {"polygon": shapes.hull(points)} | switches

    def _switches(self, body: Node, shape: Node) -> Values:
        values = self._survey.values(shape)
        switches: Values = {"enabled": not values.get("disabled")}
        if values.get("one_way_collision") and body.type != "Area2D":
            x, y = values.get("one_way_collision_direction", (0.0, 1.0))
            switches |= {"one_way": True, "one_way_direction": self._outward(shape, (-x, -y))}
        return switches

    def _outward(self, shape: Node, side: Pair) -> Pair:
        """A direction of a node's, in the axes of its world."""
        node: Node | None = shape
        while node is not None and self._survey.class_of(node) != "RectWorld":
            values = self._survey.values(node)
            if node.type in ("Node", "CanvasLayer", "SubViewport"):
                break
            side = apply(Frame.of(values).basis, side) if node.type.endswith("2D") else side
            node = None if values.get("top_level") else node.parent
        length = math.hypot(*side)
        return (round(side[0] / length, 5), round(side[1] / length, 5)) if length else (0.0, -1.0)

    def _role(self, kind: str, values: Values) -> Values:
        material = self._survey.resource(values.get("physics_material_override"))
        surface = material.properties if material else {}
        if kind == "Area2D":
            return {"kind": _STATIC, "sensor": True} | _zone(values)
        if kind == "CharacterBody2D":
            pace = _CONSTANT_SPEED if values.get("floor_constant_speed") else _GROUNDED
            return {"slide_mode": _FLOATING if values.get("motion_mode") else pace}
        if kind != "RigidBody2D":
            return {
                "kind": _STATIC if kind == "StaticBody2D" else _KINEMATIC,
                "grip": surface.get("friction", 1.0),
                "surface_velocity": values.get("constant_linear_velocity", (0.0, 0.0)),
            }
        damping = self._survey.settings.get("physics/2d/default_linear_damp", 0.1)
        damping = values.get("linear_damp", 0.0) + (
            0 if values.get("linear_damp_mode") else damping
        )
        (x, y), mass = values.get("constant_force", (0.0, 0.0)), values.get("mass") or 1.0
        return {
            "pushable": True,
            "simulated": not values.get("freeze"),
            "velocity": values.get("linear_velocity", (0.0, 0.0)),
            "acceleration": (x / mass, y / mass),
            "friction": surface.get("friction", 1.0),
            "bounce": (min(max(surface.get("bounce", 0.0), 0.0), 1.0),) * 2,
            "drag": max(damping, 0.0),
        }


def _zone(values: Values) -> Values:
    zone, strength = {"zone_priority": values.get("priority", 0)}, values.get("gravity", 980.0)
    # Godot keeps the centre and the direction in one vector.
    x, y = values.get("gravity_point_center") or values.get("gravity_direction", (0.0, 1.0))
    if not values.get("gravity_space_override"):
        return zone
    if values.get("gravity_point"):
        return zone | {"gravity_zone": 2, "zone_strength": strength, "zone_center": (x, y)}
    return zone | {"gravity_zone": 1, "zone_gravity": (x * strength, y * strength)}
