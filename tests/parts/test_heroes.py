"""The parts that act on heroes alone."""

import itertools
import math

import pytest

from rectphys import (
    Checkpoint,
    Door,
    Goal,
    Hazard,
    Patrol,
    Pickup,
    Platformer,
    Portal,
    TopDown,
    Touch,
    World,
)
from tests.parts.kit import apex, block, of, painted, piece, stage, until


def hazard_at(world, form, x=104, **settings):
    if form == "tile" or form == "sensor tile":
        cell = [(x // 16, -1)]
        return painted(world, cell, parts=[Hazard(**settings)], sensor=form == "sensor tile")
    return piece(world, (x, -8), Hazard(**settings), sensor=form == "sensor")


FORMS = pytest.mark.parametrize("form", ["sensor", "solid", "tile", "sensor tile"])


@FORMS
@pytest.mark.parametrize("rate", [30, 60, 144])
def test_a_hazard_kills_and_the_hero_is_back_at_the_start_half_a_second_later(form, rate):
    world, hero = stage(rate)
    spikes = hazard_at(world, form)
    hero.control(1)
    death = until(world, "death")
    assert (death.body, death.other) == (hero, spikes)
    assert death.cell == ((6, -1) if "tile" in form else None)
    assert 88 <= hero.position[0] <= 88 + 160 / rate
    place = hero.position
    assert not of(world.step(rate // 2 - 1), "death", "respawn")
    assert (hero.state, hero.position, hero.alive) == ("dead", place, True)
    assert [event.body for event in of(world.step(), "respawn")] == [hero]
    assert (hero.position, hero.velocity) == ((0, -8), (0, 0))
    assert until(world, "death").body == hero


def test_the_start_is_where_the_hero_began_though_the_hazard_came_later():
    world, hero = stage(at=-50)
    hero.control(1)
    world.step(20)
    hazard_at(world, "sensor")
    until(world, "respawn")
    assert hero.position == (-50, -8)


@FORMS
def test_only_heroes_die(form):
    world, hero = stage()
    hero.hero = False
    hero.control(1)
    world.add_body((104, -60))
    world.add_body((200, -8), controller=Patrol(direction="left", speed=100))
    hazard_at(world, form)
    assert not of(world.step(200), "death")


@pytest.mark.parametrize("moving", ["hero", "hazard"])
def test_no_speed_gets_through_a_thin_hazard(moving):
    world = World(gravity=(0, 0))
    hero = world.add_body(controller=TopDown())
    laser = piece(world, (500, 0), Hazard(), size=(0.5, 40), kind="kinematic")
    world.step(5)
    if moving == "hero":
        hero.knock_back((60_000, 0))
    else:
        laser.velocity = (-60_000, 0)
    assert len(of(world.step(2), "death")) == 1


def test_what_lies_behind_a_hazard_is_not_reached_in_the_same_tick():
    world = World(gravity=(0, 0))
    hero = world.add_body(controller=TopDown())
    far, near = piece(world, (300, 0), Pickup()), piece(world, (100, 0), Pickup())
    piece(world, (400, 0), Goal())
    piece(world, (200, 0), Hazard())
    hero.knock_back((60_000, 0))
    world.step()
    assert (hero.state, near.alive, far.alive, world.finished) == ("dead", False, True, False)


def test_a_hero_who_bounces_off_a_solid_hazard_has_touched_it():
    world, hero = stage()
    hero.bounce = 1
    block(world, (40, -8), Hazard())
    hero.knock_back((700, 0))
    assert of(world.step(5), "death")


@FORMS
@pytest.mark.parametrize("sides", [Touch.TOP, Touch.LEFT, Touch.RIGHT])
def test_a_hazard_kills_on_its_sides_alone(form, sides):
    deaths = set()
    for side, start, move in [
        (Touch.TOP, (104, -60), 0),
        (Touch.LEFT, (60, -8), 1),
        (Touch.RIGHT, (150, -8), -1),
    ]:
        world, hero = stage()
        hazard_at(world, form, sides=sides)
        hero.position = start
        hero.control(move)
        if of(world.step(40), "death"):
            deaths.add(side)
    assert deaths == {sides}


def test_sides_turn_with_the_body():
    world, hero = stage()
    block(world, (60, -8), Hazard(sides=Touch.TOP), rotation=-math.pi / 2)
    hero.control(1)
    assert of(world.step(40), "death")


def test_a_crusher_kills_only_by_crushing():
    world, hero = stage()
    press = block(world, (0, -40), Hazard(only_crushing=True), kind="kinematic", size=(60, 16))
    hero.control(jump=True)
    events = world.step(60)
    assert any(event.other == press for event in of(events, "hit"))
    assert not of(events, "death")
    press.velocity = (0, 60)
    assert until(world, "death").other == press
    assert -24 < press.position[1] <= -22


@FORMS
def test_a_stomp_removes_the_hazard_and_bounces_the_hero(form):
    world, hero = stage()
    enemy = hazard_at(world, form, stompable=True)
    hero.position = (100, -100)
    assert until(world, "stomp").other == enemy
    start = hero.position[1]
    assert enemy[6, -1] == 0 if "tile" in form else not enemy.alive
    assert start - apex(world, hero, 60) == pytest.approx(48, abs=0.01)
    assert hero.position[1] == -8
    assert hero.state == "idle"


@pytest.mark.parametrize("sensor", [False, True])
def test_a_walking_enemy_kills_a_hero_at_rest_from_the_side(sensor):
    world, _ = stage()
    walker = Patrol(direction="left")
    world.add_body((150, -8), controller=walker, sensor=sensor, parts=[Hazard(stompable=True)])
    assert until(world, "death").tick in (201, 202)


def test_what_is_attached_goes_with_a_stomped_enemy_and_spares_its_own_hero():
    world, hero = stage()
    piece(world, (0, -8), Hazard(), parent=hero)
    enemy = block(world, (100, -8), Hazard(stompable=True))
    tail = piece(world, (130, -8), Hazard(), parent=enemy)
    hero.position = (100, -60)
    assert [event.kind for event in of(world.step(60), "stomp", "death")] == ["stomp"]
    assert not tail.alive


def test_the_last_checkpoint_counts_and_pickups_stay_taken():
    world, hero = stage()
    first, second = piece(world, (40, -12), Checkpoint()), piece(world, (90, -10), Checkpoint())
    coin = piece(world, (130, -8), Pickup("coins"))
    piece(world, (180, -8), Hazard())
    world.respawn_time = 0.1
    hero.control(1)
    events = of(world.step(200), "checkpoint", "pickup")
    assert [event.other for event in events] == [first, second, coin]
    until(world, "respawn")
    assert (hero.position, world.channels["coins"]) == ((90, -8), 1)
    second.remove()
    until(world, "respawn")
    assert hero.position == (90, -8)


def test_a_checkpoint_half_in_the_floor_puts_a_hero_from_the_pit_on_the_floor():
    world, hero = stage(floor=False)
    world.add_body((0, 4), size=(100, 8), kind="static")
    piece(world, (20, -3), Checkpoint(), size=(6, 6))
    piece(world, (0, 40), Hazard(), size=(900, 8))
    hero.control(1)
    until(world, "death")
    hero.control(0)
    world.step(40)
    assert hero.position == (20, -8)


def test_a_script_can_kill_a_hero_in_a_world_with_no_parts():
    world, hero = stage()
    crate = world.add_body((50, -8))
    world.step(50)
    hero.kill()
    crate.kill()
    assert [(event.body, event.other) for event in of(world.step(), "death")] == [(hero, None)]
    assert until(world, "respawn").tick == 81


def test_a_goal_waits_for_its_count_even_with_the_hero_in_it():
    world, hero = stage()
    goal = piece(world, (0, -8), Goal("gems", 2))
    world.channels["gems"] = 1
    assert not of(world.step(100), "finish")
    world.channels["gems"] += 1
    assert [(event.body, event.other) for event in of(world.step(50), "finish")] == [(hero, goal)]
    assert world.finished


def test_a_pickup_is_taken_once_by_two_heroes():
    world, _ = stage()
    world.add_body((20, -8), controller=Platformer())
    coin = piece(world, (10, -8), Pickup("coins"), name="coin", polygon=[(-6, 0), (6, 0), (0, 6)])
    (event,) = of(world.step(10), "pickup")
    assert (event.other.name, event.channel, event.value) == ("coin", "coins", 1)
    assert len(event) == 7
    assert not coin.alive
    assert dict(world.channels) == {"coins": 1}
    World().restore(world.snapshot())


def test_painted_coins_are_taken_one_by_one_and_can_be_painted_again():
    world, hero = stage()
    tiles = painted(world, [(2, -1), (3, -1), (3, -3)], parts=[Pickup("coins")])
    before = world.snapshot()
    hero.control(1)
    assert [event.cell for event in of(world.step(60), "pickup")] == [(2, -1), (3, -1)]
    assert (tiles[2, -1], tiles[3, -3], tiles.cells.sum()) == (0, 1, 1)
    assert tiles.used_cells()[0].tolist() == [[3, -3]]
    tiles[2, -1] = 1
    hero.control(-1)
    assert [event.value for event in of(world.step(120), "pickup")] == [3]
    world.restore(before)
    assert (tiles.cells.sum(), world.channels["coins"]) == (3, 0)


def test_a_maps_own_parts_are_those_of_its_plain_tiles():
    world, hero = stage()
    world.add_tile_map([[1, 1]], 16, origin=(4, -1), parts=[Hazard()])
    hero.control(1)
    assert until(world, "death").cell == (4, -1)


def test_a_key_opens_its_door_in_the_same_tick():
    world, hero = stage()
    piece(world, (40, -8), Pickup("key"))
    block(world, (100, -8), Door("key"))
    hero.control(1)
    taken, opened = of(world.step(80), "pickup", "open")
    assert taken.tick == opened.tick
    assert hero.position[0] > 150


@pytest.mark.parametrize("is_tile", [False, True])
def test_portals_do_not_play_ping_pong(is_tile):
    world, hero = stage()
    far = piece(world, (600, -8))
    near = piece(world, (56, -8))
    far.parts = [Portal(near)]
    if is_tile:
        painted(world, [(3, -1)], parts=[Portal(far)])
    else:
        near.parts = [Portal(far)]
    hero.control(1)
    until(world, "portal")
    assert (hero.position, hero.velocity) == ((600, -8), (160, 0))
    hero.control(0)
    assert not of(world.step(100), "portal")
    hero.control(1)
    assert not of(world.step(30), "portal")
    hero.control(-1)
    assert until(world, "portal").other == far
    assert hero.position == (56, -8)


def test_a_portal_whose_end_is_removed_leads_nowhere():
    world, hero = stage()
    end = piece(world, (600, -8))
    portal = piece(world, (50, -8), Portal(end))
    end.remove()
    piece(world, (900, -8))
    hero.control(1)
    assert not of(world.step(60), "portal")
    assert portal.parts == [Portal(None)]


def test_a_fire_bar_kills_however_fast_it_turns():
    world = World(gravity=(0, 0))
    world.add_body((100, 100), size=(4, 4), controller=TopDown())
    piece(world, (0, 0), Hazard(), size=(400, 1), kind="kinematic", angular_velocity=30 * math.pi)
    assert of(world.step(), "death")


@pytest.mark.parametrize("controller", [None, Platformer(), TopDown(), Patrol()])
@pytest.mark.parametrize("kind", ["dynamic", "kinematic", "static"])
def test_the_tools_and_the_engine_agree_on_who_is_a_hero(controller, kind):
    for hero, sensor, has_parent in itertools.product([True, False], repeat=3):
        world = World()
        body = world.add_body(kind=kind, controller=controller, hero=hero, sensor=sensor)
        body.parent = world.add_body((100, 0), kind="static") if has_parent else None
        is_hero = body._is_hero()
        body.kill()
        assert ("death" in [event.kind for event in world.step()]) == is_hero
