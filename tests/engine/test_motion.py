"""Forces, terrain, moving solids and bodies together."""

import math

import numpy as np
import pytest

from rectphys import Rect, Tile, Touch, World
from tests.engine.forms import Stage, box, each_form, floor, near, player, polygon


def grounded(**properties):
    world = World(gravity=(0, 900))
    ground = world.add_body(**floor())
    return world, ground, world.add_body((0, 92), **properties)


def test_friction_stops_a_body_and_ice_lets_it_slide():
    distances = []
    for grip in (1, 0.1):
        world, ground, crate = grounded(velocity=(90, 0), friction=1)
        ground.grip = grip
        world.step(120)
        assert crate.velocity == (0, 0)
        distances.append(crate.position[0])
    assert distances == [3.75, pytest.approx(44.25)]


def test_drag_top_speed_and_gravity_scale():
    world = World(gravity=(0, 600))
    dragged = world.add_body((0, 0), velocity=(100, 0), drag=60, gravity_scale=0)
    capped = world.add_body((100, 0), max_speed=15)
    light = world.add_body((200, 0), gravity_scale=-0.5)
    wild = world.add_body((300, 0), acceleration=(1e12, -600))
    world.step(2)
    assert [body.velocity for body in (dragged, capped, light)] == [(25, 0), (0, 15), (0, -10)]
    assert wild.velocity == (1e6, 0)


def test_motion_below_the_grid_adds_up():
    world = World(gravity=(0, 0))
    snail = world.add_body((0, 0), velocity=(0.01, -100))
    world.step(6000)
    assert snail.position == (1, -10_000)


def test_a_bouncing_ball_comes_to_rest_and_each_bounce_is_a_hit():
    world, _, ball = grounded(bounce=0.6)
    ball.teleport((0, 0))
    hits = len(world.step(400))
    assert 3 < hits < 12 and ball.position == (0, 92) and ball.velocity == (0, 0)
    assert not world.step(60)


def test_bouncers_keep_their_speed_in_a_crowd():
    world, random = World(gravity=(0, 0)), np.random.default_rng(0)
    sides = [(50, -50), (50, 150), (-50, 50), (150, 50)]
    world.add_bodies(sides, size=(100, 100), kind="static")
    places = np.column_stack(np.divmod(np.arange(49), 7)) * 14 + 8
    speeds = random.uniform(-200, 200, (49, 2))
    crowd = world.add_bodies(places, size=(12, 12), bounce=1, velocity=speeds)
    world.step(600)
    assert np.abs(crowd.velocity) == pytest.approx(np.abs(speeds))


def test_a_body_fits_a_gap_of_its_own_size():
    world = World(gravity=(0, 900))
    for x in (-16, 16):
        world.add_body((x, 100), size=(16, 100), kind="static")
    body = world.add_body((0, 0))
    assert not world.step(30)
    assert body.position == (0, 116.25) and body.touching == Touch.LEFT | Touch.RIGHT


@each_form
def test_landing_on_tiles_and_walking_on_is_one_hit(form):
    tiles = [box(8 + 16 * i, 108) for i in range(-2, 12)]
    stage = Stage(form, player(3, 60), *tiles, gravity=900)
    stage.step(30)
    stage.step(60, hold=stage.bodies[0], x=120)
    assert [(hit.other, hit.normal) for hit in stage.events] == [(stage.bodies[3], (0, -1))]


@each_form
@pytest.mark.parametrize("rise", [7, 23.3, 64])
def test_idle_on_a_slope_does_not_creep(form, rise):
    stage = Stage(
        form, player(20.3, 0), polygon((0, 100), (64, 100 - rise), (64, 100)), gravity=900
    )
    stage.step(60)
    rest = stage.at(stage.bodies[0])
    stage.step(300)
    assert stage.at(stage.bodies[0]) == rest == near(20.3, 92 - 28.3 * rise / 64)
    assert stage.bodies[0].is_on_floor()


@each_form
def test_a_steep_slope_is_a_wall(form):
    steep = polygon((20, 100), (60, 20), (60, 100))
    stage = Stage(form, player(0, 92), floor(), steep, gravity=900)
    stage.step(60, hold=stage.bodies[0], x=200)
    assert stage.at(stage.bodies[0]) == (12, 92)
    stage.world.max_floor_angle = math.radians(70)
    stage.step(3, hold=stage.bodies[0], x=200)
    assert stage.at(stage.bodies[0]) == near(22, 72)


@each_form
@pytest.mark.parametrize("angle", [0.1, 0.3, 0.61, math.pi / 4])
@pytest.mark.parametrize("speed", [90, -90])
def test_turned_planks_end_to_end_are_one_slope(form, angle, speed):
    along = np.array([math.cos(angle), math.sin(angle)])
    planks = [box(*(along * 33 * i), 33, 7, rotation=angle) for i in range(-8, 9)]
    stage = Stage(form, player(0, -24), *planks, gravity=900)
    hero = stage.bodies[0]
    stage.step(30)
    for _ in range(100):
        stage.step(hold=hero, x=speed)
        assert hero.is_on_floor()
    assert stage.at(hero)[0] == pytest.approx(speed * 100 / 60, abs=0.1)
    assert len(stage.events) == 1


@each_form
def test_a_concave_valley_keeps_a_walker_down(form):
    valley = polygon((-99, 0), (0, 0), (40, 30), (80, 30), (110, 0), (299, 0), (299, 50), (-99, 50))
    stage = Stage(form, player(-20, -8), valley, gravity=900)
    for tick in range(1, 61):
        stage.step(hold=stage.bodies[0], x=180)
        assert stage.bodies[0].is_on_floor() and stage.at(stage.bodies[0])[0] == 3 * tick - 20


@each_form
@pytest.mark.parametrize(("step_height", "end"), [(6, (120, 92)), (5.9, (24, 92))])
def test_step_height(form, step_height, end):
    stage = Stage(
        form, player(0, 92, step_height=step_height), floor(), box(48, 97, 32, 6), gravity=900
    )
    for _ in range(60):
        stage.step(hold=stage.bodies[0], x=120)
        assert stage.bodies[0].is_on_floor()
    assert stage.at(stage.bodies[0]) == end


@each_form
def test_jumping_through_a_sloped_one_way(form):
    ramp = polygon((-40, 70), (40, 30), (40, 70), one_way=True)
    stage = Stage(form, player(0, 92, velocity=(0, -420)), floor(), ramp, gravity=900)
    stage.step(90)
    assert stage.at(stage.bodies[0]) == near(0, 38)


@each_form
def test_a_conveyor_moves_a_body_but_not_its_velocity(form):
    stage = Stage(form, player(0, 92), floor(surface_velocity=(30, 0)), gravity=900)
    stage.step(60)
    assert (stage.at(stage.bodies[0]), stage.bodies[0].velocity) == ((30, 92), (0, 0))


@each_form
@pytest.mark.parametrize("velocity", [(60, 0), (30, -120), (-45, 600)])
def test_two_platforms_carry_a_stack_once(form, velocity):
    platforms = [box(x, 104, 32, 8, "kinematic", velocity=velocity) for x in (-16, 16)]
    stack = [player(0, 92), player(3, 76), player(0, 60), player(16, 92)]
    stage = Stage(form, *stack, *platforms, gravity=900)
    stage.step(60)
    for body, start in zip(stage.bodies, stack, strict=False):
        assert stage.at(body) == tuple(np.add(start["position"], velocity))


@each_form
@pytest.mark.parametrize("speed", [-300, 300])
def test_a_cabin_of_two_bodies_crushes_nobody(form, speed):
    cabin = [box(0, y, 64, 8, "kinematic", velocity=(0, speed)) for y in (104, 80)]
    stage = Stage(form, player(0, 92), *cabin, gravity=900)
    stage.step(30)
    assert stage.at(stage.bodies[0]) == (0, 92 + speed / 2) and not stage.of_kind("crush")


@each_form
def test_a_wall_shoves_a_row_up_a_ramp(form):
    wall = box(-16, 0, 16, 200, "kinematic", velocity=(60, 0))
    ramp = polygon((40, 100), (240, 0), (240, 100))
    stage = Stage(form, player(0, 92), player(16, 92), wall, ramp, floor(), gravity=900)
    stage.step(60)
    assert stage.at(stage.bodies[0]) == pytest.approx((60, 78), abs=0.02)
    assert stage.at(stage.bodies[1]) == pytest.approx((76, 70), abs=0.02)
    assert stage.bodies[0].velocity == (0, 0) and not stage.of_kind("crush")


@each_form
def test_a_fast_thin_solid_does_not_skip_a_body(form):
    stage = Stage(form, player(100, 0), box(0, 0, 1, 50, "kinematic", velocity=(60_000, 0)))
    stage.step()
    assert stage.at(stage.bodies[0]) == (1008.5, 0)
    assert [(hit.body, hit.normal) for hit in stage.events] == [
        (stage.bodies[0], stage.vector(1, 0))
    ]


@pytest.mark.parametrize(
    ("mode", "places"),
    [
        ("ping_pong", [(30, 0), (30, 40), (30, 0), (0, 0), (30, 0)]),
        ("loop", [(30, 0), (30, 40), (0, 0), (30, 0), (30, 40)]),
        ("once", [(30, 0), (30, 40), (30, 40), (30, 40), (30, 40)]),
    ],
)
def test_waypoints(mode, places):
    world = World()
    route = {"waypoints": [(30, 0), (30, 40)], "path_speed": 60, "path_wait": 0.5}
    lift = world.add_body((0, 0), kind="kinematic", path_mode=mode, **route)
    for place in places:
        world.step(round(math.dist(place, lift.position)))
        assert lift.position == place
        world.step(30)
        assert lift.position == place


def test_setting_a_kinematic_position_carries_after_its_first_tick():
    world, ground, rider = grounded()
    ground.kind, ground.position = "kinematic", (5, 108)
    assert ground.position == (5, 108)
    world.step()
    ground.position = (25, 100)
    assert ground.position == (5, 108)
    world.step()
    assert (ground.position, rider.position) == ((25, 100), (20, 84))


@each_form
def test_a_column_of_walkers_moves_as_one(form):
    walkers = [player(16 * i, 92, velocity=(100, 0), bounce=(1, 0)) for i in range(8)]
    stage = Stage(form, *walkers, floor(), gravity=900)
    stage.step(60)
    assert [stage.at(body) for body in stage.bodies[:8]] == [(16 * i + 100, 92) for i in range(8)]


@each_form
def test_a_resting_stack_falls_as_one_when_its_floor_goes(form):
    stage = Stage(form, floor(), *(player(0, 92 - 16 * i) for i in range(6)), gravity=900)
    stage.step(30)
    stage.bodies[0].remove()
    stage.step(20)
    assert [stage.at(body)[1] for body in stage.bodies[1:]] == [144.5 - 16 * i for i in range(6)]


@each_form
@pytest.mark.parametrize("bounce", [0, 1])
@pytest.mark.parametrize("speed", [100, 3000])
def test_bodies_meet_head_on_in_the_middle(form, bounce, speed):
    pair = [player(-side * 30.5, 0, velocity=(side * speed, 0), bounce=bounce) for side in (1, -1)]
    stage = Stage(form, *pair)
    stage.step(30)
    away = 8 + bounce * (speed / 2 - 22.5)
    assert [stage.at(body)[0] for body in stage.bodies] == near(-away, away)
    assert len(stage.events) == 1


@each_form
def test_only_pushable_bodies_are_shoved(form):
    stage = Stage(form, player(0, 92), player(30, 92), floor(), gravity=900)
    stage.step(60, hold=stage.bodies[0], x=60)
    assert [stage.at(body) for body in stage.bodies[:2]] == [(14, 92), (30, 92)]


@each_form
def test_riding_a_walker_over_a_hill(form):
    hill = polygon((30, 100), (70, 80), (110, 100))
    stage = Stage(form, player(0, 92), player(2, 76), floor(), hill, gravity=900)
    for tick in range(1, 81):
        stage.step(hold=stage.bodies[0], x=120)
        x, y = stage.at(stage.bodies[0])
        assert x == 2 * tick and stage.at(stage.bodies[1]) == (x + 2, y - 16)


@each_form
def test_a_body_that_ignores_a_bullet_cannot_swallow_it(form):
    tank = player(0, 0, velocity=(6000, 0))
    stage = Stage(form, tank, player(150, 0, 2, 2, velocity=(-6000, 0), collision_layer=2))
    stage.step()
    assert stage.at(stage.bodies[0]) == (100, 0) and stage.at(stage.bodies[1]) == (109, 0)
    assert [(hit.body, hit.other) for hit in stage.events] == [tuple(stage.bodies[::-1])]


def test_frozen_bodies_keep_their_state_and_stay_solid():
    world = World(gravity=(0, 0))
    far = world.add_body((500, 0), velocity=(60, 0))
    off = world.add_body((40, 0), velocity=(0, 60), simulated=False, pushable=True)
    near_by = world.add_body((0, 0), velocity=(60, 0))
    world.active_region = Rect((0, 0), (200, 200))
    world.step(60)
    assert [body.position for body in (far, off, near_by)] == [(500, 0), (40, 0), (24, 0)]
    world.active_region, off.simulated = Rect((500, 0), (2000, 200)), True
    world.step(10)
    assert [body.position for body in (far, off)] == [(510, 0), (40, 10)]


def test_a_body_that_flies_past_the_limit_escapes():
    world = World(gravity=(0, 0))
    body = world.add_body((3_999_990, 0), velocity=(360, 0))
    assert [event[:3] for event in world.step(10)] == [("escape", 2, body)]
    assert not body.simulated


def test_bodies_spawned_on_one_spot_spread_inside_their_room():
    world = World()
    cells = np.ones((14, 14), int)
    cells[1:-1, 1:-1] = 0
    world.add_tile_map(cells, 16)
    heap = world.add_bodies(np.tile((104, 104), (100, 1)))
    assert "crush" not in {event.kind for event in world.step()}
    assert 24 <= heap.position.min() < heap.position.max() <= 200
    assert len({tuple(place // 16) for place in heap.position}) == 100


def test_deep_in_a_mass_of_tiles_the_way_out_is_the_shortest():
    world = World(gravity=(0, 0))
    world.add_tile_map(np.ones((200, 200), int), 16)
    body = world.add_body((2500, 1000))
    world.step()
    assert body.position == (3208, 1000)


def test_tiles_collide_as_defined_and_name_their_cell():
    world = World(gravity=(0, 900))
    tiles = {2: Tile([(-8, 8), (8, -8), (8, 8)]), 3: Tile(collision_layer=2), 4: []}
    ground = world.add_tile_map([[1, 2, 3, 4]], 16, tiles, position=(0, 100), origin=(-1, 0))
    bodies = world.add_bodies([(-8, 80), (6, 80), (24, 80), (40, 80)], size=(4, 4))
    assert [(hit.other, hit.cell) for hit in world.step(30)] == [
        (ground, (-1, 0)),
        (ground, (0, 0)),
    ]
    assert bodies.position[:, 1].tolist() == [98, 106, 196.25, 196.25]
    ground[-1, 0], ground[-1, 50] = 0, 1
    world.step()
    assert bodies[0].position == (-8, 98.25) and ground[-1, 50] == 1
    assert world.query_point((-8, 908)) == [(ground, (-1, 50))]


@each_form
@pytest.mark.parametrize("speed", [-300, 60, 200])
def test_dropping_through_a_moving_one_way(form, speed):
    lift = box(0, 102, 400, 4, "kinematic", one_way=True, velocity=(0, speed))
    stage = Stage(form, player(0, 92), lift, gravity=900)
    stage.step(3)
    stage.bodies[0].drop_through()
    stage.step(30)
    assert stage.at(stage.bodies[0])[1] > stage.at(stage.bodies[1])[1] + 50


@pytest.mark.parametrize("edit", ["seesaw", "turn", "teleport"])
def test_a_contact_that_lasts_through_edits_is_one_hit(edit):
    world, ground, body = grounded()
    body.teleport((20, 92))
    hits = 0
    for tick in range(60):
        if edit == "seesaw":
            ground.rotation = tick * 0.002
        elif edit == "turn":
            body.rotation, body.velocity = tick * 0.02, (30, 60)
        else:
            body.position = (tick, 92)
        hits += len(world.step())
    assert hits == 1
