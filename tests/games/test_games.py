import re
from pathlib import Path

import pytest

from tests.godot.harness import cases

SUITE = Path(__file__).with_name("games.gd")


@pytest.fixture(scope="module")
def suite(godot):
    return godot.run_suite(SUITE)


@pytest.mark.parametrize("case", cases(SUITE))
def test_case(suite, case):
    suite.check_case(case)


def test_scripted_input_wins_each_game(godot):
    run = godot.run("--fixed-fps", "60", "--", "--autoplay", timeout=240)
    outcomes = re.findall(r"^(\w+): (.+?) on tick", run.output, re.MULTILINE)
    assert outcomes == [("platformer", "won"), ("dungeon", "won"), ("tanks", "won")], run.output
    assert (run.returncode, run.errors) == (0, []), run.output
