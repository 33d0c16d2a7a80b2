"""Writes down everything that is done to a world."""

import contextlib
import os
import struct
import sys
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

import rectphys
from rectphys._state.constants import MAX_FILE_BYTES, PHYSICS_REVISION
from rectphys._state.questions import POSE_TICKS, TICK_OP
from rectphys.body import Body
from rectphys.replay import _folder
from rectphys.replay._container import PREFIX, SIGNATURE, VERSION, pack_block
from rectphys.replay._entries import Call, Pending, pack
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
    If the disk or the size limit runs out, recording stops with a message and play goes on.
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
        self._file = self.path.open("wb", buffering=0)
        self._file.write(PREFIX.pack(SIGNATURE, VERSION))
        self._open.add(self.path)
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

    def close(self) -> None:
        """Write the rest, and the final hash."""
        if not self._stopped.is_set():
            self._engine.kernels.note_poses(self._engine.store.address)
            self._take_poses()
            self._pending.append(Call("#hash", (self._world.state_hash(),)))
            self._stop()
        if self._writer is None:
            self._keep_writing()
        else:
            self._writer.join()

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
            if name == "restore":
                self._pending.append(Call("#tick", (self._world.tick,)))

    def _write_now(self) -> None:
        """Bring the file up to date, and go on recording."""
        if not self._stopped.is_set():
            self._engine.kernels.note_poses(self._engine.store.address)
            self._take_poses()
            self._flush()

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
        with contextlib.closing(self._file):
            while not (self._stopped.is_set() or self._stopped.wait(_WRITE_SECONDS)):
                self._flush()
            self._flush()
        self._open.discard(self.path)
        self._pending.clear()

    def _flush(self) -> None:
        with self._lock:
            entries = self._pending[:]
            del self._pending[: len(entries)]
            self._write(entries)

    def _write(self, entries: list[Pending]) -> None:
        if self._file.closed or not entries:
            return
        data = pack(entries)
        block = pack_block(data)
        self._stored += len(block)
        self._unpacked += len(data)
        try:
            self._make_room()
            view = memoryview(block)
            while view:
                view = view[self._file.write(view) :]
        except OSError as error:
            print(f"rectphys: {self.path.name} ends here: {error}", file=sys.stderr)
            self._stop()
            with contextlib.suppress(OSError):
                self._file.close()

    def _make_room(self) -> None:
        if max(self._stored, self._unpacked) > MAX_FILE_BYTES:
            raise OSError("it has reached the limit of 256 MB")
        if self._cap is not None and self._stored > self._reserved:
            reserve = min(_RESERVE, self._cap // 16)
            coming = self._stored - self._file.tell() + reserve * len(self._open)
            if not _folder.make_room(self.path.parent, self._cap - coming, set(self._open)):
                raise OSError("recordings have reached their cap; raise RECTPHYS_RECORDINGS_MB")
            self._reserved = self._stored + reserve
