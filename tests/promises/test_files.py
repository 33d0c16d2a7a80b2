"""What users stored with a release opens whole in every later one. Never remake a sample."""

import json
import shutil
from pathlib import Path

import pytest

from rectphys import World, load_level
from rectphys.replay import Recording
from tests.editor.sandbox import Sandbox
from tests.promises.released_hash import released_hash

SAMPLES = Path(__file__).with_name("samples")
RELEASES = sorted(path for path in SAMPLES.iterdir() if path.is_dir())
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def expected(release):
    return json.loads((release / "expected.json").read_bytes())


def test_its_scene_is_the_same_world(release):
    level = load_level(release / "project/everything.tscn")
    assert list(level) == expected(release)["bodies"]
    assert released_hash(level.world) == expected(release)["loaded"]


def test_its_scene_is_that_world_in_godot(release, godot_path, tmp_path):
    sandbox = Sandbox.create(godot_path, tmp_path)
    shutil.copytree(release / "project", sandbox.project, dirs_exist_ok=True)
    sandbox.install().copy("tests/godot/suite.gd", "tests/promises/opened.gd").import_project()
    run = sandbox.godot.run_suite("tests/promises/opened.gd", **sandbox.environment())
    run.check_case("test_opened")
    assert run.values["hash"] == load_level(release / "project/everything.tscn").world.state_hash()


def test_its_snapshot_opens_with_its_behaviours(release):
    level = load_level(release / "project/everything.tscn")
    level.world.restore((release / "played.snapshot").read_bytes())
    assert released_hash(level.world) == expected(release)["played"]
    for path, position in expected(release)["positions"].items():
        assert list(level[path].position) == position
    again = World()
    again.restore(level.world.snapshot())
    assert released_hash(again) == expected(release)["played"]


#: The first tick of a release's recording that meets corrected physics. On tick 81 of 0.1.0's,
#: rounding stopped a falling triangle dead against the body beside it.
CORRECTED = {"0.1.0": 81}


def test_its_recording_gives_its_inputs_and_replays(release):
    recording = Recording(release / "played.rprec")
    inputs, ticks = recording.inputs()
    listed = [[each.tick, each.body, list(each.move), each.jump] for each in inputs]
    assert [listed, ticks] == expected(release)["inputs"]
    assert (recording.tick_rate, recording.ticks) == (expected(release)["tick_rate"], 90)
    replay = recording.replay()
    assert replay.first_difference == CORRECTED.get(release.name)
    if replay.first_difference is None:
        assert released_hash(replay.world) == expected(release)["played"]
    else:
        assert max(trail.frames[-1] for trail in recording.trails()) <= replay.first_difference
