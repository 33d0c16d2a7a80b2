"""Reads a recording, and plays it again on a fresh world."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rectphys import _checks
from rectphys._checks import Pair
from rectphys._engine import outlines, snapshots
from rectphys._old_formats import recording_1, recording_2
from rectphys._state import buttons
from rectphys._state import constants as c
from rectphys._state.derived import POSE
from rectphys._state.ops import Op
from rectphys.body import Body
from rectphys.replay._container import Blocks, NotBegunError, RecordingError
from rectphys.replay._entries import Call, Edit, Entry, count_ticks, unpack
from rectphys.trails import Tracker, Trail
from rectphys.world import World

#: Takes the fraction done.
Progress = Callable[[float], None]


class Heading(NamedTuple):
    version: str
    time: datetime
    scene: str
    world_path: str
    #: None in version 1, whose starting state has it.
    tick_rate: int | None
    revision: int


@dataclass(frozen=True)
class Input:
    """What a controller is given from `tick` on. The recording's first tick is 1."""

    tick: int
    body: str
    move: tuple[float, float]
    # generated: button fields
    jump: bool = False
    dash: bool = False
    attack: bool = False
    # end generated


class Replay(NamedTuple):
    """The outcome of a replay."""

    #: As it was at the end, or just after the first difference.
    world: World
    #: How many ticks were played.
    ticks: int
    #: The first of them whose outcome is not the recorded one, or None if all agree.
    first_difference: int | None


def _input(tick: int, body: str, x: float, y: float, bits: float) -> Input:
    held = int(_checks.number("an input's buttons", bits, 0, 255))
    return Input(tick, body, (x, y), **buttons.by_name(held))


def read_heading(path: Path) -> Heading:
    return _heading(Blocks(path, only_first=True))


def _heading(blocks: Blocks) -> Heading:
    with _blame(blocks):
        match list(unpack(blocks[0])):
            case [Call("#heading", (str(version), int(time), str(scene), str(world), *rules))]:
                is_old = blocks.version == recording_1.VERSION
                if 0 <= time < 2**34 and (is_old or list(map(type, rules)) == [int, int]):
                    rate, revision = recording_1.rules(rules) if is_old else rules
                    when = datetime.fromtimestamp(time, UTC)
                    return Heading(version, when, scene, world, rate, revision)
        raise ValueError("it has no heading")


def is_no_play(path: Path) -> bool:
    """Whether it has no tick or no body, as a menu's has. Damage is for its reader to report."""
    try:
        return not Recording(path)._is_play()
    except RecordingError as error:
        return isinstance(error, NotBegunError)


@contextmanager
def _blame(blocks: Blocks) -> Iterator[None]:
    try:
        yield
    except RecordingError:
        raise
    except (ValueError, TypeError) as error:
        raise blocks.error(f"it is damaged: {error}") from None


def _world_of(snapshot: bytes) -> Any:
    (world,) = snapshots.read(snapshot).tables["world"]
    return world


class Trace(NamedTuple):
    """What is known of a recording's paths."""

    trails: list[Trail]
    first_difference: int | None
    #: How many ticks the trails cover.
    ticks: int


class Report(NamedTuple):
    """A win or a death that a script told of."""

    frame: int
    is_win: bool
    #: The body's id and place, or 0 and None for whoever the player is.
    body: int
    place: Pair | None


class Recording:
    """One world's play. Anything wrong with the file is a `RecordingError`."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._blocks = Blocks(self.path)
        heading = _heading(self._blocks)
        #: The rectphys that made it, and when.
        self.version, self.time = heading.version, heading.time
        #: The `res://` path of the scene that was played, and the world's node path in it.
        self.scene, self.world_path = heading.scene, heading.world_path
        #: The revision of the physics that played it. Under another, a replay may differ.
        self.revision = heading.revision
        self._first_rate = heading.tick_rate
        #: Called for each entry that is read. It may raise, to end work that takes too long.
        self._pulse: Callable[[], None] = lambda: None

    @cached_property
    def is_complete(self) -> bool:
        """False if its end is missing: the game was killed, the disk filled or the file was cut."""
        if self._blocks.is_cut:
            return False
        with _blame(self._blocks):
            match list(unpack(self._blocks[-1]))[-1:]:
                case [Call("#hash")]:
                    return True
        return False

    @cached_property
    def ticks(self) -> int:
        """How many ticks it holds."""
        with _blame(self._blocks):
            return sum(count_ticks(self._blocks[index]) for index in range(2, len(self._blocks)))

    @cached_property
    def tick_rate(self) -> int:
        """The world's ticks a second when it took its first tick."""
        with _blame(self._blocks):
            rate = self._first_rate or _world_of(self._start()[0])["tick_rate"].item()
            for entry in self._entries():
                match entry:
                    case int():
                        break
                    case Call("configure", (_, rate, _)):
                        pass
                    case Call("restore", (snapshot,)):
                        rate = _world_of(snapshot)["tick_rate"].item()
            return _checks.whole("its tick rate", rate, 1, 10_000)

    def replay(self, progress: Progress | None = None) -> Replay:
        """Do it all again, with none of the game's code, and compare every tick."""
        player = Player(self)
        while player.advance() and player.first_difference is None:
            if progress is not None and player.ticks % 64 == 0:
                progress(player.ticks / self.ticks)
        return Replay(player.world, player.ticks, player.first_difference)

    def trails(self, progress: Progress | None = None) -> list[Trail]:
        """The path that each body took, for those that moved.

        From the first tick where a replay differs, the paths are those that the recording stores.
        One of version 1 stores none, so its trails end there.
        """
        return self._trace(progress).trails

    def inputs(self) -> tuple[list[Input], int]:
        """The controller inputs given to named bodies, and how many ticks they span.

        Those of Python behaviours are left out, as are the ticks that a restore took back.
        """
        inputs: list[Input] = []
        names: dict[int, str] = {}
        with _blame(self._blocks):
            first = tick = _checks.whole("its tick", _world_of(self._start()[0])["tick"], 0, 2**53)
            for entry in self._entries():
                match entry:
                    case int():
                        tick += 1
                    case Edit(rows, by_behaviour=False):
                        for body, _, x, y, bits in rows[rows[:, 1] == Op.CONTROL].tolist():
                            if name := names.get(body):
                                inputs.append(_input(tick - first + 1, name, x, y, bits))
                    case Call("#name", (int(body), str(name))):
                        names[body] = name
                    case Call("#tick", (int(restored),)):
                        tick = min(max(restored, first), first + self.ticks)
                        while inputs and inputs[-1].tick > tick - first:
                            inputs.pop()
        return inputs, tick - first

    def _is_play(self) -> bool:
        with _blame(self._blocks):
            has_body = bool(snapshots.read(self._start()[0]).tables["bodies"]["serial"].any())
            has_tick = False
            for entry in self._entries():
                has_tick |= isinstance(entry, int)
                has_body |= isinstance(entry, Call) and entry.name == "create"
                if has_tick and has_body:
                    return True
        return False

    def _reports(self) -> tuple[list[Report], dict[int, str]]:
        """With the node paths by body id. It needs no replay, so it holds under any physics."""
        reports, names, frame = [], {}, 0
        with _blame(self._blocks):
            for entry in self._entries():
                match entry:
                    case int():
                        frame += 1
                    case Call("#name", (int(body), str(name))):
                        names[body] = name
                    case Call("#win" | "#death", (int(body), at)):
                        place = _checks.pair("a report's place", at, -1e9, 1e9) if body else None
                        reports.append(Report(frame, entry.name == "#win", body, place))
        return reports, names

    def _trace(
        self, progress: Progress | None = None, watch: "Callable[[Player], None] | None" = None
    ) -> Trace:
        """`watch` sees each tick that is as recorded."""
        player = Player(self)
        player.advance()
        tracker = Tracker(player.world)
        while player.advance() and player.first_difference is None:
            tracker.advance(player.was_restored)
            if watch is not None:
                watch(player)
            if progress is not None and player.ticks % 64 == 0:
                progress(player.ticks / self.ticks)
        difference, ticks = player.first_difference, self.ticks
        if difference is not None and self._blocks.version == recording_1.VERSION:
            tracker._stop(difference)
            ticks = difference - 1
        elif difference is not None:
            tracker._stop()
            with _blame(self._blocks):
                tracker._take_poses(*self._poses(difference, player.names))
        return Trace(tracker.trails(player.names), difference, ticks)

    def _poses(
        self, first: int, names: dict[int, str]
    ) -> tuple[NDArray[Any], dict[int, list[Pair]]]:
        """The stored poses from a frame on, and each body's first polygon. Fills `names`."""
        batches, polygons = [np.zeros(0, POSE)], dict[int, list[Pair]]()
        for entry in self._entries():
            match entry:
                case Call("#poses", (bytes(data),)):
                    batches.append(np.frombuffer(data, POSE))
                case Call("#name", (int(body), str(name))):
                    names[body] = name
                case Call("set_polygon", (int(body), points)) if body not in polygons:
                    steps = outlines.on_grid("a polygon", points).tolist()
                    polygons[body] = [(x / c.GRID, y / c.GRID) for x, y in steps]
        poses = np.concatenate(batches)
        is_sound = np.isfinite(poses["rotation"]) & (poses["body"] > 0) & (poses["body"] < 2**53)
        if not is_sound.all() or (np.diff(poses["frame"]) < 0).any():
            raise ValueError("a pose is out of range or out of order")
        return poses[poses["frame"] >= first], polygons

    def _start(self) -> tuple[bytes, int]:
        """The starting snapshot, and the next body's serial."""
        match list(unpack(self._blocks[1])):
            case [Call("#start", (bytes(snapshot), int(serial)))]:
                return snapshot, serial
        raise ValueError("it has no starting state")

    def _entries(self) -> Iterator[Entry]:
        for index in range(2, len(self._blocks)):
            for entry in unpack(self._blocks[index]):
                self._pulse()
                yield entry


class Player:
    """Replays a tick at a time. The first `advance` stops short of the first tick."""

    def __init__(self, recording: Recording) -> None:
        self.world = World()
        self.ticks = 0
        self.first_difference: int | None = None
        #: The rows of the last tick's events, if it had any.
        self.events: NDArray[Any] | None = None
        #: Whether a restore came just before the last tick.
        self.was_restored = False
        #: Node paths by body id.
        self.names: dict[int, str] = {}
        self._blocks = recording._blocks
        with _blame(self._blocks):
            snapshot, serial = recording._start()
            self.world._engine.apply("restore", (snapshot,))
            self.world._engine.next_serial = serial
        self.world._engine.store.work["keeps_digest"] = True
        self._steps = self._play(recording._entries())

    def advance(self) -> bool:
        """False once there are no more ticks."""
        self.was_restored = False
        return next(self._steps, False)

    def find(self, path: str) -> Body | None:
        """The newest body with this node path, or else with this name."""
        ids = [identifier for identifier, name in self.names.items() if name == path]
        if ids:
            return self.world._body(ids[-1])
        return next((body for body in reversed(list(self.world.bodies)) if body.name == path), None)

    def _play(self, entries: Iterator[Entry]) -> Iterator[bool]:
        engine = self.world._engine
        with _blame(self._blocks):
            for entry in entries:
                if isinstance(entry, int):
                    if not self.ticks:
                        yield True
                    self.events = engine.step(1)
                    self.ticks += 1
                    self._compare(engine.digest == entry)
                    yield True
                elif self.first_difference is None:
                    self._apply(entry)
                else:
                    # Once play has gone another way, an edit may name a body that is not there.
                    with suppress(ValueError):
                        self._apply(entry)

    def _apply(self, entry: Edit | Call) -> None:
        match entry:
            case Edit(rows):
                self.world._engine.edit(rows)
            case Call("#name", (int(body), str(name))):
                self.names[body] = name
            case Call("#hash", (state_hash,)):
                if self._blocks.version > recording_2.VERSION:
                    ours = self.world.state_hash()
                    self._compare(isinstance(state_hash, str) and state_hash == ours)
            case Call("#tick"):
                self.was_restored = True
            case Call("#poses" | "#win" | "#death"):
                pass
            case Call("step"):
                raise ValueError("a tick has no digest")
            case Call(name, arguments):
                self.world._engine.apply(name, arguments)

    def _compare(self, same: bool) -> None:
        if not same and self.first_difference is None:
            self.first_difference = self.ticks
