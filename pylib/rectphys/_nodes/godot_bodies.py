"""Godot's own bodies and areas, as the properties of ours."""

import math
from typing import Any

from rectphys._godot_files.tree import Node
from rectphys._nodes import godot_shapes as shapes
from rectphys._nodes.godot_shapes import Frame, Piece
from rectphys._nodes.placement import apply, compose
from rectphys._nodes.scene import Scene
from rectphys._nodes.transforms import Context, typed

_STATIC, _KINEMATIC, _DYNAMIC = range(3)
#: A character stays where it is put, since the script that moves it does not run.
KINDS: dict[str, dict[str, Any]] = {
    "StaticBody2D": {"kind": _STATIC},
    "AnimatableBody2D": {"kind": _KINEMATIC},
    "CharacterBody2D": {"kind": _KINEMATIC},
    "RigidBody2D": {"kind": _DYNAMIC, "friction": 1.0},
    "Area2D": {"kind": _STATIC, "sensor": True},
}
_SAME = ("collision_layer", "collision_mask", "gravity_scale")
_WHOLE = ("CharacterBody2D", "RigidBody2D")


def properties_of(
    scene: Scene, node: Node, values: dict[str, Any], context: Context
) -> list[dict[str, Any]]:
    """Those of a body for each of its shapes. One that moves freely has their hull."""
    common = KINDS[node.type] | {name: values[name] for name in _SAME if name in values}
    common["surface_velocity"] = typed(node, values, "constant_linear_velocity", (0.0, 0.0))
    if values.get("freeze"):
        common["kind"] = _KINEMATIC
    found = _shapes_of(scene, node)
    used = [each for each in found if not each[1].get("disabled")]
    if not used:
        outline = shapes.properties(found[0][0], Frame.of(found[0][1])) if found else {}
        return [common | outline | {"enabled": False}]
    if node.type in _WHOLE and len(used) > 1:
        points = [at for piece, own in used for at in Frame.of(own).place(shapes.outline(piece))]
        return [common | {"polygon": shapes.hull(points)}]
    return [
        common | shapes.properties(piece, Frame.of(own)) | _one_way(node, own, context)
        for piece, own in used
    ]


def _shapes_of(scene: Scene, body: Node) -> list[tuple[Piece, dict[str, Any]]]:
    """Each with the values of its node."""
    found = []
    for node in body.children.values():
        values, pieces = scene.properties(node.sections)[1], []
        try:
            if node.type == "CollisionPolygon2D":
                pieces = shapes.of_polygon(values.get("polygon", []), not values.get("build_mode"))
            elif node.type == "CollisionShape2D" and values.get("shape") is not None:
                place = node.place_of("shape")
                pieces = shapes.of_shape(scene.project.resource(values["shape"], place))
            for piece in pieces:
                Frame.of(values).place(shapes.outline(piece))
        except (TypeError, IndexError, OverflowError):
            raise node.place_of().error(f"{node.path} has a value of the wrong type") from None
        found += [(piece, values) for piece in pieces]
    return found


def _one_way(body: Node, shape: dict[str, Any], context: Context) -> dict[str, Any]:
    if not shape.get("one_way_collision") or body.type == "Area2D":
        return {}
    placement = compose(context.local_chain, context.local_origin)
    x, y = shape.get("one_way_collision_direction", (0.0, 1.0))
    x, y = apply(placement.basis, apply(Frame.of(shape).basis, (-x, -y)))
    x, y = apply(Frame.of({"rotation": placement.rotation}).basis, (x, y))
    size = math.hypot(x, y) or 1.0
    return {"one_way": True, "one_way_direction": (round(x / size, 5), round(y / size, 5))}
