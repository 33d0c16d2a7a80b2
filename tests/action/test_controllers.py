"""Chasers, tanks, wanderers, and abilities that a channel unlocks."""

import math

import pytest

from rectphys import Chase, Patrol, Pickup, Platformer, Tank, TopDown, World
from tests.action.kit import arena
from tests.parts.kit import apex, block, is_at_rest, of, piece, stage, track


def test_a_chaser_sleeps_until_a_hero_comes_into_sight():
    world, hero = arena()
    chaser = world.add_body((200, 0), controller=Chase())
    assert is_at_rest(world, 5)
    hero.teleport((41, 0))
    world.step(60)
    assert chaser.position == (140, 0) and chaser.facing == -1 and chaser.state == "run"


def test_it_takes_the_nearest_hero_that_it_sees():
    world, _ = arena()
    world.add_body((100, 120), controller=TopDown())
    world.add_body((100, -60), controller=TopDown())
    block(world, (100, -30), size=(30, 1))
    chaser = world.add_body((100, 0), controller=Chase())
    world.step(30)
    assert chaser.position == (70, 0)


@pytest.mark.parametrize("hider", ["wall", "crate", "chaser"])
def test_solids_hide_a_hero_but_other_chasers_do_not(hider):
    world, _ = arena()
    kind, controller = "static" if hider == "wall" else "dynamic", Chase(sight=0)
    world.add_body((30, 0), kind=kind, controller=controller if hider == "chaser" else None)
    chaser = world.add_body((100, 0), controller=Chase())
    world.step(20)
    assert chaser.position[0] == (80 if hider == "chaser" else 100)


def test_it_goes_to_where_it_last_saw_one_and_rests():
    world, hero = arena()
    chaser = world.add_body((90, 120), controller=Chase())
    world.step(10)
    hero.teleport((-900, 0))
    assert is_at_rest(world, 200) and chaser.position == pytest.approx((0, 0), abs=0.02)


def test_it_gets_round_a_corner_that_it_saw_past():
    world, _ = arena()
    block(world, (50, 52), size=(16, 100))
    chaser = world.add_body((100, 0), controller=Chase())
    world.step(120)
    assert chaser.position[0] < 17


@pytest.mark.parametrize(("flies", "height"), [(False, -8), (True, -80)])
def test_it_walks_where_there_is_gravity_unless_it_flies(flies, height):
    world, hero = stage()
    block(world, (0, -70), size=(16, 4), one_way=True)
    hero.teleport((0, -80))
    chaser = world.add_body((100, -80 if flies else -8), controller=Chase(flies=flies))
    world.step(60)
    assert chaser.position == pytest.approx((40, height))


@pytest.mark.parametrize("stops", [False, True])
def test_it_can_stop_at_a_ledge(stops):
    world, _ = stage()
    block(world, (100, -20), size=(40, 4))
    chaser = world.add_body((90, -30), controller=Chase(stops_at_ledges=stops))
    world.step(60)
    assert chaser.position[1] == (-30 if stops else -8)


def test_a_tank_drives_along_its_hull_whatever_the_gravity():
    world = World()
    tank = world.add_body(controller=Tank())
    tank.control((1, 0))
    world.step(20)
    assert tank.rotation == pytest.approx(1) and tank.position == (0, 0)
    for push, speed in ((-1, 70), (1, -70)):
        tank.control((0, push))
        world.step(20)
        assert tank.velocity == pytest.approx((speed * math.cos(1), speed * math.sin(1)))
    tank.control()
    assert is_at_rest(world, 20)


def test_a_tank_is_a_hero_and_never_turns_into_a_wall():
    world, tank = arena(controller=Tank(), size=(24, 12))
    for y in (-16, 16):
        block(world, (0, y), size=(400, 16))
    piece(world, (0, 0), Pickup("coins"))
    tank.control((-1, -1))
    for _ in range(90):
        world.step()
        assert tank.bounds.size[1] <= 16
    assert world.channels["coins"] == 1 and -0.2 < tank.rotation < 0


def wander(seed, gravity=0):
    world = World(gravity=(0, gravity), seed=seed)
    world.add_tile_map([[1] * 9, *[[1, *[0] * 7, 1]] * 7, [1] * 9], 16)
    return world, world.add_body((72, 72), controller=Patrol(wander=True))


@pytest.mark.parametrize(("gravity", "ways"), [(0, 4), (980, 2)])
def test_a_wanderer_takes_every_way_and_keeps_going(gravity, ways):
    world, body = wander(0, gravity)
    world.step(60)
    speeds = [world.step() is None or body.velocity for _ in range(3000)]
    assert len({each for each in speeds if math.hypot(*each) == 40}) == ways
    assert speeds.count((0, 0)) < 100


def test_its_choices_follow_from_the_seed_and_survive_a_restore():
    paths = [track(*wander(seed), 600) for seed in (1, 1, 2)]
    assert paths[0] == paths[1] != paths[2]
    world, body = wander(1)
    world.step(300)
    other, twin = wander(7)
    other.restore(world.snapshot())
    assert track(other, twin, 300) == paths[0][300:] and body.alive


@pytest.mark.parametrize("count", [0, 1])
def test_abilities_wait_for_their_channels(count):
    def hero_with(**settings):
        world, hero = stage(**settings)
        world.channels["power"] = count
        world.step()
        assert hero.controller == Platformer(**settings)
        return world, hero

    world, hero = hero_with(dash_distance=40, dash_channel="power")
    hero.control(dash=True)
    assert len(of(world.step(20), "dash")) == count

    world, hero = hero_with(air_jumps=1, air_jump_channel="power")
    for jump, ticks in ((True, 20), (False, 1), (True, 0)):
        hero.control(jump=jump)
        world.step(ticks)
    assert (apex(world, hero, 40) < -100) == bool(count)

    world, hero = hero_with(wall_jump_speed=100, wall_jump_channel="power")
    block(world, (16, -200), size=(16, 400))
    hero.teleport((0, -200))
    hero.control(1)
    world.step(10)
    hero.control(1, jump=True)
    assert len(of(world.step(5), "jump")) == count
