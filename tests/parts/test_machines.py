"""Switches, doors, crumbling floors, springs and routes."""

import math

import pytest

from rectphys import Crumbling, Door, Hazard, Platformer, Spring, Switch, TopDown, World
from tests.parts.kit import apex, block, is_at_rest, of, painted, piece, stage, track, until


@pytest.mark.parametrize("form", ["sensor", "solid", "tile"])
def test_a_crate_at_rest_holds_a_switch_until_it_is_removed(form):
    world, _ = stage()
    if form == "tile":
        painted(world, [(6, -1)], parts=[Switch("a")])
    else:
        piece(world, (104, -8), Switch("a"), sensor=form == "sensor")
    crate = world.add_body((104, -50))
    assert [(e.channel, e.value) for e in of(world.step(300), "channel")] == [("a", 1)]
    assert is_at_rest(world)
    crate.remove()
    assert [(e.channel, e.value) for e in of(world.step(5), "channel")] == [("a", 0)]
    assert not world._engine.store.count("part_states")


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("hold", [(11, 1), (21, 0), (101, 1), (111, 0)]),
        ("toggle", [(11, 1), (101, 0)]),
        ("timed", [(11, 1), (50, 0), (101, 1), (140, 0)]),
        ("once", [(11, 1)]),
    ],
)
def test_switch_modes(mode, expected):
    world, hero = stage()
    piece(world, (100, -8), Switch("a", mode=mode, time=0.5))
    events = []
    for x, ticks in [(0, 10), (100, 10), (0, 80), (100, 10), (0, 80)]:
        hero.position = (x, -8)
        events += of(world.step(ticks), "channel")
    assert [(event.tick, event.value) for event in events] == expected


def test_switches_add_up_and_one_that_is_removed_or_rewired_takes_its_count_back():
    world, _ = stage()
    first, second = (piece(world, (x, -8), Switch("a")) for x in (-4, 4))
    door = block(world, (100, -8), Door("a", 2))
    assert until(world, "open").body == door
    first.parts = [Switch("b")]
    assert until(world, "close").body == door
    second.remove()
    assert dict(world.channels) == {"a": 0, "b": 1}


@pytest.mark.parametrize("is_tile", [False, True])
def test_a_door_blocks_opens_and_never_closes_on_a_body(is_tile):
    world, hero = stage()
    if is_tile:
        painted(world, [(6, -1)], parts=[Door("a")])
    else:
        block(world, (104, -8), Door("a"))
    hero.control(1)
    world.step(100)
    assert hero.position[0] == 88
    world.channels["a"] = 1
    assert [event.cell for event in of(world.step(8), "open")] == [(6, -1) if is_tile else None]
    assert world.cast_ray((200, -8), (90, -8), exclude=[hero]) is None
    hero.control(0)
    world.channels["a"] = 0
    assert not of(world.step(200), "close", "crush")
    hero.control(1)
    until(world, "close")
    assert 120 <= hero.position[0] < 123
    hero.control(-1)
    world.step(60)
    assert hero.position == (120, -8)


def test_a_trapdoor_drops_a_resting_crate_and_an_inverted_one_is_a_bridge():
    world = World()
    block(world, (0, 0), Door("a"))
    block(world, (0, 100), Door("a", inverted=True))
    crate = world.add_body((0, -16))
    assert is_at_rest(world)
    world.channels["a"] = 1
    world.step(100)
    assert crate.position == (0, 84)


def test_an_open_door_silences_its_other_parts_and_what_is_attached():
    world, hero = stage()
    laser = piece(world, (50, -8), Hazard(), Door("off"))
    piece(world, (90, -8), Hazard(), parent=laser)
    world.channels["off"] = 1
    hero.control(1)
    assert not of(world.step(60), "death")
    world.channels["off"] = 0
    hero.control(-1)
    assert until(world, "death").other.parent == laser


def test_a_route_runs_only_while_its_channel_is_on():
    world = World()
    lift = world.add_body(kind="kinematic", waypoints=[(100, 0)], path_channel="power")
    world.step(30)
    world.channels["power"] = 1
    world.step(30)
    world.channels["power"] = 0
    world.step(30)
    assert (lift.position, lift.velocity, lift.path_channel) == ((30, 0), (0, 0), "power")


@pytest.mark.parametrize("is_tile", [False, True])
def test_a_floor_crumbles_and_grows_back_once_it_is_clear(is_tile):
    world, hero = stage(at=-40)
    part = Crumbling(0.25, regrow_time=1)
    if is_tile:
        painted(world, [(0, -1)], parts=[part])
    else:
        block(world, (8, -8), part)
    hero.control(1)
    assert not of(world.step(100), "crumble"), "it was only leant on"
    hero.control(0)
    hero.position = (8, -24)
    assert until(world, "crumble").tick == 101 + 15
    assert not of(world.step(200), "regrow")
    assert hero.position == (8, -8)
    hero.position = (100, -8)
    until(world, "regrow", 1)
    assert world.query_point((8, -8))


def test_a_floor_stays_gone_by_default():
    world = World()
    block(world, (0, 0), Crumbling())
    world.add_body((0, -16))
    assert [event.kind for event in of(world.step(900), "crumble", "regrow")] == ["crumble"]
    assert not world.query_point((0, 0))


@pytest.mark.parametrize("form", ["sensor", "solid", "tile", "sensor tile"])
@pytest.mark.parametrize("rate", [30, 60, 144])
@pytest.mark.parametrize("who", ["hero", "held", "tapping", "crate", "dragged"])
def test_a_spring_launches_by_exactly_its_height(form, rate, who):
    for height, drop in [(160, 30), (23.5, 333)]:
        world, body = stage(rate, fall_gravity_scale=1.7)
        if who in ("crate", "dragged"):
            body.controller, body.drag = None, 2 * (who == "dragged")
        if "tile" in form:
            painted(world, [(0, -1), (-1, -1)], parts=[Spring(height)], sensor="sensor" in form)
        else:
            piece(world, (0, -8), Spring(height), sensor=form == "sensor")
        body.position = (0, -24 - drop)
        tops, springs = [], 0
        for tick in range(4 * rate):
            is_down = who == "held" or (who == "tapping" and tick % 2 == 0)
            body.control(jump=is_down)
            launches = of(world.step(), "spring")
            assert len(launches) <= 1
            springs += len(launches)
            if springs == 1:
                tops.append(body.position[1])
        assert tops[0] == -24
        assert -24 - min(tops) == pytest.approx(height, abs=0.01)


def test_a_spring_that_is_run_or_jumped_into_keeps_the_run_and_counts_from_the_touch():
    world, hero = stage()
    piece(world, (100, -2), Spring(100), size=(16, 4))
    hero.control(1)
    until(world, "spring")
    assert hero.velocity[0] == 160
    assert apex(world, hero, 60) == pytest.approx(-108, abs=0.01)
    world, hero = stage()
    piece(world, (0, -40), Spring(100), size=(16, 2))
    world.step()
    hero.control(jump=True)
    until(world, "spring")
    hero.control()
    assert apex(world, hero, 35) == pytest.approx(-31 - 100, abs=0.01)


def test_a_turned_spring_throws_a_hero_against_the_stick():
    world, hero = stage()
    block(world, (-50, -8), Spring(80), rotation=math.pi / 2)
    hero.control(-1)
    until(world, "spring")
    assert hero.velocity[0] > 400
    assert max(x for x, _ in track(world, hero, 40)) > -34 + 80


def test_a_spring_slides_a_top_down_hero_exactly_that_far():
    world = World()
    hero = world.add_body(controller=TopDown())
    piece(world, (50, 0), Spring(120, direction=(-1, 0)))
    hero.control((1, 0))
    until(world, "spring")
    assert min(x for x, _ in track(world, hero, 40)) == pytest.approx(34 - 120, abs=0.01)


def test_a_spring_in_a_world_that_is_upside_down():
    world = World(gravity=(0, -500))
    hero = world.add_body(controller=Platformer())
    block(world, (0, -100), Spring(70, direction=(0, 1)))
    until(world, "spring")
    assert max(y for _, y in track(world, hero, 40)) == pytest.approx(-84 + 70, abs=0.01)


def test_a_spring_on_a_sinking_lift_launches_by_its_height():
    world, hero = stage(floor=False)
    block(world, (0, 40), Spring(100), kind="kinematic", velocity=(0, 120))
    until(world, "spring")
    start = hero.position[1]
    assert start - apex(world, hero, 27) == pytest.approx(100, abs=0.01)
