"""The short form of `python -m tests.engine.judge`."""

import random

import pytest

from tests.engine.judge import scenes, twin
from tests.engine.judge.__main__ import CHECKS


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_a_player_finds_no_fault(check):
    played = seed = 0
    while played < 1500 or seed < 6:
        played += check(random.Random(seed))
        seed += 1


RARE = {
    "corners meet head on": (scenes.a_mirrored_world_gives_the_mirrored_result, 492),
    "slanted bodies lock in a heap": (scenes.nothing_is_crushed_in_the_open, 465),
    "rounding wedges a stack in its pusher": (scenes.nothing_is_crushed_in_the_open, 635),
    "a rider is shoved and then carried": (scenes.nothing_is_crushed_in_the_open, 1424),
    "the same, by a slow pusher": (scenes.nothing_is_crushed_in_the_open, 2502),
    "the same, by a fast one": (scenes.nothing_is_crushed_in_the_open, 3838),
    "a contact opens and closes within a tick": (scenes.a_lasting_contact_is_one_hit, 475),
    "a frozen solid is turned": (twin.a_restored_twin_agrees, 283),
    "a turning body is carried into the region": (twin.a_restored_twin_agrees, 321),
}


@pytest.mark.parametrize(("check", "seed"), RARE.values(), ids=RARE)
def test_nor_in_a_rare_scene(check, seed):
    assert check(random.Random(seed))
