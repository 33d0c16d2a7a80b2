"""Spawners and timers."""

import copy

import pytest

from rectphys import (
    Behaviour,
    Behaviours,
    Chase,
    Door,
    Gun,
    Hazard,
    Health,
    Patrol,
    Pickup,
    Spawner,
    Sword,
    Timer,
    World,
)
from tests.action.kit import arena, story, strike, ticks_of
from tests.parts.kit import block, is_at_rest, of, painted, piece, stage, until


def copies(world):
    return [body for body in world.bodies if body.template is not None]


def test_it_keeps_its_limit_alive_until_its_total():
    world, _ = arena()
    template = world.add_body((500, 500), velocity=(60, 0))
    spawner = piece(world, (0, 100), Spawner(template, every=0.5, limit=2, total=3))
    events = of(world.step(200), "spawn")
    assert [(e.tick, e.body, e.other.template) for e in events] == [
        (tick, spawner, template) for tick in (1, 31)
    ]
    assert [body.position for body in copies(world)] == [(199, 100), (169, 100)]
    events[0].other.remove()
    assert ticks_of(world.step(200), "spawn") == [230]
    world.remove(copies(world))
    assert not of(world.step(200), "spawn")


def test_the_template_is_out_of_play_for_good():
    world, hero = stage()
    parts = [Hazard(), Gun(), Timer("t"), Pickup()]
    template = world.add_body((0, -40), parts=parts, controller=Patrol())
    lift = world.add_body((50, -8), kind="kinematic", waypoints=[(0, -100)])
    for each in (template, lift):
        piece(world, (900, -8), Spawner(each, channel="never")).remove()
    hero.control(1, jump=True)
    assert story(world.step(90)) == ["jump"] and hero.position[0] > 200
    assert (template.position, lift.position) == ((0, -40), (50, -8))
    assert not world.query_point((0, -40))


def test_a_copy_has_the_shape_route_parts_and_family_of_its_template():
    world, _ = arena()
    points, parts = [(-9, 9), (0, -9), (9, 9), (0, 4)], [Hazard(damage=2), Health(7)]
    template = block(world, (500, 0), *parts, kind="kinematic", polygon=points, team="red")
    template.waypoints = [(60, 0)]
    arm = piece(world, (510, 0), parent=template, size=(4, 4))
    piece(world, (515, 0), Pickup("hand"), parent=arm, size=(2, 2))
    piece(world, (490, 0), parent=template, size=(6, 6))
    piece(world, (0, 100), Spawner(template, limit=1))
    top = until(world, "spawn").other
    world.step(30)
    for each in (world, copy.deepcopy(world)):
        top, *rest = copies(each)
        assert (top.polygon, top.waypoints) == (template.polygon, template.waypoints)
        assert (top.parts, top.team, top.health) == (parts, "red", 7)
        assert [body.position[0] for body in (top, *rest)] == [30, 40, 45, 20]
        assert [body.parent for body in rest] == [top, rest[0], top]
        assert each.query_point((30, 100)) and not each.query_point((30, 107))


def test_it_waits_for_room():
    world, hero = arena()
    piece(world, (0, 0), Spawner(world.add_body((500, 0)), every=0))
    assert not of(world.step(30), "spawn")
    hero.control(1)
    assert until(world, "spawn") and 16 <= hero.position[0] < 19
    assert not of(world.step(30), "spawn")


def test_a_solid_spawner_puts_copies_beside_itself_and_a_low_one_stands_them_on_its_floor():
    world, _ = stage(at=-500)
    template = world.add_body((500, 0), size=(16, 32))
    block(world, (0, -8), Spawner(template, limit=1))
    piece(world, (100, -4), Spawner(template, limit=1), size=(8, 8))
    assert [event.other.position for event in of(world.step(), "spawn")] == [(0, -32), (100, -16)]


def test_tiles_spawn_while_their_channel_is_on():
    world, _ = arena()
    coin = piece(world, (500, 0), Pickup())
    painted(world, [(5, 0), (9, 0)], parts=[Spawner(coin, limit=1, channel="go")])
    assert not of(world.step(10), "spawn")
    world.channels["go"] = 1
    events = of(world.step(200), "spawn")
    assert [(e.cell, e.other.position) for e in events] == [((5, 0), (88, 8)), ((9, 0), (152, 8))]


def test_a_defeated_spawner_leaves_its_copies_and_its_template():
    world, hero = arena(Sword())
    nest = block(world, (20, 0))
    template = piece(world, (20, 0), Pickup(), parent=nest)
    nest.parts = [Health(1), Spawner(template, every=9)]
    world.step()
    strike(world, hero)
    assert not nest.alive and [body.template for body in copies(world)] == [template]


def test_many_copies_come_out_the_same_however_the_ticks_are_taken():
    def crowd():
        world, _ = arena()
        template = world.add_body((0, 0), size=(2, 2), velocity=(200, 0))
        for row in range(5):
            piece(world, (0, 50 + 10 * row), Spawner(template, every=0, limit=1000), size=(2, 2))
        return world

    one, two = crowd(), crowd()
    assert len(of(one.step(150), "spawn")) == 750
    for _ in range(150):
        two.step()
    assert one.state_hash() == two.state_hash() and len(one.bodies) == 757


@pytest.mark.parametrize("sensor", [False, True])
def test_a_template_that_spawns_itself_meets_a_limit(sensor):
    world = World(gravity=(0, 0))
    template = world.add_body((900, 0), sensor=sensor)
    template.parts = [Spawner(template, every=0.1)]
    piece(world, (0, 0), Spawner(template))
    with pytest.raises(ValueError, match="limit of 8 generations"):
        world.step(9)


def test_copies_without_end_meet_a_limit():
    world = World()
    template = block(world, (0, -99), collision_layer=0)
    places = [(20 * n, 0) for n in range(100)]
    world.add_bodies(places, kind="static", collision_layer=0, parts=[Spawner(template, 0, 10**9)])
    with pytest.raises(ValueError, match="limit of 10,000 copies"):
        world.step(101)
    assert len(world.bodies) == 10_101


def test_a_tile_map_is_no_template():
    world = World()
    with pytest.raises(ValueError, match="cannot be a tile map"):
        piece(world, (0, 0), Spawner(painted(world, [(0, 0)])))


class Counter(Behaviour):
    step = 1

    def start(self):
        self.home, self.count = self.body.position, 0

    def tick(self):
        self.count += self.step


def test_a_copy_has_its_templates_behaviour_afresh():
    world, _ = arena()
    template = world.add_body((500, 0), controller=Chase())
    Behaviours(world).attach(template, Counter, {"step": 5})
    piece(world, (0, 300), Spawner(template))
    world = copy.deepcopy(world)
    world.step(4)
    (made,) = copies(world)
    assert (world._extension[made].home, world._extension[made].count) == ((0, 300), 15)
    assert world._extension[made.template].count == 0


@pytest.mark.parametrize("rate", [60, 120])
@pytest.mark.parametrize("is_tile", [False, True])
def test_a_timer_begins_on_after_its_delay(rate, is_tile):
    world, timer = World(tick_rate=rate), Timer("beat", 0.5, 1, delay=0.25)
    painted(world, [(0, 0)], parts=[timer]) if is_tile else piece(world, (0, 0), timer)
    events = of(world.step(3 * rate), "channel")
    times = [((event.tick - 1) / rate, event.value) for event in events]
    assert times == [(0.25, 1), (0.75, 0), (1.75, 1), (2.25, 0)]


def test_timed_spikes_are_one_body():
    world, hero = arena()
    piece(world, (40, 0), Hazard(), Door("down"), Timer("down"))
    world.step()
    hero.teleport((40, 0))
    assert ticks_of(world.step(70), "death") == [62]


def test_a_timer_with_no_off_time_stays_on_and_takes_its_count_away_with_it():
    world = World()
    timer = piece(world, (0, 0), Timer("late", off_time=0, delay=1))
    assert ticks_of(world.step(600), "channel") == [61] and is_at_rest(world)
    timer.remove()
    assert world.channels["late"] == 0
