"""Fights in saves that outlive a change to their level."""

from rectphys import load_level
from tests.action.scenes import melee
from tests.action.test_godot import fight
from tests.levels.samples import body, write


def picture_of(world):
    return sorted((each.position, each.health or 0) for each in world.bodies if each.template)


def test_copies_and_shots_outlive_a_change_to_the_level(tmp_path):
    files = {name: text.replace("wander = true", "") for name, text in melee().items()}
    old = load_level(write(tmp_path, files) / "melee.tscn")
    while not old.world.shots or len(picture_of(old.world)) < 3:
        fight(old, 1)
    heading = '\n[node name="Floor"'
    changed = files["melee.tscn"].replace(heading, body("Rock", (0, 900), kind=0) + heading)
    new = load_level(write(tmp_path, {"melee.tscn": changed}) / "melee.tscn")
    new.world.restore(old.world.snapshot())
    assert [shot.shooter.name for shot in new.world.shots] == [
        s.shooter.name for s in old.world.shots
    ]
    assert picture_of(new.world) == picture_of(old.world)
    assert fight(new, 200)[1] == fight(old, 200)[1]
    assert picture_of(new.world) == picture_of(old.world) and new["World/Rock"].alive
