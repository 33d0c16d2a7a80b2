"""Loading levels, and making and replaying recordings: `python -m benchmarks.levels`."""

import base64
import gc
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from rectphys import World, load_level
from rectphys._nodes.tile_layer import CELL
from rectphys.levels.level import Level
from rectphys.replay import Recorder, Recording

PLATFORMER = Path(__file__).parents[1] / "scenes" / "platformer.tscn"
MINUTE = 3600

_HEAD = """[gd_scene format=4]

[ext_resource type="Script" path="res://addons/rectphys/nodes/rect_world.gd" id="world"]
[ext_resource type="Script" path="res://addons/rectphys/nodes/rect_body.gd" id="body"]
[ext_resource type="PackedScene" path="res://crate.tscn" id="crate"]

[sub_resource type="TileSetAtlasSource" id="atlas"]
0:0/0 = 0
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
1:0/0 = 0
1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, 8, 8, -8, 8, 8)

[sub_resource type="TileSet" id="tiles"]
physics_layer_0/collision_layer = 1
sources/0 = SubResource("atlas")

[node name="Level" type="Node2D"]

[node name="World" type="Node2D" parent="."]
script = ExtResource("world")

[node name="Tiles" type="TileMapLayer" parent="World"]
tile_map_data = PackedByteArray("{cells}")
tile_set = SubResource("tiles")
"""
_CRATE = """[gd_scene format=3]

[ext_resource type="Script" path="res://addons/rectphys/nodes/rect_body.gd" id="body"]

[node name="Crate" type="Node2D"]
script = ExtResource("body")
size = Vector2(14, 14)
pushable = true

[node name="Sprite" type="Sprite2D" parent="."]
"""
_BODIES = (
    """
[node name="Crate{n}" parent="World" unique_id={n} instance=ExtResource("crate")]
position = Vector2({x}, {y})
""",
    """
[node name="Walker{n}" type="Node2D" parent="World" unique_id={n}]
position = Vector2({x}, {y})
script = ExtResource("body")
size = Vector2(12, 14)
velocity = Vector2(60.5, 0)
bounce = Vector2(1, 0)
""",
)


def write_level(folder: Path, bodies: int, tiles: int) -> Path:
    """Floors of 1,000 tiles, a tenth of them slopes. Half of the bodies are instanced scenes."""
    index = np.arange(tiles)
    cells = np.zeros(tiles, CELL)
    cells["x"], cells["y"] = index % 1000, index // 1000 * 3
    cells["tile"] = (index % 10 == 0) << 16
    text = [_HEAD.format(cells=base64.b64encode(bytes(2) + cells.tobytes()).decode())]
    text += (
        _BODIES[n % 2].format(n=n, x=n % 50 * 320 + 40, y=n // 50 * 48 - 10) for n in range(bodies)
    )
    (folder / "project.godot").write_text("config_version=5\n")
    (folder / "crate.tscn").write_text(_CRATE)
    (folder / f"{bodies}.tscn").write_text("".join(text))
    return folder / f"{bodies}.tscn"


def seconds(work: Callable[[], object]) -> float:
    gc.collect()  # the level before is no part of this one
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure_loading(folder: Path) -> None:
    paths = write_level(folder, 5_000, 100_000), write_level(folder, 50_000, 1_000_000)
    rounds = [[seconds(partial(load_level, path)) for path in paths] for _ in range(5)]
    small, large = map(statistics.median, zip(*rounds, strict=True))
    print(f"Load 5,000 bodies and 100,000 tiles: {small:.2f} s (target: under 2 s)")
    print(f"Load ten times that: {large:.2f} s, {large / small:.1f} times as long (target: 12)")


def play(level: Level, ticks: int) -> None:
    """Run to and fro and jump, with an input on every tick, as a game gives them."""
    hero, world = level["World/Hero"], level.world
    for tick in range(world.tick, world.tick + ticks):
        hero.control((1 if tick // 30 % 2 else -1, 0), jump=tick % 50 > 30)
        world.step()


def measure_replay(folder: Path) -> None:
    level, path = load_level(PLATFORMER), folder / "minute.rprec"
    with Recorder.of_level(level, path):
        play(level, MINUTE)
    assert Recording(path).replay()[1:] == (MINUTE, None)
    taken = statistics.median(seconds(lambda: Recording(path).replay()) for _ in range(5))
    size = path.stat().st_size / 1000
    print(f"Replay a minute of the platformer ({size:.0f} kB): {taken:.2f} s (target: under 1 s)")


def measure_recording(folder: Path, name: str, scene: Path, ticks: int) -> None:
    """Twin levels take turns, so that the machine's noise falls on both. Writing is included."""
    plain, recorded = load_level(scene), load_level(scene)

    def turn(level: Level) -> float:
        start = time.process_time()  # of all threads, the writer's too
        if "World/Hero" in level:
            play(level, ticks)
        else:
            level.step(ticks)
        if level is recorded:
            recorder._flush()
        return time.process_time() - start

    with Recorder.of_level(recorded, folder / "cost.rprec") as recorder:
        pairs = [(turn(plain), turn(recorded)) for _ in range(41)]
    assert plain.world.state_hash() == recorded.world.state_hash()
    tick = statistics.median(first for first, _ in pairs) / ticks * 1e6
    added = statistics.median(second / first - 1 for first, second in pairs)
    print(f"Recording adds {added:.1%} to a tick of {name}, {tick:.0f} µs (target: under 10%)")


def main() -> None:
    World().step()  # loads the kernels
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        measure_loading(folder)
        measure_replay(folder)
        measure_recording(folder, "the platformer", PLATFORMER, 600)
        measure_recording(folder, "5,000 bodies", folder / "5000.tscn", 15)


if __name__ == "__main__":
    main()
