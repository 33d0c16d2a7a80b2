import os

import pytest

from tests.godot.harness import MODES, Godot, find_godot


@pytest.fixture(scope="session")
def godot_path():
    """The Godot executable. Without one a test skips, or fails if RECTPHYS_REQUIRE_GODOT is 1."""
    executable = find_godot()
    if executable is None:
        reason = "needs Godot 4.6: set GODOT, put it on PATH, or run `python3 tools/dev.py test`"
        if os.environ.get("RECTPHYS_REQUIRE_GODOT") == "1":
            pytest.fail(reason)
        pytest.skip(reason)
    return executable


@pytest.fixture(scope="session")
def godot(godot_path):
    """Godot on this repository's project, imported, with the engine compiled."""
    from rectphys import World

    World()
    return Godot(godot_path).import_project()


@pytest.fixture(scope="session", params=MODES)
def each_mode(godot, request):
    """The same, with the engine inside the game, and again with it as a child process."""
    return godot.in_mode(request.param)
