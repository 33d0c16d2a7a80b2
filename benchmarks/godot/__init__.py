"""Whole frames of real headless Godot, on rectphys and on the built-in physics."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
#: How many times faster than the built-in physics each scene's frame should be.
TARGETS = {"walkers": 15.0, "crowd": 10.0, "pile": 2.0, "steered": 5.0, "horde": 3.0, "arena": 1.0}
COUNTS = (1000, 5000)
_OTHER_COUNTS = {"steered": (1000,), "horde": (2000,), "arena": (200,)}
#: Each measure of costs.gd, its yardstick, and how many times that it may take.
COSTS = {
    "spawning": ("built-in spawning", 2.0),
    "pool": ("built-in pool", 2.0),
    "offset parent": ("at the origin", 1.5),
    "sensor under each": ("at the origin", 3.0),
}
#: Each case of calls.gd, and how many times the built-in physics' time it may take.
CALLS = {
    "walkers": 0.2,
    "floaters": 2.0,
    "ray": 2.0,
    "shape_cast": 1.0,
    "ray_nodes": 1.0,
    "batch": 1.0,
}
#: How many times as long a slide may take while it is recorded.
RECORDING = 1.5
#: A tick of ten bodies through the bridge, in ms.
SMALL_TARGET_MS = 0.085
IDLE_COUNT = 5000
#: The engines take turns, as a shared machine's speed drifts.
ROUNDS = 3


def measure(godot_path: str, scenes: Sequence[str] = (), ticks: int = 300) -> list[dict[str, Any]]:
    """One row per measure, with times in ms: the median round's, over `ticks` frames.

    Each row has `scene`, `bodies`, `rectphys_ms` and `right`, which says that every run ended in a
    right state. A comparison adds `builtin_ms`, `ratio` and `target`; "small" adds `target_ms`.
    A cost adds `against`, `against_ms`, and `most`, the target for its time over that one.
    """
    _run(godot_path, "--import")
    rows = []
    for scene, target in TARGETS.items():
        for count in _OTHER_COUNTS.get(scene, COUNTS):
            if not scenes or scene in scenes:
                row = _row(godot_path, scene, count, ticks, "builtin")
                ratio = row["builtin_ms"] / row["rectphys_ms"]
                rows.append(row | {"ratio": ratio, "target": target})
    if not scenes or "small" in scenes:
        rows.append(_row(godot_path, "small", 10, ticks) | {"target_ms": SMALL_TARGET_MS})
    if not scenes or "idle" in scenes:
        rows.append(_row(godot_path, "static", 1, ticks))
        for scene in ("static", "resting", "frozen"):
            rows.append(_row(godot_path, scene, IDLE_COUNT, ticks))
    if not scenes or "costs" in scenes:
        rows += _costs(godot_path, COUNTS[0])
    if not scenes or "calls" in scenes:
        rows += _calls(godot_path)
    return rows


def growth(godot_path: str) -> Any:
    """The result of growth.gd."""
    _run(godot_path, "--import")
    return _result(godot_path, "growth.gd")


def _calls(godot_path: str) -> list[dict[str, Any]]:
    """As costs of 1,000 calls, so that a time in ms is that of one call in microseconds."""
    plain = _result(godot_path, "calls.gd")
    with tempfile.TemporaryDirectory() as folder:
        recorded = _result(godot_path, "calls.gd", RECTPHYS_RECORD=folder)
    times = plain["us"] | {"recorded walkers": recorded["us"]["walkers"]}
    pairs = [(name, f"built-in {name}", most) for name, most in CALLS.items()]
    return [
        {"scene": name, "bodies": 1000, "rectphys_ms": times[name], "against": against}
        | {
            "against_ms": times[against],
            "most": most,
            "right": plain["right"] and recorded["right"],
        }
        for name, against, most in [*pairs, ("recorded walkers", "walkers", RECORDING)]
    ]


def _costs(godot_path: str, count: int) -> list[dict[str, Any]]:
    result = _result(godot_path, "costs.gd", count)
    return [
        {
            "scene": name,
            "bodies": count,
            "rectphys_ms": result["ms"][name],
            "right": result["right"],
        }
        | {"against": against, "against_ms": result["ms"][against], "most": most}
        for name, (against, most) in COSTS.items()
    ]


def _row(godot_path: str, scene: str, count: int, ticks: int, *rivals: str) -> dict[str, Any]:
    runs: dict[str, list[Any]] = {engine: [] for engine in ("rectphys", *rivals)}
    for engine in [*runs] * ROUNDS:
        runs[engine].append(_result(godot_path, "frame.gd", scene, engine, count, ticks))
    times = {f"{name}_ms": statistics.median(run["ms"] for run in runs[name]) for name in runs}
    right = all(run["right"] for name in runs for run in runs[name])
    return {"scene": scene, "bodies": count, **times, "right": right}


def _result(godot_path: str, script: str, *arguments: object, **environment: str) -> Any:
    options = ["--fixed-fps", "60", "-s", f"benchmarks/godot/{script}", "--"]
    output = _run(godot_path, *options, *map(str, arguments), **environment)
    if "@@result" not in output or "ERROR" in output:
        raise RuntimeError(f"{script} {arguments} failed:\n{output[-3000:]}")
    return json.loads(output.partition("@@result")[2].splitlines()[0])


def _run(godot_path: str, *arguments: str, **environment: str) -> str:
    engine = {"RECTPHYS_PYTHON": sys.executable, "PYTHONPATH": str(ROOT / "pylib")}
    return subprocess.run(
        [godot_path, "--headless", "--path", str(ROOT), *arguments],
        env=os.environ | engine | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    ).stdout
