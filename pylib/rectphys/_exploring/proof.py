"""Plays a run from the start, as a program would, in a world that no search has touched."""

import copy
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._state import buttons, event_kinds, search
from .._state import constants as c
from ..world import World
from . import briefing
from .inventory import Address, Boxes
from .search_problem import SearchProblem

Actions = NDArray[np.int64]
NO_ACTIONS: Actions = np.zeros(0, np.int64)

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


class Replay(NamedTuple):
    """What came of some actions."""

    #: Those that were played, which end with a finish.
    actions: Actions
    has_won: bool
    #: The hero's position and its box, before the first tick and after each.
    path: NDArray[np.float64]
    boxes: Boxes
    deaths: int
    #: The pickups and checkpoints that it got to.
    touched: set[Address]
    #: As they left it.
    world: World


def replay(problem: SearchProblem, actions: Actions) -> Replay:
    world, leader = copy.deepcopy(problem.world), copy.deepcopy(problem.world)
    briefing.aim(leader, problem)
    store, hero = world._engine.store, world._body(problem.hero._id)
    store.roll["leader"] = leader._engine.store.address
    slot, outcome_of = hero._slot(), world._engine.kernels.search_outcome
    path, boxes = [hero.position], [store.nodes[slot].item()[:4]]
    held, outcome, deaths, touched = None, search.GOES_ON, 0, set()
    for action in actions.tolist():
        # An input lasts, unless a behaviour gives another.
        if action != held or problem.is_scripted:
            hero.control(**_STEPS[action])
            held = action
        if events := world.step():
            rows = events._rows[events._rows["body"] == hero._id]
            for kind, *address in rows[["kind", "other", "cell_x", "cell_y"]].tolist():
                deaths += kind == event_kinds.DEATH
                if kind in (event_kinds.PICKUP, event_kinds.CHECKPOINT):
                    touched.add(tuple(address))
        if (outcome := outcome_of(store.address)) == search.ENDED:
            break
        path.append(hero.position)
        boxes.append(store.nodes[slot].item()[:4])
        if outcome == search.WON:
            break
    store.roll["leader"] = 0
    played, has_won = actions[: len(path) - 1], outcome == search.WON
    return Replay(played, has_won, np.array(path), np.divide(boxes, c.GRID), deaths, touched, world)


def prove(problem: SearchProblem, actions: Actions) -> Replay | None:
    """None unless they finish the level."""
    played = replay(problem, actions)
    return played if played.has_won else None
