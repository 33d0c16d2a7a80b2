"""Maps hold only the cells in use, and keep them where they belong at any cell size."""

import random

import numpy as np
import pytest

from rectphys import Platformer, Rect, Tile, World


def used(tile_map):
    coordinates, numbers = tile_map.used_cells()
    return dict(zip(map(tuple, coordinates.tolist()), numbers.tolist(), strict=True))


@pytest.mark.parametrize("spread", [6, 40, 200_000])
def test_a_map_agrees_with_a_dictionary(spread):
    chance, world = random.Random(spread), World()
    maps = [world.add_tile_map([[0]], 16), world.add_tile_map([[0]], 16, collision_layer=2)]
    expected = [{}, {}]
    for turn in range(120):
        which = turn % 2
        cells = [(chance.randint(-spread, spread), chance.randint(-spread, spread)) for _ in "abcd"]
        cells += [*chance.sample(sorted(expected[which]), min(3, len(expected[which]))), cells[0]]
        numbers = [chance.choice([0, 0, 1, 7]) for _ in cells]
        maps[which].set_cells(cells, numbers)
        painted = expected[which] | dict(zip(cells, numbers, strict=True))
        expected[which] = {cell: number for cell, number in painted.items() if number}
        if turn % 25 == 0:
            before = world.state_hash()
            saved = world.snapshot()
            maps[which].set_cells(cells, 3)
            world.restore(saved)
            assert world.state_hash() == before
        assert used(maps[which]) == expected[which]
        for x, y in cells:
            found = world.query_point((x * 16 + 8, y * 16 + 8), mask=1 << which)
            assert [each.cell for each in found] == [(x, y)] * ((x, y) in expected[which])
            assert maps[which][x, y] == expected[which].get((x, y), 0)
    seen = world.query_shape(Rect((0, 0), (992_000, 992_000)), mask=1)
    inside = [cell for cell in expected[0] if all(-31_000 <= n < 31_000 for n in cell)]
    assert [each.cell for each in seen] == sorted(inside, key=lambda cell: cell[::-1])


def test_a_runner_crosses_chunks_that_are_streamed_in_and_out():
    world = World()
    ground = world.add_tile_map([[0]], 16)
    runner = world.add_body((8, -8))
    chunk = np.argwhere(np.ones((32, 32)))
    sizes = set()
    for index in range(300):
        ground.set_cells(chunk + index * 800, 1)
        ground.set_cells(chunk + (index - 1) * 800, 0)
        runner.teleport((index * 12_800 + 8, index * 12_800 - 9))
        world.step(5)
        assert runner.is_on_floor()
        sizes.add(len(world.snapshot()))
    assert max(sizes) - min(sizes) < 100
    assert ground.cells.sum() == 1024 and len(ground._grid().chunks.numbers) < 400


def test_the_limit_counts_cells_in_use():
    ground = World().add_tile_map(np.ones((2000, 2000), np.uint8), 16)
    with pytest.raises(ValueError, match="4,000,001 cells in use"):
        ground[-90_000, 90_000] = 1
    assert (ground[-90_000, 90_000], ground.origin) == (0, (0, 0))
    ground.set_cells([(-90_000, 90_000), (5, 5)], [1, 0])
    assert (ground[-90_000, 90_000], ground[5, 5]) == (1, 0)
    with pytest.raises(ValueError, match="used_cells"):
        _ = ground.cells
    ground[-90_000, 90_000] = 0
    assert (ground.origin, ground.cells.shape) == ((0, 0), (2000, 2000))


@pytest.mark.parametrize("side", [11.2, 16 / 3, 0.37 * 64, 17.6, 4099 / 256])
def test_cells_of_any_size_stay_in_place_and_leave_no_crack(side):
    world = World()
    world.add_tile_map(np.ones((1, 40_000), int), side, origin=(-20_000, 0))
    for way in (-1, 1):
        hit = world.cast_ray((way * 20_010 * side, 1), (0, 1))
        assert hit.position[0] == pytest.approx(way * 20_000 * side, abs=1 / 128)
    for edge in range(9000, 9020):
        for step in range(-2, 3):
            x = edge * side + step / 256
            assert world.cast_ray((x, -5), (x, 5)).position[1] == pytest.approx(0, abs=1 / 128)


@pytest.mark.parametrize("scale", [0.7, 1 / 3, 0.85, 1.1, 1.37, 2.3])
@pytest.mark.parametrize("way", [1, -1])
def test_a_hero_runs_up_scaled_slopes_as_up_plain_ones(scale, way):
    side, world = 16 * scale, World()
    slope = Tile(polygon=np.array([(-way, 1), (way, -1), (way, 1)]) * side / 2)
    hill = world.add_tile_map([[0]], side, {2: slope})
    for x in range(-5, 400):
        height = min(max(x + 1, 0), 30)
        hill.set_cells([(way * x, -y) for y in range(height + 1)], 1)
        if 0 <= x < 30:
            hill[way * x, -height] = 2
    hero = world.add_body((-way * 3 * side, -9), size=(10, 16), controller=Platformer())
    world.step(10)
    hero.control((way, 0))
    world.step(20)
    while abs(hero.position[0]) < 35 * side:
        before = hero.position[0]
        world.step()
        assert hero.is_on_floor() and abs(hero.position[0] - before) > 1.2, hero.position
    assert hero.position[1] == pytest.approx(-30 * side - 8, abs=0.02)
