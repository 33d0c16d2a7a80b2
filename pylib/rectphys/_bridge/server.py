"""The engine process: packets on the standard streams, the handshake, and the request loop.

A packet is the word `MAGIC`, a kind, the payload's length (three uint32), then a Variant.
NumPy can take seconds to load, so what needs it is imported only once Godot has been greeted.
"""

import gc
import os
import struct
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import rectphys
from rectphys._bridge import lifeline
from rectphys._bridge.errors import ProtocolError

if TYPE_CHECKING:
    from rectphys._bridge.dispatch import Session

PROTOCOL = 2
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


class Channel:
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
        session = _greet(channel, load_editor)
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


def session_for(godot: Any, send_busy: Callable[[], None]) -> "Session":
    """From Godot's own hello."""
    from rectphys._bridge.dispatch import Session

    if not isinstance(godot, dict) or godot.get("protocol") != PROTOCOL:
        raise ProtocolError("the addon speaks another protocol; run `rectphys install` again")
    return Session(_folder(godot.get("project")), _folder(godot.get("recordings")), send_busy)


def load_requests() -> None:
    """Fill the table of requests with those of a game."""
    from rectphys._bridge import play_tests, queries, restoring, spawning, worlds  # noqa: F401


def _take_streams() -> Channel:
    """Keep the pipes for the protocol, so that a stray `print` or `input` cannot touch them."""
    channel = Channel(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    # Godot reads this stream by the line, as UTF-8.
    sys.stdout = sys.stderr = os.fdopen(
        os.dup(2), "w", buffering=1, encoding="utf-8", errors="backslashreplace"
    )
    return channel


def _greet(channel: Channel, load_editor: Callable[[], None]) -> "Session | None":
    channel.send(Packet.HELLO, hello())
    kind, payload = channel.receive()
    if kind != Packet.HELLO:
        return None
    with _pulse(channel):
        from rectphys import _native
        from rectphys._bridge.variant import decode, encode

        godot = decode(payload)
        session = session_for(godot, lambda: channel.send(Packet.BUSY))
        lifeline.exit_with(godot.get("pid"), godot.get("launcher"))
        _native.load(lambda part, label: channel.send(Packet.PROGRESS, encode([part, label])))
        load_requests()
        if godot.get("editor"):
            load_editor()
    gc.freeze()  # or each full collection would walk every module, and stall the game
    channel.send(Packet.READY)
    return session


def _folder(value: Any) -> Path | None:
    return Path(value) if isinstance(value, str) and value else None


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
