"""A small Godot project, as text, that has every construct the scene reader has to follow."""

import base64
import struct

NODES = "res://addons/rectphys/nodes"
HEAD = f"""[gd_scene format=4]

[ext_resource type="Script" path="{NODES}/rect_world.gd" id="world"]
[ext_resource type="Script" path="{NODES}/rect_body.gd" id="body"]
"""
WORLD = """
[node name="Level" type="Node2D"]

[node name="World" type="Node2D" parent="."]
script = ExtResource("world")
"""


def write(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def body(name, position=(0, 0), parent="World", script="body", **properties):
    lines = "".join(f"{key} = {value}\n" for key, value in properties.items())
    return (
        f'\n[node name="{name}" type="Node2D" parent="{parent}"]\n'
        f"position = Vector2({position[0]}, {position[1]})\n"
        f'script = ExtResource("{script}")\n{lines}'
    )


def scene(*nodes, resources=""):
    """A level of these nodes. With no `resources`, the first one's heading is line 11."""
    return HEAD + resources + WORLD + "".join(nodes)


def cells(painted):
    """`tile_map_data` for (x, y, atlas x, alternative) in source 0."""
    rows = (struct.pack("<hhHHHH", x, y, 0, tile, 0, flags) for x, y, tile, flags in painted)
    return f'PackedByteArray("{base64.b64encode(bytes(2) + b"".join(rows)).decode()}")'


FLOOR = body("Floor", (0, 108), kind=0, size="Vector2(400, 16)")
PLATFORMER = f"""[ext_resource type="Script" path="{NODES}/rect_platformer.gd" id="platformer"]

[sub_resource type="Resource" id="controls"]
script = ExtResource("platformer")
"""
HERO = body("Hero", (0, 92), controller='SubResource("controls")')

TILE_SET = """[gd_resource type="TileSet" format=3 uid="uid://c1ab2cd3ef4gh"]

[sub_resource type="PlaceholderTexture2D" id="texture"]
size = Vector2(96, 16)

[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = SubResource("texture")
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
0:0/1 = 1
0:0/1/flip_h = true
0:0/1/physics_layer_0/linear_velocity = Vector2(30.5, 0)
0:0/1/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
1:0/0 = 0
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, 8, 8, -8, 8, 8)
2:0/0 = 0
2:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, -4, -8, -4)
2:0/0/physics_layer_0/polygon_0/one_way = true
3:0/0 = 0
3:0/0/physics_layer_1/polygon_0/points = PackedVector2Array(-8, -8, 0, -8, 0, 8, -8, 8)
3:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, 0, 8, 0, 8, 8, -8, 8)
3:0/0/physics_layer_0/polygon_1/points = PackedVector2Array(4, -8, 8, -8, 8, 0, 4, 0)
3:0/0/custom_data_1 = 0.1
4:0/0 = 0

[resource]
physics_layer_0/collision_layer = 1
physics_layer_1/collision_layer = 4
custom_data_layer_0/name = "sound"
custom_data_layer_0/type = 4
custom_data_layer_1/name = "grip"
custom_data_layer_1/type = 3
sources/0 = SubResource("atlas")
"""
PAINTED = cells(
    [(x, 7, 0, int(x > 8)) for x in range(-20, 20)]
    + [(3, 6, 1, 0), (4, 6, 1, 0x1000), (5, 2, 1, 0x6000), (-4, 4, 2, 0), (-8, 6, 3, 0)]
    + [(-9, 6, 4, 0), (-20, 6, 0, 0), (19, 6, 0, 0)]
)

CRATE = f"""[gd_scene format=3 uid="uid://bcrate1234567"]

[ext_resource type="Script" path="{NODES}/rect_body.gd" id="1"]

[node name="Crate" type="Node2D" unique_id=1]
position = Vector2(5, 5)
script = ExtResource("1")
size = Vector2(12.3, 10)
pushable = true
friction = 0.35

[node name="Feeler" type="Node2D" parent="." unique_id=2]
position = Vector2(0, -10)
script = ExtResource("1")
sensor = true
gravity_scale = 0.0
"""
BOUNCY = """[gd_scene format=3]

[ext_resource type="PackedScene" path="crate.tscn" id="1"]
[ext_resource type="Script" path="res://addons/rectphys/nodes/rect_body.gd" id="2"]

[node name="Bouncy" instance=ExtResource("1")]
bounce = Vector2(0.9, 0.7)

[node name="Feeler" parent="." index="0"]
size = Vector2(4, 4)

[node name="First" type="Node2D" parent="." index="0"]
position = Vector2(0, -30)
script = ExtResource("2")
"""
ENEMY = '''@tool
class_name SampleEnemy extends RectBody
## extends Nothing

const NOTE = """
extends Sprite2D
"""

@export_group("Loot")
@export var coins := 3
@export_range(0, 9) var reach: float = 2 # tiles
@export var title: String
@export var guess := randi()


func _init() -> void:
	size = Vector2(6, 20)
	gravity_scale = 0.5
'''
BOSS = """extends SampleEnemy

@export var home := Vector2.LEFT


func _init() -> void:
	super()
	kind = Kind.KINEMATIC
"""
HOPPER = """from rectphys import Behaviour


class Hopper(Behaviour):
    speed = 100.0
    push = (0.0, 0.0)

    def start(self):
        self.landings = 0

    def on_hit(self, event):
        if event.normal[1] < 0:
            self.landings += 1
            self.body.velocity = (self.push[0] * (-1) ** self.landings, -self.speed)
"""
HOPS = '{\n"push": Vector2(20.1, 0),\n"speed": 180.12345678901234\n}'
EVERYTHING = f"""{HEAD}
[ext_resource type="PackedScene" uid="uid://bcrate1234567" path="res://moved.tscn" id="crate"]
[ext_resource type="PackedScene" path="res://parts/bouncy.tscn" id="bouncy"]
[ext_resource type="TileSet" uid="uid://c1ab2cd3ef4gh" path="res://tiles.tres" id="tiles"]
[ext_resource type="Script" path="res://parts/enemy.gd" id="enemy"]
[ext_resource type="Script" path="res://parts/boss.gd" id="boss"]
{PLATFORMER}jump_height = 48.3
air_jumps = 1

[sub_resource type="GDScript" id="inline"]
script/source = "extends \\"res://parts/enemy.gd\\"
"

[node name="Level" type="Node2D"]
position = Vector2(7, 7)

[node name="World" type="Node2D" parent="."]
position = Vector2(100, 50)
rotation = 0.25
script = ExtResource("world")
gravity = Vector2(0, 900.1)

[node name="Tiles" type="TileMapLayer" parent="World"]
tile_map_data = {PAINTED}
tile_set = ExtResource("tiles")

[node name="Scenery" type="TileMapLayer" parent="World"]
tile_map_data = {cells([(0, 5, 0, 0)])}
tile_set = ExtResource("tiles")
collision_enabled = false
{HERO}
[node name="Crate" parent="World" unique_id=10 instance=ExtResource("crate")]
position = Vector2(-40, 60)

[node name="OldName" parent="World/Crate" index="0" unique_id=2]
size = Vector2(30, 2)

[node name="Grüße 蛙" parent="World" groups=["a", "b"] instance=ExtResource("bouncy")]
position = Vector2(-90, 0)
velocity = Vector2(-33.3, 0)

[node name="Turned" type="Node2D" parent="World"]
position = Vector2(150.7, 20)
rotation = 0.3
scale = Vector2(2, 2)

[node name="Sprite" type="Sprite2D" parent="World/Turned"]
position = Vector2(10, 0)
rotation = -1.1
{body("Plank", (3.3, 4), "World/Turned/Sprite", kind=0, size="Vector2(30, 2)")}
[node name="Folder" type="Node" parent="World/Turned"]
{body("Loose", (250, 60), "World/Turned/Folder")}
[node name="Top" type="Node2D" parent="World/Turned"]
top_level = true
position = Vector2(300, 60)
script = ExtResource("body")
polygon = PackedVector2Array(0, -8, 8, 8, -8, 8)
{body("Lift", (-200, 80), kind=1, waypoints="PackedVector2Array(0, -40, 30.1, -40)", path_wait=0.2)}
{body("Enemy", (-200, 40), script="enemy", coins=7)}
{body("Boss", (-260, 0), script="boss", velocity="Vector2(3, 0)")}
[node name="Inline" type="Node2D" parent="World"]
position = Vector2(-280, 40)
script = SubResource("inline")
{body("Hopper", (110, 60), behaviour='"res://hopper.py"', behaviour_parameters=HOPS)}
[node name="Animation" type="AnimationPlayer" parent="World"]
"""
ROW = ", ".join(f"{7 << 16 | x & 0xFFFF}, 0, 0" for x in range(-30, 30))
OLD_MAP = f"""
[node name="Old" type="TileMap" parent="World"]
position = Vector2(3, 1)
tile_set = Resource("uid://c1ab2cd3ef4gh", "res://moved.tres")
format = 2
layer_0/name = "ground"
layer_0/tile_data = PackedInt32Array({ROW})
layer_1/enabled = false
layer_1/tile_data = PackedInt32Array(393217, 0, 0)
layer_3/tile_data = PackedInt32Array(393219, 65536, 268435456, -65537, 0, 65536)
"""
#: Godot loads all of this, though it never saves a file so.
HAND_EDITED = (
    scene(
        OLD_MAP,
        body("OnTheMap", (200, 0), "World/Old", kind="0.0", sensor=1, collision_layer="2.0"),
        body("Twin", (50, 0)),
        body("BelowTheFirst", (0, -30), "World/Twin"),
        body("Between", (-50, 0), rotation_degrees=30, global_scale="Vector2(2, 1)", pushable=0.5),
        body("Twin", (80, 0), global_position="Vector2(90, -20)"),
        body("Turned", transform="Transform2D(0.8, 0.6, -0.6, 0.8, -90, 10)", kind="true"),
        body("Flipped", global_transform="Transform2D(0, 2, 3, 0, -140, 10)"),
        body("Orphan", (120, 0), "World/Gone").replace(
            'ExtResource("body")', f'Resource("{NODES}/rect_body.gd")'
        ),
        """
[node name="Crate" parent="World" instance=Resource("parts/crate.tscn")]
scale = Vector2(2, 2)
global_position = Vector2(-200, 0)

[node name="Feeler" parent="World/Crate"]
global_position = Vector2(-230, 7)
global_rotation = 0.5
global_scale = Vector2(1, 3)
""",
        HERO,
        resources=PLATFORMER + "air_jumps = 1.0\n",
    )
    .replace(
        '"Level" type="Node2D"]\n',
        '"Level" type="Node2D"]\nposition = Vector2(7, 0)\nscript = ExtResource("world")\n',
    )
    .replace('parent="."]\nscript = ExtResource("world")', 'parent="."]\nposition = Vector2(0, 2)')
)
PROJECT = {
    "project.godot": "config_version=5\n\n[physics]\n\ncommon/physics_ticks_per_second=120\n",
    "tiles.tres": TILE_SET,
    "parts/crate.tscn": CRATE,
    "parts/bouncy.tscn": BOUNCY,
    "parts/enemy.gd": ENEMY,
    "parts/boss.gd": BOSS,
    "hopper.py": HOPPER,
    "everything.tscn": EVERYTHING,
    "inherited.tscn": """[gd_scene format=3]

[ext_resource type="PackedScene" path="res://everything.tscn" id="1"]

[node name="Harder" instance=ExtResource("1")]

[node name="World" parent="." index="0"]
gravity = Vector2(0, 1200)

[node name="Hero" parent="World" index="2"]
position = Vector2(-20, 30)
""",
}
