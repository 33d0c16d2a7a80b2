"""What one change costs in a level, and in a level ten times as large.

It should take at most twice as long, unless the work itself is ten times as much.
"""

import functools
import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

import rectphys as r
from benchmarks import godot, scenes
from benchmarks.engines import rectphys_world
from benchmarks.timing import milliseconds, require

HEADING = ["Case", "Sizes", "Small, ms", "Large, ms", "Ratio (target)"]
_TURNS, _REPEATS = 3, 8
_WALL, _COIN, _DOOR, _TIMER, _BRICK, _CRUMBLING, _WATER, _SPAWNER = range(1, 9)
_TILES = {
    _COIN: r.Tile(parts=[r.Pickup("coins")]),
    _DOOR: r.Tile(parts=[r.Door("key")]),
    _TIMER: r.Tile(parts=[r.Timer("beat")]),
    _BRICK: r.Tile(parts=[r.Health(1)]),
    _CRUMBLING: r.Tile(parts=[r.Crumbling(0.1, regrow_time=0.1)]),
    _WATER: r.Tile(parts=[r.Water()]),
}


class Trial(NamedTuple):
    work: Callable[[], object]
    #: Says afterwards whether the work was done.
    check: Callable[[], object]
    #: Runs before each piece of work, and is not timed.
    between: Callable[[], object] = lambda: None


Build = Callable[[int], Trial]


class Case(NamedTuple):
    name: str
    build: Build
    small: int
    unit: str
    is_linear: bool


_CASES: list[Case] = []


def _case(
    name: str, small: int = 100_000, unit: str = "cells", is_linear: bool = False
) -> Callable[[Build], Build]:
    def add(build: Build) -> Build:
        _CASES.append(Case(name, build, small, unit, is_linear))
        return build

    return add


def _square(count: int, number: int = _WALL) -> Any:
    return np.full((math.isqrt(count),) * 2, number, np.int32)


def _level(count: int, corner: int = _DOOR) -> tuple[r.World, r.TileMap]:
    """Solid ground from row 1 down. Row 0 is empty, but for a tile at its far end."""
    world, cells = r.World(), _square(count)
    cells[0], cells[0, -1] = 0, corner
    return world, world.add_tile_map(cells, 16, _TILES)


def _coin_run(world: r.World, ground: r.TileMap) -> Trial:
    """A hero runs along row 0, taking a coin in every six ticks."""
    ground.set_cells([(x, 0) for x in range(1, 90)], _COIN)
    world.add_body((8, 8), controller=r.Platformer()).control(1)
    world.step(12)
    before = world.channels["coins"]
    return Trial(lambda: world.step(6), lambda: world.channels["coins"] - before >= 24)


def _spots(count: int) -> Any:
    """Centres of cells, all over a square that begins at column and row 3."""
    return np.argwhere(_square(count)) * 32.0 + 56


def _hollow(count: int) -> tuple[r.World, r.TileMap]:
    """A map with a floor under row 0, and room for `_spots`."""
    world, cells = (
        r.World(),
        np.zeros((2 * math.isqrt(count) + 9, 100 + 2 * math.isqrt(count)), int),
    )
    cells[[1, -1]] = _WALL
    return world, world.add_tile_map(cells, 16, _TILES)


@_case("A coin, in a map with a door tile")
def _coin(count: int) -> Trial:
    return _coin_run(*_level(count))


@_case("A coin, among door tiles", 10_000, "doors")
def _coin_among_door_tiles(count: int) -> Trial:
    world, ground = _level(count)
    ground.set_cells(np.argwhere(_square(count)) + 2, _DOOR)
    return _coin_run(world, ground)


@_case("A coin, among door bodies, idle guns and sensors", 1000, "of each")
def _coin_among_bodies(count: int) -> Trial:
    world, ground = _hollow(count)
    world.add_bodies(_spots(count), kind="static", parts=[r.Door("key")])
    world.add_bodies(_spots(count) + 16, kind="static", parts=[r.Gun(channel="alarm")])
    world.add_bodies(_spots(count) + np.array([16, 0]), size=(8, 8), kind="static", sensor=True)
    return _coin_run(world, ground)


@_case("A coin, while bodies rest in sensors", 1000, "pairs", True)
def _coin_among_pairs(count: int) -> Trial:
    world, ground = _hollow(count)
    for is_sensor in (False, True):
        world.add_bodies(_spots(count), size=(8, 8), kind="static", sensor=is_sensor)
    return _coin_run(world, ground)


@_case("A coin, among resting crates", 1000, "crates")
def _coin_among_crates(count: int) -> Trial:
    world, cells = r.World(), np.zeros((6, 100 + 2 * count), int)
    cells[[1, -1]] = _WALL
    ground = world.add_tile_map(cells, 16, _TILES)
    world.add_bodies([(32.0 * n + 8, 72) for n in range(count)])
    return _coin_run(world, ground)


def _cleared(count: int) -> tuple[r.World, r.TileMap]:
    """A giant has taken so many coins, which lay left of the ground."""
    world, ground = _level(10_000)
    side = math.isqrt(count)
    ground.set_cells(np.argwhere(_square(count)) - side, _COIN)
    giant = world.add_body((-8 * side,) * 2, size=(16 * side - 2,) * 2, controller=r.TopDown())
    world.step()
    giant.remove()
    require(world.channels["coins"] == side**2, "the giant missed coins")
    return world, ground


@_case("A coin, after many others", 10_000, "coins")
def _late_coin(count: int) -> Trial:
    return _coin_run(*_cleared(count))


@_case("20 ticks of a crumbling tile, after many coins", 10_000, "coins")
def _crumbling(count: int) -> Trial:
    world, ground = _cleared(count)
    ground[2, -3] = _CRUMBLING
    crate = world.add_body((40, -56))
    kinds: list[str] = []
    return Trial(
        lambda: kinds.extend(event.kind for event in world.step(20)),
        lambda: kinds.count("crumble") >= 10,
        lambda: crate.teleport((40, -56)),
    )


@_case("Reading a cell, after many coins", 10_000, "coins")
def _reading(count: int) -> Trial:
    _, ground = _cleared(count)
    return Trial(lambda: ground[-1, -1], lambda: (ground[-1, -1], ground[1, 1]) == (0, _WALL))


@_case("Painting a brick and shooting it")
def _brick(count: int) -> Trial:
    world, ground = _level(count)
    gun = r.Gun(direction=(1, 0), cooldown=0.1)
    world.add_body((8, 8), size=(8, 8), kind="static", parts=[gun], team="guns")

    def work() -> None:
        ground[1, 0] = _BRICK
        world.step(12)

    return Trial(work, lambda: ground[1, 0] == 0)


@_case("Painting a cell and a tick, in a map with a timer and a spawner")
def _painting(count: int) -> Trial:
    world, ground = _level(count, _TIMER)
    ground.define_tiles({_SPAWNER: r.Tile(parts=[r.Spawner(world.add_body((0, -99)), limit=1)])})
    ground[50, 0], numbers = _SPAWNER, itertools.cycle([0, _DOOR, _WALL, _TIMER])

    def work() -> None:
        ground[5, 5] = next(numbers)
        world.step()

    return Trial(work, lambda: len(world.bodies) >= 2)


@_case("Painting a cell where there were none near")
def _painting_afar(count: int) -> Trial:
    cells = _square(count)
    cells[:8] = 0
    ground, columns = r.World().add_tile_map(cells, 16), itertools.count(0, 4)
    return Trial(lambda: ground.set_cells([(next(columns), 0)], _WALL), lambda: ground[80, 0])


def _lava(count: int, **properties: Any) -> Trial:
    world, ground = _level(count)
    side = 16 * math.isqrt(count)
    lava = world.add_body(
        (side / 2, side * 0.75), size=(side, side), kind="kinematic", sensor=True, **properties
    )
    lava.velocity = 0, -30
    return Trial(world.step, lambda: (lava._id, ground._id) in world._engine.pairs())


_case("A tick of a wide moving sensor over a map")(_lava)
_case("The same, as an Area2D")(lambda count: _lava(count, stands_for="area"))


def _doors(count: int, key: int) -> Trial:
    world = r.World()
    world.add_tile_map(_square(count, _DOOR), 16, _TILES)
    events = [0]

    def turn(value: int) -> None:
        world.channels["key"] = value
        events[0] = len(world.step())

    return Trial(
        lambda: turn(key), lambda: events[0] == math.isqrt(count) ** 2, lambda: turn(1 - key)
    )


_case("Opening door tiles", 4000, "doors", True)(lambda count: _doors(count, 1))
_case("Closing them", 4000, "doors", True)(lambda count: _doors(count, 0))


@_case("A tick of one body over water tiles", 1000, "cells", True)
def _swimming(count: int) -> Trial:
    world, side = r.World(), 16 * math.isqrt(count)
    world.add_tile_map(_square(9 * count, _WATER), 16, _TILES)
    whale = world.add_body((1.5 * side, 1.5 * side), size=(side, side))
    return Trial(
        world.step,
        lambda: world._engine.store.count("touches") > 0.9 * count,
        lambda: setattr(whale, "velocity", (120, 120)),
    )


def _crowd(count: int, is_round: bool, bullet_speed: float) -> Trial:
    """One bullet flies to and fro in a lane of its own, beside the crowd."""
    world, _ = rectphys_world(scenes.crowd(count)._replace(is_round=is_round))
    world.add_bodies([(-500, -500), (500, -500)], kind="static")
    bullet = world.add_body((0, -500), size=(4, 4), velocity=(bullet_speed, 0), bounce=1)
    world.step(scenes.WARM_UP)
    return Trial(world.step, lambda: abs(bullet.velocity[0]) == bullet_speed)


for _name, _is_round in (("boxes", False), ("round bodies", True)):
    for _bullet, _speed in (("slow", 60), ("fast", 6000)):
        _case(f"A tick of a crowd of {_name}, and one {_bullet} bullet", 1000, "bodies", True)(
            functools.partial(_crowd, is_round=_is_round, bullet_speed=_speed)
        )


@_case("state_hash, after a cell is painted")
def _hashing(count: int) -> Trial:
    world, ground = _level(count)
    hashes, columns = set(), itertools.count()
    return Trial(
        lambda: hashes.add(world.state_hash()),
        lambda: len(hashes) == next(columns),
        lambda: ground.set_cells([(next(columns), 5)], 0),
    )


@_case("snapshot, after a cell is painted", is_linear=True)
def _saving(count: int) -> Trial:
    world, ground = _level(count)
    numbers = itertools.cycle([0, _WALL])
    return Trial(
        world.snapshot,
        lambda: len(world.snapshot()) > count,
        lambda: ground.set_cells([(5, 5)], next(numbers)),
    )


def _rollback(count: int, change: Callable[[r.World, r.TileMap], object]) -> Trial:
    world, ground = _level(count, _TIMER)
    world.step()
    saved, state = world.snapshot(), world.state_hash()

    def work() -> None:
        world.restore(saved)
        world.step()

    def check() -> bool:
        world.restore(saved)
        return world.state_hash() == state

    return Trial(work, check, lambda: change(world, ground))


_CHANGES = {
    "a tick": lambda world, _: world.step(),
    "a cell is painted": lambda _, ground: ground.set_cells([(5, 5)], 0),
    "a polygon is added": lambda world, _: world.add_body(
        (0, -50), polygon=[(0, 0), (9, 0), (0, 9)]
    ),
}
for _name, _change in _CHANGES.items():
    _case(f"restore and a tick, after {_name}", is_linear=True)(
        functools.partial(_rollback, change=_change)
    )


def _row(name: str, small: int, unit: str, times: Any, is_linear: bool) -> list[str]:
    ratio = f"{times[1] / times[0]:.1f}x ({'linear' if is_linear else '2x'})"
    return [name, f"{small:,} and {10 * small:,} {unit}", *(f"{n:.3f}" for n in times), ratio]


def in_python() -> Iterator[list[str]]:
    """The two sizes take turns, as a shared machine's speed drifts."""
    for case in _CASES:
        trials = [case.build(count) for count in (case.small, 10 * case.small)]
        turns = [
            [milliseconds(each.work, each.between, 1, _REPEATS) for each in trials]
            for _ in range(_TURNS)
        ]
        require(all(each.check() for each in trials), case.name)
        yield _row(case.name, case.small, case.unit, np.median(turns, axis=(0, 2)), case.is_linear)


def in_godot(program: str) -> Iterator[list[str]]:
    for row in godot.growth(program):
        require(row["right"], row["name"])
        yield _row(f"Godot: {row['name']}", row["small"], row["unit"], row["ms"], row["is_linear"])
