"""The engine process: packets on the standard streams, the handshake, and the request loop.

A packet is the word `MAGIC`, a kind, the payload's length (three uint32), then the payload.
NumPy can take seconds to load, so what needs it is imported only once Godot has been greeted.
"""

import gc
import json
import os
import struct
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Protocol

import rectphys
from rectphys._bridge import lifeline
from rectphys._bridge.messages import ProtocolError, read
from rectphys._bridge.protocol import Greeting, Progress

if TYPE_CHECKING:
    from rectphys._bridge.dispatch import Session

PROTOCOL = 3
MAGIC = 0x59485052  # "RPHY"
#: A snapshot at its limit of 256 MB, and room for the rest of its message.
MAX_PACKET = 272 * 1024 * 1024
HEADER = struct.Struct("<III")
_PULSE_SECONDS = 0.25


class Packet(IntEnum):
    """What a packet holds."""

    HELLO = 0
    PROGRESS = 1
    READY = 2
    BUSY = 3
    CALLS = 4
    REPLY = 5
    QUIT = 6
    OFFER = 7
    #: What Python prints, when it has no stream of its own.
    OUTPUT = 8
    #: Rows of those tables of the kernels, which the extension hands over for a recording.
    JOURNAL = 9
    POSES = 10
    #: No packet has these: the other side is gone, or is not the engine.
    END = 11
    GARBAGE = 12


class Channel(Protocol):
    """Carries packets."""

    def send(self, kind: Packet, payload: bytes = b"") -> None: ...

    def receive(self) -> tuple[int, bytes]: ...


class Pipes:
    """Packets over a pair of binary streams."""

    def __init__(self, source: BinaryIO, sink: BinaryIO) -> None:
        self._source, self._sink = source, sink
        self._lock = threading.Lock()

    def send(self, kind: Packet, payload: bytes = b"") -> None:
        """Write one packet, from any thread."""
        with self._lock:
            self._sink.write(HEADER.pack(MAGIC, kind, len(payload)) + payload)
            self._sink.flush()

    def receive(self) -> tuple[int, bytes]:
        """Read one packet. The end of the stream reads as QUIT."""
        header = self._source.read(HEADER.size)
        if len(header) < HEADER.size:
            return Packet.QUIT, b""
        magic, kind, length = HEADER.unpack(header)
        if magic != MAGIC or length > MAX_PACKET:
            raise ProtocolError("the input is not rectphys's protocol; Godot starts this program")
        payload = self._source.read(length)
        return (kind, payload) if len(payload) == length else (Packet.QUIT, b"")


def main(load_editor: Callable[[], None] = lambda: None) -> int:
    """Serve Godot on the standard streams until it says to stop, or is gone.

    `load_editor` adds the editor's requests, and is called only for the editor.
    """
    channel = _take_streams()
    lifeline.own_descendants()
    try:
        session = greet(channel, load_editor)
        if session is not None:
            serve(channel, session)
    except ProtocolError as error:
        print(f"rectphys: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        pass
    return 0


def serve(channel: Channel, session: "Session") -> None:
    """Answer calls until any other packet arrives."""
    try:
        while (packet := channel.receive())[0] == Packet.CALLS:
            channel.send(Packet.REPLY, session.answer(packet[1]))
    finally:
        close_worlds(session)


def close_worlds(session: "Session") -> None:
    """Which finishes their recordings."""
    from rectphys._bridge.variant import encode

    for world in list(session.worlds):
        session.answer(encode([["close", world]]))


def hello() -> bytes:
    """The first packet's Variant, a dictionary, written here because the encoder needs NumPy."""

    def variant(value: int | str) -> bytes:
        if isinstance(value, int):
            return struct.pack("<Iq", 0x10002, value)
        return struct.pack("<II", 4, len(value)) + value.encode() + bytes(-len(value) % 4)

    items: list[int | str] = ["protocol", PROTOCOL, "version", rectphys.__version__]
    items += ["pid", os.getpid()]
    return struct.pack("<II", 27, len(items) // 2) + b"".join(map(variant, items))


def read_greeting(payload: bytes) -> Greeting:
    try:
        return read(Greeting, json.loads(payload))
    except (ValueError, RecursionError):
        problem = "the addon speaks another protocol; run `rectphys install` again"
        raise ProtocolError(problem) from None


def session_for(godot: Greeting, send_busy: Callable[[], None]) -> "Session":
    from rectphys._bridge.dispatch import Session

    return Session(_folder(godot.project), _folder(godot.recordings), send_busy)


def load_requests() -> None:
    """Fill the table of requests with those of a game."""
    from rectphys._bridge import (  # noqa: F401
        play_tests,
        queries,
        restoring,
        spawning,
        stepping,
        worlds,
    )


def _take_streams() -> Channel:
    """Keep the pipes for the protocol, so that a stray `print` or `input` cannot touch them."""
    channel = Pipes(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    # Godot reads this stream by the line, as UTF-8.
    sys.stdout = sys.stderr = os.fdopen(
        os.dup(2), "w", buffering=1, encoding="utf-8", errors="backslashreplace"
    )
    return channel


def greet(channel: Channel, load_editor: Callable[[], None] = lambda: None) -> "Session | None":
    """Get ready to serve. None if Godot has gone, or has taken the engine into its own process."""
    channel.send(Packet.HELLO, hello())
    kind, payload = channel.receive()
    if kind != Packet.HELLO:
        return None
    godot = read_greeting(payload)
    lifeline.exit_with(godot.pid, godot.launcher)

    def report(fraction: float, label: str) -> None:
        channel.send(Packet.PROGRESS, _as_json(Progress(fraction, label)))

    if godot.wants_inside:
        with _pulse(channel):
            from rectphys import _native
            from rectphys._bridge import embedding

            _native.prepare(report)
            offer = embedding.offer(godot.launcher)
        channel.send(Packet.OFFER, _as_json(offer))
        if channel.receive()[0] != Packet.HELLO:
            return None
    with _pulse(channel):
        from rectphys import _native

        session = session_for(godot, lambda: channel.send(Packet.BUSY))
        _native.load(report)
        load_requests()
        if godot.is_editor:
            load_editor()
    gc.freeze()  # or each full collection would walk every module, and stall the game
    channel.send(Packet.READY)
    return session


def _as_json(message: tuple[Any, ...]) -> bytes:
    return json.dumps(message, ensure_ascii=False).encode(errors="replace")


def _folder(path: str) -> Path | None:
    return Path(path) if path else None


@contextmanager
def _pulse(channel: Channel) -> Iterator[None]:
    """Tell Godot that a slow start is not a hang."""
    done = threading.Event()

    def beat() -> None:
        while not done.wait(_PULSE_SECONDS):
            channel.send(Packet.BUSY)

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
