"""The engine inside a web page, where there is no process, pipe or thread: Godot calls it."""

import binascii
import contextlib
import gc
from collections.abc import Callable
from typing import Any

from rectphys import _native
from rectphys._bridge import play_tests, server
from rectphys._bridge.dispatch import Session
from rectphys._bridge.server import Packet


class Engine:
    """`keep_alive` puts off the moment at which the page takes long work for a hang."""

    def __init__(self, keep_alive: Callable[[], None]) -> None:
        self._keep_alive = keep_alive
        self._session = Session()
        _native.load()
        server.load_requests()
        gc.freeze()

    def write_recordings(self) -> None:
        """For when the page may be about to close."""
        play_tests.write_recordings(self._session)

    def answer(self, kind: int, sent: Any) -> bytes:
        """The payload of the reply to a packet, which comes as base64 or as a JavaScript array."""
        payload = binascii.a2b_base64(sent) if isinstance(sent, str) else sent.to_bytes()
        if kind == Packet.CALLS:
            return self._session.answer(payload)
        with contextlib.suppress(RuntimeError):  # after a hang, a world may be in any state
            server.close_worlds(self._session)
        if kind == Packet.HELLO:
            self._session = server.session_for(server.read_greeting(payload), self._keep_alive)
        return server.hello()
