"""Whole frames of real headless Godot, on rectphys and on the built-in physics."""

import json
import os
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


def measure(godot_path: str, scenes: Sequence[str] = (), ticks: int = 300) -> list[dict[str, Any]]:
    """One row per measure, with times in ms: the median of `ticks` frames after 60 of warm-up.

    Each row has `scene`, `bodies`, `rectphys_ms` and `right`, which says that every run ended in a
    right state. A comparison adds `builtin_ms`, `ratio` and `target`; "small" adds `target_ms`.
    """
    _run(godot_path, "--import")
    rows = []
    for scene, target in TARGETS.items():
        for count in COUNTS[:1] if scene == "steered" else COUNTS:
            if not scenes or scene in scenes:
                row = _row(godot_path, scene, count, ticks)
                builtin = _frame(godot_path, scene, "builtin", count, ticks)
                ratio = builtin["ms"] / row["rectphys_ms"]
                row |= {"builtin_ms": builtin["ms"], "ratio": ratio, "target": target}
                rows.append(row | {"right": row["right"] and builtin["right"]})
    if not scenes or "small" in scenes:
        rows.append(_row(godot_path, "small", 10, ticks) | {"target_ms": SMALL_TARGET_MS})
    if not scenes or "idle" in scenes:
        rows.append(_row(godot_path, "static", 1, ticks))
        for scene in ("static", "resting", "frozen"):
            rows.append(_row(godot_path, scene, IDLE_COUNT, ticks))
    return rows


def _row(godot_path: str, scene: str, count: int, ticks: int) -> dict[str, Any]:
    found = _frame(godot_path, scene, "rectphys", count, ticks)
    return {"scene": scene, "bodies": count, "rectphys_ms": found["ms"], "right": found["right"]}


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
