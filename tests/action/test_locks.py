"""Locks, goals that need no touch, pipes, and parts that work from one side."""

import pytest

from rectphys import Door, Goal, Health, Pickup, Portal, Spring, Switch, Sword, Touch
from tests.action.kit import arena, story, strike
from tests.parts.kit import block, of, painted, piece, stage


@pytest.mark.parametrize("is_tile", [False, True])
def test_one_key_opens_one_door_for_good(is_tile):
    world, hero = arena()
    lock = Door("keys", spend=True)
    for x in (3, 4):
        if is_tile:
            painted(world, [(x, y) for y in (-2, -1, 0, 1)], parts=[lock])
        else:
            block(world, (16 * x + 8, 0), lock, size=(16, 64))
    world.channels["keys"] = 1
    assert not story(world.step(10))
    hero.control(1)
    world.step(90)
    assert (hero.position[0], world.channels["keys"]) == (56, 0) and not world.query_point((56, 24))
    world.channels["keys"] = 3
    world.step(30)
    assert hero.position[0] > 80 and world.channels["keys"] == 2


def test_a_crate_unlocks_nothing():
    world, _ = arena()
    world.channels["keys"] = 1
    block(world, (50, 50), Door("keys", spend=True))
    world.add_body((0, 50), velocity=(100, 0))
    assert not story(world.step(60))


@pytest.mark.parametrize("is_tile", [False, True])
def test_a_goal_can_finish_from_afar(is_tile):
    world, hero = arena(Sword())
    block(world, (20, 0), Health(2, channel="beaten"))
    goal = Goal("beaten", touch=False)
    end = painted(world, [(50, 0)], parts=[goal]) if is_tile else piece(world, (800, 0), goal)
    assert story(strike(world, hero)) == ["attack", "hurt"]
    events = strike(world, hero)
    assert story(events) == ["attack", "hurt", "defeat", "finish"] and world.finished
    assert (events[-1].body, events[-1].other, events[-1].tick) == (hero, end, 31)


@pytest.mark.parametrize("press", [-1, 1])
def test_a_doorway_waits_for_each_press(press):
    world, hero = stage()
    here, there = piece(world, (0, -8)), piece(world, (200, -8))
    here.parts, there.parts = [Portal(there, needs_press=True)], [Portal(here, needs_press=True)]
    places = []
    for move in (0, press, 0, press):
        hero.control((0, move))
        world.step(20)
        places.append(hero.position[0])
    assert places == [0, 200, 200, 0]


PARTS = {
    "pickup": lambda sides: Pickup("coins", sides=sides),
    "channel": lambda sides: Switch("bumped", mode="once", sides=sides),
    "spring": lambda sides: Spring(20, direction=(0, 1), sides=sides),
}


@pytest.mark.parametrize("kind", PARTS)
@pytest.mark.parametrize("form", ["solid", "sensor", "tile"])
@pytest.mark.parametrize("way", [(1, 0), (0, 1), (0, -1)])
def test_a_block_can_be_bumped_from_below_alone(kind, form, way):
    world, hero = arena()
    part = PARTS[kind](Touch.BOTTOM)
    if form == "tile":
        painted(world, [(0, 0)], parts=[part], sensor=False)
    else:
        piece(world, (8, 8), part, sensor=form == "sensor")
    hero.teleport((8 - 30 * way[0], 8 - 30 * way[1]))
    hero.control(way)
    assert bool(of(world.step(30), kind)) == (way == (0, -1))
