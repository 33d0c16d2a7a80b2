"""Swords and guns."""

import math

import pytest

from rectphys import Door, Gun, Health, Patrol, Pickup, Sword, Tank, Tile, World
from tests.action.kit import arena, dummy, story, strike, ticks_of
from tests.parts.kit import block, is_at_rest, of, painted, piece, stage, until

each_weapon = pytest.mark.parametrize("weapon", [Sword, Gun])
WAYS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


@pytest.mark.parametrize(("gap", "is_hurt"), [(0, True), (15.9, True), (16, False)])
def test_a_sword_reaches_from_the_edge_once_a_swing(gap, is_hurt):
    world, hero = arena(Sword())
    foe = dummy(world, (16 + gap, 0))
    assert story(strike(world, hero)) == ["attack", *["hurt"] * is_hurt]
    assert foe.health == 3 - is_hurt and is_at_rest(world)


@each_weapon
@pytest.mark.parametrize("way", WAYS)
def test_it_points_the_way_that_its_body_last_went(weapon, way):
    world, hero = arena(weapon())
    hero.control(way)
    world.step(3)
    hero.control()
    world.step(10)
    x, y = hero.position
    foes = {each: dummy(world, (x + 20 * each[0], y + 20 * each[1]), size=(4, 4)) for each in WAYS}
    strike(world, hero)
    assert [each for each, foe in foes.items() if foe.health < 3] == [way]


@each_weapon
def test_a_platformer_attacks_to_the_side_even_as_it_falls(weapon):
    world, hero = stage()
    hero.parts = [weapon()]
    hero.teleport((0, -200))
    hero.control(-1)
    world.step(2)
    hero.control()
    world.step(10)
    left, right = (dummy(world, (x, -200), size=(8, 300)) for x in (-20, 20))
    strike(world, hero)
    assert (left.health, right.health) == (2, 3)


def test_a_swing_hurts_all_in_reach_and_what_walks_into_it():
    world, hero = arena(Sword(time=0.5))
    near = [dummy(world, (16, y), size=(4, 4)) for y in (-5, 5)]
    late = world.add_body((40, 0), velocity=(-60, 0), parts=[Health()], size=(4, 4))
    strike(world, hero, 60)
    assert [each.health for each in (*near, late)] == [2, 2, 2] and late.velocity == (120, 0)


@each_weapon
def test_a_blow_does_nothing_to_a_body_with_no_health(weapon):
    world, hero = arena(weapon(knock_back=200))
    crate = world.add_body((20, 0), pushable=True)
    assert story(strike(world, hero)) == ["attack"] and crate.position == (20, 0)


@each_weapon
@pytest.mark.parametrize("wall", ["body", "tile", "crate", "door"])
def test_nothing_passes_a_wall_at_point_blank_range(weapon, wall):
    world, hero = arena(Gun(speed=1e6) if weapon is Gun else Sword(reach=64))
    if wall == "tile":
        world.add_tile_map([[1]] * 8, (0.5, 8), position=(8, -32))
    else:
        parts, kind = [Door("key")] * (wall == "door"), "dynamic" if wall == "crate" else "static"
        block(world, (8.25, 0), *parts, size=(0.5, 64), kind=kind)
    foe = dummy(world, (16.5, 0))
    strike(world, hero)
    assert foe.health == 3
    world.channels["key"] = 1
    strike(world, hero)
    assert foe.health == 3 - (wall == "door")


@pytest.mark.parametrize(("weapon", "period"), [(Sword(), 18), (Gun(), 24), (Sword(time=1), 60)])
def test_a_held_button_attacks_at_the_cooldown_as_any_other_body_does(weapon, period):
    world, hero = arena(weapon)
    block(world, (0, 100), weapon)
    assert not [event for event in of(world.step(120), "attack") if event.body is hero]
    world, hero = arena(weapon)
    block(world, (0, 100), weapon)
    hero.control(attack=True)
    assert ticks_of(world.step(120), "attack") == sorted([*range(1, 121, period)] * 2)


@each_weapon
def test_a_channel_makes_a_power_up(weapon):
    world, hero = arena(weapon(channel="armed"))
    turret = block(world, (0, 100), weapon(channel="armed"))
    piece(world, (60, 0), Pickup("armed"))
    hero.control(1, attack=True)
    events = world.step(40)
    assert story(events)[:3] == ["pickup", "attack", "attack"]
    assert {event.body for event in of(events, "attack")} == {hero, turret}


@pytest.mark.parametrize("controller", [None, Tank()])
@pytest.mark.parametrize("angle", [0, 1, math.pi, -2])
def test_a_fixed_body_and_a_tank_fire_along_their_rotation(controller, angle):
    world = World(gravity=(0, 0))
    kind = "dynamic" if controller else "static"
    body = world.add_body(kind=kind, rotation=angle, controller=controller, parts=[Gun(100)])
    body.control((0, 1), attack=True)
    world.step()
    (shot,) = world.shots
    assert shot.velocity == pytest.approx((100 * math.cos(angle), 100 * math.sin(angle)))
    assert 8 < math.dist(shot.position, body.position) < 12 and shot.shooter is body


def test_a_body_with_no_controller_remembers_the_way_that_it_went():
    world = World(gravity=(0, 0))
    body = world.add_body(kind="kinematic", velocity=(0, -60), parts=[Gun(channel="on")])
    world.step(5)
    body.velocity = (0, 0)
    world.step(50)
    world.channels["on"] = 1
    world.step()
    assert world.shots[0].velocity == (0, -240)


def test_a_patrol_fires_ahead():
    world, _ = stage(at=-1000)
    block(world, (30, -8))
    world.add_body((0, -8), controller=Patrol(), parts=[Gun(cooldown=1)])
    world.step(62)
    assert [shot.velocity for shot in world.shots] == [(-240, 0)]


def test_a_shot_ends_at_its_first_foe_or_at_its_range():
    world, hero = arena(Gun(shot_range=100))
    first, second = (dummy(world, (x, 0), 1) for x in (40, 120))
    third = dummy(world, (140, 0))
    strike(world, hero, 60)
    assert not first.alive and second.alive and not world.shots
    for _ in range(2):
        strike(world, hero, 60)
    assert not second.alive and third.health == 3 and not world.shots


def test_a_shot_outlives_its_gun():
    world, hero = arena(Health())
    cannon = block(world, (-100, 0), Gun())
    world.step(2)
    cannon.remove()
    block(world, (0, 500))
    event = until(world, "hurt")
    assert (event.body, event.other) == (hero, None)


@pytest.mark.parametrize(("bounces", "is_hurt"), [(0, False), (1, False), (2, True)])
def test_a_shot_ricochets_off_tiles_as_off_one_wall(bounces, is_hurt):
    world = World(gravity=(0, 0))
    painted(world, [(x, y) for x in range(-2, 20) for y in (-3, 2)])
    piece(world, (0, 0), Gun(direction=(1, 1), bounces=bounces, cooldown=9), team="a")
    foe = dummy(world, (120, 0), size=(4, 4))
    world.step(120)
    assert foe.health == 3 - is_hurt


def test_a_shot_bounces_off_a_slope():
    world = World(gravity=(0, 0))
    block(world, (100, 0), polygon=[(-20, 20), (20, -20), (20, 20)])
    piece(world, (0, 0), Gun(bounces=1, cooldown=9))
    world.step(40)
    assert world.shots[0].velocity == pytest.approx((0, -240), abs=1e-9)


@pytest.mark.parametrize("gravity_scale", [0, 0.25])
def test_an_aimed_gun_fires_only_at_a_hero_in_sight_and_hits(gravity_scale):
    world, hero = stage()
    hero.parts = [Health()]
    block(world, (150, -60), Gun(aimed=True, gravity_scale=gravity_scale, cooldown=5))
    wall = block(world, (60, -50), size=(1, 100))
    assert not story(world.step(30))
    wall.remove()
    assert story(world.step(60)) == ["attack", "hurt"]


def test_a_fast_wall_does_not_jump_over_a_shot():
    world, hero = arena(Gun(speed=60))
    block(world, (203, 0), size=(1, 8), kind="kinematic", velocity=(-1800, 0), collision_layer=3)
    hero.collision_mask = 2
    strike(world, hero, 6)
    assert world.shots
    hero.teleport((0, 100))
    world.step(2)
    assert not world.shots


def test_shots_pass_sensors_one_ways_from_behind_and_the_layers_that_they_are_told_to():
    world, hero = arena(Gun(passes=2), collision_mask=3)
    piece(world, (30, 0), Pickup())
    block(world, (50, 0), one_way=True, one_way_direction=(1, 0))
    block(world, (70, 0), collision_layer=2)
    ghost = dummy(world, (100, 0), collision_layer=0)
    ghost.sensor = True
    strike(world, hero)
    assert ghost.health == 2


@each_weapon
def test_grass_that_is_on_no_layer_can_be_cut(weapon):
    world, hero = arena(weapon())
    grass = world.add_tile_map([[1]], 16, {1: Tile(collision_layer=0, parts=[Health(1)])}, (8, -8))
    strike(world, hero)
    assert grass[0, 0] == 0


def test_a_cannon_tile_in_a_wall_fires_until_it_is_destroyed():
    world, hero = arena(Health(9, safe_time=0), Gun(cooldown=9))
    tiles = {2: Tile(parts=[Gun(direction=(-1, 0)), Health(1)])}
    wall = world.add_tile_map([[1, 1], [2, 1], [1, 1]], 16, tiles, (100, -24))
    event = until(world, "hurt")
    assert (event.other, event.cell) == (wall, (0, 1))
    strike(world, hero, 60)
    assert wall[0, 1] == 0 and not story(world.step(60))
    wall[0, 1] = 2
    assert "hurt" in story(world.step(60))


def test_shots_without_end_meet_a_limit():
    world = World()
    places = [(0, 20 * n) for n in range(500)]
    world.add_bodies(places, kind="static", parts=[Gun(speed=0, cooldown=0)])
    with pytest.raises(ValueError, match="limit of 10,000 shots") as error:
        world.step(30)
    assert len(world.shots) == 10_000 and world.tick == 30 and len(error.value.events)
