"""A level as it is once its scripts have built it: with the hero, rooms and doors that they add."""

from collections.abc import Collection

from rectphys._measuring.game import GameCopy, GameError
from rectphys._nodes.godot_scene import GodotScene, Started

#: Ticks for deferred calls, and then seconds more to wait for what is still missing.
_FIRST_TICKS, _WAITS = 3, (1, 2, 4)


def as_started(scene: GodotScene, copy: GameCopy, wanted: Collection[str] = ()) -> GodotScene:
    """It waits a while for a hero, and for the nodes that are `wanted`, by name or by path."""
    started = None
    try:
        game = copy.launch()
        game.open(scene.project.label(scene.saved_as), "")
        for ticks in _FIRST_TICKS, *(each * scene.tick_rate for each in _WAITS):
            if (texts := game.ask("census", ticks, scene.path.name)) is None:
                break
            started = GodotScene(scene.path, scene.project.root, scene.saved_as, Started(**texts))
            if started.heroes and all(started.named(each) for each in wanted):
                break
        if started is None:
            raise GameError("the game left it at once")
        if not started.heroes and game.script_error:
            raise GameError(f"it got no hero, and a script failed: {game.script_error}")
    except GameError as error:
        raise ValueError(f"{scene.saved_as.name} cannot be played in Godot: {error}") from None
    return started
