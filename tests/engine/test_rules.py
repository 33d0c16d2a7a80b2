"""Edits, turns, wedges, shoves and lasting contacts: one case for each way they can go wrong."""

import math

import pytest

from rectphys import Platformer, Rect, TopDown, World
from tests.engine.test_forms import ground


def tunnel(height, **properties):
    world = ground()
    world.add_body((0, -height - 32), size=(200, 64), kind="static")
    hero = world.add_body((0, -6), size=(12, 12), controller=Platformer(), **properties)
    world.step(5)
    return world, hero


@pytest.mark.parametrize("radius", [0, 6])
def test_growth_stops_short_where_there_is_no_room(radius):
    world, hero = tunnel(20, corner_radius=radius)
    hero.size, hero.position = (12, 24), (0, -12)
    assert not world.step()
    assert (hero.size, hero.position) == ((12, 20), (0, -10)) and hero.is_on_floor()


def test_an_offset_stops_short_with_the_growth():
    world, hero = tunnel(20)
    hero.shape_offset, hero.position = (0, -6), (0, 0)
    world.step()
    hero.size, hero.shape_offset = (12, 24), (0, -12)
    world.step()
    assert (hero.size, hero.shape_offset, hero.position) == ((12, 20), (0, -10), (0, 0))


def test_a_polygon_with_no_room_is_crushed_where_it_is():
    world, hero = tunnel(20)
    hero.polygon = [(-6, -12), (6, -12), (6, 12), (-6, 12)]
    hero.control(0, jump=True)
    assert [event.kind for event in world.step(60)].count("crush") == 60
    assert hero.position == (0, -8), "it rises as far as the ceiling, and sinks no deeper"


@pytest.mark.parametrize("kind", ["static", "kinematic"])
@pytest.mark.parametrize(
    "edit",
    [
        lambda hero, floor: setattr(hero, "size", (16, 16.1)),
        lambda hero, floor: setattr(hero, "size", (40, 40)),
        lambda hero, floor: setattr(hero, "rotation", 0.01),
        lambda hero, floor: setattr(hero, "position", (60, -5)),
        lambda hero, floor: setattr(floor, "rotation", -0.001),
        lambda hero, floor: setattr(floor, "size", (200, 20)),
        lambda hero, floor: floor.teleport((0, -6)),
    ],
)
def test_no_edit_drops_a_body_through_its_one_way_floor(kind, edit):
    world = World()
    floor = world.add_body((0, 4), size=(200, 8), kind=kind, one_way=True)
    hero = world.add_body((60, -8), controller=Platformer())
    world.step(5)
    edit(hero, floor)
    world.step(60)
    assert hero.is_on_floor() and hero.position[1] < -7.9


@pytest.mark.parametrize(("start", "to", "end"), [(-10, 4, -10), (-200, 2, -10), (-200, 9, 10)])
def test_a_teleport_into_a_thin_wall_comes_out_where_it_came_from(start, to, end):
    """From far off, only the very end of the wall's far side counts as meant."""
    world = World(gravity=(0, 0))
    world.add_body(size=(4, 400), kind="static")
    body = world.add_body((start, 0))
    world.step()
    body.position = (to, 0)
    world.step()
    assert body.position == (end, 0)


def test_a_tile_painted_over_a_body_does_not_put_it_under_the_floor():
    world = World()
    tiles = world.add_tile_map([[1] * 9], 4)
    body = world.add_body((18, -2), size=(4, 4))
    world.step(2)
    tiles.set_cells([(x, y) for x in range(9) for y in (-1, -2, -3)], 1)
    world.step()
    assert body.position == (18, -14)


def test_a_turn_waits_for_the_tick_and_sweeps_what_is_in_its_way():
    world = World(gravity=(0, 0))
    arm = world.add_body(size=(200, 2), kind="kinematic")
    ball = world.add_body((60, 30), size=(4, 4))
    world.step()
    arm.rotation += 0.6
    arm.rotation += 0.6
    assert arm.rotation == 1.2 and arm.bounds.size == (200, 2)
    assert [event.kind for event in world.step()] == ["hit"]
    assert 1.2 < math.atan2(*ball.position[::-1]) < 1.3


def test_angular_velocity_swings_what_is_attached_and_its_riders():
    world = World()
    wheel = world.add_body(kind="kinematic", collision_layer=0)
    seat = world.add_body((100, 0), size=(40, 4), kind="kinematic", parent=wheel)
    rider = world.add_body((100, -10))
    world.step(2)
    wheel.angular_velocity, seat.angular_velocity = math.pi, -math.pi
    assert not world.step(30)
    assert wheel.rotation == pytest.approx(math.pi / 2) and seat.position == (0, 100)
    assert rider.position == pytest.approx((0, 90), abs=0.3) and rider.rotation == 0


def test_a_turning_sensor_sees_its_whole_arc():
    world = World(gravity=(0, 0))
    world.add_body(size=(200, 2), kind="kinematic", sensor=True, angular_velocity=60)
    world.add_body((60, 30), size=(4, 4))
    assert [event.kind for event in world.step()] == ["enter", "exit"]


def test_a_body_that_two_steep_faces_hold_up_can_jump():
    world = World()
    notch = [(0, 0), (-25, -30), (-100, -30), (-100, 50), (100, 50), (100, -30), (25, -30)]
    world.add_body(polygon=notch, kind="static")
    hero = world.add_body((0, -60), size=(8, 16), controller=Platformer())
    world.step(120)
    assert hero.is_on_floor() and hero.floor_normal == (0, -1)
    start = hero.position[1]
    hero.control(0, jump=True)
    world.step(21)
    assert hero.position[1] == pytest.approx(start - 64, abs=0.01)


def test_turned_boxes_in_an_open_field_are_shoved_and_not_crushed():
    world = World(gravity=(0, 0))
    places = [((63, 10), 1.1), ((25, 24), 1.0), ((40, -7), 0.6)]
    boxes = [world.add_body(place, rotation=angle) for place, angle in places]
    world.add_body(size=(16, 200), kind="kinematic", velocity=(60, 0))
    assert "crush" not in {event.kind for event in world.step(400)}
    assert all(408 <= box.bounds.position[0] - box.bounds.size[0] / 2 < 450 for box in boxes)


def test_a_fast_pusher_leaves_no_gap_in_a_row():
    world = World(gravity=(0, 0))
    row = [world.add_body((x, 0)) for x in (20, 40)]
    world.add_body(kind="kinematic", velocity=(6000, 0))
    world.step()
    assert [box.position[0] for box in row] == [116, 132]


def test_pressing_into_a_notch_is_no_new_hit():
    world = World(gravity=(0, 0))
    world.add_body(polygon=[(0, -60), (100, 0), (0, 70), (200, 70), (200, -60)], kind="static")
    world.add_body((-30, 3), controller=TopDown()).control((1, 0))
    assert 1 <= len(world.step(200)) <= 2 and not world.step(60)


def test_a_column_keeps_its_speed_over_a_crest():
    world = World()
    world.add_body(polygon=[(-400, 0), (0, 0), (2000, 1000), (-400, 1000)], kind="static")
    column = [world.add_body((x, -8), velocity=(100, 0)) for x in (-100, -84)]
    world.step(300)
    assert [body.position[0] for body in column] == pytest.approx([400, 416], abs=0.1)


@pytest.mark.parametrize("way", [-1, 0, 1])
@pytest.mark.parametrize("slope", [0.3, 0.75])
def test_down_and_jump_drops_through_a_slope_at_any_speed(way, slope):
    world = World()
    world.add_body(size=(4000, 6), rotation=slope, kind="static", one_way=True)
    hero = world.add_body((0, -30), controller=Platformer())
    world.step(40)
    hero.control(way)
    world.step(4)
    hero.control((way, 1), jump=True)
    assert not world.step(40) and not hero.is_on_floor()


@pytest.mark.parametrize("run", range(64, 257, 16))
def test_a_plank_that_meets_a_ledge_at_its_corner_is_one_surface(run):
    for rise in range(8, 57, 8):
        for way in (1, -1):
            world, angle = ground(), math.atan2(rise, run)
            world.add_body((-200, 8 - rise), size=(400, 16), kind="static")
            centre = (run / 2 - 4 * math.sin(angle), 4 * math.cos(angle) - rise / 2)
            world.add_body(centre, size=(math.hypot(run, rise), 8), rotation=angle, kind="static")
            start = (-40, -rise - 8) if way > 0 else (run + 40, -8)
            hero = world.add_body(start, controller=Platformer())
            hero.control(way)
            world.step(150)
            assert hero.position[0] == pytest.approx(start[0] + way * 390.6, abs=1)


@pytest.mark.parametrize("how", ["simulated", "region"])
def test_a_restore_beside_a_frozen_body_changes_nothing(how):
    for restores in (False, True):
        world = World(gravity=(0, 0))
        world.add_body((100, 0), velocity=(100, 0), simulated=how != "simulated")
        world.active_region = Rect((0, 0), (180, 200)) if how == "region" else None
        body = world.add_body(velocity=(200, 0))
        world.step(25)
        if restores:
            world.restore(world.snapshot())
        world.step()
        assert body.velocity == (0, 0)
