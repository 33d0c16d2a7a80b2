"""What `check` and the editor warn of."""

import pytest

from rectphys import LevelError, load_level
from rectphys._checking.check import Checker
from tests.action.scenes import ZONE, Cast, melee
from tests.levels.samples import write

HERO = {"controller": ("Platformer", {})}
KEY, LOCK = {"channel": '"keys"'}, {"channel": '"keys"', "spend": "true"}


def rules(folder, cast, **files):
    write(folder, {"project.godot": "", "level.tscn": cast.level(), **files})
    checker = Checker(None, 120, lambda: None)
    checker.check(folder / "level.tscn", lambda _: None)
    return [(each.node.removeprefix("World/"), each.rule) for each in checker.problems()]


def test_a_sound_fight_has_no_warning(tmp_path):
    write(tmp_path, {"project.godot": "", **melee()})
    checker = Checker(None, 30, lambda: None)
    checker.check(tmp_path / "melee.tscn", lambda _: None)
    assert checker.problems() == []


@pytest.mark.parametrize(
    ("template", "y", "rule"),
    [("", 92, "spawner-without-template"), ("../Foe", 108, "spawner-without-room")],
)
def test_a_spawner_that_never_spawns(tmp_path, template, y, rule):
    cast = Cast().add("Den", (50, y), **ZONE, Spawner={"template": f'NodePath("{template}")'})
    assert rules(tmp_path, cast.add("Foe", (0, 92))) == [("Den", rule)]


def test_a_template_may_lie_anywhere_but_its_copies_may_not_fall_out(tmp_path):
    cast = Cast().add("Foe", (0, 108))
    cast.add("Den", (900, 0), **ZONE, Spawner={"template": 'NodePath("../Foe")'})
    assert rules(tmp_path, cast) == [("Den", "falls-out")]


def test_a_spawner_that_copies_itself(tmp_path):
    cast = Cast().add("Seed", (0, 0), **ZONE, Spawner={"template": 'NodePath(".")', "total": 1})
    cast.add("Den", (0, 0), **ZONE, Spawner={"template": 'NodePath("../Seed")', "total": 1})
    assert rules(tmp_path, cast) == [("Seed", "spawns-itself"), ("World", "past-limit")]


@pytest.mark.parametrize(
    ("foe", "is_warned"),
    [({}, True), ({"Health": {}, "team": '"heroes"'}, True), ({"Health": {}}, False)],
)
def test_a_weapon_that_can_hurt_nothing(tmp_path, foe, is_warned):
    cast = Cast().add("Hero", (0, 92), **HERO, Sword={}, Health={}).add("Foe", (99, 92), **foe)
    assert rules(tmp_path, cast) == [("Hero", "weapon-hurts-nothing")] * is_warned


@pytest.mark.parametrize("keys", [1, 2])
def test_more_locked_doors_than_keys(tmp_path, keys):
    cast = Cast().add("A", (50, 92), kind=0, Door=LOCK).add("B", (90, 92), kind=0, Door=LOCK)
    for number in range(keys):
        cast.add(f"Key{number}", (0, 92), **ZONE, Pickup=KEY)
    assert rules(tmp_path, cast) == [("A", "too-few-keys"), ("B", "too-few-keys")] * (keys < 2)


def test_keys_may_come_from_an_earlier_level(tmp_path):
    earlier = Cast().add("Exit", (0, 0), Goal={"keep_channels": 'PackedStringArray("keys")'})
    cast = Cast().add("Gate", (50, 92), kind=0, Door=LOCK)
    assert rules(tmp_path, cast, **{"earlier.tscn": earlier.level()}) == []


@pytest.mark.parametrize("total", [0, 2, 3])
def test_a_goal_counts_the_foes_that_spawners_will_make(tmp_path, total):
    cast = Cast().add("Foe", (0, 92), Health={"channel": '"foes"'})
    cast.add("Den", (50, 92), **ZONE, Spawner={"template": 'NodePath("../Foe")', "total": total})
    cast.add("End", (0, 0), **ZONE, Goal={"channel": '"foes"', "count": 3, "touch": "false"})
    assert rules(tmp_path, cast) == [("End", "too-few-pickups")] * (total == 2)


def test_a_power_up_that_nothing_gives(tmp_path):
    cast = Cast().add("Hero", (0, 92), controller=("Platformer", {"dash_channel": '"boots"'}))
    assert rules(tmp_path, cast) == [("Hero", "nothing-opens")]


def test_a_template_scene_needs_a_body_for_its_root(tmp_path):
    cast = Cast("inner").add("Den", (0, 0), **ZONE, Spawner={"template": 'ExtResource("inner")'})
    write(tmp_path, {"level.tscn": cast.level(), "inner.tscn": Cast().level()})
    with pytest.raises(LevelError, match=r"must have a RectBody for its root, and inner\.tscn"):
        load_level(tmp_path / "level.tscn")
