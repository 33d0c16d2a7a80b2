"""Scene files with fights, as text."""

from tests.levels.samples import FLOOR, NODES, body, scene, write
from tests.parts.scenes import resource

ZONE = {"kind": 0, "sensor": "true"}


class Cast:
    """The nodes of one scene, and the resources that they carry."""

    def __init__(self, *scenes):
        self.nodes, self._inner = [], []
        self._outer = [
            f'[ext_resource type="PackedScene" path="{name}.tscn" id="{name}"]\n' for name in scenes
        ]

    def add(self, name, position, *, controller=None, parent="World", **given):
        """A keyword with a capital is a part, with its settings."""
        parts = [self._resource(kind, given.pop(kind)) for kind in list(given) if kind.istitle()]
        if parts:
            given["parts"] = f"[{', '.join(parts)}]"
        if controller:
            given["controller"] = self._resource(*controller)
        self.nodes.append(body(name, position, parent=parent, **given))
        return self

    def level(self, *more, world=""):
        text = scene(FLOOR, *self.nodes, *more, resources=self._resources())
        return text.replace('\n[node name="Floor"', f'{world}\n[node name="Floor"', 1)

    def piece(self):
        """With the first body for its root."""
        script = f'[ext_resource type="Script" path="{NODES}/rect_body.gd" id="body"]\n'
        root = self.nodes[0].replace(' parent="World"', "")
        return f"[gd_scene format=4]\n{script}{self._resources()}{root}{''.join(self.nodes[1:])}"

    def _resource(self, kind, settings):
        outer, inner = resource(name := f"r{len(self._inner)}", kind, **settings)
        self._outer.append(outer)
        self._inner.append(inner)
        return f'SubResource("{name}")'

    def _resources(self):
        return "".join(self._outer + self._inner)


def melee():
    """Its spawners copy a node, and a scene whose own spawner copies a child."""
    nest = Cast().add("Nest", (3, 4), **ZONE, Health={}, Spawner={"template": 'NodePath("Egg")'})
    nest.add("Egg", (0, 0), parent=".", controller=("Patrol", {"wander": "true"}), Health={})
    nest.add("Loose", (0, 40), parent=".")
    cast = Cast("nest")
    cast.add("Maker", (-70, 92), **ZONE, Spawner={"template": 'ExtResource("nest")', "limit": 1})
    cast.add("Den", (120, 92), **ZONE, Spawner={"template": 'NodePath("../Wolf")', "every": 0.7})
    cast.add("Wolf", (0, 0), controller=("Chase", {}), Hazard={"damage": 1}, Health={"points": 2})
    cast.add("Tail", (9, -4), parent="World/Wolf", **ZONE, size="Vector2(4, 4)", Hazard={})
    cast.add("Cannon", (-150, 92), kind=0, team='"forts"', Gun={"cooldown": 1.1, "bounces": 1})
    cast.add("Beat", (0, -50), **ZONE, Timer={"channel": '"beat"', "on_time": 0.3})
    cast.add("Hall", (0, 50), **ZONE, size="Vector2(600, 200)", Room={})
    arms = {"Health": {"points": 4}, "Sword": {}, "Gun": {"channel": '"beat"'}}
    cast.add("Hero", (0, 92), controller=("Platformer", {"read_input": "false"}), health=3, **arms)
    return {"nest.tscn": nest.piece(), "melee.tscn": cast.level(world="lives = 7\n")}


def two_levels(folder):
    goal = {"next_scene": f'"{folder.as_posix()}/second.tscn"', "next_scene_delay": 0.1}
    first = Cast().add("Hero", (0, 92), controller=("Platformer", {}))
    for channel in ("coins", "keys"):
        first.add(channel, (0, 92), **ZONE, Pickup={"channel": f'"{channel}"'})
    first.add("Goal", (0, 92), **ZONE, Goal=goal | {"keep_channels": 'PackedStringArray("coins")'})
    second = Cast().add("Hero", (0, 92), controller=("Platformer", {}))
    second._outer.append(f'[ext_resource type="Script" path="{NODES}/rect_hud.gd" id="hud"]\n')
    hud = '\n[node name="HUD" type="CanvasLayer" parent="."]\nscript = ExtResource("hud")\n'
    return {
        "first.tscn": first.level(world="lives = 5\n"),
        "second.tscn": second.level(hud, world="lives = 2\n"),
    }


def write_all(folder):
    return write(folder, melee() | two_levels(folder))
