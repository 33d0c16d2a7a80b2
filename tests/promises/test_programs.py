"""A program written against a release keeps working in every later one."""

import importlib
import json
from pathlib import Path

import pytest

import rectphys
from rectphys import Touch, World
from rectphys._state import controls, properties
from tests.promises import surface

RELEASES = sorted(path for path in Path(__file__).with_name("samples").iterdir() if path.is_dir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
#: These gain a field with each new button, so they are dataclasses. Their fields keep their order.
NO_LONGER_TUPLES = {"rectphys.replay.Input"}
#: The manual has only ever imported these from `rectphys`.
MOVED = {("rectphys.events", "rectphys.Hit"), ("rectphys.events", "rectphys.Overlap")}
#: Only `snapshot` and `restore` call these, and no manual has shown them.
NEVER_OFFERED = ("Behaviours.save", "Behaviours.prepare")


def read(path):
    return json.loads(path.read_bytes())


def assert_takes_the_same_calls(old, new, where):
    """What a call gave by position or by name still means the same, and nothing more is needed."""
    by_position = [each for each in old if each[1].startswith("POSITIONAL")]
    assert new[: len(by_position)] == by_position, where
    assert [each for each in old if each not in new] == [], where
    assert all(each[2] is not None or each[1].startswith("VAR") for each in new if each not in old)


@each_release
def test_python_names_and_signatures(release):
    for path, old in read(release / "python.json")["names"].items():
        value = surface.resolve(path)
        new = surface.describe(value)
        if "._" not in old["module"] and (old["module"], path) not in MOVED:
            assert getattr(importlib.import_module(old["module"]), value.__name__) is value
        if path in NO_LONGER_TUPLES and "tuple" in old:
            assert [name for name, _, _ in new["call"]][: len(old["tuple"])] == old["tuple"]
            continue
        assert set(old.get("bases", ())) <= set(new.get("bases", ())), path
        assert old.get("numbers", {}).items() <= new.get("numbers", {}).items(), path
        assert old.get("tuple") == new.get("tuple"), f"{path} no longer unpacks as it did"
        if "call" in old:
            assert_takes_the_same_calls(old["call"], new["call"], path)
        for name, member in old.get("members", {}).items():
            if f"{path}.{name}".endswith(NEVER_OFFERED):
                continue
            if isinstance(member, list):
                assert_takes_the_same_calls(member, new["members"][name], f"{path}.{name}")
            else:
                assert new["members"][name] in (member, "writable"), f"{path}.{name}"


@each_release
def test_commands_and_their_options(release):
    now = surface.commands()
    for command, options in read(release / "python.json")["commands"].items():
        for name, (flags, default, required) in options.items():
            assert set(flags) <= set(now[command][name][0]), (command, name)
            assert now[command][name][1] == default and now[command][name][2] <= required
        assert not [name for name, new in now[command].items() if name not in options and new[2]]


@pytest.fixture(scope="module")
def classes(godot):
    run = godot.run_suite("tests/promises/surface.gd")
    run.check_case("test_surface")
    return run.values["surface"]


@each_release
def test_gdscript_classes_and_members(classes, release):
    for name, old in read(release / "gdscript.json").items():
        new = classes[name]
        assert (new["path"], new["uid"]) == (old["path"], old["uid"])
        for key, member in old["members"].items():
            now = new["members"][key]
            if member[0] == "method":
                count = len(member[1])
                assert (now[1][:count], now[2]) == (member[1], member[2]), f"{name}.{key}"
                assert all(default is not None for _, _, default in now[1][count:])
            elif member[0] == "constant" and isinstance(member[1], dict):
                assert member[1].items() <= now[1].items(), f"{name}.{key}"
            else:
                assert now == member, f"{name}.{key}"


def godot_value(members, name):
    """A property's default, as Python would have it."""
    text = members[name][2]
    if (enum := name.title().replace("_", "")) in members:
        return next(key.lower() for key, number in members[enum][1].items() if number == int(text))
    if text.startswith("Vector2"):
        return tuple(map(float, text[8:-1].split(",")))
    return None if text.endswith(("()", "([])")) else json.loads(text)


def test_defaults_and_enum_numbers_are_the_same_in_both_languages(classes):
    world = World()
    subjects = [
        ("RectWorld", world, properties.WORLD),
        ("RectBody", world.add_body(), properties.BODY),
    ]
    subjects += [(f"Rect{n}", getattr(rectphys, n)(), r) for n, r in controls.CONTROLLERS.items()]
    for name, subject, settings in subjects:
        members = classes[name]["members"]
        for each in settings:
            ours = getattr(subject, each.name)
            theirs = godot_value(members, each.long_name or each.name)
            theirs = None if theirs == "" else theirs
            assert (None if ours == () else ours) == theirs, f"{name}.{each.name}"
            if each.options:
                numbers = {key.upper(): number for number, key in enumerate(each.options)}
                assert members[each.name.title().replace("_", "")][1] == numbers
    assert classes["RectBody"]["members"]["Touch"][1] == {each.name: each.value for each in Touch}
