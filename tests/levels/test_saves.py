"""A save fits a level that has changed since, and holds all that play depends on."""

import copy
import random

import pytest

from rectphys import Behaviour, Behaviours, Platformer, World, load_level
from rectphys._engine import snapshots

HEADING = """[gd_scene format=3]
[ext_resource type="Script" path="res://addons/rectphys/nodes/rect_world.gd" id="world"]
[ext_resource type="Script" path="res://addons/rectphys/nodes/rect_body.gd" id="body"]
[ext_resource type="Script" path="res://addons/rectphys/nodes/rect_platformer.gd" id="hero"]
[ext_resource type="Script" path="res://addons/rectphys/nodes/rect_pickup.gd" id="coin"]
[ext_resource type="Script" path="res://addons/rectphys/nodes/rect_portal.gd" id="portal"]
[sub_resource type="Resource" id="hero"]
script = ExtResource("hero")
[sub_resource type="Resource" id="coin"]
script = ExtResource("coin")
channel = "coins"
[sub_resource type="Resource" id="portal"]
script = ExtResource("portal")
to = NodePath("../Exit")
[node name="World" type="Node2D"]
script = ExtResource("world")
"""
SENSOR = "kind = 0\nsensor = true\n"
NODES = {
    "Floor": "position = Vector2(0, 16)\nkind = 0\nsize = Vector2(4000, 16)",
    "Hero": 'controller = SubResource("hero")',
    "Coin": f'position = Vector2(30, 0)\n{SENSOR}parts = [SubResource("coin")]',
    "Far": f'position = Vector2(900, 0)\n{SENSOR}parts = [SubResource("coin")]',
    "Portal": f'position = Vector2(200, 0)\n{SENSOR}parts = [SubResource("portal")]',
    "Exit": f"position = Vector2(600, 0)\n{SENSOR}",
    "Ramp": "position = Vector2(-99, 0)\nkind = 0\npolygon = PackedVector2Array(0, 0, 9, 8, 0, 8)",
    "Guard": 'position = Vector2(-300, 0)\nbehaviour = "res://guard.py"',
    "Ledge": "position = Vector2(-600, -50)\nkind = 0",
    "Sentry": 'position = Vector2(-900, 0)\nbehaviour = "res://guard.py"',
}
OLD = list(NODES)[:-2]
GUARD = """from rectphys import Behaviour
STEPS = []
class Guard(Behaviour):
    turns = 0
    def start(self):
        self.own = self.body
    def tick(self):
        STEPS.append(1)
        Guard.turns += 1
        self.own.reset_velocity(x=(len(STEPS) + Guard.turns) % 7)
"""


@pytest.fixture
def level_of(tmp_path):
    (tmp_path / "project.godot").write_text("config_version=5\n")
    (tmp_path / "guard.py").write_text(GUARD)

    def load(names):
        node = '[node name="{}" type="Node2D" parent="."]\nscript = ExtResource("body")\n{}\n'
        text = HEADING + "".join(node.format(name, NODES[name]) for name in names)
        (tmp_path / "level.tscn").write_text(text)
        return load_level(tmp_path / "level.tscn")

    return load


def played(level):
    level["Hero"].control(move=1)
    level.step(30)
    assert not level["Coin"].alive
    return level.world.snapshot()


def without_keys(saved):
    """As versions 0.1 and 0.2 wrote it."""
    return snapshots.pack(snapshots.read(saved)._replace(identities=b""))


def places(level, names):
    return {name: level[name].alive and level[name].position for name in names}


@pytest.mark.parametrize("seed", range(8))
def test_a_save_finds_its_nodes_in_any_order(level_of, seed):
    old = level_of(OLD)
    saved = played(old)
    new = level_of(random.Random(seed).sample([*OLD, "Ledge"], len(OLD) + 1))
    new.step(seed * 10)
    new.world.restore(saved)
    for _ in range(3):
        assert places(new, OLD) == places(old, OLD)
        old.step(60)
        new.step(60)
    assert new["Hero"].position[0] > 600 and new["Ledge"].position == (-600, -50)
    assert new.world.channels["coins"] == old.world.channels["coins"]


@pytest.mark.parametrize("at", range(len(OLD) + 1))
def test_a_save_of_an_earlier_version_goes_by_names(level_of, at):
    old = level_of(OLD)
    saved = without_keys(played(old))
    new = level_of([*OLD[:at], "Ledge", *OLD[at:]])
    new.world.restore(saved)
    assert places(new, OLD) == places(old, OLD) and new["Ledge"].alive


def test_a_new_node_keeps_its_start_and_its_behaviour(level_of):
    saved, new = played(level_of(OLD)), level_of(["Sentry", *OLD])
    new.step(50)
    new.world.restore(saved)
    assert new["Sentry"].position == (-900, 0) and new.behaviour("Sentry").own is new["Sentry"]
    assert new.behaviour("Guard").own is new["Guard"]


def test_a_node_that_the_level_has_lost_is_named(level_of):
    saved, new = played(level_of(OLD)), level_of([name for name in OLD if name != "Guard"])
    with pytest.warns(UserWarning, match="no longer has Guard"):
        new.world.restore(saved)
    assert len(new.world.bodies) == len(OLD) - 2


def test_named_bodies_of_a_world_made_in_code_are_found_too():
    def made(names):
        world = World()
        hero = {"controller": Platformer()}
        options = {name: hero if name == "hero" else {"kind": "static"} for name in names}
        return world, {n: world.add_body((len(n) * 99, 0), name=n, **options[n]) for n in names}

    old, was = made(["floor", "hero"])
    old.step(9)
    new, now = made(["floor", "new", "hero"])
    new.restore(old.snapshot())
    assert (now["hero"].position, now["new"].position) == (was["hero"].position, (297, 0))


def test_a_files_own_variables_are_restored(level_of):
    level = level_of(OLD)
    for saved in (level.world.snapshot(), played(level)):
        hashes = set()
        for _ in range(2):
            level.world.restore(saved)
            twin = copy.deepcopy(level)
            for each in (level, twin):
                each.step(10)
                hashes.add(each.world.state_hash())
        assert len(hashes) == 1


class Sharer(Behaviour):
    def start(self):
        self.route = self.body.user_data["route"]
        self.loop = [self.route]
        self.loop.append(self.loop)

    def tick(self):
        self.loop[1][0].pop()
        self.body.velocity = (len(self.body.user_data["route"]), 0)


def test_shared_lists_and_user_data_play_on_as_before():
    world, route = World(gravity=(0, 0)), list(range(200))
    behaviours = Behaviours(world)
    for y in (0, 50):
        behaviours.attach(world.add_body((0, y), user_data={"route": route}), Sharer)
    world.step(5)
    saved, twin = world.snapshot(), copy.deepcopy(world)
    world.step(50)
    expected = world.state_hash()
    world.restore(saved)
    for each in (world, twin):
        each.step(50)
        assert each.state_hash() == expected


def test_user_data_that_no_snapshot_can_hold():
    world, sprite = World(), bytearray(b"sprite")
    body = world.add_body((0, 0), user_data=sprite, name="frog")
    world.restore(world.snapshot())
    assert body.user_data is sprite
    Behaviours(world).attach(body, Behaviour)
    with pytest.raises(TypeError, match="user_data of <Body 'frog'"):
        world.snapshot()
    assert copy.deepcopy(body).user_data == sprite


def test_the_hash_has_the_place_of_a_respawn():
    hashes = set()
    for start in (0, 100):
        world = World()
        world.add_body((0, 16), size=(800, 16), kind="static")
        hero = world.add_body((start, 0), controller=Platformer())
        world.step(30)
        hero.teleport((200, 0))
        world.step(30)
        hashes.add(world.state_hash())
    assert len(hashes) == 2


def test_a_countdown_takes_as_long_at_another_tick_rate():
    world = World(respawn_time=1)
    hero = world.add_body((0, 0), controller=Platformer())
    hero.kill()
    world.step(30)
    world.tick_rate = 600
    (back,) = (event.tick for event in world.step(600) if event.kind == "respawn")
    assert back - 30 == pytest.approx(300, abs=10)
