"""The short form of `python -m tests.engine.judge`."""

import random

import pytest

from tests.engine.judge.__main__ import CHECKS


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_a_player_finds_no_fault(check):
    played = seed = 0
    while played < 1500 or seed < 6:
        played += check(random.Random(seed))
        seed += 1
