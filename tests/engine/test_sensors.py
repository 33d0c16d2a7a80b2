"""Sensors, attached bodies and gravity zones."""

import math

import pytest

from rectphys import World
from tests.engine.forms import Stage, box, each_form, near, player


def kinds(events):
    return [(event.kind, event.tick) for event in events if event.kind != "hit"]


@each_form
@pytest.mark.parametrize("sensor_moves", [False, True])
def test_a_crossing_within_a_tick_enters_and_exits(form, sensor_moves):
    fast = (60_000, 0)
    sensor = box(0, 0, 1, 16, "kinematic", sensor=True, velocity=fast if sensor_moves else (0, 0))
    body = player(500, 0) if sensor_moves else player(-500, 0, velocity=fast)
    stage = Stage(form, sensor, body)
    stage.step(3)
    assert kinds(stage.events) == [("enter", 1), ("exit", 1)]


@each_form
def test_a_sensor_sees_a_rebound_and_not_its_chord(form):
    shell = player(0, 0, 2, 2, velocity=(12_000, 12_000), bounce=1)
    sensors = [box(100, y, 8, 8, sensor=True, collision_mask=1) for y in (94, 0)]
    stage = Stage(form, shell, *sensors, box(0, 108, 1000, 16))
    stage.step()
    assert [event.body for event in stage.of_kind("enter")] == [stage.bodies[1]]


def test_paths_that_cross_at_different_times_do_not_meet():
    world = World(gravity=(0, 0))
    world.add_body((-100, 0), kind="kinematic", sensor=True, velocity=(60_000, 0))
    world.add_body((0, -900), velocity=(0, 60_000))
    assert not world.step(2)


def test_a_teleport_has_no_path_and_a_removal_exits():
    world = World(gravity=(0, 0))
    world.add_body((0, 0), kind="static", sensor=True)
    body = world.add_body((-100, 0), name="ghost")
    body.teleport((100, 0))
    assert not world.step()
    body.teleport((0, 0))
    assert kinds(world.step(50)) == [("enter", 2)]
    body.remove()
    del body
    world.add_body((0, 0), name="heir")
    assert [(e.kind, e.other.name) for e in world.step()] == [("exit", "ghost"), ("enter", "heir")]


def test_a_sword_follows_its_hero_within_the_tick_and_turns_with_it():
    world = World(gravity=(0, 0))
    hero = world.add_body((0, 0), velocity=(600, 0))
    sword = world.add_body((14, 0), size=(20, 4), sensor=True, parent=hero)
    enemy = world.add_body((50, 0), kind="static")
    assert [event[:4] for event in world.step(2)] == [("enter", 2, sword, enemy)]
    assert sword.position == (34, 0)
    hero.velocity, hero.rotation = (0, 0), math.pi / 2
    assert (sword.position, sword.bounds.size) == ((20, 14), (4, 20))
    assert kinds(world.step()) == [("exit", 3)]
    hero.remove()
    assert sword.parent is None


def test_an_attached_shield_shoves_others_but_not_its_bearer():
    world = World(gravity=(0, 0))
    hero = world.add_body((0, 0), velocity=(60, 0))
    world.add_body((8, 0), size=(8, 30), kind="kinematic", parent=hero)
    crate = world.add_body((30, 0))
    world.step(60)
    assert (hero.position, crate.position) == ((60, 0), (80, 0))


@each_form
def test_a_direction_zone_turns_the_ceiling_into_a_floor(form):
    zone = box(0, 0, 400, 400, sensor=True, gravity_zone="direction", zone_gravity=(0, -900))
    stage = Stage(form, player(0, 0), zone, box(0, -58, 100, 16), gravity=900)
    stage.step(60)
    assert stage.at(stage.bodies[0]) == (0, -42) and stage.bodies[0].is_on_floor()
    stage.bodies[1].remove()
    stage.step(20)
    assert stage.at(stage.bodies[0]) == (0, 10.5)


@pytest.mark.parametrize("start", [(0, -150), (150, 0), (-150, 0), (0, 150)])
def test_a_point_zone_pulls_from_every_side(start):
    world = World()
    world.add_body((0, 0), size=(100, 100), kind="static")
    zone = {"size": (600, 600), "kind": "static", "sensor": True}
    world.add_body((0, 0), gravity_zone="point", zone_priority=1, **zone)
    world.add_body((0, 0), gravity_zone="direction", **zone)
    body = world.add_body(start)
    world.step(90)
    assert body.position == near(*(58 * n / 150 for n in start)) and body.is_on_floor()
