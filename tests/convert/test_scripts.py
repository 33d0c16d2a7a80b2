"""What a conversion makes of single lines, and what its report says of them."""

import pytest

from rectphys._convert import advice
from tests.convert.projects import plan_of

FOE = "class_name Foe extends Area2D\nsignal hit\nvar size\nvar state\nfunc kill():\n\tpass\n"
HEAD = "extends Node2D\nfunc f(x, n, foe: Foe, wall: StaticBody2D, d: Dictionary, s: Sprite2D):\n\t"
REWRITTEN = {
    'x.has_method("kill")': 'RectDuck.can_call(x, "kill")',
    'if not x.a[0].has_signal(&"hit"): pass': 'if not RectDuck.can_emit(x.a[0], &"hit"): pass',
    'x = x && "velocity" in x.y() || n': 'x = x && RectDuck.is_in("velocity", x.y()) || n',
    'x = "on_" + n not in $A/B': 'x = not RectDuck.is_in("on_" + n, $A/B)',
    "x.get(n).get(n)": "RectDuck.read(RectDuck.read(x, n), n)",
    "x = x.get(n) in wall": "x = RectDuck.is_in(RectDuck.read(x, n), wall)",
    'x = ("state" # why\n\t\tin %A)': 'x = (RectDuck.is_in("state" # why\n\t\t, %A))',
    'wall.has_method("set_collision_layer")': 'RectDuck.can_call(wall, "set_collision_layer")',
    "if x is TileMap: return\n\tx.get(n)": "if x is TileMap: return\n\tRectDuck.read(x, n)",
    "if x is TileMap: return\n\tx.kill()": "if x is TileMap: return\n\tx.own_kill()",
    "var a = x; var b = []\n\ta.get(n)": "var a = x; var b = []\n\tRectDuck.read(a, n)",
    "n.map(func():\n\t\tvar a = x\n\t\t%A.b = n in a\n\t\treturn [])": "n.map(func():\n\t\t"
    "var a = x\n\t\t%A.b = RectDuck.is_in(n, a)\n\t\treturn [])",
    'foe.has_method("kill")': 'foe.has_method("own_kill")',
    'foe.call_deferred("kill")': 'foe.call_deferred("own_kill")',
    'foe.rpc_id(1, "kill")': 'foe.rpc_id(1, "own_kill")',
    'foe.emit_signal.call_deferred("hit")': 'foe.emit_signal.call_deferred("own_hit")',
    'foe["size"] = 1': 'foe["own_size"] = 1',
    'n.tween_property(foe, "size:x", 1, 1)': 'n.tween_property(foe, "own_size:x", 1, 1)',
    'x.set("size", 1)': 'x.set(RectDuck.name_on(x, "size"), 1)',
    "foe.call(n)": "foe.call(RectDuck.name_on(foe, n))",
    'x.pop_back().call("kill")': 'x.pop_back().call("own_kill")',
    'get_tree().call_group("a", "kill", 1)': 'RectDuck.call_group(get_tree(), "a", "kill", 1)',
}
LEFT = [
    'x.has_method("take_damage")',
    'x = "position" in x',
    'x = "size" in d or n in [1] or 3 in x',
    's.has_method("kill")',
    'x = "state" in foe',
    'x.get("size", 0)',
    "for a in x: pass",
    "for a: String in x: pass",
    "if x is Sprite2D:\n\t\tx.get(n)",
    "if x is not Sprite2D:\n\t\treturn\n\tx.get(n)",
    "var a := x.get(n)",
    'f.call_deferred("hit")',
    's.hide.call("kill")',
    "x.connect(n)",
    'x["size"] = 1',
    "x = get_viewport().size",
    "x = x.get_viewport().size + get_window().size + get_tree().root.size",
    "x = get_viewport().get_visible_rect().size + s.texture.get_image().get_used_rect().size",
    "x = s.region_rect.size + DisplayServer.screen_get_usable_rect().size",
]


@pytest.mark.parametrize(("old", "new"), [*REWRITTEN.items(), *zip(LEFT, LEFT, strict=True)])
def test_a_line_that_asks_what_a_node_has(classes, tmp_path, old, new):
    files, report = plan_of(classes, tmp_path, foe_gd=FOE, a_gd=f"{HEAD}{old}\n")
    assert files["a.gd"] == HEAD.replace("Static", "RectStatic") + f"{new}\n"
    assert report.to_json()["edits"] == []
    again = {name.replace(".", "_"): text for name, text in files.items() if name.endswith(".gd")}
    assert not [name for name in plan_of(classes, tmp_path, **again)[0] if name.endswith(".gd")]


def test_a_game_with_no_bodies_is_left_alone(classes, tmp_path):
    assert plan_of(classes, tmp_path, a_gd='func f(x):\n\tx.has_method("kill")\n')[0] == {}


NAMED_LINES = [
    ("RigidBody2D", "apply_torque(1)", "need", "torque"),
    ("RigidBody2D", "add_child(PinJoint2D.new())", "need", "joints"),
    ("RigidBody2D", "x.apply_torque(1)", "stop", "torque"),
    ("RigidBody2D", "x.apply_torque(Node3D.new().position)", "edit", "If this"),
    ("RigidBody2D", "custom_integrator = true", "stop", "gravity_scale"),
    ("RigidBody2D", "angular_velocity = 1", "note", "never turns"),
    ("RigidBody2D", "apply_impulse(x, x)", "note", "never turns"),
    ("CollisionShape2D", "one_way_collision_margin = 2", "note", "margin"),
    ("CharacterBody2D", "get_last_slide_collision().get_collider_shape()", "stop", "indexes"),
    ("CharacterBody2D", "x.shape = SeparationRayShape2D.new()", "lost", "step_height"),
    ("StaticBody2D", "constant_angular_velocity = 1", "stop", "kinematic"),
    ("Area2D", "linear_damp = 1", "stop", "damp"),
    ("Area2D", "audio_bus_override = true", "stop", "audio bus"),
    ("Area2D", "gravity_space_override = SPACE_OVERRIDE_COMBINE", "note", "not added"),
    ("Area2D", "body_shape_entered.connect(x)", "note", "indexes"),
    ("Area2D", "PhysicsServer2D.set_active(false)", "edit", "server"),
    ("Area2D", "x.bake_navigation_polygon()", "edit", "Baking"),
    ("Area2D", "pass\nclass A extends Area2D:\n\tvar size", "stop", "inner class"),
    ("CharacterBody2D", "safe_margin = 2; floor_max_angle = 1; apply_floor_snap()", "", ""),
    ("RigidBody2D", "apply_impulse(x); x.linear_damp = 1; sleeping = true", "", ""),
    ("Area2D", "x.inertia = 1", "", ""),
]


def entries(report):
    return [each for each in report.entries if each.file != "res://default_rect_world.tscn"]


@pytest.mark.parametrize(("base", "line", "kind", "word"), NAMED_LINES)
def test_a_line_that_will_differ_is_named(classes, tmp_path, base, line, kind, word):
    _, report = plan_of(classes, tmp_path, a_gd=f"extends {base}\nfunc f(x):\n\t{line}\n")
    found = [(each.kind, each.line, word in each.message) for each in entries(report)]
    assert found == [(kind, 3 + line.count("\n"), True)] * bool(kind)
    assert report.will_run == (kind not in ("need", "stop"))


NAMED_NODES = [
    ("PinJoint2D", "", "need"),
    ("RigidBody2D", "lock_rotation = true\nconstant_torque = 2.0", "need"),
    ("RigidBody2D", "angular_velocity = 2.0", "note"),
    ("CollisionPolygon2D", "one_way_collision = true\none_way_collision_margin = 4.0", "note"),
    ("Area2D", "gravity_space_override = 4", "note"),
    ("Area2D", "linear_damp = 2.0", "lost"),
    ("StaticBody2D", "constant_angular_velocity = 2.0", "lost"),
    ("CharacterBody2D", "floor_max_angle = 1.0\nfloor_snap_length = 8.0\nsafe_margin = 2.0", ""),
    ("RigidBody2D", "mass = 3.0\nlock_rotation = true\nmax_contacts_reported = 2", ""),
]


@pytest.mark.parametrize(("type_", "values", "kind"), NAMED_NODES)
def test_a_node_that_will_differ_is_named_and_keeps_its_values(
    classes, tmp_path, type_, values, kind
):
    scene = f'[gd_scene format=3]\n[node name="A" type="{type_}"]\n{values}'
    files, report = plan_of(classes, tmp_path, a_tscn=scene + "\n")
    found = [(each.kind, each.line) for each in entries(report)]
    assert found == [(kind, len(scene.splitlines()))] * bool(kind)
    assert values in files.get("a.tscn", scene)


def notes_on(classes, folder, message, **files):
    report = plan_of(classes, folder, **files)[1]
    return [(each.kind, each.line) for each in entries(report) if each.message == message]


TILES = """[gd_resource type="TileSet" format=3]
[sub_resource type="PhysicsMaterial" id="1"]
bounce = 0.5
[resource]
physics_layer_0/physics_material = SubResource("1")
"""


@pytest.mark.parametrize(
    ("script", "found"),
    [
        ("extends RigidBody2D", [("lost", 5)]),
        ("extends Node\nvar ball = RigidBody2D.new()", [("lost", 5)]),
        ("extends CharacterBody2D", []),
    ],
)
def test_a_tile_material_is_named_if_a_rigid_body_can_feel_it(classes, tmp_path, script, found):
    files = {"tiles_tres": TILES, "a_gd": script + "\n"}
    assert notes_on(classes, tmp_path, advice.TILE_MATERIAL, **files) == found


@pytest.mark.parametrize(
    ("parent", "values", "found"),
    [
        ("CharacterBody2D", "", [("note", 4)]),
        ("AnimatableBody2D", "freeze = true", [("note", 4)]),
        ("CharacterBody2D", "top_level = true", []),
        ("StaticBody2D", "", []),
    ],
)
def test_a_rigid_body_below_one_that_moves_is_named(classes, tmp_path, parent, values, found):
    scene = f"""[gd_scene format=3]
[node name="A" type="{parent}"]
[node name="Hand" type="Node2D" parent="."]
[node name="B" type="RigidBody2D" parent="Hand"]
{values}
"""
    assert notes_on(classes, tmp_path, advice.NOT_CARRIED, a_tscn=scene) == found


@pytest.mark.parametrize(
    ("values", "line", "found"),
    [
        ("", "pass", [("note", 2)]),
        ("collision_mask = 0", "pass", []),
        ("collision_mask = 0", "x.set_collision_mask_value(1, true)", [("note", 2)]),
        ("collision_mask = 0\nangular_velocity = 1.0", "pass", [("note", 4)]),
    ],
)
def test_spin_is_named_where_something_can_cause_it(classes, tmp_path, values, line, found):
    scene = f'[gd_scene format=3]\n[node name="A" type="RigidBody2D"]\n{values}\n'
    files = {"a_tscn": scene, "a_gd": f"func f(x):\n\t{line}\n"}
    assert notes_on(classes, tmp_path, advice.NO_SPIN, **files) == found
