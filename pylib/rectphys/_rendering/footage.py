"""A level and a recording behind one face, so that either can be filmed."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rectphys.body import Body
from rectphys.playtest import Playtest
from rectphys.replay._recording import Player, Recording
from rectphys.trails import Tracker, Trail
from rectphys.world import World


class Footage(NamedTuple):
    """A level or a recording, ready to be stepped and drawn."""

    title: str
    world: World
    ticks: int
    advance: Callable[[], object]
    trails: Callable[[], list[Trail]]
    find: Callable[[str], Body | None]
    failures: Callable[[], list[str]]


def of_level(playtest: Playtest, ticks: int) -> Footage:
    level, index = playtest.level, playtest._main_world()
    return Footage(
        level.path.name,
        list(level.worlds.values())[index],
        ticks,
        playtest._advance,
        lambda: playtest._trails(index),
        level.get,
        lambda: [str(error) for error in level.errors],
    )


def of_recording(recording: Recording, ticks: int | None) -> Footage:
    trace = recording._trace()
    difference, wanted = trace.first_difference, recording.ticks if ticks is None else ticks
    # The world is drawn only as long as it is as it was.
    length = min(wanted, recording.ticks if difference is None else difference - 1)
    player = Player(recording)
    player.advance()
    tracker = Tracker(player.world)

    def advance() -> None:
        player.advance()
        tracker.advance(player.was_restored)

    def trails() -> list[Trail]:
        is_whole = player.ticks == length and ticks is None
        return trace.trails if is_whole else tracker.trails(player.names)

    differs = difference is not None and difference <= wanted
    failures = (
        [f"tick {difference:,} is not as recorded, so bodies are drawn as before it"]
        if differs
        else []
    )
    title = Path(recording.scene).name or recording.path.name
    return Footage(title, player.world, length, advance, trails, player.find, lambda: failures)
