"""The game that is made of parts alone, played to its end in Godot and in Python."""

from pathlib import Path

import pytest

from rectphys import TileMap, load_level
from rectphys._state.parts import KINDS
from tests.games.runs import LEVELS, stored_run

SUITE = Path(__file__).with_name("lamplighter.gd")


@pytest.fixture(scope="module")
def suite(godot):
    return godot.run_suite(SUITE)


def test_each_goal_leads_on_until_the_ending(suite):
    suite.check_case("test_each_goal_leads_on_until_the_ending")


def parts_in(level):
    """Those of each body and of each painted cell."""
    for body in level.values():
        yield from body.parts
        if isinstance(body, TileMap):
            numbers = body.used_cells()[1]
            tiles = body._tiles(numbers)
            yield from (part for number in numbers for part in tiles[number][0].parts)


@pytest.mark.parametrize("name", LEVELS)
def test_every_tick_to_the_goal_has_the_same_hash_and_shows_the_heros_state(suite, name):
    level = load_level(LEVELS[name])
    hero, ticks = level["World/Hero"], []
    for given in stored_run(name):
        hero.control(**given)
        level.step()
        ticks.append([level.world.state_hash(), hero.state])
    assert level.world.finished
    assert ticks == suite.values[name]


@pytest.mark.parametrize("name", LEVELS)
def test_no_script_takes_part_in_play(name):
    assert load_level(LEVELS[name]).unrun == []


@pytest.mark.parametrize("name", LEVELS)
def test_the_hud_knows_how_many_pearls_there_are(name):
    level = load_level(LEVELS[name])
    pearls = sum(getattr(part, "channel", None) == "pearls" for part in parts_in(level))
    assert level.properties(".")["pearls"] == pearls


def test_the_game_has_every_part():
    used = {type(part).__name__ for path in LEVELS.values() for part in parts_in(load_level(path))}
    assert used == set(KINDS)
