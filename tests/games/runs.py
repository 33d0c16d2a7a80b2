"""The runs that finish Lamplighter, in the form that scenes/autoplay/run_player.gd plays."""

import json
import re

from tests.godot.harness import ROOT

LEVELS = {
    name: ROOT / f"scenes/lamplighter/{name}.tscn" for name in ("cliffs", "sound", "lighthouse")
}
FILE = ROOT / "scenes/autoplay/runs.json"


def stored_run(name):
    """The keywords of `control` for each tick."""
    run = []
    for keys, ticks in re.findall(r"([A-Z-]+)(\d+)", json.loads(FILE.read_text("utf-8"))[name]):
        move = (("R" in keys) - ("L" in keys), ("D" in keys) - ("U" in keys))
        run += [{"move": move, "jump": "J" in keys, "dash": "X" in keys}] * int(ticks)
    return run
