"""`python -m benchmarks.godot GODOT [SCENE ...]` prints each measure as a line of JSON."""

import argparse
import json

from benchmarks.godot import measure

parser = argparse.ArgumentParser(description="Time whole frames in Godot.")
parser.add_argument("godot", help="the Godot executable")
scenes = "walkers, crowd, pile, steered, horde, arena, small, idle, costs or calls"
parser.add_argument("scenes", nargs="*", help=scenes)
parser.add_argument("--ticks", type=int, default=300)
options = parser.parse_args()
rows = measure(options.godot, options.scenes, options.ticks)
for row in rows:
    print(json.dumps(row))
raise SystemExit(0 if rows and all(row["right"] for row in rows) else 1)
