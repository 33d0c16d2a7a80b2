"""The fuzz targets in a small form that needs no atheris: seeded changes to their seeds."""

import random

import pytest

from tests.fuzz.targets import TARGETS

ROUNDS = 250


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_is_refused_or_runs(name, tmp_path):
    target, dice = TARGETS[name](tmp_path), random.Random(name)
    assert all(target(seed) for seed in target.seeds)
    accepted = [target(target.mutate(dice.choice(target.seeds), dice)) for _ in range(ROUNDS)]
    assert set(accepted) == {True, False}
