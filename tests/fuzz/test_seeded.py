"""The fuzz targets in a small form that needs no atheris: seeded changes to their seeds."""

import random
from pathlib import Path

import pytest

from tests.fuzz.targets import TARGETS

ROUNDS = 250
#: Inputs with which a campaign once found a fault, each named after its target.
FOUND = sorted(Path(__file__).parent.glob("found/*"))


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_is_refused_or_runs(name, tmp_path):
    target, dice = TARGETS[name](tmp_path), random.Random(name)
    assert all(target(seed) for seed in target.seeds)
    accepted = [target(target.mutate(dice.choice(target.seeds), dice)) for _ in range(ROUNDS)]
    assert set(accepted) == {True, False}


@pytest.mark.parametrize("path", FOUND, ids=lambda path: path.name)
def test_what_fuzzing_found_stays_mended(path, tmp_path):
    assert TARGETS[path.name.partition("-")[0]](tmp_path)(path.read_bytes()) in (True, False)
