"""Sensors and parts see the whole path of `move_and_slide`."""

import copy

import pytest

from rectphys import Hazard, Pickup, Switch, TopDown, World
from tests.parts.kit import block, of, painted, piece


def slide(body, x, y=0):
    body.velocity = (60 * x, 60 * y)
    body.move_and_slide()


def runner(**properties):
    world = World(gravity=(0, 0))
    return world, world.add_body(size=(4, 4), slide_mode="floating", **properties)


def crossings(world):
    return [(event.kind, event.body) for event in of(world.step(), "enter", "exit")]


@pytest.mark.parametrize("radius", [0, 2])
def test_a_slide_through_a_sensor_enters_and_exits_once(radius):
    world, body = runner(corner_radius=radius)
    gate = piece(world, (50, 0), size=(1, 40))
    slide(body, 100)
    assert crossings(world) == [("enter", gate), ("exit", gate)]
    assert crossings(world) == []
    assert body.position == (100, 0)


def test_slides_in_one_tick_are_seen_with_their_corners():
    world, body = runner()
    corner, _chord = piece(world, (100, 0)), piece(world, (50, 50))
    slide(body, 100)
    slide(body, 0, 100)
    assert crossings(world) == [("enter", corner), ("exit", corner)]


def test_a_teleport_between_slides_has_no_path():
    world, body = runner(controller=TopDown())
    coins = [piece(world, (x, 0), Pickup()) for x in (50, 200, 350, 500)]
    slide(body, 100)
    body.teleport((300, 0))
    slide(body, 100)
    body.teleport((600, 0))
    assert [event.body for event in of(world.step(), "enter")] == coins[::2]
    assert [coin.alive for coin in coins] == [False, True, False, True]


def test_an_attached_sensor_sweeps_with_the_slide():
    world, body = runner()
    sword = piece(world, (0, 20), parent=body, size=(4, 4))
    world.add_body((50, 20), kind="static", size=(2, 2))
    slide(body, 100)
    assert crossings(world) == [("enter", sword), ("exit", sword)]


def test_a_slide_keeps_its_distance_from_a_sensor_that_is_as_fast():
    world, body = runner()
    piece(world, (11, 0), kind="kinematic", velocity=(1200, 0))
    for _ in range(5):
        slide(body, 20)
        assert crossings(world) == []


@pytest.mark.parametrize("is_tile", [False, True])
def test_a_slide_reaches_nothing_behind_a_hazard(is_tile):
    world, hero = runner(controller=TopDown())
    near, far = piece(world, (40, 0), Pickup()), piece(world, (160, 0), Pickup())
    if is_tile:
        painted(world, [(6, 0)], parts=[Hazard()], sensor=True)
    else:
        piece(world, (100, 0), Hazard())
    slide(hero, 200)
    world.step()
    assert (hero.state, near.alive, far.alive) == ("dead", False, True)


def test_a_snapshot_between_a_slide_and_its_tick_has_the_path_and_the_hits():
    world, body = runner()
    piece(world, (20, 0), Switch("crossed", mode="once"), size=(1, 8))
    block(world, (60, 0), Switch("brushed", mode="once"))
    slide(body, 100)
    slide(body, 0, 100)
    twin = copy.deepcopy(world)
    for each in (world, twin):
        each.step()
        assert dict(each.channels) == {"crossed": 1, "brushed": 1}
    assert twin.state_hash() == world.state_hash()


def test_a_new_body_does_not_take_over_the_path_of_a_removed_one():
    world, body = runner()
    piece(world, (50, 0), Switch("a", mode="once"))
    slide(body, 100)
    body.remove()
    world.add_body((100, 0))
    World().restore(world.snapshot())
    assert not world.step()
