"""Crate puzzles, hoards of pickups and crowds of movers."""

import numpy as np
import pytest

from rectphys import explore
from rectphys._exploring.proof import replay
from rectphys._exploring.search_problem import SearchProblem
from rectphys._exploring.searcher import Searcher
from rectphys._state import constants as c
from tests.exploring import kinds
from tests.exploring.test_verdicts import finishes


@pytest.mark.parametrize(("name", "tiles"), [*zip(kinds.PUZZLES, [True, False, True], strict=True)])
def test_a_crate_puzzle_is_solved(name, tiles):
    world = kinds.puzzle(kinds.PUZZLES[name], tiles)
    assert finishes(world, explore(world, states=40_000, survey=False, threads=1).run)


def test_a_puzzle_with_no_solution_has_no_trap():
    found = explore(kinds.puzzle("#####/#$ .#/# @ #/#####"), states=30_000)
    assert found.run is None and found.complete and not found.traps


@pytest.mark.parametrize("one_door", [True, False])
def test_many_keys_and_coins_fit_in_little_memory(one_door):
    world = kinds.hoard(12, 200, one_door)
    found = explore(world, states=8000, memory=64, threads=1)
    assert not found.unreached and not found.unknown and finishes(world, found.run), found


def test_sleeping_movers_and_restored_states_change_no_tick():
    problem = SearchProblem(kinds.parade(120, 24), None, None)
    searcher, pick = Searcher(problem, 1, 8), np.random.default_rng(1)
    assert searcher.has("has_sleepers")
    actions = np.repeat(pick.choice([5, 5, 14, 14, 3], 150), pick.integers(4, 24, 150))
    spot, feet = 0, []
    for part in np.array_split(actions, 20):
        searcher.enter(0)
        searcher.enter(spot)
        feet += searcher.play(part)[["x", "y"]].tolist()
        spot = searcher.keep()
    played = replay(problem, actions)
    assert played.deaths and len(played.world.bodies) < len(problem.world.bodies), (
        "none was stomped"
    )
    boxes = played.boxes[1:] * c.GRID
    assert feet == [((x0 + x1) // 2, y1) for x0, _, x1, y1 in boxes.tolist()]
