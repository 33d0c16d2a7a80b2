"""Levels whose answer is known. A run is judged by playing it here, through the public API."""

import pytest

from rectphys import Platformer, TopDown, explore
from tests.exploring import generated
from tests.exploring.pairs import PAIRS


def hero_of(world):
    return next(body for body in world.bodies if isinstance(body.controller, Platformer | TopDown))


def play_through(world, run):
    """The kinds of its events."""
    hero, kinds = hero_of(world), []
    for step in run:
        hero.control(**step)
        kinds += [event.kind for event in world.step()]
    return kinds


def finishes(world, run):
    kinds = play_through(world, run)
    return "finish" in kinds and "death" not in kinds


@pytest.mark.parametrize("name", PAIRS)
def test_a_level_that_can_be_finished_is(name):
    build, setting, _ = PAIRS[name]
    world = build(setting)
    found = explore(world, states=200_000, survey=False)
    assert found.run is not None, found
    assert finishes(world, found.run)


@pytest.mark.parametrize("name", PAIRS)
def test_its_twin_that_cannot_be_is_not(name):
    build, _, setting = PAIRS[name]
    found = explore(build(setting), states=1500 if name == "behaviour" else 12_000)
    assert found.run is None
    listed, other = (found.unreached, found.unknown)[:: 1 if found.complete else -1]
    assert listed[-1].kind == "goal" and not other
    assert found.blocked.reason and not found.traps
    assert found.verdict.startswith("No way found") and "impossible" not in str(found)


@pytest.mark.parametrize("seed", range(12))
def test_where_random_inputs_ended_is_found(seed):
    world = generated.level(seed)
    assert finishes(world, explore(world, states=generated.STATES, survey=False).run)
