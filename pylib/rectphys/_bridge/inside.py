"""The engine inside the game's own process, on the thread that the extension made for it."""

import ctypes
import gc
import io
import os
import signal
import sys
import threading
import traceback
from typing import Any

from rectphys._bridge import lifeline, server
from rectphys._bridge.server import Packet

_ENTRIES = ("ask_nodes", "slide_node", "step_nodes")
_TABLES = ("node_answers", "node_events", "shown", "journal", "poses")
_WATCH_SECONDS = 0.1


class Extension:
    """The extension's C functions. It is a channel for packets, as the pipes are."""

    def __init__(self, path: str) -> None:
        # Never closed, which also keeps Godot from unloading it under a thread that is stuck.
        self._code = code = ctypes.CDLL(path)
        code.rectphys_receive.restype = ctypes.c_void_p
        code.rectphys_send.argtypes = ctypes.c_int64, ctypes.c_char_p, ctypes.c_int64
        code.rectphys_send.restype = code.rectphys_is_interrupted.restype = ctypes.c_bool
        code.rectphys_attach.argtypes = ctypes.c_int64, ctypes.c_void_p
        self._heading = [ctypes.c_int64() for _ in ("kind", "world", "size")]
        #: By Godot's number. A world that is being recorded gets packets of its own.
        self.worlds: dict[int, Any] = {}

    def send(self, kind: Packet, payload: bytes = b"") -> None:
        if not self._code.rectphys_send(kind, payload, len(payload)):
            raise MemoryError("there is no memory for a reply to Godot")

    def receive(self) -> tuple[int, bytes]:
        while True:
            data = self._code.rectphys_receive(*map(ctypes.byref, self._heading))
            kind, world, size = (each.value for each in self._heading)
            payload = ctypes.string_at(data, size)
            if kind not in (Packet.JOURNAL, Packet.POSES):
                return kind, payload
            # The game is running meanwhile, so this must not touch the world's tables.
            if world in self.worlds:
                self.worlds[world].engine.note_direct_calls(payload, kind == Packet.POSES)

    def is_interrupted(self) -> bool:
        """Whether the game has given up waiting for a reply."""
        return bool(self._code.rectphys_is_interrupted())

    def attach(self, world: int, address: int) -> None:
        """Let Godot call the kernels on a world, or with 0 stop that."""
        self._code.rectphys_attach(world, address)

    def use_kernels(self, kernels: Any) -> None:
        from rectphys._state import tables

        words = [
            ctypes.cast(kernels.function(name), ctypes.c_void_p).value or 0 for name in _ENTRIES
        ]
        words += [tables.ROW[name] * tables.COLUMNS for name in _TABLES]
        self._code.rectphys_use_kernels((ctypes.c_int64 * len(words))(*words))


class _Output(io.RawIOBase):
    """Goes to Godot's own output, where the editor shows it."""

    def __init__(self, extension: Extension) -> None:
        self._extension = extension

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2  # for a program that a behaviour starts, and for `faulthandler`

    def write(self, data: Any) -> int:
        self._extension.send(Packet.OUTPUT, bytes(data))
        return len(data)


def main(extension_path: str) -> None:
    """Serve the game until it says to stop."""
    extension = Extension(extension_path)
    output = io.BufferedWriter(_Output(extension))
    sys.stdout = sys.stderr = io.TextIOWrapper(output, "utf-8", "backslashreplace", None, True)
    sys.stdin = open(os.devnull, encoding="utf-8")  # noqa: SIM115 (it lasts as long as Python)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C must still end the game
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_IGN)  # as Python's own program does
    lifeline.own_programs()
    done = threading.Event()
    watchdog = threading.Thread(target=_watch, args=(extension, done), name="rectphys")
    watchdog.start()
    try:
        if (session := server.greet(extension)) is not None:
            from rectphys import _native

            extension.use_kernels(_native.load())
            session.attach, extension.worlds = extension.attach, session.worlds
            server.serve(extension, session)
    except KeyboardInterrupt:
        pass
    finally:
        done.set()
        watchdog.join()
        _end_programs()


def _watch(extension: Extension, done: threading.Event) -> None:
    """Once the game gives up, say where the engine is stuck, and stop it as Ctrl+C would."""
    while not done.wait(_WATCH_SECONDS):
        if extension.is_interrupted():
            engine = threading.main_thread().ident or 0
            stack = traceback.format_stack(sys._current_frames().get(engine), limit=3)
            print("The engine was stopped here:\n" + "".join(stack), end="")
            interrupt = ctypes.py_object(KeyboardInterrupt)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(engine), interrupt)
            _end_programs()
            return


def _end_programs() -> None:
    """Those that behaviours have started."""
    if multiprocessing := sys.modules.get("multiprocessing"):
        for child in multiprocessing.active_children():
            child.kill()
    if subprocess := sys.modules.get("subprocess"):
        for each in gc.get_objects():
            if isinstance(each, subprocess.Popen) and each.returncode is None:
                _end(each)


def _end(program: Any) -> None:
    if getattr(program, "pid", None):
        program.kill()
        program.wait()
