import re
from pathlib import Path

import pytest

from tests.godot.harness import cases

SUITE = Path(__file__).with_name("games.gd")


@pytest.fixture(scope="module")
def suite(each_mode):
    return each_mode.run_suite(SUITE)


@pytest.mark.parametrize("case", cases(SUITE))
def test_case(suite, case):
    suite.check_case(case)


@pytest.mark.parametrize(("index", "killer"), list(enumerate(["Frog", "Pit", "Press"])))
def test_a_play_that_dies_in_godot_dies_on_the_same_tick_here(suite, play, index, killer):
    x, y, held, tick, state = suite.values["deaths"][index]
    game = play("scenes/platformer.tscn")
    assert game.level.unrun == []
    game.step(100)
    game["World/Hero"].teleport((x, y))
    game.hold("right", ticks=held)
    game.step(tick - 100)
    deaths = [(event.tick, event.other) for event in game.events if event.kind == "death"]
    assert deaths == [(tick, game[f"World/{killer}"])]
    assert game.level.world.state_hash() == state


def test_scripted_input_wins_each_game(each_mode):
    run = each_mode.run("--fixed-fps", "60", "--", "--autoplay", timeout=240)
    outcomes = re.findall(r"^(\w+): (.+?) on tick", run.output, re.MULTILINE)
    levels = ["cliffs", "sound", "lighthouse", "platformer", "dungeon", "tanks"]
    assert outcomes == [(level, "won") for level in levels], run.output
    assert (run.returncode, run.errors) == (0, []), run.output
