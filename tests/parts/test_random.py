from collections import Counter

from rectphys._state.controls import STATES
from rectphys.events import KINDS
from tests.parts.playground import play


def test_random_levels_keep_the_rules_and_twins_agree():
    counts = sum((play(seed, 200) for seed in range(14)), Counter())
    unseen = {name for name in (*KINDS, *STATES) if not counts[name]}
    assert unseen <= {"escape", "finish", "stomp", "climb"}, "the levels have become too tame"
