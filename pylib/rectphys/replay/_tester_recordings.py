"""A folder of recordings that play-testers sent back, and what happened in each.

The files come from strangers. They are read as data, within limits, and a bad one spoils no other.
Nothing that they name is opened or run.
"""

import os
import re
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from rectphys._checks import Pair
from rectphys._state import event_kinds
from rectphys._state.constants import MAX_FILE_BYTES
from rectphys.replay._container import SUFFIX, RecordingError
from rectphys.replay._recording import Player, Recording, read_heading
from rectphys.trails import Trail

MOST_FILES = 5000
#: For all the zips of a folder together, and for replaying one recording.
MOST_UNZIPPED_BYTES, MOST_SECONDS = 2 * 1024**3, 60.0
_MOST_PLAYERS, _MOST_POINTS, _MOST_DEATHS = 8, 20_000, 2000
# A longer move between two samples is a respawn or a teleport, and is not drawn as a line.
_LEAP = 48.0
_PLAYERS_NAME = re.compile(r"(?i)(hero|player)[^/]*$")
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)

Outcome = Literal["finished", "gave up", "unknown"]


class Source(NamedTuple):
    #: Its file's name, after its zip's. Like `scene`, it is safe to print.
    label: str
    path: Path
    scene: str


class Play(NamedTuple):
    """One attempt at one level."""

    label: str
    world_path: str
    ticks: int
    paths: list[NDArray[np.float64]]
    deaths: list[Pair]
    #: "unknown" if today's physics plays it another way, after which only its paths are known.
    outcome: Outcome
    #: Where each player finished, or was last.
    ends: list[Pair]


def printable(text: str, most: int = 120) -> str:
    return "".join(each if each.isprintable() else "?" for each in text[:most])


def files_in(folder: Path) -> list[Path]:
    """Also in subfolders, since some browsers unzip what they download. A file gives itself."""
    if folder.is_file():
        return [folder]
    found: list[Path] = []
    for inner, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        wanted = [n for n in sorted(names) if n.lower().endswith((SUFFIX, ".zip")) and n[0] != "."]
        found += filter(Path.is_file, (Path(inner, name) for name in wanted))
    return found


class TesterRecordings:
    """The distinct recordings of a folder. Close it, to delete what it has unzipped."""

    def __init__(self, folder: Path, keep_alive: Callable[[], None] = lambda: None) -> None:
        if not folder.exists():
            raise ValueError(f"there is no folder {folder}")
        #: What was left out, and why.
        self.problems: list[str] = []
        self._keep_alive, self._room = keep_alive, MOST_UNZIPPED_BYTES
        self._work = tempfile.TemporaryDirectory(prefix="rectphys-")
        sources: list[Source] = []
        for label, path in self._recordings(folder):
            keep_alive()
            if len(sources) + len(self.problems) >= MOST_FILES:
                self.problems.append(
                    f"There are over {MOST_FILES:,} files. The rest were not read."
                )
                break
            try:
                sources.append(Source(label, path, printable(read_heading(path).scene, 400)))
            except RecordingError as error:
                self._blame(label, path, error)
        self.sources = self._distinct(sources)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._work.cleanup()

    def play(self, source: Source) -> Play | None:
        """None for a file that turns out to be bad, which is then among the problems."""
        try:
            return _replay(source, self._keep_alive)
        except (ValueError, RuntimeError, ArithmeticError, LookupError, MemoryError) as error:
            self._blame(source.label, source.path, error)
            return None

    def _blame(self, label: str, path: Path, error: Exception) -> None:
        self.problems.append(f"{label}: {printable(str(error).removeprefix(f'{path}: '), 200)}")

    def _recordings(self, folder: Path) -> Iterator[tuple[str, Path]]:
        for path in files_in(folder):
            label = printable(path.name if path == folder else path.relative_to(folder).as_posix())
            if path.suffix.lower() == SUFFIX:
                yield label, path
                continue
            try:
                yield from self._unzipped(label, path)
            except _BAD_ZIP as error:
                self._blame(label, path, error)

    def _unzipped(self, label: str, path: Path) -> Iterator[tuple[str, Path]]:
        """Under names of our own, so that those in the zip lead nowhere."""
        with zipfile.ZipFile(path) as archive:
            for entry in archive.filelist:
                name = entry.filename.rpartition("/")[2]
                if not name.lower().endswith(SUFFIX) or name.startswith("."):
                    continue
                # Only these two methods stop at the size that an entry declares.
                if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise ValueError("it is compressed in an unusual way; unzip it first")
                if entry.file_size > min(MAX_FILE_BYTES, self._room):
                    raise ValueError("it unpacks past the limit of 256 MB a file, or 2 GB a folder")
                self._room -= entry.file_size + 1
                copy = Path(self._work.name, f"{self._room}{SUFFIX}")
                with archive.open(entry) as packed, copy.open("wb") as file:
                    while part := packed.read(1 << 20):
                        file.write(part)
                        self._keep_alive()
                yield f"{label}/{printable(name)}", copy

    def _distinct(self, sources: list[Source]) -> list[Source]:
        """A tester who saves twice sends one play twice: the earlier file begins the later."""
        kept: dict[bytes, list[Source]] = {}
        for source in sorted(sources, key=lambda each: -each.path.stat().st_size):
            self._keep_alive()
            size = min(source.path.stat().st_size, MAX_FILE_BYTES)
            alike = kept.setdefault(_start_of(source.path, 64), [])  # with the heading's checksum
            if not any(_start_of(o.path, size) == _start_of(source.path, size) for o in alike[:16]):
                alike.append(source)
        return sorted(source for alike in kept.values() for source in alike)


def _start_of(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


class _Watcher:
    """Hears each tick of a replay."""

    def __init__(self, keep_alive: Callable[[], None]) -> None:
        self._keep_alive, self._deadline = keep_alive, time.monotonic() + MOST_SECONDS
        #: By the body's name: the frame of each death, and its place unless it has respawned.
        self.deaths: dict[str, list[tuple[int, Pair | None]]] = {}
        self.finishes: dict[str, Pair] = {}

    def pulse(self) -> None:
        self._keep_alive()
        if time.monotonic() > self._deadline:
            raise RecordingError(f"it takes over {MOST_SECONDS:.0f} s to replay")

    def __call__(self, player: Player) -> None:
        rows = player.events
        if rows is None:
            return
        for kind in (event_kinds.DEATH, event_kinds.FINISH):
            for identifier in rows["body"][rows["kind"] == kind].tolist():
                body = player.world._body(identifier)
                name = player.names.get(identifier) or body.name or f"body {identifier}"
                if kind == event_kinds.FINISH and body.alive:
                    self.finishes.setdefault(name, body.position)
                elif kind == event_kinds.DEATH:
                    place = body.position if body.alive and body.state == "dead" else None
                    self.deaths.setdefault(name, []).append((player.ticks, place))


def _replay(source: Source, keep_alive: Callable[[], None]) -> Play:
    recording, watcher = Recording(source.path), _Watcher(keep_alive)
    recording._pulse = watcher.pulse
    trace = recording._trace(watch=watcher)
    steered = {each.body for each in recording.inputs()[0]}
    players = _players(trace.trails, steered | watcher.deaths.keys() | watcher.finishes.keys())
    names = {trail.name for trail in players}
    deaths = [
        place or _place_before(frame, [trail for trail in players if trail.name == name])
        for name in sorted(names)
        for frame, place in watcher.deaths.get(name, [])[:_MOST_DEATHS]
    ]
    # A script that frees the player, in a game that then goes on, has killed them.
    deaths += [_last(trail) for trail in players if trail.end is not None and not watcher.deaths]
    finishes = [place for name, place in watcher.finishes.items() if name in names]
    outcome: Outcome = "gave up" if trace.first_difference is None else "unknown"
    latest = {trail.name: trail for trail in sorted(players, key=lambda each: each.frames[-1])}
    return Play(
        source.label,
        printable(recording.world_path, 400),
        trace.ticks,
        [path for trail in players for path in _paths(trail, _MOST_POINTS // len(players))],
        deaths,
        "finished" if finishes else outcome,
        finishes or [_last(trail) for trail in latest.values()],
    )


def _players(trails: list[Trail], heroes: set[str]) -> list[Trail]:
    """A recording does not say who the player is, and scripts steer enemies in the same way."""
    known = [t for t in trails if t.name in heroes] or [t for t in trails if t.controlled]
    named = [trail for trail in known or trails if _PLAYERS_NAME.search(trail.name[-200:])]
    chosen = named or known or sorted(trails, key=lambda trail: -len(trail.frames))[:1]
    names = list(dict.fromkeys(trail.name for trail in chosen))[:_MOST_PLAYERS]
    return [trail for trail in chosen if trail.name in names][:_MOST_DEATHS]


def _last(trail: Trail) -> Pair:
    x, y = trail.positions[-1].tolist()
    return x, y


def _place_before(frame: int, trails: list[Trail]) -> Pair:
    places = [place for trail in trails if (place := trail.at(frame - 1))]
    return places[0][:2] if places else _last(trails[-1])


def _paths(trail: Trail, most: int) -> Iterator[NDArray[np.float64]]:
    leaps = np.flatnonzero(np.abs(np.diff(trail.positions, axis=0)).max(axis=1, initial=0) > _LEAP)
    stride = len(trail.positions) // most + 1
    for part in np.split(trail.positions, leaps[: most // 4] + 1)[: most // 4]:
        if len(part) > 1:
            yield np.concatenate([part[:-1:stride], part[-1:]])
