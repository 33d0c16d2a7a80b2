"""What keeps costs from following a level's size changes no result."""

import copy
import random
from collections import Counter

import numpy as np
import pytest
import shapely

import rectphys as r
from rectphys._engine import snapshots
from tests.parts.kit import of, painted, piece, stage
from tests.parts.playground import told
from tests.parts.quarry import Quarry


def test_a_world_plays_as_a_copy_that_has_worked_nothing_out_yet():
    kinds = Counter()
    for seed in range(3):
        game = Quarry(seed)
        for _ in range(40):
            game.act()
            twin, ticks = copy.deepcopy(game.world), game.pick.choice([1, 1, 3, 12])
            assert twin.state_hash() == game.world.state_hash()
            events = told(game.world.step(ticks))
            assert told(twin.step(ticks)) == events, seed
            assert twin.snapshot() == game.world.snapshot(), seed
            kinds.update(event[0] for event in events)
    wanted = {"open", "close", "pickup", "crumble", "regrow", "spawn", "attack", "enter", "exit"}
    assert wanted <= kinds.keys()


def test_many_door_tiles_open_and_close_row_by_row():
    pick, world = random.Random(1), r.World()
    doors = {1: r.Tile(parts=[r.Door("a")]), 2: r.Tile(parts=[r.Door("b")])}
    ground = world.add_tile_map([[0]], 16, doors)
    cells = {(pick.randrange(-400, 400), pick.randrange(9)): pick.randint(1, 3) for _ in range(900)}
    ground.set_cells(list(cells), list(cells.values()))
    for channel, count in [("b", 1), ("a", 1), ("b", 0), ("c", 1), ("a", 0)]:
        world.channels[channel] = count
        own = [cell for cell in cells if cells[cell] == {"a": 1, "b": 2}.get(channel)]
        expected = [("open" if count else "close", c) for c in sorted(own, key=lambda c: c[::-1])]
        assert [(event.kind, event.cell) for event in world.step()] == expected
        for (x, y), number in cells.items():
            is_open = number < 3 and world.channels["ab"[number - 1]] > 0
            assert bool(world.query_point((16 * x + 8, 16 * y + 8))) != is_open


def test_a_map_that_a_restore_puts_in_another_one_s_place_has_its_own_doors():
    world = r.World()
    first = painted(world, [(1, 1)], parts=[r.Door("a")])
    saved = world.snapshot()
    first.remove()
    second = painted(world, [(7, 7)], parts=[r.Door("a")])
    world.step()
    second.remove()
    world.restore(saved)
    world.channels["a"] = 1
    assert [event.cell for event in world.step()] == [(1, 1)]


@pytest.mark.parametrize("stands_for", [None, "area"])
@pytest.mark.parametrize("far", [0, 50_000])
def test_a_wide_sensor_finds_one_tile_wherever_that_is(stands_for, far):
    pick, world = random.Random(far), r.World()
    tiles = {2: r.Tile(collision_layer=2), 3: r.Tile([(0, 0), (70, 0), (70, 70), (0, 70)])}
    ground = world.add_tile_map(np.full((60, 90), 2), 16, tiles, origin=(-45, -30))
    ground[far, far] = 2
    sensor = world.add_body((3, 5), size=(900, 500), kind="static", sensor=True, collision_mask=1)
    if stands_for:
        sensor.stands_for = stands_for
    box, seen = shapely.box(-447, -245, 453, 255), set()
    for _ in range(150):
        x, y, number = pick.randint(-35, 30), pick.randint(-22, 18), pick.choice([1, 3])
        low, high = (0, 16) if number == 1 else (8, 78)
        is_in = box.intersects(
            shapely.box(16 * x + low, 16 * y + low, 16 * x + high, 16 * y + high)
        )
        ground[x, y] = number
        assert [event.kind for event in world.step()] == ["enter"] * is_in
        ground[x, y] = pick.choice([0, 2])
        assert [event.kind for event in world.step()] == ["exit"] * is_in
        seen.add(is_in)
    assert seen == {False, True}


def test_a_moving_sensor_enters_a_map_that_is_painted_elsewhere():
    world = r.World()
    ground = painted(world, [(0, 0), (90, 0)])
    world.add_body((-30, 8), kind="kinematic", sensor=True, velocity=(600, 0))
    kinds = []
    for turn in range(9):
        ground[90, 0] = turn % 2
        kinds += [event.kind for event in world.step()]
    assert kinds == ["enter", "exit"]


def test_bodies_come_and_go_among_many_that_rest_in_sensors():
    world, places = r.World((0, 0)), [(100 * n, 0) for n in range(100)]
    sensors = world.add_bodies(places, size=(40, 40), kind="static", sensor=True)
    resting = world.add_bodies(places, size=(4, 4), kind="static")
    runner = world.add_body((50, 12), size=(4, 4), velocity=(600, 0))
    assert len(world.step()) == 100
    resting[70].teleport((0, -500))
    sensors[90].teleport((0, 500))
    heard = [(event.kind, event.body, event.other) for event in world.step(9)]
    resting[80].remove()
    heard += [(event.kind, event.body, event.other) for event in world.step()]
    assert heard[:2] == [("exit", sensors[n], resting[n]) for n in (70, 90)]
    assert heard[2:4] == [("enter", sensors[1], runner), ("exit", sensors[1], runner)]
    assert [each[:2] for each in heard[4:]] == [("exit", sensors[80])]
    assert len(world._engine.pairs()) == 97


def test_a_switch_that_is_on_follows_its_new_channel_at_once():
    world, hero = stage()
    switch = piece(world, (0, -8), r.Switch("a", mode="once"))
    world.step(2)
    hero.teleport((200, -8))
    world.step(5)
    switch.parts = [r.Switch("b", mode="once")]
    world.step()
    assert (world.channels["a"], world.channels["b"]) == (0, 1)


def test_health_that_is_set_again_and_again_between_ticks_ends_its_body():
    world = r.World()
    crate = world.add_body((0, 0), parts=[r.Health(500)])
    world.step()
    for health in range(499, -1, -1):
        crate.health = health
    assert len(of(world.step(), "defeat")) == 1


def test_the_hash_of_a_map_follows_its_cells_and_not_their_history():
    pick, world = random.Random(2), r.World()
    tiles = {2: r.Tile(one_way=True), 3: []}
    ground, cells = world.add_tile_map(np.zeros((30, 30), int), 16, tiles), np.zeros((30, 30), int)
    hashes, saves = {}, [(world.snapshot(), cells.copy())]
    for turn in range(60):
        if turn % 5 == 6:
            saved, cells = pick.choice(saves)
            world.restore(saved)
            assert world.snapshot() == saved
            cells = cells.copy()
        for _ in range(pick.choice([1, 1, 9])):
            x, y, number = pick.randrange(30), pick.randrange(30), pick.randrange(5)
            ground.set_cells([(x, y), (y, x), (x, y)], [1, 2, number])
            cells[x, y] = 2
            cells[y, x] = number
        saves.append((world.snapshot(), cells.copy()))
        plain, fresh = np.array([0, 1, 2, 0, 1])[cells], r.World()
        fresh.add_tile_map(plain, 16, tiles)
        assert (ground.cells == cells).all() and world.state_hash() == fresh.state_hash()
        assert hashes.setdefault(world.state_hash(), plain.tobytes()) == plain.tobytes()
    assert len(hashes) > 40


def test_a_snapshot_with_a_cell_outside_its_map_is_refused_though_the_rest_is_the_same():
    world = r.World()
    ground = world.add_tile_map(np.ones((2, 2), int), 16)
    saved = snapshots.read(world.snapshot())
    damaged = snapshots.pack(saved._replace(assets=saved.assets[:-2] + b"\1\0"))
    with pytest.raises(ValueError, match="outside its own bounds"):
        world.restore(damaged)
    assert ground.cells.sum() == 4
