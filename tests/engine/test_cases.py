"""Faults that users of other 2D engines have reported, cut down to numbers."""

import json
import math
from pathlib import Path

import pytest

from rectphys import Platformer, Polygon, Rect, Relation, Touch, World, penetration, relation
from tests.engine.forms import Stage, box, each_form, floor, near, player, polygon

FLIGHTS = json.loads((Path(__file__).parent / "motion.json").read_text())["cases"]


@pytest.mark.parametrize("case", FLIGHTS)
def test_free_flight_is_exact(case):
    world = World(gravity=(0, 0), tick_rate=1)
    body = world.add_body((0, 0))
    orders = {
        "add_velocity": lambda order: body.add_velocity(order["value"]),
        "acceleration": lambda order: setattr(body, "acceleration", order["value"]),
        "reset_velocity": lambda order: body.reset_velocity(*order["value"]),
        "decaying_impulse": lambda order: body.add_decaying_impulse(order["value"], order["decay"]),
    }
    for tick, state in enumerate(case["states"]):
        for order in case["commands"]:
            if order["tick"] == tick:
                orders[order["do"]](order)
        world.step()
        assert [*body.position, *body.velocity] == state


@each_form
@pytest.mark.parametrize("speed", [120, 37.5, 60])
def test_ceiling_seams_do_not_snag(form, speed):
    stage = Stage(form, player(8, 24), *(box(8 + 16 * i, 8) for i in range(10)))
    hero = stage.bodies[0]
    for _ in range(60):
        stage.step(hold=hero, x=speed, y=-60)
        assert stage.sides(hero) == Touch.TOP
    assert stage.at(hero) == near(8 + speed, 24)
    assert len(stage.events) == 1


@each_form
def test_exact_corner_is_no_floor(form):
    stage = Stage(form, player(8, 24), box(24, 40), gravity=900)
    for _ in range(20):
        stage.step()
        assert not stage.bodies[0].is_on_floor()
    assert stage.at(stage.bodies[0]) == near(8, 76.5)


@each_form
def test_leaving_a_corner_is_no_hit(form):
    stage = Stage(form, player(0, 0, velocity=(-120, -120)), box(16, -16))
    stage.step()
    assert stage.at(stage.bodies[0]) == near(-2, -2)
    assert not stage.events


@each_form
@pytest.mark.parametrize("ticks", [10, 5, 2, 1])
def test_bounce_on_a_seam(form, ticks):
    speed = 1200 / ticks
    shell = player(8, 92, 4, 4, velocity=(speed, speed), bounce=1)
    stage = Stage(form, shell, box(8, 108), box(24, 108))
    stage.step(ticks)
    assert stage.at(stage.bodies[0]) == near(28, 84)
    assert stage.speed(stage.bodies[0]) == near(speed, -speed)
    assert [event.normal for event in stage.events] == [(0, -1)]
    for start, end in (((16, 0), (16, 200)), ((6, 90), (26, 110)), ((36, 95), (-4, 105))):
        hit = stage.world.cast_ray(stage.point(*start), stage.point(*end), exclude=stage.bodies[:1])
        assert (hit.normal, hit.position) == ((0, -1), stage.point(16, 100))


@each_form
@pytest.mark.parametrize(("speed", "start_y"), [(120, 0), (133.7, 0), (6000, 0), (120, 7.3)])
def test_wedge_holds_still(form, speed, start_y):
    upper, lower = polygon((0, -50), (100, 0), (100, -50)), polygon((0, 50), (100, 0), (100, 50))
    stage = Stage(form, player(0, start_y), upper, lower)
    hero = stage.bodies[0]
    stage.step(45 if start_y else 38, hold=hero, x=speed, y=0)
    rest = stage.at(hero)
    assert rest == near(76, 0)
    for _ in range(562):
        stage.step(hold=hero, x=speed, y=0)
        assert stage.at(hero) == rest


@each_form
@pytest.mark.parametrize("speed", [60_000, 1_000_000])
def test_thin_wall_stops_a_bullet(form, speed):
    stage = Stage(form, player(0, 0, 2, 2, velocity=(speed, 0)), box(500, 0, 1, 100))
    stage.step()
    assert stage.at(stage.bodies[0]) == (498.5, 0)
    stage.step(3)
    (hit,) = stage.events
    assert (hit.kind, hit.tick, hit.body, hit.other) == ("hit", 1, *stage.bodies)
    assert hit.normal == stage.vector(-1, 0)


@each_form
def test_top_down_slide(form):
    stage = Stage(form, player(0, 0, velocity=(120, 60)), box(28, 0, 16, 400))
    stage.step(30)
    assert stage.at(stage.bodies[0]) == (12, 30)
    assert stage.speed(stage.bodies[0]) == (0, 60)
    assert stage.bodies[0].is_on_wall()


@each_form
def test_placed_inside_a_floor(form):
    stage = Stage(form, player(0, 95), *(box(8 + 16 * i, 108) for i in range(-4, 4)), gravity=900)
    stage.step()
    hero = stage.bodies[0]
    assert (stage.at(hero), stage.speed(hero), hero.is_on_floor()) == ((0, 92), (0, 0), True)


@each_form
def test_either_winding(form):
    stage = Stage(form)
    points = [stage.vector(*point) for point in [(0, 0), (40, 0), (0, 40)]]
    triangle = Polygon(points[::-1] if form.reverse else points, stage.point(0, 0))
    assert relation(Rect(stage.point(30, 30), (4, 4)), triangle) is Relation.APART
    push = penetration(Rect(stage.point(20, 20), (4, 4)), triangle)
    assert stage.vector(*(part * push.depth for part in push.normal)) == near(2, 2)


@each_form
@pytest.mark.parametrize("angle", [math.pi / 2, 1.5707963705062866, -1.5 * math.pi])
def test_right_angle_is_exact(form, angle):
    stage = Stage(form, box(0, 0, 40, 20, rotation=angle))
    assert stage.bodies[0].bounds == Rect(stage.point(0, 0), (20, 40))
    assert Rect((0, 0), (1e6, 20), angle).bounds.size == (20, 1e6)


@each_form
@pytest.mark.parametrize("in_corridor", [False, True])
def test_turning_hull_never_overlaps(form, in_corridor):
    walls = [box(0, -23, 400, 16), box(0, 23 if in_corridor else 200, 400, 16)]
    stage = Stage(form, player(0, 0, 40, 20), *walls)
    hull = stage.bodies[0]
    stage.step()
    hull.rotation = form.mirror * math.pi / 2
    stage.step()
    if in_corridor:
        assert math.degrees(hull.rotation) * form.mirror == pytest.approx(15.565, abs=0.02)
    else:
        assert stage.at(hull) == pytest.approx((0, 7.36), abs=0.05)  # half its diagonal, less 15
    shape = Rect(hull.position, hull.size, hull.rotation)
    assert not stage.world.query_shape(shape, exclude=[hull])
    assert not stage.of_kind("crush")


@each_form
@pytest.mark.parametrize("ticks_per_16px", [8, 4, 1])
def test_ramp_crest(form, ticks_per_16px):
    ramp = polygon((0, 100), (64, 36), (64, 100))
    stage = Stage(form, player(-8, 92), floor(), ramp, box(264, 68, 400, 64), gravity=900)
    hero, speed = stage.bodies[0], 960 / ticks_per_16px
    track = [stage.at(hero)]
    for _ in range(5 * ticks_per_16px):
        stage.step(hold=hero, x=speed)
        assert hero.is_on_floor() and stage.sides(hero) == Touch.BOTTOM
        track.append(stage.at(hero))
    assert [track[n * ticks_per_16px] for n in (2, 4, 5)] == [(24, 60), (56, 28), (72, 28)]
    for place in track[-2::-1]:
        stage.step(hold=hero, x=-speed)
        assert hero.is_on_floor() and stage.at(hero) == place


@each_form
def test_rising_one_way(form):
    lift = box(0, 104, 64, 8, "kinematic", one_way=True, velocity=(0, -300))
    stage = Stage(form, player(0, 92), lift, gravity=900)
    for _ in range(12):
        stage.step()
        assert stage.bodies[0].is_on_floor()
    assert stage.at(stage.bodies[0]) == (0, 32)


@each_form
def test_one_way_from_the_side(form):
    stage = Stage(form, player(0, 0, velocity=(120, 0)), box(40, 0, 32, 8, one_way=True))
    stage.step(60)
    assert stage.at(stage.bodies[0]) == (120, 0)
    assert not stage.events


@each_form
@pytest.mark.parametrize("wait", [0, 5])
def test_dropping_through(form, wait):
    ledges = [box(0, top + 4, 64, 8, one_way=True) for top in (100, 124)]
    stage = Stage(form, player(0, 92), *ledges, gravity=900)
    stage.step(wait)
    stage.bodies[0].drop_through()
    stage.step(60)
    assert stage.at(stage.bodies[0]) == (0, 116)


@each_form
@pytest.mark.parametrize("speed", [240, 77.7, 9000])
def test_platform_turns_round(form, speed):
    stage = Stage(form, player(0, 92), box(0, 104, 64, 8, "kinematic"), gravity=900)
    hero, platform = stage.bodies
    for tick in range(60):
        platform.velocity = stage.vector(speed if tick < 30 else -speed, 0)
        stage.step()
        assert stage.at(hero) == (stage.at(platform)[0], 92)
        assert hero.velocity == (0, 0)


@each_form
def test_row_of_crates(form):
    crates = [player(x, 92, pushable=True) for x in (16, 32)]
    stage = Stage(form, player(0, 92), *crates, floor(), box(108, 0, 16, 200), gravity=900)
    for tick in range(1, 121):
        stage.step(hold=stage.bodies[0], x=60)
        places = [stage.at(body) for body in stage.bodies[:3]]
        assert places == [(min(tick, 60) + x, 92) for x in (0, 16, 32)]
    assert len([hit for hit in stage.events if hit.normal[0]]) == 3


@each_form
def test_stack(form):
    stage = Stage(form, player(0, 80), player(0, 50), player(0, 20), floor(), gravity=900)
    stage.step(59)
    for _ in range(541):
        stage.step()
        assert [stage.at(body) for body in stage.bodies[:3]] == [(0, 92), (0, 76), (0, 60)]
    assert len(stage.events) == 3


@each_form
def test_press(form):
    press = box(0, 61, 64, 16, "kinematic", velocity=(0, 120))
    stage = Stage(form, player(0, 92), press, floor(), gravity=900)
    hero, press, ground = stage.bodies
    stage.step(8)
    (crush,) = stage.of_kind("crush")
    assert (crush.tick, crush.body, crush.other, crush.against) == (8, hero, press, ground)
    assert (stage.at(hero), stage.at(press)) == ((0, 92), (0, 77))
    assert hero.touching == Touch.TOP | Touch.BOTTOM
    stage.step(30)
    assert stage.at(hero) == (0, 92)
    assert [crush.tick for crush in stage.of_kind("crush")] == list(range(8, 24))


@each_form
def test_sensor_timing(form):
    stage = Stage(form, box(27, 0, sensor=True), player(0, 0, velocity=(120, 0)))
    stage.step(40)
    assert [event[:4] for event in stage.events] == [
        ("enter", 6, *stage.bodies),
        ("exit", 22, *stage.bodies),
    ]


@each_form
def test_removal_in_a_handler(form):
    shells = [player(70, y, 4, 4, velocity=(600, 0)) for y in (-8, 8)]
    stage = Stage(form, box(100, 0, 32, 32, name="tank"), *shells)
    hits = []
    for event in stage.world.step(2):
        hits.append((event.tick, event.other.name))
        if event.other.alive:
            event.other.remove()
    assert hits == [(2, "tank")] * 2
    assert not stage.world.query_point(stage.point(100, 0))


@each_form
def test_restore(form):
    stage = Stage(form, player(0, 0), box(0, 32, sensor=True), gravity=900)
    stage.step(15)
    saved = stage.world.snapshot()
    stage.step(30)
    stage.world.restore(saved)
    assert stage.world.snapshot() == saved
    assert [event[:2] for event in stage.world.step(15)] == [("exit", 20)]
    assert stage.at(stage.bodies[0]) == (0, 116.25)


@each_form
@pytest.mark.parametrize(("left", "end_x", "top"), [(5, -3, 28), (3, 0, 68)])
def test_corner_correction(form, left, end_x, top):
    hero = player(0, 92, controller=Platformer(corner_correction=4))
    stage = Stage(form, hero, floor(), box((left + 50) / 2, 52, 50 - left, 16), gravity=900)
    hero, heights = stage.bodies[0], []
    hero.control(jump=True)
    for _ in range(30):
        stage.step()
        heights.append(stage.at(hero)[1])
    assert (stage.at(hero)[0], min(heights)) == near(end_x, top)
