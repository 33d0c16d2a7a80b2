"""Whole frames of real headless Godot, on rectphys and on the built-in physics."""

import json
import os
import statistics
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
#: How many times faster than the built-in physics each scene's frame should be.
TARGETS = {"walkers": 15.0, "crowd": 3.0, "pile": 2.0, "steered": 5.0}
COUNTS = (1000, 5000)
#: A tick of ten bodies through the bridge, in ms.
SMALL_TARGET_MS = 0.2
IDLE_COUNT = 5000
#: The engines take turns, as a shared machine's speed drifts.
ROUNDS = 3


def measure(godot_path: str, scenes: Sequence[str] = (), ticks: int = 300) -> list[dict[str, Any]]:
    """One row per measure, with times in ms: the median round's median of `ticks` frames.

    Each row has `scene`, `bodies`, `rectphys_ms` and `right`, which says that every run ended in a
    right state. A comparison adds `builtin_ms`, `ratio` and `target`; "small" adds `target_ms`.
    """
    _run(godot_path, "--import")
    rows = []
    for scene, target in TARGETS.items():
        for count in COUNTS[:1] if scene == "steered" else COUNTS:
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
    return rows


def _row(godot_path: str, scene: str, count: int, ticks: int, *rivals: str) -> dict[str, Any]:
    runs: dict[str, list[Any]] = {engine: [] for engine in ("rectphys", *rivals)}
    for engine in [*runs] * ROUNDS:
        runs[engine].append(_frame(godot_path, scene, engine, count, ticks))
    times = {f"{name}_ms": statistics.median(run["ms"] for run in runs[name]) for name in runs}
    right = all(run["right"] for name in runs for run in runs[name])
    return {"scene": scene, "bodies": count, **times, "right": right}


def _frame(godot_path: str, scene: str, engine: str, count: int, ticks: int) -> Any:
    script = ["--fixed-fps", "60", "-s", "benchmarks/godot/frame.gd"]
    output = _run(godot_path, *script, "--", scene, engine, str(count), str(ticks))
    if "@@result" not in output or "ERROR" in output:
        raise RuntimeError(f"{scene} on {engine} failed:\n{output[-3000:]}")
    return json.loads(output.partition("@@result")[2].splitlines()[0])


def _run(godot_path: str, *arguments: str) -> str:
    engine = {"RECTPHYS_PYTHON": sys.executable, "PYTHONPATH": str(ROOT / "pylib")}
    return subprocess.run(
        [godot_path, "--headless", "--path", str(ROOT), *arguments],
        env=os.environ | engine,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    ).stdout
