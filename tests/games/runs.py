"""The runs that `explore` found, in the form that scenes/autoplay/run_player.gd plays.

After a change to a level or to the physics, find them anew: `python -m tests.games.runs [NAME...]`.
"""

import itertools
import json
import re
import sys

from rectphys import explore, load_level
from tests.godot.harness import ROOT

LAMPLIGHTER = ("cliffs", "sound", "lighthouse")
LEVELS = {name: ROOT / f"scenes/lamplighter/{name}.tscn" for name in LAMPLIGHTER}
LEVELS |= {
    "platformer": ROOT / "scenes/platformer.tscn",
    "dungeon": ROOT / "scenes/dungeon.tscn",
    "tanks": ROOT / "scenes/tanks.tscn",
    "tutorial": ROOT / "examples/tutorial.tscn",
}
FILE = ROOT / "scenes/autoplay/runs.json"


def stored_run(name):
    """The keywords of `control` for each tick."""
    run = []
    for keys, ticks in re.findall(r"([A-Z-]+)(\d+)", json.loads(FILE.read_text("utf-8"))[name]):
        move = (("R" in keys) - ("L" in keys), ("D" in keys) - ("U" in keys))
        run += [
            {"move": move, "jump": "J" in keys, "dash": "X" in keys, "attack": "A" in keys}
        ] * int(ticks)
    return run


def _keys(given):
    x, y = given["move"]
    held = (x < 0, x > 0, y < 0, y > 0, given.get("jump"), given.get("dash"), given.get("attack"))
    return "".join(itertools.compress("LRUDJXA", held)) or "-"


def _find(name):
    found = explore(load_level(LEVELS[name]), 120, survey=False)
    print(f"{name}: {found}")
    if found.run is None:
        raise SystemExit(1)
    return " ".join(f"{keys}{len([*ticks])}" for keys, ticks in itertools.groupby(found.run, _keys))


if __name__ == "__main__":
    runs = json.loads(FILE.read_text("utf-8"))
    runs |= {name: _find(name) for name in sys.argv[1:] or LEVELS}
    FILE.write_text(json.dumps(runs, indent="\t") + "\n", "utf-8")
