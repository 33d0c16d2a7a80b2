"""Ladders, water, wind and rafts."""

import pytest

from rectphys import Hazard, Ladder, Patrol, Raft, TopDown, Water, Wind, World
from tests.parts.kit import apex, is_at_rest, of, painted, piece, stage, track


def add_ladder(world, form):
    """From the floor to y = -96, at x = 8."""
    if form == "tiles":
        return painted(world, [(0, -row) for row in range(1, 7)], parts=[Ladder()])
    if form == "stacked":
        return [piece(world, (8, y), Ladder(), size=(16, 48)) for y in (-24, -72)]
    return piece(world, (8, -48), Ladder(), size=(16, 96))


LADDERS = pytest.mark.parametrize("form", ["body", "stacked", "tiles"])


@LADDERS
@pytest.mark.parametrize("radius", [0, 8])
def test_a_ladder_is_climbed_hung_on_stood_on_and_descended(form, radius):
    world, hero = stage(at=8)
    hero.corner_radius = radius
    add_ladder(world, form)
    world.step(5)
    hero.control((0, -1))
    world.step(30)
    assert (hero.state, hero.position) == ("climb", (8, -48))
    hero.control()
    assert is_at_rest(world, 30)
    assert (hero.state, hero.position) == ("climb", (8, -48))
    hero.control((0, -1))
    assert apex(world, hero, 100) == -104
    assert (hero.state, hero.position, hero.is_on_floor()) == ("idle", (8, -104), True)
    hero.control((0, 1))
    world.step(10)
    assert hero.state == "climb"
    world.step(100)
    assert (hero.state, hero.position) == ("idle", (8, -8))


@LADDERS
def test_only_the_top_of_a_ladder_is_a_floor_and_only_for_a_hero(form):
    for start, end in [(-200, -104), (-90, -8)]:
        world, hero = stage()
        add_ladder(world, form)
        crate = world.add_body((20, -400))
        hero.position = (-4, start)
        world.step(120)
        assert (hero.position[1], crate.position[1]) == (end, -8)


def test_jump_leaves_a_ladder_and_walking_past_does_not_grab_it():
    world, hero = stage(at=-30)
    add_ladder(world, "body")
    hero.control(1)
    assert {y for _, y in track(world, hero, 40)} == {-8}
    hero.position, hero.velocity = (8, -30), (0, 0)
    hero.control((0, -1))
    world.step(3)
    start = hero.position[1]
    hero.control((1, 0), jump=True)
    assert start - apex(world, hero, 60) == pytest.approx(64, abs=0.01)


def test_a_ladder_leads_down_through_a_one_way_floor_and_ends_on_one():
    world, hero = stage(floor=False)
    for y in (4, 68):
        world.add_body((0, y), size=(100, 8), kind="static", one_way=True)
    piece(world, (0, 32), Ladder(), size=(16, 64))
    hero.control((0, 1))
    world.step(120)
    assert hero.position == (0, 56)


@pytest.mark.parametrize("velocity", [(30, 0), (0, -30), (20, 45)])
@pytest.mark.parametrize("start", [-40, -108])
def test_a_moving_ladder_takes_its_hero_along(velocity, start):
    world, hero = stage(floor=False)
    ladder = piece(world, (0, -50), Ladder(), size=(16, 100), kind="kinematic")
    hero.position = (0, start)
    hero.control((0, -1))
    world.step(3)
    hero.control()
    world.step(3)
    x, y = hero.position
    ladder.velocity = velocity
    world.step(60)
    assert hero.position == pytest.approx((x + velocity[0], y + velocity[1]), abs=0.01)


def add_pool(world, is_tile, **settings):
    """Its surface is at y = -160."""
    if is_tile:
        cells = [(x, -y) for x in range(-10, 10) for y in range(1, 11)]
        return painted(world, cells, parts=[Water(**settings)])
    return piece(world, (0, -80), Water(**settings), size=(320, 160))


@pytest.mark.parametrize("is_tile", [False, True])
@pytest.mark.parametrize("rate", [30, 60, 144])
def test_bodies_float_as_deep_as_buoyancy_says_and_come_to_rest(is_tile, rate):
    world, hero = stage(rate)
    add_pool(world, is_tile, buoyancy=1.25)
    crate = world.add_body((53, -300), velocity=(30, 0))
    assert is_at_rest(world, 15 * rate)
    for body in (hero, crate):
        assert body.position[1] == pytest.approx(-160 - 8 + 16 / 1.25, abs=0.05)
    assert hero.state == "swim"


def test_a_stone_sinks_at_a_steady_speed_and_a_drained_pool_drops_a_crate():
    world, _ = stage(at=500)
    pool = add_pool(world, False, buoyancy=0.5)
    stone = world.add_body((0, -150))
    world.step(70)
    assert stone.velocity[1] == pytest.approx(980 * 0.5 / 5, rel=0.01)
    pool.parts = [Water()]
    assert is_at_rest(world, 1200)
    assert stone.position[1] < -150
    pool.remove()
    world.step(60)
    assert stone.position[1] == -8


def test_a_hero_dives_swims_and_leaps_out():
    world, hero = stage()
    add_pool(world, False)
    hero.position = (-100, -150)
    hero.control((1, 1))
    world.step(40)
    assert hero.velocity == (90, 90)
    hero.control(jump=True)
    assert apex(world, hero, 150) < -160 - 50
    assert not of(world.step(200), "jump")
    hero.control()
    world.step()
    hero.control(jump=True)
    start = hero.position[1]
    assert start - apex(world, hero, 60) == pytest.approx(64, abs=0.01)


@pytest.mark.parametrize("is_tile", [False, True])
def test_wind_brings_everything_to_its_speed(is_tile):
    world, hero = stage()
    if is_tile:
        painted(world, [(x, -1) for x in range(-5, 60)], parts=[Wind((50, 0))])
    else:
        piece(world, (400, -50), Wind((50, 0)), size=(1000, 100))
    crate = world.add_body((100, -8), friction=0.2)
    walker = world.add_body((300, -8), controller=Patrol())
    world.step(30)
    assert (hero.velocity, walker.velocity) == ((50, 0), (90, 0))
    assert crate.velocity[0] == pytest.approx(50, abs=4)
    hero.control(-1)
    world.step(20)
    assert hero.velocity == (-110, 0)


def test_an_updraught_lifts_a_resting_hero():
    world, hero = stage()
    world.step(50)
    piece(world, (0, -300), Wind((0, -120)), size=(50, 600))
    world.step(30)
    assert hero.velocity == (0, -120)


def test_a_raft_carries_what_is_over_it_across_a_deadly_river():
    world = World(gravity=(0, 0))
    piece(world, (200, 0), Hazard(), Water(), size=(300, 300))
    raft = piece(world, (0, 0), Raft(), size=(60, 60), kind="kinematic")
    hero, crate = world.add_body(controller=TopDown()), world.add_body((-20, 20))
    beside = world.add_body((0, -35))
    world.step(50)
    raft.velocity = (70, 0)
    assert not of(world.step(120), "death")
    assert hero.position == raft.position == pytest.approx((140, 0), abs=0.01)
    assert (crate.position[0], beside.position[0]) == (raft.position[0] - 20, 0)
    hero.control((0, -1))
    assert of(world.step(40), "death")
