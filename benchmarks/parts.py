"""What level parts cost while nothing happens to them, and while something does."""

import itertools
from collections.abc import Iterator

import rectphys as r
from benchmarks.timing import medians, require

_COUNT = 10_000
_KINDS = [
    r.Hazard(),
    r.Checkpoint(),
    r.Goal("never"),
    r.Pickup("coins"),
    r.Switch("power"),
    r.Door("power"),
    r.Door("power", inverted=True),
    r.Spring(64),
    r.Ladder(),
    r.Water(),
    r.Wind(),
    r.Crumbling(),
    r.Portal(None),
    r.Raft(),
]


def _level(scenery: str, heroes: int) -> r.World:
    """Heroes run along a floor, under 10,000 things that they never reach."""
    world = r.World()
    world.add_body((0, 8), size=(100_000, 16), kind="static")
    places = [(20.0 * n, -8.0) for n in range(heroes)]
    for hero in world.add_bodies(places, controller=r.Platformer(), collision_layer=2):
        hero.control(1)
    cells = [(2 * (n % 500), -4 - 2 * (n // 500)) for n in range(_COUNT)]
    if scenery == "tiles":
        tiles = {number: r.Tile(parts=[part]) for number, part in enumerate(_KINDS, 1)}
        numbers = [1 + n % len(_KINDS) for n in range(_COUNT)]
        world.add_tile_map([[0]], 16, tiles).set_cells(cells, numbers)
        return world
    for (x, y), part in zip(cells, itertools.cycle(_KINDS)):
        parts = [part] * (scenery == "parts")
        world.add_body((16 * x, 16 * y), kind="static", sensor=part._KIND.is_sensor, parts=parts)
    return world


def parts() -> Iterator[tuple[str, str]]:
    for heroes in (0, 1, 1000):
        worlds = [_level(scenery, heroes) for scenery in ("plain", "parts", "tiles")]
        times = medians(*[(world.step, lambda: None) for world in worlds])
        for world in worlds:
            runners = [body for body in world.bodies if body.controller]
            require(all(body.velocity == (160, 0) for body in runners), "a hero was held up")
        figures = ", ".join(f"{1000 * time:.1f}" for time in times)
        yield f"{heroes:,} running: 10,000 plain bodies, idle parts, idle tiles", f"{figures} µs"
    world = _level("parts", 1)

    def change() -> None:
        world.channels["unread"] += 1

    (time,) = medians((world.step, change))
    yield "a tick in which a channel changes, among those parts", f"{1000 * time:.0f} µs"
