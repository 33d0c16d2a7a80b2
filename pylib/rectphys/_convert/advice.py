"""What to tell of the things that a conversion cannot do by itself."""

import math

from rectphys._convert.classes import BODIES, NEW_NAMES, Classes
from rectphys._convert.report import EDIT, LOST, NOTE
from rectphys._convert.scope import Scope
from rectphys._convert.survey import Survey
from rectphys._convert.tracks import tracks
from rectphys._godot_files.gdscript import Code
from rectphys._godot_files.tree import Node
from rectphys._nodes.ignored import OLD_TILE_MAP

SPACE = "Godot's space no longer has the bodies. Write RectSpace.of(self) for its state."
_NO_SPIN = "Nothing spins by itself. Remove this, or set rotation."
_ONE_SHAPE = "Shapes have no indexes or owners. Use the body, or its shape node."
_MEMBERS = {
    "_integrate_forces": "This is never called. Move it to _physics_process, and set velocity.",
    "custom_integrator": "Remove this. For no gravity or damping, set gravity_scale and drag to 0.",
    "sleeping_state_changed": "This is never emitted. Test velocity instead.",
    "constant_angular_velocity": "Make the body kinematic and set angular_velocity.",
    "gravity_point_unit_distance": "A zone pulls equally at any distance. Remove this.",
    "linear_damp": "An area does not damp. Set the drag of what enters, or give it a RectWater.",
    "linear_damp_space_override": "An area does not damp. Set the drag of what enters.",
}
_CODE = {
    "_tile_data_runtime_update": "What this does to a tile's collision is not seen. Paint another "
    "tile with set_cell, or turn collision_enabled off.",
    "get_coords_for_body_rid": "Write the contact's cell, a ray's get_collider_cell(), or "
    'result["cell"].',
    "PhysicsTestMotionParameters2D": "Write body.test_move(motion), which gives a RectHit or null.",
    "PhysicsDirectBodyState2D": "There is no such state. Set the body's velocity and position.",
}
_JOINTS = ("PinJoint2D", "GrooveJoint2D", "DampedSpringJoint2D", "PhysicalBone2D")
#: Properties that are kept for scripts and do nothing, where that can show in play.
_IDLE = {
    "floor_snap_length": "A body keeps to slopes by itself. For steps, set step_height.",
    "floor_stop_on_slope": "A body never slides down a floor.",
    "floor_block_on_wall": "A body on a floor never climbs a wall.",
    "platform_floor_layers": "Every floor carries what stands on it.",
    "platform_wall_layers": "No wall carries what touches it.",
    "mass": "It divides impulses and forces, and has no part in collisions.",
    "angular_velocity": "A rigid body never spins.",
}


def for_member(old: str, name: str) -> str:
    if name in _MEMBERS:
        return _MEMBERS[name]
    if any(word in name for word in ("torque", "angular", "inertia", "center_of_mass")):
        return _NO_SPIN
    if "shape" in name:
        return _ONE_SHAPE
    return f"A {NEW_NAMES[old]} has no {name}. Remove this."


def for_code(code: Code, index: int) -> str:
    """For a name that is no member of a converted node."""
    name = code.text_at(index)
    if name == "PhysicsServer2D" and code.text_at(index + 3) == "(":
        call = range(index, code.partners.get(index + 3, index))
        words, last = list(map(code.text_at, call)), call.stop
        if "area_set_param" in words and any(w.startswith("AREA_PARAM_GRAVITY") for w in words):
            at = index + next(i for i, w in enumerate(words) if w.startswith("AREA_PARAM_GRAVITY"))
            value = (
                code.text[code.tokens[at + 2].start : code.tokens[last].start].strip().rstrip(",")
            )
            world = "RectWorld.get_default().gravity"
            if code.text_at(at).endswith("VECTOR"):
                return f"Write `{world} = {value} * {world}.length()`."
            return f"Write `{world} = Vector2.DOWN * {value}`."
        return "Godot's physics server does not reach a RectWorld. Use RectBody nodes or RectSpace."
    if name in _JOINTS:
        return "There are no joints. Put a kinematic body below the other, or move it by script."
    if name == "bake_navigation_polygon" or name == "parse_source_geometry_data":
        return "Baking does not see converted bodies. Give each a NavigationObstacle2D."
    return _CODE.get(name, "")


def tell_of_scenes(survey: Survey, scope: Scope, classes: Classes, floor_angle: float) -> None:
    """List what scenes hold that will be lost, or will act differently."""
    for path, tree in survey.trees.items():
        for node in tree.walk():
            if node in scope:
                _tell_of_properties(survey, classes, node, floor_angle)
            elif scope.is_whole and node.sections[0].place.file == path:
                _tell_of_other(survey, scope, node)
        for section in survey.project.document(path).connections:
            source, name = survey.find(tree, section.text("from")), section.text("signal")
            if source in scope and "_shape_e" in name and name not in classes.lost("Area2D"):
                message = "This signal comes once for each body, and its shape indexes are 0."
                survey.tell(NOTE, section.place, message, name)
            if source is not None and source in scope and name in classes.lost(source.type):
                message = f"A {NEW_NAMES[source.type]} has no signal {name}. Disconnect it."
                survey.tell(EDIT, section.place, message, source.name)
    for section, key, node in tracks(survey):
        name = section.properties[key].partition(":")[2].partition(":")[0]
        if node in scope and name in classes.lost(node.type):
            message = f"This track animates {name}. {for_member(node.type, name)}"
            survey.tell(LOST, section.place_of(key), message, section.properties[key])


def _tell_of_properties(survey: Survey, classes: Classes, node: Node, floor_angle: float) -> None:
    values, name = survey.values(node), node.sections[0].text("name")
    for key in values.keys() & classes.godots(node.type):
        if key in classes.lost(node.type):
            reason = for_member(node.type, key).replace(" Remove this.", "")
            survey.tell(LOST, node.place_of(key), f"{key} is not kept. {reason}", name)
        elif key in _IDLE:
            survey.tell(NOTE, node.place_of(key), f"{key} differs. {_IDLE[key]}", name)
    angle = values.get("floor_max_angle", math.pi / 4)
    if (
        node.type == "CharacterBody2D"
        and not values.get("motion_mode")
        and abs(angle - floor_angle) > 1e-3
    ):
        message = (
            f"All bodies have the world's max_floor_angle, {math.degrees(floor_angle):.0f} degrees."
        )
        survey.tell(LOST, node.place_of("floor_max_angle"), message, name)
    if node.type == "RigidBody2D" and not values.get("lock_rotation"):
        survey.tell(NOTE, node.sections[0].place, "A rigid body never spins or rolls.", name)
    if node.type == "Area2D" and _would_sense_kin(survey, node):
        message = "An area does not sense the body above it, or that body's other areas."
        survey.tell(NOTE, node.sections[0].place, message, name)
    if values.get("gravity_space_override") in (1, 2):
        message = "This area's gravity replaces the world's, and is not added to it."
        survey.tell(NOTE, node.place_of("gravity_space_override"), message, name)
    material = survey.resource(values.get("physics_material_override"))
    if material is not None and node.type != "RigidBody2D" and material.properties.get("bounce"):
        message = "A surface has no bounce. Give it to the bodies that hit this one."
        survey.tell(LOST, material.place_of("bounce"), message, name)


def _would_sense_kin(survey: Survey, area: Node) -> bool:
    """Whether its mask has the layer of the nearest body above it, or of an area on that."""
    body = area.parent
    while body is not None and body.type not in BODIES:
        body = body.parent
    kin = [n for n in body.walk() if n is body or n.type == "Area2D"] if body else []
    mask = survey.values(area).get("collision_mask", 1)
    return any(n is not area and survey.values(n).get("collision_layer", 1) & mask for n in kin)


def _tell_of_other(survey: Survey, scope: Scope, node: Node) -> None:
    place = node.sections[0].place
    if node.type in _JOINTS:
        survey.tell(LOST, place, f"There are no joints, so a {node.type} does nothing.", node.name)
    elif node.type == "TileMap":
        message = f"An old TileMap is solid in Godot, but not in Python. {OLD_TILE_MAP}"
        survey.tell(NOTE, place, message, node.name)
    elif node.type == "NavigationRegion2D" and any(each in scope for each in node.walk()):
        message = (
            "Baking this again will not see converted bodies. Give each a NavigationObstacle2D."
        )
        survey.tell(NOTE, place, message, node.name)
    elif node.type == "SubViewport" and any(each in scope for each in node.walk()):
        message = (
            "All viewports share the default world. To keep this one's apart, give it its own."
        )
        survey.tell(NOTE, place, message, node.name)
