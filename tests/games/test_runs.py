"""The levels that are made of parts alone, played to their goals in Godot and in Python."""

import functools
from pathlib import Path

import pytest

from rectphys import TileMap, load_level
from rectphys._state.controls import STATES
from rectphys._state.parts import KINDS
from tests.games.runs import LAMPLIGHTER, LEVELS, stored_run
from tests.godot.harness import cases

SUITE = Path(__file__).with_name("runs.gd")


@pytest.fixture(scope="module")
def suite(each_mode):
    return each_mode.run_suite(SUITE)


@pytest.mark.parametrize("case", cases(SUITE))
def test_case(suite, case):
    suite.check_case(case)


@functools.cache
def played(name):
    """The hash and the hero's state after each tick of a level's run."""
    level = load_level(LEVELS[name])
    hero, hashes, states = level["World/Hero"], [], []
    for given in stored_run(name):
        hero.control(**given)
        level.step()
        hashes.append(level.world.state_hash())
        states.append(hero.state)
    assert level.world.finished, "find the runs anew: python -m tests.games.runs"
    return hashes, states


def parts_in(level):
    """Those of each body and of each painted cell."""
    for body in level.values():
        yield from body.parts
        if isinstance(body, TileMap):
            numbers = body.used_cells()[1]
            tiles = body._tiles(numbers)
            yield from (
                part for number in numbers for tile in tiles[number][:1] for part in tile.parts
            )


@pytest.mark.parametrize("name", LEVELS)
def test_every_tick_to_the_goal_has_the_same_hash(suite, name):
    assert played(name)[0] == suite.values[name][0]


def test_the_keepers_sprite_shows_each_state_that_the_game_calls_for(suite):
    states = [state for name in LAMPLIGHTER for state in played(name)[1]]
    assert states == [shown for name in LAMPLIGHTER for shown in suite.values[name][1]]
    assert set(states) >= set(STATES) - {"dead", "wall_slide"}  # a wall jump needs no slide


@pytest.mark.parametrize("name", LEVELS)
def test_no_script_takes_part_in_play(name):
    assert load_level(LEVELS[name]).unrun == []


@pytest.mark.parametrize("name", LAMPLIGHTER)
def test_the_hud_knows_how_many_pearls_there_are(name):
    level = load_level(LEVELS[name])
    pearls = sum(getattr(part, "channel", None) == "pearls" for part in parts_in(level))
    assert level.properties(".")["pearls"] == pearls


def test_the_games_have_every_part():
    levels = [load_level(LEVELS[name]) for name in (*LAMPLIGHTER, "dungeon", "tanks")]
    assert {type(part).__name__ for level in levels for part in parts_in(level)} == set(KINDS)
