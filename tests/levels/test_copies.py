"""Copies of a level, and several players of one."""

import copy
import pickle

import pytest

from rectphys import Playtest, load_level
from tests.levels.samples import PROJECT, write


@pytest.fixture
def level(tmp_path):
    return load_level(write(tmp_path, PROJECT) / "everything.tscn")


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda w: pickle.loads(pickle.dumps(w))]
)
def test_a_copy_of_a_world_keeps_its_behaviours(level, tmp_path, clone):
    level.step(7)
    (tmp_path / "hopper.py").unlink()
    twin, inert = clone(level.world), type(level.world)()
    inert.restore(level.world.snapshot())
    for world in (twin, inert, level.world):
        world.step(200)
    assert twin.snapshot() == level.world.snapshot()
    assert inert.state_hash() != twin.state_hash()


def test_a_copy_of_a_level_is_a_level_of_its_own(level):
    twin = copy.deepcopy(level)
    twin.step(100)
    assert level.world.tick == 0 and list(twin.values()) == twin.world.bodies
    level.step(100)
    assert twin.world.snapshot() == level.world.snapshot()


def test_two_playtests_of_one_level_each_have_the_whole_trail(level):
    def paths(game):
        return {
            each.name: (each.frames.tolist(), each.positions.tolist()) for each in game.trails()
        }

    alone, first, second = Playtest(copy.deepcopy(level)), Playtest(level), Playtest(level)
    for _ in range(10):
        alone.step(6), first.step(4), second.step(2)
    assert paths(first) == paths(second) == paths(alone)
