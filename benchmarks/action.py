"""What fighting costs, beside plain boxes, and whether a long fight's memory stays flat."""

from collections.abc import Iterator

import numpy as np

import rectphys as r
from benchmarks.timing import medians, require

_SIDE, _CHASERS, _SHOTS = 1200, 200, 500
_LONG_FIGHT = 1_000_000  # ticks


def _yard() -> r.World:
    world = r.World(gravity=(0, 0))
    for x, y in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        size = (16, _SIDE) if x else (_SIDE, 16)
        world.add_body((x * _SIDE / 2, y * _SIDE / 2), size=size, kind="static")
    return world


def _places(count: int) -> np.ndarray:
    cells = np.random.default_rng(0).permutation(36 * 36)[:count]
    return np.column_stack([cells % 36, cells // 36]) * 30.0 - 525


def _fight() -> r.World:
    """Every chaser sees the hero, who drives in a circle. Turrets of their team fire too."""
    world = _yard()
    hero = world.add_body((7, 7), controller=r.Tank(200, 0.6), collision_layer=2)
    hero.collision_mask = 0
    hero.parts = [r.Health(1_000_000, safe_time=0)]
    hero.control((1, -1))
    parts = [r.Health(), r.Hazard(1, knock_back=0)]
    chase = r.Chase(30, 2 * _SIDE)
    world.add_bodies(_places(_CHASERS), size=(12, 12), controller=chase, parts=parts)
    gun = r.Gun(100, cooldown=0.4, shot_range=1000, bounces=100)
    for number in range(_SHOTS // 19):  # each keeps 20 or more in flight
        place = 40 * number - 500, 20 - _SIDE / 2
        world.add_body(place, size=(8, 8), kind="static", rotation=0.5 + number / 12, parts=[gun])
    world.step(600)
    return world


def _boxes() -> r.World:
    world, count = _yard(), _CHASERS + _SHOTS
    velocities = np.random.default_rng(1).uniform(-100, 100, (count, 2))
    world.add_bodies(_places(count), size=(8, 8), velocity=velocities, bounce=(1, 1))
    world.step(600)
    return world


def _growth() -> tuple[int, int]:
    """In KB, from a tenth of a long fight to its end; and how many copies were defeated."""
    import psutil

    world = _yard()
    parts = [r.Health(1, channel="foes"), r.Gun(cooldown=0.1)]
    foe = world.add_body((0, 0), corner_radius=4, parts=parts, team="foes")
    world.add_body((100, 0), kind="static", sensor=True, parts=[r.Spawner(foe, every=0.1)])
    world.add_body((0, 0), kind="static", parts=[r.Gun(900, cooldown=0.05)])
    process, sizes = psutil.Process(), []
    for _ in range(_LONG_FIGHT // 1000):
        world.step(1000)
        sizes.append(process.memory_info().rss // 1024)
    return sizes[-1] - sizes[len(sizes) // 10], world.channels["foes"]


def action() -> Iterator[tuple[str, str]]:
    fight, boxes = _fight(), _boxes()
    require(len(fight.shots) >= _SHOTS, f"only {len(fight.shots)} shots are in flight")
    times = medians((fight.step, lambda: None), (boxes.step, lambda: None))
    yield f"{_CHASERS} chasers with health, and {len(fight.shots)} shots", f"{times[0]:.2f} ms"
    yield f"{_CHASERS + _SHOTS} plain moving boxes", f"{times[1]:.2f} ms"
    growth, defeats = _growth()
    require(defeats > _LONG_FIGHT / 20, "the fight stopped")
    yield f"growth over {_LONG_FIGHT:,} ticks and {defeats:,} copies", f"{growth:,} KB"
