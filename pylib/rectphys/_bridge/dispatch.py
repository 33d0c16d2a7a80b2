"""The table of requests, and the session that their handlers share.

A message from Godot is a list of calls, each `[name, *arguments]`. Its reply is
`[results, problems]`: a result for each call, and `[call index, slot, message, corrections]` for
each refusal. The slot is that of the node at fault, or -1 when the whole call failed.
"""

import inspect
import time
import traceback
import types
import typing
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from rectphys._bridge.variant import ProtocolError, decode, encode

# Godot takes four seconds of silence for a hang.
_KEEP_ALIVE_SECONDS = 0.25

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Service = TypeVar("_Service")


class _Handler(NamedTuple):
    function: Callable[..., Any]
    kinds: tuple[Any, ...]


_HANDLERS: dict[str, _Handler] = {}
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
    worlds: dict[int, Any] = field(default_factory=dict)
    _services: dict[type, Any] = field(default_factory=dict)
    _problems: list[list[Any]] = field(default_factory=list)
    _call: int = 0
    _heard: float = 0.0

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

    def refuse(self, slot: int, error: object, corrections: dict[str, Any] | None = None) -> None:
        """Report a refusal, with the values that the node's properties should go back to."""
        self._problems.append([self._call, slot, str(error), corrections or {}])

    def answer(self, message: bytes) -> bytes:
        """Run a message's calls in order. One that fails does not stop the rest."""
        if (at_once := _QUICK.get(message[:1])) is not None:
            return at_once(self, message)
        self._problems, self._call, self._heard = [], 0, time.monotonic()
        results = []
        try:
            calls = decode(message)
            if not isinstance(calls, list):
                raise ProtocolError("a message must be a list of calls")
        except ProtocolError as error:
            self.refuse(-1, error)
            calls = []
        for index, call in enumerate(calls):
            self._call = index
            results.append(self._run(call))
        try:
            return encode([results, self._problems])
        except (TypeError, OverflowError) as error:
            self.refuse(-1, f"internal error: {error}")
            return encode([[None] * len(results), self._problems])

    def _run(self, call: Any) -> Any:
        try:
            return _checked(call)(self, *call[1:])
        except (ValueError, TypeError) as error:
            self.refuse(-1, error)
        except Exception:
            self.refuse(-1, f"internal error; please report it:\n{traceback.format_exc()}")
        finally:
            self.keep_alive()
        return None


def request(name: str) -> Callable[[_Function], _Function]:
    """Register `function(session, *arguments)`, whose arguments are checked by annotation."""

    def register(function: _Function) -> _Function:
        hints = typing.get_type_hints(function)
        names = list(inspect.signature(function).parameters)[1:]
        _HANDLERS[name] = _Handler(function, tuple(_runtime_kind(hints[each]) for each in names))
        return function

    return register


def quick(function: _Function) -> _Function:
    """Register what answers the messages that begin with the byte 255."""
    _QUICK[b"\xff"] = function
    return function


def _runtime_kind(hint: Any) -> Any:
    hint = getattr(hint, "__value__", hint)
    origin = typing.get_origin(hint)
    if origin in (typing.Union, types.UnionType):
        return tuple(map(_runtime_kind, typing.get_args(hint)))
    return {Any: object, float: (int, float)}.get(hint, origin or hint)


def _checked(call: Any) -> Callable[..., Any]:
    if not isinstance(call, list) or not call or not isinstance(call[0], str):
        raise ProtocolError("a call must be a list that starts with a name")
    handler = _HANDLERS.get(call[0])
    if handler is None:
        raise ProtocolError(f"there is no request called {call[0][:80]!r}")
    if len(call) != len(handler.kinds) + 1 or not all(map(isinstance, call[1:], handler.kinds)):
        given = ", ".join(type(argument).__name__ for argument in call[1:20])
        raise ProtocolError(f"request {call[0]!r} cannot take ({given})")
    return handler.function
