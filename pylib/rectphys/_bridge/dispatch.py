"""The table of requests, and the session that their handlers share.

What Godot sends is a list of calls, each `[name, *arguments]`, and it gets a `Reply`. A request's
annotations declare it: arguments are checked by them, and the addon's side is generated from them.
"""

import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from rectphys._bridge.messages import ProtocolError, Reader, hints_of, reader
from rectphys._bridge.protocol import Correction, Problem, Reply
from rectphys._bridge.variant import decode, encode

# Godot takes four seconds of silence for a hang.
_KEEP_ALIVE_SECONDS = 0.25
_NOT_SENT = ("session", "return")
_OF_THE_WORLD = Correction(-1, {})

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Service = TypeVar("_Service")


class Handler(NamedTuple):
    function: Callable[..., Any]
    #: By the name of each argument.
    readers: dict[str, Reader]


HANDLERS: dict[str, Handler] = {}
#: By its first byte, which no list of calls has, what answers a message that is no such list.
_QUICK: dict[bytes, Callable[["Session", bytes], bytes]] = {}


@dataclass
class Session:
    """What lasts from one request to the next."""

    #: The folder that `res://` stands for. Without it, no behaviour is loaded.
    project: Path | None = None
    #: Where play-tests are recorded. None unless the game was started from the editor.
    recordings: Path | None = None
    #: Tells Godot that the engine is still at work.
    send_busy: Callable[[], None] = lambda: None
    #: Inside the game, gives the extension the address of a world's tables, or 0.
    attach: Callable[[int, int], None] | None = None
    worlds: dict[int, Any] = field(default_factory=dict)
    _services: dict[type, Any] = field(default_factory=dict)
    _problems: list[Problem] = field(default_factory=list)
    _heard: float = 0.0

    @property
    def is_inside(self) -> bool:
        return self.attach is not None

    def service(self, kind: type[_Service]) -> _Service:
        """The session's one object of a class, made on first use."""
        if kind not in self._services:
            self._services[kind] = kind()
        service: _Service = self._services[kind]
        return service

    def keep_alive(self) -> None:
        """Call this often during long work, so that it is not taken for a hang."""
        now = time.monotonic()
        if now - self._heard > _KEEP_ALIVE_SECONDS:
            self._heard = now
            self.send_busy()

    def refuse(self, error: object, correction: Correction = _OF_THE_WORLD) -> None:
        """Report a refusal, with the node that it concerns and what that should go back to."""
        self._problems.append(Problem(str(error), correction))

    def answer(self, message: bytes) -> bytes:
        """Run a message's calls in order. One that fails does not stop the rest."""
        if (at_once := _QUICK.get(message[:1])) is not None:
            return at_once(self, message)
        self._problems, self._heard = [], time.monotonic()
        try:
            calls = decode(message)
            if not isinstance(calls, list):
                raise ProtocolError("a message must be a list of calls")
        except ProtocolError as error:
            self.refuse(error)
            calls = []
        for linked in self.worlds.values():
            linked.take_over()
        results = list(map(self._run, calls))
        for linked in self.worlds.values():
            linked.hand_back()
        try:
            return encode(Reply(results, self._problems))
        except (TypeError, OverflowError) as error:
            self.refuse(f"internal error: {error}")
            return encode(Reply([None] * len(results), self._problems))

    def _run(self, call: Any) -> Any:
        try:
            function, arguments = _read_call(call)
            return function(self, *arguments)
        except (ValueError, TypeError) as error:
            self.refuse(error)
        except Exception:
            self.refuse(f"internal error; please report it:\n{traceback.format_exc()}")
        finally:
            self.keep_alive()
        return None


def request(name: str) -> Callable[[_Function], _Function]:
    """Register `function(session, *arguments)`."""

    def register(function: _Function) -> _Function:
        hints = hints_of(function)
        readers = {key: reader(hint) for key, hint in hints.items() if key not in _NOT_SENT}
        HANDLERS[name] = Handler(function, readers)
        return function

    return register


def quick(function: _Function) -> _Function:
    """Register what answers the messages that begin with the byte 255."""
    _QUICK[b"\xff"] = function
    return function


def _read_call(call: Any) -> tuple[Callable[..., Any], list[Any]]:
    if not isinstance(call, list) or not call or not isinstance(call[0], str):
        raise ProtocolError("a call must be a list that starts with a name")
    name, *given = call
    if name not in HANDLERS:
        raise ProtocolError(f"there is no request called {name[:80]!r}")
    function, readers = HANDLERS[name]
    try:
        if len(given) != len(readers):
            raise ProtocolError(f"it needs {len(readers)} of them")
        return function, [read(each) for read, each in zip(readers.values(), given, strict=True)]
    except ProtocolError as error:
        raise ProtocolError(f"request {name!r} cannot take its arguments: {error}") from None
