"""Rooms."""

import pytest

from rectphys import (
    Crumbling,
    Door,
    Gun,
    Hazard,
    Health,
    Patrol,
    Pickup,
    Room,
    Spawner,
    Sword,
    Tile,
    TopDown,
)
from tests.action.kit import arena, dummy, story, strike
from tests.parts.kit import block, is_at_rest, of, piece, stage, until


def two_rooms(*parts, **settings):
    """The hero is in the middle of the first. They meet at x = 100."""
    world, hero = arena(*parts)
    rooms = [piece(world, (x, 0), Room(**settings), size=(200, 200)) for x in (0, 200)]
    return world, hero, rooms


def go(world, hero, x):
    hero.teleport((x, 0))
    return world.step()


def test_each_crossing_is_one_event():
    world, hero, rooms = two_rooms()
    hero.control(1)
    events = of(world.step(90), "room")
    assert [(event.body, event.other) for event in events] == [(hero, room) for room in rooms]
    assert events[0].tick == 1 and hero.room is rooms[1]
    go(world, hero, 900)
    assert hero.room is None


def test_what_begins_in_a_room_waits_for_a_hero():
    world, hero, _ = two_rooms()
    near = world.add_body((0, 50), controller=Patrol(speed=60))
    far = world.add_body((150, 50), controller=Patrol())
    lift = world.add_body((150, -50), kind="kinematic", waypoints=[(99, 0)])
    block(world, (150, 80), Gun())
    piece(world, (150, -80), Spawner(piece(world, (0, 900))))
    world.add_tile_map([[1]], 16, {1: Tile(parts=[Gun()])}, (250, 30))
    assert story(world.step(30)) == ["room"]
    assert [body.position[0] for body in (near, far, lift)] == [30, 150, 150]
    go(world, hero, 200)
    assert sorted(story(world.step(10))) == ["attack", "attack", "spawn"]
    assert far.position[0] > 150 and lift.position[0] > 150
    assert near.position[0] < 33 and far.simulated


def test_a_room_with_no_hero_costs_nothing():
    world, _, _ = two_rooms()
    world.add_body((150, 50), controller=Patrol(), parts=[Gun()])
    assert is_at_rest(world, 5)


@pytest.mark.parametrize("reset", [True, False])
@pytest.mark.parametrize("how", ["dies", "comes back"])
def test_crates_and_movers_go_home_and_what_was_done_stays_done(how, reset):
    world, hero, _ = two_rooms(Sword(), reset=reset)
    crate = world.add_body((20, 0), pushable=True, drag=20)
    lift = world.add_body((-50, -50), kind="kinematic", waypoints=[(0, 100)], path_speed=30)
    foe = dummy(world, (30, 40), 1)
    piece(world, (0, 0), Pickup("keys"))
    door = block(world, (-16, 0), Door("keys", spend=True))
    world.step(2)
    hero.control(1)
    world.step(30)
    hero.teleport((10, 40))
    strike(world, hero)
    if how == "dies":
        hero.kill()
        until(world, "respawn")
    else:
        go(world, hero, 200)
        go(world, hero, 0)
    assert (crate.position == (20, 0), lift.position == (-50, -50)) == (reset, reset)
    assert not foe.alive and not world.query_point(door.position) and world.channels["keys"] == 0
    world.step(60)
    assert (lift.position == (-50, -20)) == reset


def test_floors_are_whole_again():
    world, hero = stage()
    piece(world, (0, -100), Room(), size=(400, 220))
    bridge = block(world, (100, -40), Crumbling(0))
    tiles = world.add_tile_map([[1]], 16, {1: Tile(parts=[Crumbling(0)])}, (140, -48))
    world.step()
    for x in (100, 148):
        hero.teleport((x, -60))
        until(world, "crumble")
    hero.kill()
    until(world, "respawn")
    assert [world.query_point((x, -40))[0].body for x in (100, 148)] == [bridge, tiles]


def test_a_room_is_not_reset_under_another_hero():
    world, hero, _ = two_rooms()
    world.add_body((0, 60), controller=TopDown())
    crate = world.add_body((40, 0))
    world.step()
    crate.teleport((60, 0))
    hero.kill()
    until(world, "respawn")
    assert crate.position == (60, 0)


def test_a_lift_takes_its_hero_on_into_the_next_room():
    world, hero = stage(floor=False)
    for y in (0, -200):
        piece(world, (0, y), Room(), size=(200, 200))
    world.add_body((0, 8), kind="kinematic", waypoints=[(0, -250)], path_mode="once")
    world.step(300)
    assert hero.position == (0, -258)


def test_a_room_that_goes_lets_go():
    world, _, rooms = two_rooms()
    far = world.add_body((150, 50), controller=Patrol(), parts=[Hazard(), Health()])
    world.step(5)
    rooms[1].remove()
    world.step(5)
    assert far.position[0] > 150
