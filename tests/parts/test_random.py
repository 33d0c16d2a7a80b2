from collections import Counter

from tests.parts.playground import play


def test_random_levels_keep_the_rules_and_twins_agree():
    counts = sum((play(seed, 200) for seed in range(8)), Counter())
    wanted = {"death", "respawn", "pickup", "spring", "channel", "open", "crumble", "dash", "swim"}
    assert wanted <= counts.keys(), "the levels have become too tame"
