"""Counts the instructions of a tick here and in another checkout, in worlds with no fighting.

`python -m benchmarks.compare OTHER` needs Valgrind, and gives the same figures on a busy machine.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import rectphys as r
from benchmarks import scenes
from benchmarks.engines import rectphys_world

_ROOT = Path(__file__).resolve().parent.parent
_BODIES, _TICKS = 1000, 100


def _heroes() -> r.World:
    """They run through coins of which each is taken once, and then on along the floor."""
    world = r.World()
    world.add_body((0, 8), size=(100_000, 16), kind="static")
    places = [(20.0 * n, -8.0) for n in range(_BODIES)]
    coins = [(10.0 * n, -8.0) for n in range(3 * _BODIES)]
    world.add_bodies(coins, size=(4, 4), kind="static", sensor=True, parts=[r.Pickup("coins")])
    for hero in world.add_bodies(places, controller=r.Platformer(), collision_layer=2):
        hero.control(1)
    return world


def _play() -> None:
    """Runs under Valgrind, which writes a count at each call of `getppid`."""
    worlds = [rectphys_world(make(_BODIES))[0] for make in scenes.SCENES.values()]
    for world in (*worlds, _heroes(), r.World()):
        world.step(10)
        os.getppid()
        world.step(_TICKS)
        os.getppid()


def _counts(checkout: Path) -> list[float]:
    paths = os.pathsep.join([str(checkout / "pylib"), str(_ROOT)])
    settings = {"PYTHONPATH": paths, "PYTHONHASHSEED": "0"}
    environment = os.environ | settings
    subprocess.run([sys.executable, "-m", "rectphys", "compile"], env=environment, check=True)
    with tempfile.TemporaryDirectory() as folder:
        valgrind = ["valgrind", "-q", "--tool=callgrind", "--dump-before=getppid"]
        valgrind += [f"--callgrind-out-file={folder}/count"]
        program = [sys.executable, "-c", "from benchmarks.compare import _play; _play()"]
        subprocess.run([*valgrind, *program], env=environment, check=True)
        dumps = sorted(Path(folder).glob("count.*"), key=lambda path: int(path.suffix[1:]))
        totals = [re.findall(r"^totals: (\d+)", each.read_text(), re.MULTILINE) for each in dumps]
    return [int(total) / _TICKS for (total,) in totals[1::2]]


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1], "pylib/rectphys").is_dir():
        sys.exit("Name the folder of another checkout of rectphys.")
    names = [f"{name}, {_BODIES:,}" for name in (*scenes.SCENES, "heroes among coins")]
    rows = zip([*names, "an empty world"], _counts(_ROOT), _counts(Path(sys.argv[1])), strict=True)
    print("\n| Instructions a tick | Here | There | Ratio |\n|---|---|---|---|")
    for name, here, there in rows:
        print(f"| {name} | {here:,.0f} | {there:,.0f} | {here / there:.3f} |")
