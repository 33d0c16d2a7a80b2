"""Plays a run from the start, as a program would, in a world that no search has touched."""

import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._state import buttons, search
from .search_problem import SearchProblem

Actions = NDArray[np.int64]

#: The keywords of `control` for each action.
_STEPS: list[dict[str, Any]] = [
    {"move": (x, y), **buttons.by_name(bits)}
    for bits in range(buttons.ALL + 1)
    for y in (-1, 0, 1)
    for x in (-1, 0, 1)
]


def as_run(actions: Actions) -> list[dict[str, Any]]:
    return [_STEPS[action].copy() for action in actions.tolist()]


def as_actions(run: Any) -> Actions:
    """The reverse of `as_run`."""
    try:
        moves = np.array([step.get("move", (0, 0)) for step in run], float).reshape(len(run), 2)
        bits = [buttons.bits_of(step) for step in run]
    except (AttributeError, TypeError, ValueError):
        raise TypeError("previous must be the `run` of an earlier search, or None") from None
    ways = (moves > 0.5).astype(np.int64) - (moves < -0.5) + 1
    actions: Actions = ways @ (1, 3) + search.BUTTON_SCALE * np.array(bits, np.int64)
    return actions


def prove(problem: SearchProblem, actions: Actions) -> NDArray[np.float64] | None:
    """The hero's path as far as the goal, or None if it does not get there alive."""
    world, leader = copy.deepcopy(problem.world), copy.deepcopy(problem.world)
    problem.aim(leader)
    store, hero = world._engine.store, world._body(problem.hero._id)
    store.roll["leader"] = leader._engine.store.address
    path, outcome_of = [hero.position], world._engine.kernels.search_outcome
    held = None
    for action in actions.tolist():
        if (
            action != held or problem.is_scripted
        ):  # an input lasts, unless a behaviour gives another
            hero.control(**_STEPS[action])
            held = action
        world.step()
        outcome = outcome_of(store.address)
        if outcome not in (search.GOES_ON, search.WON):
            return None
        path.append(hero.position)
        if outcome == search.WON:
            return np.array(path)
    return None
