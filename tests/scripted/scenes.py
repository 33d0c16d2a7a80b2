"""Scenes of Godot's own nodes, as text, for the scripts in `game`."""

import shutil
from pathlib import Path

GAME = Path(__file__).with_name("game")
HEROES = ("plain", "polished", "staged", "overhead")


class SceneText:
    def __init__(self, root="Level", kind="Node2D", **properties):
        self._heads, self._resources, self._nodes = [], [], []
        self.node(root, kind, parent=None, **properties)

    def resource(self, kind, text):
        name = f"r{len(self._resources)}"
        self._resources.append(f'[sub_resource type="{kind}" id="{name}"]\n{text}\n')
        return f'SubResource("{name}")'

    def file(self, path):
        kind, name = "Script" if path.endswith(".gd") else "PackedScene", f"f{len(self._heads)}"
        self._heads.append(f'[ext_resource type="{kind}" path="res://{path}" id="{name}"]\n')
        return f'ExtResource("{name}")'

    def node(self, name, kind, at=None, parent=".", groups=(), script=None, **properties):
        """A `kind` that is a file's name makes an instance."""
        heading = f"instance={self.file(kind)}" if kind.endswith(".tscn") else f'type="{kind}"'
        heading += f' parent="{parent}"' if parent else ""
        heading += (
            " groups=[{}]".format(", ".join(f'"{each}"' for each in groups)) if groups else ""
        )
        values = {"position": at and f"Vector2{at}", "script": script and self.file(script)}
        lines = [f"{key} = {value}\n" for key, value in (values | properties).items() if value]
        self._nodes.append(f'[node name="{name}" {heading}]\n{"".join(lines)}')
        return self

    def shape(self, parent, size, name="Shape", **properties):
        box = self.resource("RectangleShape2D", f"size = Vector2{size}")
        return self.node(name, "CollisionShape2D", parent=parent, shape=box, **properties)

    def box(self, name, at, size, kind="StaticBody2D", parent=".", **properties):
        self.node(name, kind, at, parent, **properties)
        return self.shape(name if parent == "." else f"{parent}/{name}", size)

    def animate(self, parent, path, times, values, loop_mode=1, transitions=None):
        track = f"""length = {times[-1]}
loop_mode = {loop_mode}
tracks/0/type = "value"
tracks/0/path = NodePath("{path}")
tracks/0/keys = {{
"times": PackedFloat32Array{tuple(times)},
"transitions": PackedFloat32Array{transitions or (1,) * len(times)},
"update": 0,
"values": [{", ".join(f"Vector2{each}" if type(each) is tuple else str(each) for each in values)}]
}}"""
        data = f'_data = {{"go": {self.resource("Animation", track)}}}'
        libraries = f'{{"": {self.resource("AnimationLibrary", data)}}}'
        settings = {"libraries": libraries, "autoplay": '"go"', "callback_mode_process": "0"}
        return self.node("Player", "AnimationPlayer", parent=parent, **settings)

    def save(self, path):
        parts = ["[gd_scene format=3]\n", *self._heads, *self._resources, *self._nodes]
        path.write_text("\n".join(parts))
        return path


def start(hero, **properties):
    """A level whose hero stands on a floor that ends at x = 100 and has its top at y = 0."""
    level = (
        SceneText().node("Camera", "Camera2D").node("Hero", f"{hero}.tscn", (20, -9), **properties)
    )
    return level.box("Start", (0, 20), (200, 40)).box("Back", (-108, -100), (16, 400))


def gap(hero, width, **properties):
    """The door is beyond a gap."""
    level = start(hero, **properties).box("Ledge", (200 + width, 20), (200, 40))
    return level.box("Door", (260 + width, -12), (12, 24), "Area2D")


def write_game(folder):
    shutil.copytree(GAME, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".gdignore"))
    for name in HEROES:
        hero = SceneText("Hero", "CharacterBody2D", script=f"{name}.gd")
        hero.shape(".", (12, 16)).save(folder / f"{name}.tscn")
    for name in HEROES[:3]:
        gap(name, 80).save(folder / f"{name}_gap.tscn")
    maze = (
        SceneText().node("Hero", "overhead.tscn", (0, 0)).box("Door", (120, 0), (12, 12), "Area2D")
    )
    maze.box("Wall", (60, 0), (16, 120)).save(folder / "overhead_gap.tscn")
    return folder
