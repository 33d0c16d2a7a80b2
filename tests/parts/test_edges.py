"""Parts at their edges: with round and upside-down heroes, as tiles, and on what moves."""

import math

import pytest

from rectphys import (
    Hazard,
    Ladder,
    Platformer,
    Raft,
    Spring,
    Tile,
    TopDown,
    Touch,
    Water,
    Wind,
    World,
)
from tests.parts.kit import block, is_at_rest, of, painted, piece, stage, until


def upended(down, x=0, **shape):
    world = World(gravity=(0, 980 * down))
    world.add_body((0, 8 * down), size=(4000, 16), kind="static")
    controller = Platformer(crouch_height=12)
    return world, world.add_body((x, -12 * down), size=(12, 24), controller=controller, **shape)


@pytest.mark.parametrize("controller", [Platformer(), TopDown()])
def test_a_hero_is_idle_in_a_wind_and_runs_against_it(controller):
    world, hero = stage()
    hero.controller = controller
    speed = getattr(controller, "run_speed", None) or controller.speed
    piece(world, (0, -50), Wind((-speed, 0)), size=(2000, 100))
    world.step(30)
    assert (hero.state, hero.velocity) == ("idle", (-speed, 0))
    hero.control((1, 0))
    world.step(30)
    assert (hero.state, hero.velocity) == ("run", (0, 0))


@pytest.mark.parametrize("down", [1, -1])
@pytest.mark.parametrize("depth", [4, 10, 16])
@pytest.mark.parametrize("buoyancy", [0.5, 1.4, 3])
def test_a_hero_crouches_steadily_in_shallow_water(down, depth, buoyancy):
    world, hero = upended(down)
    hero.control((0, 1))
    world.step(3)
    piece(world, (0, -down * depth / 2), Water(buoyancy=buoyancy), size=(400, depth))
    assert is_at_rest(world, 60)
    assert (hero.state, hero.size) == ("crouch", (12, 12))


def test_a_heavy_swimmer_treads_water_at_rest():
    world, hero = stage()
    piece(world, (0, -50), Water(buoyancy=0.8), size=(400, 100))
    hero.control((0, -1))
    assert is_at_rest(world)
    assert hero.position[1] < -93


@pytest.mark.parametrize("wind_top", [0, -100])
def test_a_floating_crate_carries_its_rider(wind_top):
    world, hero = stage(floor=False)
    piece(world, (0, 50), Water(), size=(2000, 100))
    piece(world, (0, (100 + wind_top) / 2), Wind((60, 0)), size=(2000, 100 - wind_top))
    crate = world.add_body((0, 8), size=(48, 16))
    world.step(300)
    assert crate.position[0] > 250
    assert crate.position[1] == pytest.approx(16 / 1.4 - 8, abs=0.1)
    assert hero.position[0] == pytest.approx(crate.position[0], abs=2)
    assert hero.is_on_floor()


@pytest.mark.parametrize("down", [1, -1])
@pytest.mark.parametrize(
    ("radius", "x", "state"), [(0, 0, "idle"), (6, 0, "idle"), (6, 12, "climb")]
)
@pytest.mark.parametrize("is_tile", [False, True])
def test_a_climb_ends_at_rest_on_top(down, radius, x, state, is_tile):
    world, hero = upended(down, x, corner_radius=radius)
    if is_tile:
        world.add_tile_map([[1]] * 4, 16, {1: Tile(parts=[Ladder()])}, (-8, min(0, -64 * down)))
    else:
        piece(world, (0, -32 * down), Ladder(), size=(16, 64))
    hero.controller = Platformer()
    hero.control((0, -down))
    assert is_at_rest(world, 90)
    assert (hero.state, hero.position) == (state, (x, -76 * down))
    hero.control((0, down))
    world.step(90)
    assert hero.position == (x, -12 * down)


@pytest.mark.parametrize("down", [1, -1])
@pytest.mark.parametrize(("radius", "x"), [(0, 0.25), (0, -4), (6, 1), (6, -5)])
def test_down_leads_into_a_tight_shaft_from_a_little_off_centre(down, radius, x):
    world, hero = upended(down, corner_radius=radius)
    piece(world, (0, -40 * down), Ladder(), size=(12, 80))
    for side in (-106, 106):
        world.add_body((side, -72 * down), size=(200, 16), kind="static")
    hero.position, hero.controller = (x, -92 * down), Platformer()
    hero.control((0, down))
    world.step(90)
    assert hero.position == (0, -12 * down)


def test_the_top_of_a_moving_ladder_of_tiles_carries():
    world, hero = stage(floor=False)
    tiles = {1: Tile(parts=[Ladder()])}
    world.add_tile_map([[1], [1]], 16, tiles, (-8, 0), kind="kinematic", velocity=(60, -30))
    world.step(60)
    assert hero.position == (60, -38)


@pytest.mark.parametrize("radius", [0, 8])
@pytest.mark.parametrize(("side", "deaths"), [(Touch.TOP, 0), (Touch.BOTTOM, 0), (Touch.LEFT, 1)])
def test_seams_between_sensor_tiles_are_no_sides(radius, side, deaths):
    world, hero = stage(jump_height=20, run_speed=30)
    hero.corner_radius = radius
    cells = [(x, y) for x in (2, 3, 4) for y in (-1, -2, -3)]
    painted(world, cells, parts=[Hazard(sides=side)], sensor=True)
    hero.control(1)
    events = list(world.step(80))
    hero.control(1, jump=True)
    assert len(of([*events, *world.step(45)], "death")) == deaths


@pytest.mark.parametrize("is_tile", [False, True])
def test_only_the_face_of_a_solid_spring_launches(is_tile):
    world, hero = stage()
    if is_tile:
        painted(world, [(2, -1)], parts=[Spring(100)])
    else:
        block(world, (40, -8), Spring(100))
    hero.control(1)
    assert not of(world.step(40), "spring")
    hero.position = (40, -40)
    hero.control(0)
    until(world, "spring", 20)


@pytest.mark.parametrize("sensor", [False, True])
def test_a_spring_waits_quietly_for_what_blocks_its_launch(sensor):
    world, hero = stage()
    piece(world, (0, -4 if sensor else 4), Spring(100), size=(16, 8), sensor=sensor)
    lid = world.add_body((0, -24), kind="static")
    world.step(2)
    assert not of(world.step(60), "spring")
    lid.remove()
    assert until(world, "spring", 2).body == hero


@pytest.mark.parametrize("speed", [120, 300, 900])
@pytest.mark.parametrize("form", ["solid", "attached", "enemy"])
def test_a_launch_from_a_rising_lift_reaches_its_height_above_the_lift(speed, form):
    world, hero = stage(floor=False)
    lift = world.add_body((0, 40), size=(64, 16), kind="kinematic", velocity=(0, -speed))
    if form == "solid":
        lift.parts = [Spring(100)]
    elif form == "attached":
        piece(world, (0, 30), Spring(100), size=(16, 4), parent=lift)
    else:
        world.add_body((0, 24), parts=[Hazard(stompable=True, bounce_height=100)])
    until(world, "stomp" if form == "enemy" else "spring")
    heights = [lift.position[1] - hero.position[1]]
    for _ in range(40):
        assert not of(world.step(), "spring")
        heights.append(lift.position[1] - hero.position[1])
    assert max(heights) - heights[0] == pytest.approx(100, abs=0.01)


@pytest.mark.parametrize("enemy_radius", [0, 8])
@pytest.mark.parametrize("sensor", [False, True])
@pytest.mark.parametrize("overlap", [0.25, 1, 2, 5])
def test_a_round_hero_stomps_with_its_very_edge(enemy_radius, sensor, overlap):
    world, hero = stage()
    hero.corner_radius, hero.position = 8, (16 - overlap, -60)
    world.add_body(
        (0, -8), corner_radius=enemy_radius, sensor=sensor, parts=[Hazard(stompable=True)]
    )
    assert [event.kind for event in of(world.step(40), "stomp", "death")] == ["stomp"]


def test_a_round_hero_who_walks_into_a_low_enemy_dies():
    world, hero = stage()
    hero.corner_radius = 8
    block(world, (40, -3), Hazard(stompable=True), size=(16, 6))
    hero.control(1)
    assert [event.kind for event in of(world.step(30), "stomp", "death")] == ["death"]


@pytest.mark.parametrize("how", ["spins", "is turned", "is on an arm", "has a slider"])
def test_a_raft_takes_its_rider_round(how):
    world = World(gravity=(0, 0))
    hub = world.add_body(kind="kinematic", collision_layer=0) if how == "is on an arm" else None
    raft = piece(world, (50, 0) if hub else (0, 0), Raft(), size=(150, 150), kind="kinematic")
    raft.parent = hub
    rider = world.add_body((60, 0), slide_mode="floating" if how == "has a slider" else "off")
    world.step()
    for tick in range(1, 61):
        if how == "is turned":
            raft.rotation = tick * math.pi / 120
        else:
            (hub or raft).angular_velocity = math.pi / 2
        world.step()
    assert rider.position == pytest.approx((0, 60), abs=0.01)


@pytest.mark.parametrize("radii", [(0, 0), (0, 5), (6, 0), (6, 5)])
@pytest.mark.parametrize("slope", [0.1, 0.31, -0.3])
def test_a_crate_that_is_pushed_along_a_slope_stays_against_its_pusher(radii, slope):
    world, hero = stage(floor=False)
    ground = [(-200, 200 * slope), (900, -900 * slope), (900, 900), (-200, 900)]
    world.add_body(polygon=ground, kind="static")
    hero.corner_radius, hero.position = radii[0], (0, -20)
    crate = world.add_body((30, -30 * slope - 20), pushable=True, corner_radius=radii[1])
    world.step(30)
    hero.control(1)
    world.step(30)
    for _ in range(40):
        world.step()
        assert hero.is_on_wall()
        assert any(radii) or crate.position[0] - hero.position[0] == 16
