"""A run that the search has just found, through Python behaviours, wins in the real game."""

import json
from pathlib import Path

import pytest

from rectphys import explore, load_level
from tests.godot.harness import ROOT


def test_a_run_found_in_python_finishes_the_meadow_in_godot(godot, tmp_path):
    found = explore(load_level(ROOT / "scenes/platformer.tscn"), states=200_000, survey=False)
    assert found.run is not None, found
    (tmp_path / "run.json").write_text(json.dumps(found.run))
    played = godot.run_suite(Path(__file__).with_name("found_run.gd"), tmp_path / "run.json")
    played.check_case("test_the_run_wins")
    assert played.values["end"] == pytest.approx(found.path[-1].tolist(), abs=0.01)
