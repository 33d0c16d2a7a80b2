"""A folder of recordings that play-testers sent back, and what happened in each.

The files come from strangers. They are read as data, within limits, and a bad one spoils no other.
Nothing that they name is opened or run.
"""

import os
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

from rectphys._state.constants import MAX_FILE_BYTES
from rectphys._words import printable
from rectphys.replay._container import SUFFIX, RecordingError
from rectphys.replay._plays import NO_WAY_TO_WIN, Play, read_play
from rectphys.replay._recording import Recording, read_heading

MOST_FILES = 5000
#: For all the zips of a folder together, and for replaying one recording.
MOST_UNZIPPED_BYTES, MOST_SECONDS = 2 * 1024**3, 60.0
_MOST_ZIPS_DEEP = 3
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)

_Result = TypeVar("_Result")


class Source(NamedTuple):
    #: Its file's name, after its zip's. Like `scene`, it is safe to print.
    label: str
    path: Path
    scene: str
    time: datetime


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
                heading = read_heading(path)
                sources.append(Source(label, path, printable(heading.scene, 400), heading.time))
            except RecordingError as error:
                self._blame(label, path, error)
        self.sources = self._distinct(sources)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._work.cleanup()

    def read(self, source: Source, work: Callable[[Recording], _Result]) -> _Result | None:
        """None for one that holds no play, or turns out to be bad and is then a problem."""
        deadline = time.monotonic() + MOST_SECONDS

        def pulse() -> None:
            self._keep_alive()
            if time.monotonic() > deadline:
                raise RecordingError(f"it takes over {MOST_SECONDS:.0f} s to replay")

        try:
            recording = Recording(source.path)
            recording._pulse = pulse
            if recording._is_play():
                return work(recording)
            if recording._blocks.is_cut:
                raise RecordingError("it is cut short before its first tick")
        except (ValueError, RuntimeError, ArithmeticError, LookupError, MemoryError) as error:
            self._blame(source.label, source.path, error)
        return None

    def plays(self, sources: list[Source]) -> Iterator[tuple[Source, Play | None]]:
        """Of one level. It yields after each replay, with None if it has nothing to show yet.

        A level with no Goal can be given up only if it can be won, which another play may show.
        """
        waiting, can_be_won = [], False
        for source in sources:
            play = self.read(source, partial(read_play, label=source.label))
            can_be_won |= play is not None and play.outcome == "finished"
            if play is not None and play.doubt == NO_WAY_TO_WIN:
                waiting.append((source, play))
                play = None
            yield source, play
        for source, play in waiting:
            yield source, play._replace(outcome="gave up", doubt="") if can_be_won else play

    def _blame(self, label: str, path: Path, error: Exception) -> None:
        self.problems.append(f"{label}: {printable(str(error).removeprefix(f'{path}: '), 200)}")

    def _recordings(self, folder: Path) -> Iterator[tuple[str, Path]]:
        for path in files_in(folder):
            label = printable(
                path.name if path == folder else path.relative_to(folder).as_posix(), 200
            )
            yield from self._within(label, path, 0)

    def _within(self, label: str, path: Path, depth: int) -> Iterator[tuple[str, Path]]:
        """A recording itself, or those of a zip, which may hold testers' zips."""
        if path.suffix.lower() != ".zip":
            yield label, path
            return
        try:
            if depth >= _MOST_ZIPS_DEEP:
                raise ValueError("it lies too deep in other zips; unzip it first")
            with zipfile.ZipFile(path) as archive:
                for entry in archive.filelist:
                    name = entry.filename.rpartition("/")[2]
                    if not name.lower().endswith((SUFFIX, ".zip")) or name.startswith("."):
                        continue
                    if entry.file_size > min(MAX_FILE_BYTES, self._room):
                        raise ValueError(
                            "it unpacks past the limit of 256 MB a file, or 2 GB a folder"
                        )
                    inner = f"{label}/{printable(name, 120)}"
                    try:
                        copy = self._unzipped(archive, entry)
                    except _BAD_ZIP as error:
                        self._blame(inner, path, error)
                    else:
                        yield from self._within(inner, copy, depth + 1)
        except _BAD_ZIP as error:
            self._blame(label, path, error)

    def _unzipped(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Path:
        """Under a name of our own, so that those in the zip lead nowhere."""
        self._room -= max(entry.file_size, MOST_UNZIPPED_BYTES // (10 * MOST_FILES))
        # Only these two methods stop at the size that an entry declares.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("it is compressed in an unusual way; unzip it first")
        suffix = ".zip" if entry.filename.lower().endswith(".zip") else SUFFIX
        copy = Path(self._work.name, f"{self._room}{suffix}")
        with archive.open(entry) as packed, copy.open("wb") as file:
            while part := packed.read(1 << 20):
                file.write(part)
                self._keep_alive()
        return copy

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
