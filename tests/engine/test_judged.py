"""The short form of `python -m tests.engine.judge`."""

import random

import pytest

from tests.engine.judge import scenes
from tests.engine.judge.__main__ import CHECKS


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_a_player_finds_no_fault(check):
    played = seed = 0
    while played < 1500 or seed < 6:
        played += check(random.Random(seed))
        seed += 1


def test_a_corner_that_meets_a_corner_head_on_is_alike_in_a_mirror():
    """In this scene, a round body on the floor walks one of its corners into a box's."""
    assert scenes.a_mirrored_world_gives_the_mirrored_result(random.Random(492))
