"""Soft locks, and dying as a move."""

import json

import pytest
from typer.testing import CliRunner

from rectphys import (
    Behaviour,
    Behaviours,
    Crumbling,
    Door,
    Hazard,
    Pickup,
    Platformer,
    Switch,
    World,
    explore,
)
from rectphys._cli.app import app
from rectphys.replay import Recording
from tests.exploring import flawed
from tests.exploring.pairs import Room
from tests.exploring.test_verdicts import hero_of, play_through

PIT = """[gd_scene format=3]
[ext_resource type="Script" path="res://addons/rectphys/nodes/rect_world.gd" id="1"]
[ext_resource type="Script" path="res://addons/rectphys/nodes/rect_body.gd" id="2"]
[ext_resource type="Script" path="res://addons/rectphys/nodes/rect_platformer.gd" id="3"]
[ext_resource type="Script" path="res://addons/rectphys/nodes/rect_goal.gd" id="4"]
[sub_resource type="Resource" id="controller"]
script = ExtResource("3")
[sub_resource type="Resource" id="goal"]
script = ExtResource("4")
[node name="World" type="Node2D"]
script = ExtResource("1")
[node name="Hero" type="Node2D" parent="."]
script = ExtResource("2")
controller = SubResource("controller")
[node name="Goal" type="Node2D" parent="."]
position = Vector2(100, 0)
script = ExtResource("2")
kind = 0
sensor = true
parts = [SubResource("goal")]
""" + "".join(
    f'[node name="{name}" type="Node2D" parent="."]\nposition = Vector2({x}, {y})\n'
    f'script = ExtResource("2")\nkind = 0\nsize = Vector2({width}, {height})\n'
    for name, x, y, width, height in [
        ("Near", 0, 58, 60, 100),
        ("Far", 100, 58, 60, 100),
        ("Bottom", 50, 116, 160, 16),
        ("Left", -38, 0, 16, 400),
        ("Right", 138, 0, 16, 400),
    ]
)


@pytest.mark.parametrize("number", range(0, 2 * len(flawed.KINDS), 2), ids=flawed.KINDS)
def test_a_soft_lock_is_named_and_its_run_leaves_no_finish(number):
    name, _, world = flawed.level(number)
    found = explore(world, states=25_000 if "crate" in name else flawed.STATES, threads=1)
    assert found.run and "soft lock" in found.verdict, found
    lock = found.soft_locks[0]
    assert flawed.KINDS[name][1] in lock.cause and lock.position == found.traps[0]
    assert "finish" not in play_through(world, lock.run)
    assert hero_of(world).position == tuple(lock.path[-1])
    assert explore(world, states=1500, survey=False, threads=1).run is None


@pytest.mark.parametrize("number", range(1, 2 * len(flawed.KINDS), 2), ids=flawed.KINDS)
def test_its_twin_has_none(number):
    found = explore(flawed.level(number)[2], states=6000, threads=1)
    assert found.run and not found.soft_locks and not found.traps, found


@pytest.mark.parametrize("has_spike", [False, True])
def test_a_floor_that_grows_back_can_shut_the_hero_in(has_spike):
    room = Room(160, 120, start=(24, -56))
    room.block(0, -48, 64, 48)
    room.block(96, -48, 64, 48)
    room.block(64, -48, 32, 16, Crumbling(0.3, regrow_time=2), name="Hatch")
    if has_spike:
        room.area(64, -4, 4, 4, Hazard())
    found = explore(room.goal(140, -48), states=60_000, threads=1)
    causes = ["Hatch can grow back behind the hero, and then the goal cannot be reached"]
    assert [lock.cause for lock in found.soft_locks] == ([] if has_spike else causes)
    assert found.has_no_soft_lock == has_spike


@pytest.mark.parametrize("part", [Pickup("alarm"), Switch("alarm", mode="once")])
def test_what_shuts_a_door_for_good_is_named(part):
    room = Room(160, 40, start=(60, -8))
    room.area(8, -8, 8, 8, part, name="Alarm")
    room.block(100, -40, 16, 40, Door("alarm", inverted=True), name="Gate")
    (lock,) = explore(room.goal(140), states=60_000, threads=1).soft_locks
    assert lock.cause.startswith("Alarm shuts Gate for good") and lock.position == (12, -4)


def test_none_is_said_only_after_a_search_to_the_end():
    world = flawed.level(1)[2]
    whole, cut = (explore(world, states=states, threads=1) for states in (100_000, 400))
    assert whole.has_no_soft_lock and "No soft lock" in str(whole)
    assert cut.run and not cut.has_no_soft_lock
    assert "Not known: whether there is a soft lock" in str(cut)


def test_a_key_that_only_a_death_brings_back_gives_a_run_that_dies():
    room = Room(240, 160, start=(80, -98))
    room.block(40, -90, 200, 90)
    room.area(24, -12, 8, 8, Pickup("key"))
    room.area(0, -4, 4, 4, Hazard())
    room.block(180, -160, 16, 70, Door("key"))
    world = room.goal(220, -90)
    found = explore(world, states=20_000, survey=False)
    assert found.deaths == 1 and "1 death" in found.verdict
    kinds = play_through(world, found.run)
    assert kinds.index("pickup") < kinds.index("death") < kinds.index("finish")


def test_a_death_is_no_short_cut_where_the_hero_can_walk_back():
    room = Room(640, start=(560, -8))
    room.area(24, -12, 8, 8, Pickup("key"))
    room.area(0, -4, 4, 4, Hazard())
    world = room.goal(620, channel="key")
    assert "death" not in play_through(world, explore(world, states=20_000, survey=False).run)


class Catcher(Behaviour):
    def tick(self):
        if self.body.position[1] > 400:
            self.body.teleport((0, -8))


def test_a_fall_that_a_behaviour_ends_is_none():
    world = World()
    world.add_body((0, 8), size=(80, 16), kind="static")
    hero = world.add_body((0, -8), controller=Platformer())
    assert "nothing ends the fall" in explore(world, goal=(30, -8), states=300).soft_locks[0].cause
    Behaviours(world).attach(hero, Catcher)
    assert not explore(world, goal=(30, -8), states=100).soft_locks


@pytest.fixture
def pit(tmp_path):
    (tmp_path / "project.godot").touch()
    (tmp_path / "pit.tscn").write_text(PIT)
    return tmp_path / "pit.tscn"


def test_assert_finishable_fails_and_shows_the_run(pit, play):
    game = play(pit)
    with pytest.raises(AssertionError, match=r"nor die\n +Its run, in ticks: .*right.* \d+"):
        game.assert_finishable(states=8000)


def test_the_command_is_strict_about_it_and_records_its_run(pit):
    line = [
        "explore",
        str(pit),
        "--states=8000",
        "--json",
        "--record",
        str(pit.with_name("a.rprec")),
    ]
    lenient, strict = (CliRunner().invoke(app, line + more) for more in ([], ["--strict"]))
    assert (lenient.exit_code, strict.exit_code) == (0, 1)
    (level,) = json.loads(strict.stdout)["levels"]
    (lock,) = level["soft_locks"]
    assert 30 < lock["position"][0] < 70 and level["traps"] == [lock["position"]]
    assert Recording(pit.with_name("a-soft-lock-1.rprec")).ticks == len(lock["run"])
