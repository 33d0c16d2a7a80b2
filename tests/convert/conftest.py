import pytest

from rectphys._convert import godot
from rectphys._convert.classes import Classes
from rectphys._packaging.setup.source import addon_files


@pytest.fixture(scope="session")
def classes(godot_path):
    return Classes(godot.class_list(godot_path), addon_files())
