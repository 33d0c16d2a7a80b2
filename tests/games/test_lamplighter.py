"""The game that is made of parts alone, played to its end in Godot and in Python."""

from pathlib import Path

import pytest

from rectphys import load_level
from tests.games.runs import LEVELS, stored_run

SUITE = Path(__file__).with_name("lamplighter.gd")


@pytest.fixture(scope="module")
def suite(godot):
    return godot.run_suite(SUITE)


def test_each_goal_leads_on_until_the_ending(suite):
    suite.check_case("test_each_goal_leads_on_until_the_ending")


@pytest.mark.parametrize("name", LEVELS)
def test_every_tick_to_the_goal_has_the_same_hash_and_shows_the_heros_state(suite, name):
    level = load_level(LEVELS[name])
    hero, ticks = level["World/Hero"], []
    for given in stored_run(name):
        hero.control(**given)
        level.step()
        ticks.append([level.world.state_hash(), hero.state])
    assert level.world.finished
    assert ticks == suite.values[name]["ticks"]


@pytest.mark.parametrize("name", LEVELS)
def test_no_script_takes_part_in_play(name):
    assert load_level(LEVELS[name]).unrun == []
