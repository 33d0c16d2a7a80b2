"""Replays whatever a user's path holds, and says of each recording whether it is as recorded."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rectphys.replay import _finding
from rectphys.replay._recording import Progress, Recording
from rectphys.replay._tester_recordings import TesterRecordings


class Verdict(NamedTuple):
    recording: Path
    scene: str
    version: str
    revision: int
    ticks: int
    tick_rate: int
    first_difference: int | None
    hash: str
    complete: bool


def replay_all(
    path: Path, load_kernels: Callable[[], None], report: Progress
) -> tuple[list[Verdict], list[str]]:
    """The verdicts from the oldest to the newest, and what could not be read."""
    if not _finding.holds_many(path):
        with _finding.one_recording(path) as file:
            recording = Recording(file)
        load_kernels()
        return [_verdict(file, recording, report)], []
    load_kernels()
    verdicts = []
    with TesterRecordings(path) as recordings:
        home = path if path.is_dir() else path.parent
        for number, source in enumerate(_finding.newest_first(recordings.sources)[::-1]):
            report(number / len(recordings.sources))
            if verdict := recordings.read(source, partial(_verdict, home / source.label)):
                verdicts.append(verdict)
    if not verdicts:
        raise _finding.nothing_opens(path, recordings.problems)
    return verdicts, recordings.problems


def _verdict(name: Path, recording: Recording, report: Progress | None = None) -> Verdict:
    world, _, difference = recording.replay(report)
    about = recording.scene, recording.version, recording.revision, recording.ticks
    return Verdict(
        name, *about, world.tick_rate, difference, world.state_hash(), recording.is_complete
    )
