"""Writes down everything that is done to a world."""

import atexit
import contextlib
import errno
import os
import struct
import sys
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

import rectphys
from rectphys._files import replacing
from rectphys._state.constants import MAX_FILE_BYTES, PHYSICS_REVISION
from rectphys._state.questions import POSE_TICKS, TICK_OP
from rectphys.body import Body
from rectphys.replay import _folder
from rectphys.replay._container import PREFIX, SIGNATURE, VERSION, pack_block
from rectphys.replay._entries import Call, Pending, count_ticks, pack
from rectphys.world import World

if TYPE_CHECKING:
    from rectphys.levels.level import Level

# A kill loses what has not been written yet.
_WRITE_SECONDS = 0.5
# Room is made in the folder this many bytes ahead, or a 16th of the cap if that is less.
_RESERVE = 1024 * 1024
_LAST_ROW = struct.Struct("<5d")


class Recorder:
    """Records a world from now until `close`. It is also a context manager.

    `bodies` gives the node paths that name inputs and trails.
    A file that is there already is replaced only once the new one is whole. If the disk or the
    size limit runs out, play goes on and `close` raises the OSError. Python's exit closes it too.
    """

    _open: ClassVar[set[Path]] = set()

    def __init__(
        self,
        world: World,
        path: str | os.PathLike[str],
        bodies: Mapping[str, Body] | None = None,
        *,
        scene: str = "",
        world_path: str = "",
        _cap: int | None = None,
    ) -> None:
        self.path = Path(path)
        self._world, self._engine = world, world._engine
        if self._engine.journal is not None:
            raise ValueError("this world is already being recorded; close that recorder first")
        self._digest = self._engine._digest.data  # `engine.digest`, at a third of the cost
        self._pending: list[Pending] = []
        self._cap, self._stored, self._unpacked, self._reserved = _cap, PREFIX.size, 0, 0
        self._stopped, self._lock = threading.Event(), threading.Lock()
        self._writer = None
        if sys.platform != "emscripten":  # a web page has no threads, and no disk to wait for
            self._writer = threading.Thread(target=self._keep_writing, daemon=True)
        when, rules = int(time.time()), (world.tick_rate, PHYSICS_REVISION)
        heading = (rectphys.__version__, when, scene, world_path, *rules)
        start = (self._engine.snapshot(), self._engine.next_serial)
        self._has_tick, self._has_body = False, bool(len(self._engine.ids()))
        self._failure: OSError | None = None
        self._process, self._is_closed = os.getpid(), False
        with contextlib.ExitStack() as files:
            is_taken = self.path.is_file() and self.path.stat().st_size > 0
            written = files.enter_context(replacing(self.path)) if is_taken else self.path
            self._file = files.enter_context(written.open("wb", buffering=0))
            self._file.write(PREFIX.pack(SIGNATURE, VERSION))
            self._files = files.pop_all()
        self._open.add(self.path)
        atexit.register(self.close)
        self._engine.journal = self._hear
        self._engine.kernels.start_poses(self._engine.store.address)
        self._write([Call("#heading", heading)])
        self._write([Call("#start", start)])
        for name, body in (bodies or {}).items():
            if body.alive and body._world is world:
                self.name(body, name)
        if self._writer is not None:
            self._writer.start()

    @classmethod
    def of_level(cls, level: "Level", path: str | os.PathLike[str]) -> Self:
        """Record a level's first world, with the names of its scene and its bodies."""
        scene = level._scene.project.label(level.path)
        return cls(level.world, path, level, scene=scene, world_path=next(iter(level.worlds)))

    @classmethod
    def _for_play_test(cls, world: World, folder: Path, scene: str, world_path: str) -> Self | None:
        """Record into a folder that is kept under its cap. None if recording is off or fails."""
        try:
            cap = _folder.cap_bytes()
            if cap:
                path = _folder.new_path(folder, scene)
                return cls(world, path, scene=scene, world_path=world_path, _cap=cap)
        except (OSError, ValueError) as error:
            print(f"rectphys: this play-test is not recorded: {error}", file=sys.stderr)
        return None

    def name(self, body: Body, path: str) -> None:
        """Give the node path of a body that was added after recording began."""
        if not self._stopped.is_set():
            self._pending.append(Call("#name", (body._id, path)))

    def report_win(self, body: Body | None = None) -> None:
        """Note a win that no `Goal` gave. Without a body, it is the player's."""
        self._report("#win", body)

    def report_death(self, body: Body | None = None) -> None:
        """Note a death that no `Hazard` or `kill` gave. Without a body, it is the player's."""
        self._report("#death", body)

    def close(self) -> None:
        """Write the rest, and the final hash."""
        if self._is_closed or self._process != os.getpid():  # a fork has the same file
            return
        self._is_closed = True
        atexit.unregister(self.close)
        with self._files:
            try:
                self._note_end()
            finally:
                self._stop()
                if self._writer is not None:
                    self._writer.join()
                self._flush()
                self._open.discard(self.path)
            if self._failure is not None and self._cap is None:
                raise self._failure
        if self._cap is not None and not (self._has_tick and self._has_body):
            with contextlib.suppress(OSError):
                self.path.unlink()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _hear(self, name: str, arguments: tuple[Any, ...]) -> None:
        if name == "step":
            self._pending.append(self._digest[0])
            if not self._engine.ticks_run % POSE_TICKS:
                self._take_poses()
                if self._writer is None:
                    self._flush()
        elif name == "edit":
            rows, behaviours = arguments[0].tobytes(), self._world._extension
            self._pending.append([rows] if behaviours is not None and behaviours.running else rows)
        elif name == "#journal":
            rows = arguments[0]
            _, op, high, low, _ = _LAST_ROW.unpack(rows[-_LAST_ROW.size :])
            calls = rows[: -_LAST_ROW.size] if op == TICK_OP else rows
            self._pending += [Call(name, (calls,))] if calls else []
            self._pending += [int(high) << 32 | int(low)] if op == TICK_OP else []
        else:
            self._pending.append(Call(name, arguments))
            self._has_body |= name == "create"
            if name == "restore":
                self._pending.append(Call("#tick", (self._world.tick,)))

    def _report(self, note: str, body: Body | None) -> None:
        if body is not None and body._world is not self._world:
            raise ValueError("this body is not in the world that is being recorded")
        # A door or a pit that reports for itself is not the one who won or died.
        if body is None or not body.alive or body.sensor or body.kind == "static":
            call = Call(note, (0, None))
        else:
            call = Call(note, (body._id, body.position))
        if not self._stopped.is_set():
            self._pending.append(call)

    def _write_now(self) -> None:
        """Make the file complete up to now, and go on recording."""
        self._note_end()
        self._flush()

    def _note_end(self) -> None:
        if not self._stopped.is_set() and self._engine.is_sound:
            self._engine.kernels.note_poses(self._engine.store.address)
            self._take_poses()
            self._pending.append(Call("#hash", (self._world.state_hash(),)))

    def _take_poses(self) -> None:
        store = self._engine.store
        if count := store.count("poses"):
            self._pending.append(Call("#poses", (store.read("poses", count),)))
            store.set_count("poses", 0)

    def _stop(self) -> None:
        if self._engine.journal == self._hear:
            self._engine.store.work["logs_poses"] = False
            self._engine.journal = None
        self._stopped.set()

    def _keep_writing(self) -> None:
        """On a thread, so that a game that is paused and then killed loses nothing either."""
        while not self._stopped.wait(_WRITE_SECONDS):
            self._flush()

    def _flush(self) -> None:
        with self._lock:
            entries = self._pending[:]
            del self._pending[: len(entries)]
            self._write(entries)

    def _write(self, entries: list[Pending]) -> None:
        if self._failure is not None or not entries:
            return
        data = pack(entries)
        block = pack_block(data)
        self._has_tick |= count_ticks(data) > 0
        self._stored += len(block)
        self._unpacked += len(data)
        try:
            self._make_room()
            view = memoryview(block)
            while view:
                view = view[self._file.write(view) :]
        except OSError as error:
            self._failure = OSError(error.errno, error.strerror, str(self._file.name))
            print(f"rectphys: recording has stopped: {error.strerror}", file=sys.stderr)
            self._stop()

    def _make_room(self) -> None:
        if max(self._stored, self._unpacked) > MAX_FILE_BYTES:
            raise OSError(errno.EFBIG, "the recording has reached the limit of 256 MB")
        if self._cap is not None and self._stored > self._reserved:
            reserve = min(_RESERVE, self._cap // 16)
            coming = self._stored - self._file.tell() + reserve * len(self._open)
            if not _folder.make_room(self.path.parent, self._cap - coming, set(self._open)):
                cause = "recordings have reached their cap; raise RECTPHYS_RECORDINGS_MB"
                raise OSError(errno.EFBIG, cause)
            self._reserved = self._stored + reserve
