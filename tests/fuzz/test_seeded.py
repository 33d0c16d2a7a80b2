"""The fuzz targets in a small form that needs no atheris: seeded changes to their seeds."""

import math
import random
import struct
from pathlib import Path

import pytest

from tests.fuzz.targets import TARGETS

ROUNDS = 250
PIECES = [
    *(struct.pack("<i", n) for n in (0, 1, -1, 2, 7, 2**20, 2**31 - 1, -(2**31))),
    *(struct.pack("<d", n) for n in (math.nan, math.inf, -1e300, 1e9, 0.5)),
    *(b"nan", b"1e400", b"-", b"9999999999", b"null", b'"', b"[", b"(", b"\n", b"0", b"1", b"9"),
]
#: Inputs with which a campaign once found a fault, each named after its target.
FOUND = sorted(Path(__file__).parent.glob("found/*"))


def mutate(data, dice):
    data = bytearray(data)
    for _ in range(dice.choice((1, 1, 1, 2, 5))):
        at, piece = dice.randrange(len(data) + 1), dice.choice(PIECES)
        match dice.randrange(5):
            case 0:
                data[at : at + 1] = dice.randbytes(1)
            case 1:
                del data[at : at + dice.choice((1, 4, 40))]
            case 2:
                data[at:at] = piece
            case _:
                data[at : at + len(piece)] = piece
    return bytes(data)


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_is_refused_or_runs(name, tmp_path):
    target, dice = TARGETS[name](tmp_path), random.Random(name)
    assert all(target(seed) for seed in target.seeds)
    accepted = [target(mutate(dice.choice(target.seeds), dice)) for _ in range(ROUNDS)]
    assert set(accepted) == {True, False}


@pytest.mark.parametrize("path", FOUND, ids=lambda path: path.name)
def test_what_fuzzing_found_stays_mended(path, tmp_path):
    assert TARGETS[path.name.partition("-")[0]](tmp_path)(path.read_bytes()) in (True, False)
