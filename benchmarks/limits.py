"""rectphys on its own: small worlds, large ones, awkward ones, memory and start-up."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

import rectphys
from benchmarks import everything, scenes
from benchmarks.action import action
from benchmarks.engines import in_rectphys, rectphys_world
from benchmarks.parts import parts
from benchmarks.timing import median, medians, milliseconds, require
from rectphys import Rect, World

Figure = tuple[str, str]


def sizes() -> Iterator[Figure]:
    small, _ = rectphys_world(scenes.crowd(10))
    yield "step() with 10 bodies (target 20 µs)", f"{median(small.step) * 1000:.1f} µs"
    body = small.bodies[0]
    setting = median(lambda: setattr(body, "velocity", (3.0, 4.0)))
    yield "setting one property", f"{setting * 1000:.1f} µs"
    for count in (1000, 10_000):
        yield f"every feature, {count:,} bodies", f"{everything.measure(count):.2f} ms"
    for name, make in scenes.SCENES.items():
        counts = (10_000, 100_000)
        built = [in_rectphys(make(count), name != "pile") for count in counts]
        times = np.divide(medians(*[(each.step, each.steer) for each in built]), counts) * 1e6
        growth = f"{times[0]:.0f} to {times[1]:.0f} ns, {times[1] / times[0]:.2f}x"
        yield f"{name}: time per body from 10,000 to 100,000 (target 1.3x)", growth


def idle() -> Iterator[Figure]:
    world, bodies = rectphys_world(scenes.pile(100_000))
    world.step(90)
    yield "100,000 resting bodies", f"{median(world.step) * 1000:.1f} µs"
    world, bodies = rectphys_world(scenes.walkers(100_000))
    world.active_region = Rect((-5000, 0), (100, 100))
    yield "100,000 frozen and 130,000 static bodies", f"{median(world.step) * 1000:.1f} µs"
    require(
        np.array_equal(bodies.position[:, 1], scenes.walkers(100_000).positions[:, 1]), "frozen"
    )


def tiles() -> Iterator[Figure]:
    times = []
    for side in (128, 1000):
        cells = np.zeros((side, side), np.int32)
        cells[5::6] = cells[:, [0, 127]] = 1
        start = time.perf_counter()
        world = World()
        world.add_tile_map(cells, 16)
        world.step()
        loaded = time.perf_counter() - start
        walkers = scenes.walkers(1000)
        bodies = world.add_bodies(
            walkers.positions + np.array([0, 80]),
            size=walkers.size,
            velocity=walkers.velocities,
            bounce=(1, 0),
            collision_layer=2,
        )
        times.append(median(world.step))
        require((bodies.position[:, 1] % 96 == 73).all(), "a walker left its floor of tiles")
    yield "loading 1,000 x 1,000 tiles (target 1 s)", f"{loaded * 1000:.0f} ms"
    yield "a tick on them against 128 x 128 (target 1.5x)", f"{times[1] / times[0]:.2f}x"


def _churn(world: World, per_tick: int) -> Iterator[None]:
    """Each turn replaces the oldest shells with new ones, and steps."""
    random, batches = np.random.default_rng(5), []
    while True:
        places = random.uniform((32, -60), (2016, -30), (per_tick, 2))
        batches.append(world.add_bodies(places, size=(4, 4), collision_layer=2, rotation=0.5))
        if len(batches) > 10:
            world.remove(batches.pop(0))
        world.step()
        yield


def spawning() -> Iterator[Figure]:
    turns = _churn(rectphys_world(scenes.walkers(10_000))[0], 100)
    times = milliseconds(lambda: next(turns), repeats=1000)
    ratio = np.percentile(times, 99) / np.median(times)
    yield "99th percentile over median, 100 spawned and removed a tick (target 3x)", f"{ratio:.2f}x"


def snapshots() -> Iterator[Figure]:
    world, _ = rectphys_world(scenes.crowd(1000))
    world.step(10)
    saved = world.snapshot()
    yield "snapshot of 1,000 bodies (target 0.2 ms)", f"{median(world.snapshot):.3f} ms"
    restore = median(lambda: world.restore(saved), world.step)
    yield "restore of 1,000 bodies (target 0.2 ms)", f"{restore:.3f} ms"


def _cliff(name: str, world: World, before: Callable[[], None] = lambda: None) -> Figure:
    times = milliseconds(world.step, before, warm_up=0, repeats=120)
    return name, f"{np.median(times):.2f} ms, worst {times.max():.1f} ms"


def _with_floor() -> World:
    world = World()
    world.add_body((0, 8), size=(1e6, 16), kind="static")
    return world


def cliffs() -> Iterator[Figure]:
    steps = np.arange(1000.0)
    world = _with_floor()
    tiny = world.add_bodies(np.outer(steps, (2, 0)) - (0, 1), size=(0.5, 0.5), velocity=(60, 0))
    yield _cliff("1,000 tiny bodies on a floor of a million pixels", world)
    require((tiny.position == np.outer(steps, (2, 0)) + np.array([120, -0.25])).all(), "tiny")

    world = World(gravity=(0, 0))
    apart = np.column_stack(np.divmod(steps // 20, 8)) * 1e6 - 3.5e6 + np.outer(steps % 20, (40, 0))
    world.add_bodies(apart, velocity=(60, 30))
    yield _cliff("1,000 bodies in groups a million pixels apart", world)

    room = scenes.crowd(1000)
    fast = room._replace(velocities=room.velocities * 9999.99, size=(2, 2), collide=False)
    world, bullets = rectphys_world(fast)
    yield _cliff("1,000 bullets at the speed limit, about 20 rebounds each a tick", world)
    require(0 < bullets.position.min() < bullets.position.max() < room.solids[1, 1], "bullets")

    world = World()
    world.add_body((0, 8), size=(64, 16), kind="kinematic", velocity=(30, -60))
    stack = world.add_bodies(np.outer(steps[::-1], (0, -16)) - (0, 8))
    yield _cliff("a stack 1,000 high on a moving lift", world)
    require(stack[0].position == (60, -16 * 999 - 8 - 120), "the stack")

    world = _with_floor()
    row = world.add_bodies(np.outer(steps + 1, (16, 0)) - (0, 8), pushable=True)
    hero = world.add_body((0, -8))
    yield _cliff("a row of 1,000 crates, pushed", world, lambda: hero.reset_velocity(x=60))
    require(row[-1].position == (16_120, -8), "the row")

    world = _with_floor()
    heap = world.add_bodies(np.tile((0, -100), (1000, 1)))
    yield _cliff("1,000 bodies spawned on one spot", world)
    require(scenes.deepest_overlap(heap.position, (16, 16)) == 0, "the heap overlaps")


def _resident_megabytes() -> float:
    import psutil

    return float(psutil.Process().memory_info().rss / 1e6)


def _report_memory() -> None:
    """Runs in a process of its own."""
    large, _ = rectphys_world(scenes.walkers(10_000))
    large.step(60)
    sizes, turns = [_resident_megabytes()], _churn(rectphys_world(scenes.walkers(10))[0], 1)
    for ticks in (10_000, 1_000_000):
        for _ in range(ticks):
            next(turns)
        sizes.append(_resident_megabytes())
    print(*sizes)


def _python(code: str, **environment: str) -> tuple[float, str]:
    start = time.perf_counter()
    output = subprocess.check_output([sys.executable, "-c", code], env=os.environ | environment)
    return time.perf_counter() - start, output.decode()


def memory() -> Iterator[Figure]:
    _, output = _python("from benchmarks.limits import _report_memory; _report_memory()")
    large, before, after = map(float, output.split())
    yield "the process with 10,000 bodies (target 250 MB)", f"{large:.0f} MB"
    yield "growth over a million ticks of spawning and removing", f"{after - before:.1f} MB"


def start() -> Iterator[Figure]:
    code = "import rectphys; rectphys.World().step()"
    with tempfile.TemporaryDirectory() as cache:
        yield "compiling a checkout's library", f"{_python(code, RECTPHYS_CACHE=cache)[0]:.0f} s"
    compileall.compile_dir(Path(rectphys.__file__).parent, quiet=1)  # as pip did for NumPy
    rounds = [[_python(each)[0] for each in (code, "import numpy")] for _ in range(21)]
    ours, numpy = np.median(rounds, axis=0)
    yield (
        "a new process to its first tick (target 2x NumPy's import)",
        f"{ours:.2f} s, {ours / numpy:.2f}x",
    )
    size = _python(f"{code}; import psutil; print(psutil.Process().memory_info().rss)")[1]
    yield "that process (target 50 MB)", f"{int(size) / 1e6:.0f} MB"


GROUPS = {
    f.__name__: f
    for f in (sizes, idle, tiles, spawning, snapshots, cliffs, memory, start, parts, action)
}
