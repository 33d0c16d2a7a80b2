"""Round bodies, offsets, one-way sides, and bodies that are switched off."""

import math

import pytest
import shapely

from rectphys import Platformer, Rect, World
from rectphys.trails import outline_of


def ground(**options):
    world = World(**options)
    world.add_body((0, 8), size=(4000, 16), kind="static")
    return world


@pytest.mark.parametrize(
    ("size", "radius"),
    [((16, 16), 8), ((10, 30), 99), ((40, 20), 3), ((2, 2), 1), ((900, 900), 450)],
)
def test_a_round_outline_is_near_its_curve_and_flat_at_its_ends(size, radius):
    body = World().add_body(size=size, corner_radius=radius)
    radius = min(radius, *(side / 2 for side in size))
    x, y = (side / 2 - radius for side in size)
    curve = shapely.MultiPoint([(-x, -y), (x, -y), (x, y), (-x, y)]).convex_hull.buffer(radius, 256)
    points = outline_of(body)
    assert shapely.Polygon(points).hausdorff_distance(curve) <= 0.25
    assert body.bounds.size == size
    assert len({p for p in points if p[1] == size[1] / 2}) == 2
    assert {(-a, b) for a, b in points} == set(points)


def test_a_ray_misses_the_corner_that_was_rounded_off():
    world = World()
    body = world.add_body(kind="static", corner_radius=8)
    assert world.query_point((7, 7)) == [] and world.query_point((5, 5))[0].body is body


def test_an_origin_at_the_feet_stands_on_the_floor_and_turns_with_the_body():
    world = ground()
    hero = world.add_body((0, -30), size=(10, 24), shape_offset=(0, -12))
    wedge = world.add_body((50, -30), polygon=[(-8, 8), (0, -8), (8, 8)], shape_offset=(0, -8))
    world.step(40)
    assert hero.position == (0, 0) and wedge.position == (50, 0)
    arm = world.add_body((0, -99), kind="static", shape_offset=(20, 0), rotation=math.pi / 2)
    assert arm.bounds == Rect((0, -79), (16, 16))


@pytest.mark.parametrize("side", [(1, 0), (-1, 0), (0, 1), (0, -3)])
@pytest.mark.parametrize("radius", [0, 8])
def test_a_one_way_is_solid_from_its_side_alone(side, radius):
    for x, y in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
        world = World(gravity=(0, 0))
        world.add_body(size=(40, 40), kind="static", one_way=True, one_way_direction=side)
        is_solid = x * side[0] + y * side[1] > 0
        assert (world.cast_ray((50 * x, 50 * y), (0, 0)) is not None) == is_solid
        body = world.add_body((50 * x, 50 * y), velocity=(-60 * x, -60 * y), corner_radius=radius)
        world.step(100)
        end = 28 if is_solid else -50
        assert body.position == (end * x, end * y)


def test_a_one_way_needs_a_direction():
    body = World().add_body()
    with pytest.raises(ValueError, match="must point somewhere"):
        body.one_way_direction = (0, 0)
    assert body.one_way_direction == (0, -1)


def test_a_body_drops_upward_through_a_one_way_ceiling_that_it_stands_on():
    world = World(gravity=(0, -980))
    world.add_body((0, -4), size=(99, 8), kind="static", one_way=True, one_way_direction=(0, 1))
    body = world.add_body((0, 12))
    world.step(20)
    assert body.position == (0, 8) and body.is_on_floor()
    body.drop_through()
    world.step(30)
    assert body.position[1] < -50


@pytest.mark.parametrize("slides", [True, False])
def test_a_slanted_ceiling_shoves_a_jump_aside_unless_told_not_to(slides):
    world = ground()
    world.add_body((0, -44), size=(200, 8), rotation=0.5, kind="static")
    hero = world.add_body((0, -8), controller=Platformer(), slide_on_ceiling=slides)
    world.step(2)
    hero.control(0, jump=True)
    world.step(60)
    assert hero.position[0] < -5 if slides else hero.position == (0, -8)


def test_a_body_that_is_not_enabled_blocks_nothing_senses_nothing_and_is_not_seen():
    world = World(gravity=(0, 0))
    wall, area = (world.add_body((40, 0), kind="static", sensor=each) for each in (False, True))
    runner = world.add_body((0, 0), velocity=(60, 0))
    assert [event.other for event in world.step()] == [wall]
    wall.enabled = False
    assert [(event.kind, event.other) for event in world.step()] == [("exit", wall)]
    assert world.cast_ray((40, -30), (40, 30)) is None
    assert [(event.kind, event.other) for event in world.step(38)] == [("enter", runner)]
    area.enabled = False
    assert [event.kind for event in world.step(40)] == ["exit"] and runner.position == (80, 0)
    runner.enabled = False
    world.step(10)
    assert runner.position == (80, 0)


@pytest.mark.parametrize("rate", [30, 60, 144])
@pytest.mark.parametrize("speed", [40, 160])
@pytest.mark.parametrize("size", [(16, 16), (10, 24)])
def test_a_round_body_walks_up_and_down_a_ledge_of_its_step_height_and_no_more(rate, speed, size):
    for ledge, climbs in [(3, True), (6, True), (6.5, False)]:
        world = ground(tick_rate=rate)
        world.add_body((30, -ledge / 2), size=(20, ledge), kind="static")
        settings = {"controller": Platformer(run_speed=speed), "size": size, "step_height": 6}
        hero = world.add_body((0, -size[1] / 2), corner_radius=99, **settings)
        hero.control(1)
        for _ in range(2 * rate):
            world.step()
            assert hero.is_on_floor()
        assert (hero.position[0] > 60) == climbs


def test_a_round_hero_crosses_tile_seams_and_pushes_as_a_box_does():
    ends = []
    for radius in (0, 8):
        world = World()
        world.add_tile_map([[1] * 60], 16)
        hero = world.add_body((8, -8), controller=Platformer(), corner_radius=radius)
        crate = world.add_body((60, -8), pushable=True, corner_radius=radius)
        hero.control(1)
        ends.append((len(world.step(200)), hero.position, crate.position))
    assert ends[0] == ends[1]
