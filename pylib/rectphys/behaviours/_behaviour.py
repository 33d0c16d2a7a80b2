"""The class that a behaviour file extends."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

if TYPE_CHECKING:
    from rectphys._channels import Channels
    from rectphys.body import Body, Controls
    from rectphys.events import Event
    from rectphys.world import World

_Value = TypeVar("_Value")


class Message(NamedTuple):
    """A named event that a behaviour sent."""

    body: Body
    name: str
    value: Any
    #: The tick after which it was sent.
    tick: int


class _Shortcut(Generic[_Value]):
    """A property that gives way to a behaviour's own attribute of the same name."""

    def __init__(self, read: Callable[[Any], _Value]) -> None:
        self._read = read

    def __get__(self, behaviour: Behaviour | None, owner: type) -> _Value:
        return self if behaviour is None else self._read(behaviour)  # type: ignore[return-value]


class BehaviourError(Exception):
    """A behaviour failed. The message begins with its file and line."""


class Behaviour:
    """Steers one body. Class attributes are its parameters, and instance attributes its state.

    After each tick it hears the body's events, and then `tick` runs.
    """

    # Slots keep these two out of `vars(self)`, which is what a snapshot stores.
    __slots__ = ("__dict__", "body", "world")

    body: Body
    world: World
    #: What the body's player or script holds: `move`, and each button, such as `jump`.
    input: _Shortcut[Controls] = _Shortcut(lambda self: self.body.input)
    #: The world's channels, to read and set.
    channels: _Shortcut[Channels] = _Shortcut(lambda self: self.world.channels)

    def start(self) -> None:
        """Runs once, when the behaviour is attached. A restore does not run it again."""

    def tick(self) -> None:
        """Runs after every tick."""

    def attach(
        self,
        body: Body,
        behaviour: str | os.PathLike[str] | type[Behaviour],
        parameters: Mapping[str, Any] | None = None,
    ) -> Behaviour | None:
        """Give a behaviour to another body, such as one that this has just added."""
        attached: Behaviour | None = self.world._extension.attach(body, behaviour, parameters)
        return attached

    def send(self, name: str, value: Any = None) -> None:
        """Send a named event, which Godot hears as a signal. `value` is plain data, or bodies."""
        self.world._extension._send(self.body, name, value)

    def on_event(self, event: Event) -> None:
        """Hears each event of the body. This calls `on_hit`, `on_enter` and so on, if defined.

        `event.other` is the other party, whichever way round the engine reported the pair, and a
        hit's `normal` points toward this behaviour's body. A crush is heard by the crushed body.
        """
        handler = getattr(self, f"on_{event.kind}", None)
        if handler is not None:
            handler(event)
