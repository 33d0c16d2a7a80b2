"""Plays a scene file for a set time, with inputs that are all given beforehand."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from rectphys._files import replacing
from rectphys._nodes.scene import Scene
from rectphys.levels.level import start_level
from rectphys.playtest import Playtest
from rectphys.replay import Recorder

DEFAULT_TICKS = 600

#: An action, the tick that it starts on and how many it lasts, as `Playtest.hold` takes them.
Hold = tuple[str, int | None, int | None]


def start(
    scene: Path, project: Path | None, behaviours: bool, load_kernels: Callable[[], None]
) -> Playtest:
    saved = Scene(scene, project)  # before a compile, so that a bad file is refused at once
    load_kernels()
    return Playtest(start_level(saved, behaviours))


def line_up(
    playtest: Playtest, holds: Iterable[Hold], body: str | None, recording: Path | None
) -> int:
    """Give it holds, and a recording's inputs. Returns how long to play, if nobody says."""
    for action, at, ticks in holds:
        playtest.hold(action, at=at, ticks=ticks, body=body)
    return DEFAULT_TICKS if recording is None else playtest.follow(recording)


def play(
    playtest: Playtest, ticks: int, record: Path | None, report: Callable[[float], None]
) -> None:
    """It goes on past a behaviour that fails, which the level's `errors` then has."""
    with ExitStack() as stack:
        if record is not None:
            draft = stack.enter_context(replacing(record))
            stack.enter_context(Recorder.of_level(playtest.level, draft))
        for tick in range(ticks):
            playtest._advance()
            if tick % 16 == 0:
                report(tick / ticks)


def summarise(playtest: Playtest) -> dict[str, Any]:
    """How the play ended, as plain data."""
    level = playtest.level
    moving = {path: body for path, body in level.items() if body.alive and body.kind != "static"}
    return {
        "scene": str(level.path),
        "ticks": playtest.tick,
        "hashes": {path: world.state_hash() for path, world in level.worlds.items()},
        "events": dict(Counter(event.kind for event in playtest.events)),
        "deaths": [event.tick for event in playtest.events if event.kind == "death"],
        "finished": next((event.tick for event in playtest.events if event.kind == "finish"), None),
        "lost": next((event.tick for event in playtest.events if event.kind == "lose"), None),
        "channels": {path: dict(world.channels) for path, world in level.worlds.items()},
        "bodies": {
            path: {
                "position": body.position,
                "velocity": body.velocity,
                "on_floor": body.is_on_floor(),
                "state": body.state,
            }
            for path, body in sorted(moving.items(), key=lambda item: not item[1].controller)
        },
        "skipped": [skipped._asdict() for skipped in level.skipped],
        "unrun": [each._asdict() for each in level.unrun],
        "errors": [str(error) for error in level.errors],
    }
