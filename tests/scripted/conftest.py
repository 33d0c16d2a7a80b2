import functools

import pytest

from rectphys._measuring.game import GameCopy
from rectphys._measuring.measure import measure
from rectphys._nodes.godot_scene import GodotScene
from tests.scripted.scenes import write_game


@pytest.fixture(scope="session")
def game(tmp_path_factory):
    return write_game(tmp_path_factory.mktemp("four heroes"))


@pytest.fixture(scope="session")
def copy_of(godot_path):
    """The game has no class name and no picture, so it needs no import."""
    return lambda project: GameCopy(godot_path, project, 60, is_imported=True)


@pytest.fixture(scope="session")
def measured(game, copy_of):
    @functools.cache
    def measured(hero):
        scene = GodotScene(game / f"{hero}.tscn")
        with copy_of(game) as copy:
            return measure(scene, scene.root, copy).measurement

    return measured
