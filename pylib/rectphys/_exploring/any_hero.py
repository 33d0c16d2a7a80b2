"""`explore`, for a hero with a controller and for one that a script moves."""

import os
from collections.abc import Callable, Iterable
from typing import Any

from .._checks import PairLike
from .._measuring.game import CancelledError, GameCopy, find_godot
from ..body import Body
from ..levels.level import Level
from ..shapes import Rect
from ..world import World
from . import explore as stages
from .budget import Progress
from .findings import Exploration, Run
from .scripted import ScriptedLevel, as_scripted, start_scripted


def explore(
    level: Level | World,
    seconds: float | None = None,
    *,
    hero: Body | str | None = None,
    goal: Body | str | Rect | PairLike | None = None,
    hazards: Iterable[Body | str] = (),
    godot: bool | str | os.PathLike[str] = False,
    states: int | None = None,
    survey: bool = True,
    previous: Run | None = None,
    resolution: float | None = None,
    memory: int = 512,
    threads: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Callable[[], object] | None = None,
) -> Exploration:
    """Search for a way to finish a level, by playing its hero. The level is left as it was.

    It takes at most `seconds`: 30, unless the budget is in `states`, which gives the same result
    on any machine. Without `survey` it looks for a run alone, and tries `previous` first either
    way. `memory` is its cap in MB. It ends with what it has once `cancel()` is true.

    For a hero that a script moves, `hazards` names nodes that kill it. `godot`, which is True or
    the program, has the real game play the run, and measures the hero first if it must.
    """
    options: dict[str, Any] = {"seconds": seconds, "states": states, "survey": survey}
    options |= {"previous": previous, "resolution": resolution, "memory": memory}
    options |= {"threads": threads, "progress": progress, "cancel": cancel}
    hazards = [hazards] if isinstance(hazards, str | Body) else list(hazards)
    scripted = as_scripted(level, may_add_hero=bool(godot)) if isinstance(level, Level) else None
    if scripted is None and (godot or hazards):
        raise ValueError(
            "this level's hero has a controller, so Godot plays it as it plays here; "
            + ("leave out godot" if godot else "give each hazard a Hazard part")
        )
    if scripted is None:
        return stages.explore(level, hero=hero, goal=goal, **options)

    def report(_title: str, fraction: float) -> None:
        if progress is not None:
            progress(Progress(fraction, 0, None))

    if not godot:
        played = ScriptedLevel(scripted, hero, goal, hazards)
        return played.estimate(played.measurement(None, report), options)
    program, scene = find_godot(None if godot is True else godot, "--godot-path"), scripted._scene
    with GameCopy(program, scene.project.root, scene.tick_rate, cancel) as copy:
        try:
            played = start_scripted(scripted, copy, hero, goal, hazards)
            return played.confirm(played.measurement(copy, report), copy, options, report)
        except CancelledError:
            raise ValueError("this was cancelled before the hero was measured") from None
