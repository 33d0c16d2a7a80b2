"""What people who come from Godot's own physics reach for."""

import math

import numpy as np
import pytest

from rectphys import World
from rectphys.replay import Recorder, Recording


def room(**settings):
    """A floor whose top is at y = 100, and a wall whose face is at x = 100."""
    world = World(**settings)
    floor = world.add_body((0, 110), size=(400, 20), kind="static")
    wall = world.add_body((110, 0), size=(20, 400), kind="static")
    return world, floor, wall


def test_a_script_that_adds_its_own_gravity_feels_it_once():
    world, *_ = room()
    hero, top = world.add_body((0, 92), velocity=(0, -400)), 92
    for _ in range(60):
        hero.move_and_slide()
        hero.velocity = (0, hero.velocity[1] + hero.get_gravity()[1] / 60)
        world.step()
        top = min(top, hero.position[1])
    rise = sum(max(400 - 980 * tick / 60, 0) for tick in range(60)) / 60
    assert 92 - top == pytest.approx(rise, abs=0.01) and hero.position[1] == 92


def test_a_slide_is_over_when_the_call_returns_and_is_reported_with_the_next_tick():
    world, floor, wall = room()
    hero = world.add_body((90, 92), velocity=(600, 60))
    hand = world.add_body((90, 80), sensor=True, kind="static", parent=hero, collision_mask=0)
    zone = world.add_body((103, 92), size=(8, 8), sensor=True, kind="static")
    moved = []
    hero.on_moved = moved.append
    assert hero.move_and_slide()
    assert (hero.position, hero.velocity, hand.position) == ((92, 92), (0, 0), (92, 80))
    assert [(each.body, each.position, each.normal) for each in hero.get_contacts()] == [
        (floor, (92, 100), (0, -1)),
        (wall, (100, 92), (-1, 0)),
    ]
    events = [(each.kind, each.body, each.other, each.tick) for each in world.step()]
    assert ("hit", hero, wall, 1) in events and ("enter", zone, hero, 1) in events
    assert moved == [hero] and hero.get_real_velocity() == (120, 0)
    assert hero.get_wall_normal() == (-1, 0)
    assert not len(world.step()) and hero.get_real_velocity() == (0, 0)


@pytest.mark.parametrize(("mode", "share"), [("grounded", 0.8), ("constant_speed", 0.8**0.5)])
def test_a_slope_slows_a_slide_as_it_does_in_godot(mode, share):
    world = World()
    world.add_body(kind="static", polygon=[(0, 0), (400, -200), (400, 0)])
    hero = world.add_body((92, -58), slide_mode=mode)
    for _ in range(60):
        hero.velocity = (100, 0)
        hero.move_and_slide()
        world.step()
    assert hero.position[0] - 92 == pytest.approx(100 * share, abs=0.1) and hero.is_on_floor()


@pytest.mark.parametrize(("velocity", "gone"), [((60, -60), math.hypot(1, 1)), ((60, -6), 0)])
def test_a_floating_body_keeps_its_speed_along_a_wall_unless_it_is_head_on(velocity, gone):
    world, *_ = room()
    hero = world.add_body((92, 0), slide_mode="floating", velocity=velocity)
    hero.move_and_slide()
    assert hero.position == pytest.approx((92, -gone), abs=0.01) and hero.velocity == velocity


def test_a_lift_carries_a_sliding_body_in_a_world_without_gravity():
    world = World(gravity=(0, 0))
    lift = world.add_body((0, 16), kind="kinematic", velocity=(60, 0))
    hero = world.add_body(slide_mode="grounded")
    world.step(10)
    assert (hero.position, hero.get_floor_contact().body, hero.get_real_velocity()) == (
        (10, 0),
        lift,
        (60, 0),
    )
    with pytest.raises(ValueError, match="dynamic"):
        lift.move_and_slide()


def test_the_floor_names_the_cell_that_bears_most():
    world = World()
    tiles = world.add_tile_map([[1, 1, 1]], 16)
    hero = world.add_body((19, -8))
    world.step()
    assert (
        hero.get_floor_contact().body,
        hero.get_floor_contact().cell,
        hero.get_wall_normal(),
    ) == (tiles, (1, 0), None)


def test_an_exception_holds_both_ways_through_snapshots_and_ends_with_a_body():
    world, floor, _ = room()
    ghost, other = world.add_body((0, 92)), world.add_body((40, 92))
    world.step(5)
    plain = world.state_hash()
    floor.add_collision_exception_with(ghost)
    saved = world.snapshot()
    assert ghost.get_collision_exceptions() == [floor] and world.state_hash() != plain
    ghost.remove_collision_exception_with(floor)
    world.step(30)
    assert ghost.position == (0, 92)
    world.restore(saved)
    world.step(30)
    assert ghost.position[1] > 150 and other.position == (40, 92)
    ghost.remove()
    heir = world.add_body((0, 92))
    world.step(30)
    assert heir.position == (0, 92) and floor.get_collision_exceptions() == []


def test_a_platform_neither_shoves_nor_crushes_its_exception():
    world, *_ = room()
    hero = world.add_body((90, 92))
    press = world.add_body((50, 90), kind="kinematic", velocity=(120, 0))
    press.add_collision_exception_with(hero)
    assert "crush" not in [each.kind for each in world.step(60)] and hero.position == (90, 92)


def test_a_sensor_tells_bodies_from_sensors_and_layers_go_by_number():
    world = World(gravity=(0, 0))
    zone, other = (world.add_body(sensor=True, kind="static") for _ in range(2))
    crate = world.add_body()
    world.step()
    assert (zone.get_overlapping_bodies(), zone.get_overlapping_areas()) == ([crate], [other])
    crate.set_collision_layer_value(32, True)
    crate.set_collision_layer_value(1, False)
    world.step()
    assert crate.collision_layer == 2**31 and zone.get_overlapping_bodies() == []
    with pytest.raises(ValueError, match="layer_number"):
        crate.get_collision_mask_value(0)


def test_many_rays_give_what_each_would():
    world, floor, _ = room()
    world.add_tile_map([[1, 0, 1]], 16, position=(-50, -50))
    starts, ends = np.random.default_rng(1).uniform(-150, 150, (2, 200, 2))
    hits = world.cast_rays(starts, ends, exclude=[floor])
    assert hits == [
        world.cast_ray(*line, exclude=[floor]) for line in zip(starts, ends, strict=True)
    ]
    assert 20 < hits.count(None) < 180 and world.cast_rays([], []) == []


def test_slides_and_exceptions_replay(tmp_path):
    world, _, wall = room()
    with Recorder(world, tmp_path / "a.rprec"):
        hero = world.add_body((50, 80))
        for tick in range(60):
            if tick == 30:
                hero.add_collision_exception_with(wall)
            hero.velocity = (200, 50)
            hero.move_and_slide()
            world.step()
    replay = Recording(tmp_path / "a.rprec").replay()
    assert (replay.world.state_hash(), replay.first_difference) == (world.state_hash(), None)
    assert hero.position == (192, 92)
