import pytest

from rectphys._packaging.setup import SetupError, behaviour_files


def write(project, files):
    for name, text in files.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text, "utf-8")


def test_only_files_that_the_game_names_are_carried(tmp_path):
    named = ["ai/größe's frog.py", "bat.py", "bosses/one.py"]
    write(tmp_path, dict.fromkeys([*named, "test_level.py", "old.py"], ""))
    write(
        tmp_path,
        {
            "level.tscn": 'behaviour = "res://ai/größe\'s frog.py"\nbehaviour = "res://gone.py"',
            "spawner.gd": "bat.behaviour = 'res://bat.py'",
            "attic/.gdignore": "",
            "attic/level.tscn": 'behaviour = "res://old.py"',
        },
    )
    found = behaviour_files.find(tmp_path, [" res://bosses/*.py", ""])
    assert found == [tmp_path / name for name in named]


def test_a_pattern_that_matches_nothing_or_leaves_the_project_is_refused(tmp_path):
    write(tmp_path, {"game/project.godot": "", "secret.py": ""})
    with pytest.raises(SetupError, match="No file"):
        behaviour_files.find(tmp_path / "game", ["ai/*.py"])
    with pytest.raises(SetupError, match="outside the project"):
        behaviour_files.find(tmp_path / "game", ["../secret.py"])


SOURCE = """
import colorsys
from xml import dom
try:
    import absent
except ImportError:
    import fallback
if sys.platform == "win32":
    import winreg
if hungry:
    importlib.import_module("late")
1 / 0
"""


def test_imports_are_found_without_running_the_file(tmp_path):
    write(tmp_path, {"frog.py": SOURCE, "broken.py": "\ndef ("})
    found = behaviour_files.imports_of([tmp_path / "frog.py"])
    needed = [each.module for each in found if not each.is_optional]
    assert needed == ["colorsys", "xml", "xml.dom", "fallback", "late"]
    assert [each.module for each in found if each.is_optional] == ["absent", "winreg"]
    with pytest.raises(SetupError, match=r"broken\.py:2"):
        behaviour_files.imports_of([tmp_path / "broken.py"])
