"""The stand-ins do what Godot's own nodes do. Godot gives every expected value."""

import re
from itertools import zip_longest
from pathlib import Path

import pytest

HERE = Path(__file__).parent
SOURCES = {path.stem: path.read_text("utf-8") for path in sorted(HERE.glob("*.gd"))}
SCENARIOS = [
    name for text in SOURCES.values() for name in re.findall(r"^func play_(\w+)\(\)", text, re.M)
]
LEVELS = 12


def agree(godots, ours, slack):
    if isinstance(godots, list) and isinstance(ours, list):
        return len(godots) == len(ours) and all(map(agree, godots, ours, [slack] * len(ours)))
    if isinstance(godots, int | float) and isinstance(ours, int | float):
        return abs(godots - ours) <= slack
    return godots == ours


def differences(notes):
    """Frames are the same, and so is all else but lengths and speeds, which are within a slack."""
    return [
        f"frame {godots[0]}: Godot {godots[2]}, but frame {ours[0]}: ours {ours[2]}"
        for godots, ours in zip_longest(notes["godot"], notes["ours"], fillvalue=[None, 0, None])
        if godots[0] != ours[0] or not agree(godots[2], ours[2], godots[1])
    ]


@pytest.fixture(scope="module")
def run(each_mode):
    return each_mode.run_suite("tests/beside_godot/play.gd", RECTPHYS_LEVELS=LEVELS)


@pytest.fixture(scope="module")
def notes(run):
    return run.values


def test_no_scenario_logs_an_error(run):
    run.check_case("test_scenarios")


@pytest.mark.parametrize("name", SCENARIOS + [f"level_{seed}" for seed in range(LEVELS)])
def test_it_plays_as_in_godot(notes, name):
    assert differences(notes[name])[:5] == []


def test_every_member_of_every_stand_in_is_in_a_scenario(run, notes):
    run.check_case("test_members")
    code = re.sub(r"#.*|func play_\w+", "", "".join(SOURCES.values()))
    used = set(re.findall(r"\w+", code))
    members = {name: notes[name] for name in notes if name.startswith("members_")}
    unused = {name: sorted(set(each) - used) for name, each in members.items()}
    assert len(members) == 11 and not any(unused.values()), unused
