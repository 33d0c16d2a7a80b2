"""Fights in real Godot, and in the same scenes read without it."""

import base64
from collections import Counter
from pathlib import Path

import pytest

from rectphys import load_level
from tests.action import scenes
from tests.godot.harness import ROOT, cases

SUITE = Path(__file__).with_name("fights.gd")
SIGNALS = {"attack": "weapon_used", "hurt": "blow_taken", "defeat": "body_defeated"}
SIGNALS |= {"spawn": "copy_spawned", "death": "hero_died"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return scenes.write_all(tmp_path_factory.mktemp("fights"))


@pytest.fixture(scope="module")
def suite(each_mode, folder):
    return each_mode.run_suite(SUITE, folder.as_posix(), timeout=60)


@pytest.mark.parametrize("case", cases(SUITE))
def test_case(suite, case):
    suite.check_case(case)


def fight(level, ticks):
    world, hashes, kinds = level.world, [], Counter()
    for tick in range(world.tick, world.tick + ticks):
        move = 1 if tick % 120 < 60 else -1
        level["World/Hero"].control(move, jump=tick % 50 < 9, attack=tick % 30 < 20)
        kinds.update(event.kind for event in level.step())
        hashes.append(world.state_hash())
    return hashes, kinds


def test_each_tick_has_the_same_hash_and_each_event_its_signal(suite, folder):
    level = load_level(folder / "melee.tscn", project=ROOT)
    assert (level.world.lives, level["World/Hero"].health) == (7, 3)
    assert level["World/Cannon"].team == "forts"
    hashes, kinds = fight(level, 400)
    assert hashes == suite.values["melee"][0]
    assert {name: kinds[kind] for kind, name in SIGNALS.items()} == suite.values["melee"][1]


def test_a_save_from_godot_plays_on_here(suite, folder):
    hashes, _, saved, places = suite.values["melee"]
    level = load_level(folder / "melee.tscn", project=ROOT)
    level.world.restore(base64.b64decode(saved))
    in_play = [body for body in level.world.bodies if not body._is_template()]
    assert len(in_play) == len(places) and sum(bool(body.template) for body in in_play) >= 3
    assert fight(level, 250)[0] == hashes[150:]
