"""The editor's figures: the jump preview, Explore after an edit, and an export's size and start.

Run it as `python -m benchmarks.editor`, with GODOT set or Godot on PATH.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.editor.sandbox import Sandbox
from tests.export import exporting
from tests.godot.harness import find_godot

PREVIEW_TARGET_MS = 50
ANSWER_TARGET_MS = 200
FIRST_TICK_TARGET_SECONDS = 3
STARTS = 5


def measure_preview(sandbox: Sandbox) -> None:
    sandbox.copy("tests/godot/suite.gd", "tests/editor/editor_suite.gd")
    sandbox.copy("benchmarks/editor_preview.gd").import_project()
    run = sandbox.run_in_editor("benchmarks/editor_preview.gd", timeout=900)
    print(f"Dragging a platformer among 5,000 bodies (target: under {PREVIEW_TARGET_MS} ms)")
    for level, result in run.values.items():
        run.check_case(f"test_{level}")
        times = result["drag_ms"]
        print(
            f"  {level:8} mouse move to new arcs: median {statistics.median(times):.1f} ms, "
            f"worst {max(times):.1f} ms; three frames after the drop {result['drop_ms']:.0f} ms; "
            f"first copy to the engine {result['open_ms']:.0f} ms"
        )


def measure_explore(sandbox: Sandbox) -> None:
    sandbox.copy("tests/godot/suite.gd", "tests/editor/editor_suite.gd", "scenes")
    sandbox.copy("benchmarks/editor_explore.gd").import_project()
    run = sandbox.run_in_editor("benchmarks/editor_explore.gd", timeout=1500)
    run.check_case("test_edits")
    print(f"Explore, after an edit that leaves the run good (target: under {ANSWER_TARGET_MS} ms)")
    for level, result in run.values.items():
        answers, frames = result["answers_ms"], result["frames_ms"]
        print(
            f"  {level:10} edit to verdict: median {statistics.median(answers):.0f} ms, "
            f"best {min(answers):.0f}, worst {max(answers):.0f}; the editor's frames during a "
            f"search: median {statistics.median(frames):.0f} ms, worst {max(frames):.0f}"
        )


def measure_export(sandbox: Sandbox, folder: Path) -> None:
    sandbox.copy("tests/install/game").import_project()
    with (sandbox.project / "project.godot").open("a") as settings:
        settings.write('\n[application]\nrun/main_scene="res://tests/install/game/game.tscn"\n')
        settings.write("run/flush_stdout_on_print=true\n")
    exporting.write_presets(sandbox, "Linux")
    archive, game = folder / "game.zip", folder / "game/game"
    exporting.export(sandbox, game)
    exporting.export(sandbox, archive)
    engine = game.with_name("rectphys-engine")
    size = sum(path.stat().st_size for path in engine.rglob("*") if path.is_file())
    starts = [time_first_tick(game, folder / f"home {number}") for number in range(STARTS)]
    print(f"Export (target: first tick in under {FIRST_TICK_TARGET_SECONDS} s)")
    print(f"  the engine's folder: {size / 1e6:.0f} MB")
    print(f"  the whole game as a zip, Godot included: {archive.stat().st_size / 1e6:.0f} MB")
    median = statistics.median(starts)
    print(f"  launch to first tick: median {median:.2f} s, worst {max(starts):.2f} s")


def time_first_tick(game: Path, home: Path) -> float:
    environment = exporting.player_environment(home)
    start = time.perf_counter()
    with subprocess.Popen([game, "--headless"], env=environment, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        try:
            for line in process.stdout:
                if line.startswith(b"first tick"):
                    return time.perf_counter() - start
        finally:
            process.communicate(timeout=60)
    raise RuntimeError("the exported game ended without a tick")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["preview", "explore", "export"])
    only = parser.parse_args().only
    godot = find_godot() or sys.exit("Godot was not found. Set GODOT to its path.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if only in (None, "preview"):
            measure_preview(Sandbox.create(godot, folder / "preview").install())
        if only in (None, "explore"):
            measure_explore(Sandbox.create(godot, folder / "explore").install())
        if only in (None, "export"):
            measure_export(Sandbox.create(godot, folder / "export").install(), folder)


if __name__ == "__main__":
    main()
