"""A game in real Godot whose script moves the hero, and tells of a death and a win."""

from pathlib import Path

import pytest

from rectphys.replay import Input, Recording
from rectphys.replay._container import Blocks
from rectphys.replay._plays import read_play
from tests.godot.harness import MODES

SAMPLE = Path(__file__).parent / "samples/version-3.rprec"


def assert_is_the_scripted_play(path):
    blocks, recording = Blocks(path), Recording(path)
    assert blocks.version == 3 and any(b"#journal" in blocks[n] for n in range(len(blocks)))
    assert (recording.ticks, recording.tick_rate, recording.is_complete) == (40, 60, True)
    inputs, ticks = recording.inputs()
    assert ticks == 40 and inputs[-1] == Input(11, inputs[-1].body, (-1, 0), jump=True)
    (hero,) = [trail for trail in recording.trails() if trail.name.endswith("Player")]
    assert [path[-1].tolist() for path in hero.paths()] == [[60, 90], [20, 90]]
    return read_play(recording, "")


def test_version_3_opens_whole():
    assert assert_is_the_scripted_play(SAMPLE).outcome == "finished"


@pytest.mark.parametrize("mode", MODES)
def test_a_scripts_death_and_win_are_recorded_and_a_menu_is_not(godot, mode, tmp_path):
    run = godot.in_mode(mode).run_suite("tests/replay/scripted.gd", RECTPHYS_RECORD=tmp_path)
    run.check_case("test_a_menu_and_then_a_scripted_play")
    (path,) = tmp_path.iterdir()
    play = assert_is_the_scripted_play(path)
    assert (play.outcome, play.deaths, play.ends) == ("finished", [(60, 90)], [(20, 90)])
    assert Recording(path).replay().first_difference is None
