"""The dash, the crouch, launches, patrols, and what a body says that it is doing."""

import math

import pytest

from rectphys import Patrol, TopDown, World
from tests.parts.kit import apex, feet, is_at_rest, of, stage, track


@pytest.mark.parametrize("rate", [30, 60, 144])
@pytest.mark.parametrize("move", [(1, 0), (-1, 0), (0, 0), (1, -1), (0, -1)])
@pytest.mark.parametrize("is_top_down", [False, True])
def test_a_dash_goes_exactly_its_distance(rate, move, is_top_down):
    world, hero = stage(rate, dash_distance=70)
    if is_top_down:
        hero.controller = TopDown(dash_distance=70)
    hero.drag, hero.max_speed = 3, 200
    world.step(5)
    hero.control(move, dash=True)
    assert len(of(world.step(), "dash")) == 1
    hero.control(dash=True)
    world.step(round(0.15 * rate) - 1)
    assert hero.state == "dash"
    way = move if any(move) else (1, 0)
    x, y = (70 * each / math.hypot(*way) for each in way)
    assert hero.position == pytest.approx((x, y - 8), abs=0.005)
    assert not of(world.step(2 * rate), "dash"), "the button was only held"
    assert hero.position[0] == pytest.approx(x, abs=0.005)


def mash_dash(world, hero, ticks):
    events = []
    for tick in range(ticks):
        hero.control(dash=tick % 2 == 0)
        events += of(world.step(), "dash")
    return [event.tick for event in events]


def test_dashes_wait_for_the_cooldown_and_run_out_in_the_air():
    assert mash_dash(*stage(dash_distance=10, dash_cooldown=0.35), 70) == [1, 31, 61]
    assert not mash_dash(*stage(), 10)
    for uses in (0, 1, 2):
        assert len(mash_dash(*stage(floor=False, dash_distance=10, air_dashes=uses), 200)) == uses


def test_a_dash_goes_the_way_that_the_hero_faces_and_stops_at_a_wall():
    world, hero = stage(dash_distance=500, dash_time=0)
    world.add_body((-100, -8), size=(1, 16), kind="static")
    hero.control(-1)
    world.step(2)
    hero.control(dash=True)
    world.step(5)
    assert (hero.position, hero.facing) == ((-91.5, -8), -1)


@pytest.mark.parametrize("shape", [{}, {"corner_radius": 6}, {"shape_offset": (0, -16)}])
def test_a_crouch_keeps_the_feet_and_ends_only_where_there_is_room(shape):
    world, hero = stage(crouch_height=14)
    hero.size = (12, 32)
    for name, value in shape.items():
        setattr(hero, name, value)
    hero.position = (0, 0 if "shape_offset" in shape else -16)
    roof = world.add_body((100, -28), size=(100, 20), kind="static")
    world.step(3)
    start = hero.position[1]
    hero.control((1, 1))
    for _ in range(100):
        world.step()
        assert (feet(hero), hero.size, hero.state) == (0, (12, 14), "crouch")
        assert hero.is_on_floor()
    assert hero.velocity == (60, 0)
    assert "shape_offset" not in shape or hero.position[1] == 0
    hero.control()
    assert not of(world.step(100), "hit", "crush")
    assert hero.state == "crouch"
    roof.remove()
    world.step()
    assert (feet(hero), hero.size, hero.state, hero.position[1]) == (0, (12, 32), "idle", start)


@pytest.mark.parametrize("radius", [0, 6])
def test_crouching_over_a_hill_never_leaves_the_floor(radius):
    world, hero = stage(crouch_height=8)
    hero.size, hero.position, hero.corner_radius = (12, 24), (0, -12), radius
    world.add_body(polygon=[(20, 0), (220, -100), (420, 0)], kind="static")
    for tick in range(300):
        hero.control((1, tick // 7 % 2))
        world.step()
        assert hero.is_on_floor()
    assert hero.position[0] > 430


def test_a_crouch_holds_on_a_one_way_lift_and_a_death_ends_it():
    world, hero = stage(floor=False, crouch_height=8)
    lift = world.add_body((0, 4), size=(80, 8), kind="kinematic", one_way=True, velocity=(5, -40))
    for tick in range(60):
        hero.control((0, tick // 5 % 2))
        world.step()
        assert feet(hero) == lift.position[1] - 4
    hero.kill()
    world.step(31)
    assert hero.size == (16, 16)


@pytest.mark.parametrize("is_belt", [False, True])
@pytest.mark.parametrize("inherits", [False, True])
def test_a_jump_keeps_the_floors_speed_if_asked(is_belt, inherits):
    world, hero = stage(floor=False, inherit_floor_speed=inherits)
    motion = {"surface_velocity" if is_belt else "velocity": (90, 0)}
    world.add_body((0, 8), size=(2000, 16), kind="kinematic", **motion)
    world.step(10)
    start = hero.position[0]
    hero.control(jump=True)
    world.step(80)
    assert hero.position[0] - start == pytest.approx(120 if inherits else 58.5, abs=1.6)


GIFTS = {
    "launch": lambda hero, speed: hero.launch((0, -speed)),
    "velocity": lambda hero, speed: setattr(hero, "velocity", (0, -speed)),
    "add_velocity": lambda hero, speed: hero.add_velocity((0, -speed)),
    "reset_velocity": lambda hero, speed: hero.reset_velocity(y=-speed),
    "knock_back": lambda hero, speed: hero.knock_back((0, -speed)),
    "impulse": lambda hero, speed: hero.add_decaying_impulse((0, -60 * speed), 3600 * speed),
}


@pytest.mark.parametrize("gift", GIFTS)
@pytest.mark.parametrize("speed", [150, 600])
def test_letting_go_of_jump_never_cuts_a_launch(gift, speed):
    tops = []
    for let_go in (0, 2, 999):
        world, hero = stage()
        world.step(5)
        hero.control(jump=True)
        world.step(5)
        GIFTS[gift](hero, speed)
        tops.append(0)
        for tick in range(90):
            hero.control(jump=tick < let_go)
            world.step()
            tops[-1] = min(tops[-1], hero.position[1])
    assert tops[0] == tops[1] == tops[2]


@pytest.mark.parametrize("gift", GIFTS)
@pytest.mark.parametrize("speed", [300, 600])
@pytest.mark.parametrize("air_jumps", [0, 1])
def test_a_tap_of_jump_never_shortens_a_launch(gift, speed, air_jumps):
    tops = []
    for tap in (999, 0, 1, 3, 20):
        world, hero = stage(air_jumps=air_jumps)
        world.step(5)
        GIFTS[gift](hero, speed)
        tops.append(0)
        for tick in range(90):
            hero.control(jump=tick == tap)
            world.step()
            tops[-1] = min(tops[-1], hero.position[1])
    assert max(tops[1:]) <= tops[0] + 0.2


def test_a_script_that_steers_by_velocity_keeps_the_short_hop():
    world, hero = stage()
    world.step(5)
    top = 0
    for tick in range(40):
        hero.control(jump=tick == 0)
        hero.velocity = (50, hero.velocity[1] * (1 + 1e-7))
        world.step()
        top = min(top, hero.position[1])
    assert top == pytest.approx(-24, abs=0.3)


@pytest.mark.parametrize("velocity", [(0, 900), (40, 100)])
def test_a_jump_from_a_falling_lift_is_a_whole_jump(velocity):
    world, hero = stage(floor=False)
    lift = world.add_body((0, 4), size=(800, 8), kind="kinematic")
    world.step(2)
    lift.velocity = velocity
    world.step(20)
    start = hero.position[1]
    hero.control(jump=True)
    assert start - apex(world, hero, 30) == pytest.approx(64, abs=0.01)


@pytest.mark.parametrize("side", [1, -1])
def test_top_down_has_no_floors(side):
    world = World()
    world.add_body((0, 16 * side), size=(400, 16), kind="kinematic", velocity=(60, 0))
    hero = world.add_body(controller=TopDown(), friction=1, step_height=8)
    world.step(60)
    assert (hero.position, hero.is_on_wall(), hero.is_on_floor()) == ((0, 0), True, False)


def test_states_and_facing_follow_the_play():
    world, hero = stage(wall_slide_speed=40)
    world.add_body((-58, -100), size=(20, 200), kind="static")
    seen = []
    for move, jump, ticks in [
        (0, 0, 5),
        (1, 0, 5),
        (0, 1, 30),
        (-1, 1, 40),
        (-1, 0, 1),
        (-1, 1, 150),
    ]:
        hero.control(move, bool(jump))
        for _ in range(ticks):
            world.step()
            if (hero.state, hero.facing) not in seen[-1:]:
                seen.append((hero.state, hero.facing))
    assert seen == [
        *[(state, 1) for state in ("idle", "run", "jump", "fall")],
        *[(state, -1) for state in ("fall", "run", "idle", "jump", "wall_slide", "idle")],
    ]


@pytest.mark.parametrize("radius", [0, 8])
@pytest.mark.parametrize("direction", ["right", "left", "up", "down"])
def test_a_patrol_turns_at_walls(direction, radius):
    world = World()
    for centre in [(108, 0), (-108, 0), (0, 108), (0, -108)]:
        world.add_body(centre, size=(16, 300) if centre[0] else (300, 16), kind="static")
    axis = direction in ("up", "down")
    start = (0, 0 if axis else 92)
    walker = world.add_body(start, controller=Patrol(speed=90, direction=direction))
    walker.corner_radius = radius
    way = [place[axis] for place in track(world, walker, 400)]
    assert way[9] == (15 if direction in ("right", "down") else -15)
    assert (min(way), max(way)) == (-92, 92)


@pytest.mark.parametrize("radius", [0, 8])
@pytest.mark.parametrize("is_wary", [False, True])
def test_a_patrol_crosses_hills_and_turns_at_a_ledge_if_asked(is_wary, radius):
    world, hero = stage(at=900)
    hill = [
        (-100, 0),
        (-100, -12),
        (-50, -12),
        (-20, -37),
        (20, -37),
        (50, -12),
        (100, -12),
        (100, 0),
    ]
    world.add_body(polygon=hill, kind="static")
    patrol = Patrol(speed=70, turn_at_ledges=is_wary)
    walker = world.add_body((-80, -20), controller=patrol, corner_radius=radius)
    way = [x for x, _ in track(world, walker, 600)]
    if is_wary:
        assert (min(way), max(way)) == pytest.approx((-92, 92), abs=4)
    else:
        assert way[-1] > 500
    assert hero.state == "idle"


def test_a_patrol_with_no_speed_rests():
    world, _ = stage()
    world.add_body((50, -8), controller=Patrol(speed=0, turn_at_ledges=True))
    assert is_at_rest(world)
