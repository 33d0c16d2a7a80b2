from collections import Counter

import pytest

from tests.parts.playground import play
from tests.parts.rambles import CHECKS


def test_random_levels_keep_the_rules_and_twins_agree():
    counts = sum((play(seed, 200) for seed in range(8)), Counter())
    wanted = {"death", "respawn", "pickup", "spring", "channel", "open", "crumble", "dash", "swim"}
    assert wanted <= counts.keys(), "the levels have become too tame"


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_a_player_finds_no_fault_in_random_rooms(check):
    for seed in [*range(25), 51, 68, 102]:
        check(seed)
