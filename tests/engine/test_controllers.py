"""The platformer and top-down controllers."""

import math

import pytest

from rectphys import Platformer, TopDown, World
from tests.engine.forms import Stage, box, each_form, floor, near, player


def platformer(*solids, at=(0, 92), tick_rate=60, **settings):
    world = World(tick_rate=tick_rate)
    for solid in solids or [floor()]:
        world.add_body(**solid)
    return world, world.add_body(at, controller=Platformer(**settings))


def track(world, body, ticks):
    return [(world.step(), body.position[1])[1] for _ in range(ticks)]


def jumps(events):
    return [event.tick for event in events if event.kind == "jump"]


@pytest.mark.parametrize("tick_rate", [30, 60, 144])
@pytest.mark.parametrize(("height", "time"), [(64, 0.35), (64, 0.5), (17.5, 0.123), (300, 1)])
def test_a_jump_rises_exactly_its_height_in_its_time(tick_rate, height, time):
    world, hero = platformer(tick_rate=tick_rate, jump_height=height, time_to_apex=time)
    hero.control(jump=True)
    heights = track(world, hero, 3 * tick_rate)
    assert min(heights) == 92 - height
    assert heights.index(min(heights)) + 1 == round(time * tick_rate)
    assert heights[-1] == 92  # holding the button is one jump


def test_a_shorter_press_jumps_lower():
    rises = []
    for held in (1, 5, 10, 30):
        world, hero = platformer()
        hero.control(jump=True)
        heights = track(world, hero, held)
        hero.control()
        rises.append(92 - min(heights + track(world, hero, 40)))
    assert rises[0] == pytest.approx(16, abs=0.2)
    assert rises[0] < rises[1] < rises[2] < rises[3] == 64


def test_running_reaches_its_speed_and_stops():
    world, hero = platformer(run_speed=120, acceleration=720, deceleration=1440)
    hero.control(1)
    world.step(9)
    assert hero.velocity == (108, 0)
    world.step(9)
    assert hero.velocity == (120, 0)
    hero.control(0)
    world.step(5)
    assert hero.velocity == (0, 0)


@pytest.mark.parametrize(("late", "count"), [(0, 1), (5, 1), (6, 0)])
def test_coyote_time(late, count):
    world, hero = platformer(box(0, 108), coyote_time=0.1)
    hero.control(1)
    world.step()
    while hero.is_on_floor():
        world.step()
    world.step(late)
    hero.control(1, jump=True)
    assert len(jumps(world.step(20))) == count


@pytest.mark.parametrize(("early", "expected"), [(1, [12]), (6, [12]), (7, [])])
def test_jump_buffer(early, expected):
    world, hero = platformer(at=(0, 74), jump_buffer=0.1)  # it lands on tick 11
    world.step(11 - early)
    hero.control(jump=True)
    assert jumps(world.step(30)) == expected


def test_air_jumps_are_counted_and_come_back_on_landing():
    world, hero = platformer(air_jumps=2, jump_buffer=0)
    for _ in range(2):
        count = 0
        for _ in range(5):
            hero.control(jump=True)
            count += len(jumps(world.step(5)))
            hero.control()
            world.step()
        assert count == 3
        world.step(120)


@each_form
def test_wall_slide_and_wall_jump(form):
    settings = Platformer(wall_slide_speed=40, wall_jump_speed=200)
    stage = Stage(form, player(0, 0, controller=settings), box(16, 0, 16, 900), gravity=980)
    hero = stage.bodies[0]
    hero.control(form.mirror)
    stage.step(30)
    assert hero.velocity == (0, 40)
    hero.control(form.mirror, jump=True)
    stage.step(6)
    assert stage.speed(hero)[0] == -200 and hero.velocity[1] < 0


@pytest.mark.parametrize("one_way", [True, False])
def test_down_and_jump_drops_through_a_one_way_only(one_way):
    world, hero = platformer(floor(one_way=one_way))
    hero.control((0, 1), jump=True)
    world.step(15)
    assert (hero.position[1] > 100) if one_way else (hero.position[1] < 50)


def test_top_down_is_no_faster_on_a_diagonal_and_ignores_gravity():
    world = World()
    hero = world.add_body((0, 0), controller=TopDown(speed=100))
    hero.control((1, -1))
    world.step(30)
    assert hero.velocity == near(100 / math.sqrt(2), -100 / math.sqrt(2))
    assert hero.controller == TopDown(speed=100)


@each_form
@pytest.mark.parametrize(("offset", "passes"), [(3, True), (-4, True), (4.5, False)])
def test_top_down_is_nudged_through_a_door(form, offset, passes):
    posts = [box(40, y, 16, 64) for y in (-40, 40)]
    stage = Stage(form, player(0, offset, controller=TopDown(corner_nudge=4)), *posts)
    stage.bodies[0].control((form.mirror, 0))
    stage.step(60)
    x, y = stage.at(stage.bodies[0])
    assert (x > 100 and y == 0 and not stage.events) if passes else (x, y) == (24, offset)


def test_knock_back_overrides_input_for_its_duration():
    world = World(gravity=(0, 0))
    hero = world.add_body((0, 0), controller=TopDown())
    hero.control((1, 0))
    hero.knock_back((-300, 0), duration=0.2)
    world.step(12)
    assert hero.position == (-60, 0)
    world.step(60)
    assert hero.velocity == (120, 0)


@pytest.mark.parametrize(("held", "height"), [(60, 64), (1, 16)])
@pytest.mark.parametrize("speed", [100, 300])
def test_a_jump_reaches_its_height_above_a_rising_lift(speed, held, height):
    world, hero = platformer(floor(kind="kinematic", velocity=(0, -speed)))
    world.step(3)
    above = []
    for tick in range(30):
        hero.control(jump=tick < held)
        world.step()
        above.append(world.bodies[0].position[1] - 16 - hero.position[1])
    assert max(above) == pytest.approx(height, abs=0.2)
