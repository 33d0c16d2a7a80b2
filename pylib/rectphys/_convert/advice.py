"""What to tell of the things that a conversion cannot do by itself."""

import re

from rectphys._convert.classes import NEW_NAMES
from rectphys._convert.report import EDIT, LOST, NEED, NOTE
from rectphys._godot_files.expressions import arguments, end_of_statement
from rectphys._godot_files.gdscript import Code

SPACE = "Godot's space no longer has the bodies. Write RectSpace.of(self) for its state."
NO_SPIN = "A rigid body's node never turns, so a box does not topple."
NO_JOINTS = "There are no joints. Put a kinematic body below the other, or move it by script."
NO_BAKING = "Baking does not see converted bodies. Give each a NavigationObstacle2D."
NOT_COMBINED = "This area's gravity replaces all other, and is not added to it."
NOT_CARRIED = "A rigid body stays where it is when the body above it moves, even while frozen."
TILE_MATERIAL = "A tile set's material is not used. Give the rigid body its own bounce or friction."
SEPARATION_RAY = "A SeparationRayShape2D does nothing. To climb steps, set step_height."
SHAPE_SIGNAL = "This signal comes once for each body, and its shape indexes are 0."
SHAPE_SIGNALS = {f"{a}_shape_{b}" for a in ("area", "body") for b in ("entered", "exited")}
JOINTS = ("PinJoint2D", "GrooveJoint2D", "DampedSpringJoint2D", "PhysicalBone2D")
#: What to say of one above 1 px.
MARGINS = {
    "one_way_collision_margin": "A one-way's margin above 1 px is not used. A body that is deeper "
    "in than that falls through.",
}

_NO_DAMPING = "An area does not damp. Set the drag of what enters, or give it a RectWater."
_NO_BUS = "An area does not change the audio bus. Set the player's bus when it enters."
_MEMBERS = {
    "_integrate_forces": "This is never called. Move it to _physics_process, and set velocity.",
    "custom_integrator": "Remove this. For no gravity or damping, set gravity_scale and drag to 0.",
    "constant_angular_velocity": "Make the body kinematic and set angular_velocity.",
    "gravity_point_unit_distance": "A zone pulls equally at any distance. Remove this.",
}
_CODE = {
    "_tile_data_runtime_update": (
        EDIT,
        "What this does to a tile's collision is not seen. Paint another tile with set_cell, or "
        "turn collision_enabled off.",
    ),
    "get_coords_for_body_rid": (
        EDIT,
        """Write the contact's cell, a ray's get_collider_cell(), or result["cell"].""",
    ),
    "get_layer_for_body_rid": (EDIT, "No tile has a RID here. Look its cell up in each layer."),
    "PhysicsTestMotionParameters2D": (
        EDIT,
        "Write body.test_move(motion), which gives a RectHit or null.",
    ),
    "PhysicsDirectBodyState2D": (
        EDIT,
        "There is no such state. Set the body's velocity and position.",
    ),
    "SeparationRayShape2D": (LOST, SEPARATION_RAY),
    **dict.fromkeys(("bake_navigation_polygon", "parse_source_geometry_data"), (EDIT, NO_BAKING)),
    **dict.fromkeys(SHAPE_SIGNALS, (NOTE, SHAPE_SIGNAL)),
    **{
        f"SPACE_OVERRIDE_{mode}": (NOTE, NOT_COMBINED)
        for mode in ("COMBINE", "COMBINE_REPLACE", "REPLACE_COMBINE")
    },
}
_OFF_CENTRE = ("apply_impulse", "apply_force", "add_constant_force")


def is_torque(name: str) -> bool:
    return "torque" in name


def for_member(old: str, name: str) -> str:
    """For a member that Godot's class has, and its stand-in has not."""
    if name in _MEMBERS:
        return _MEMBERS[name]
    if is_torque(name):
        return "There is no torque. Remove this, or set rotation."
    if old == "Area2D" and "linear_damp" in name:
        return _NO_DAMPING
    if "audio_bus" in name:
        return _NO_BUS
    if any(word in name for word in ("angular", "inertia", "center_of_mass")):
        return "Nothing spins by itself. Remove this, or set rotation."
    if "shape" in name:
        return "Shapes have no indexes or owners. Use the body, or its shape node."
    return f"A {NEW_NAMES[old]} has no {name}. Remove this."


def for_code(code: Code, index: int) -> tuple[str, str] | None:
    """The kind of entry and its message, for a name that tells enough by itself."""
    name = code.text_at(index)
    is_made = (code.text_at(index + 1), code.text_at(index + 2)) == (".", "new")
    if name == "PhysicsServer2D" and code.text_at(index + 3) == "(":
        return EDIT, _for_server(code, index)
    if name in JOINTS:
        return NEED if is_made else EDIT, NO_JOINTS
    if name == "RigidBody2D" and is_made and "lock_rotation" not in code.text:
        return NOTE, NO_SPIN
    if name in MARGINS and code.text_at(index + 1) == "=" and code.text_at(index - 1) != "var":
        value = code.source(index + 2, end_of_statement(code, index))
        return None if re.fullmatch(r"0?\.\d+|[01]\.?0*", value) else (NOTE, MARGINS[name])
    if name in _OFF_CENTRE and len(given := arguments(code, index + 1)) == 2:
        is_central = code.source(given[1].start, given[1].stop) in ("Vector2.ZERO", "Vector2()")
        is_own = code.text_at(index - 1) == "func" or "Vector3" in code.text
        return None if is_central or is_own else (NOTE, NO_SPIN)
    return _CODE.get(name)


def _for_server(code: Code, index: int) -> str:
    call = range(index, code.partners.get(index + 3, index))
    words, last = list(map(code.text_at, call)), call.stop
    if "area_set_param" in words and any(w.startswith("AREA_PARAM_GRAVITY") for w in words):
        at = index + next(i for i, w in enumerate(words) if w.startswith("AREA_PARAM_GRAVITY"))
        value = code.text[code.tokens[at + 2].start : code.tokens[last].start].strip().rstrip(",")
        world = "RectWorld.get_default().gravity"
        if code.text_at(at).endswith("VECTOR"):
            return f"Write `{world} = {value} * {world}.length()`."
        return f"Write `{world} = Vector2.DOWN * {value}`."
    return "Godot's physics server does not reach a RectWorld. Use RectBody nodes or RectSpace."
