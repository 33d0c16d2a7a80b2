"""The class that a behaviour file extends."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rectphys.body import Body
    from rectphys.events import Event
    from rectphys.world import World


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

    def on_event(self, event: Event) -> None:
        """Hears each event of the body. This calls `on_hit`, `on_enter` and so on, if defined.

        `event.other` is the other party, whichever way round the engine reported the pair, and a
        hit's `normal` points toward this behaviour's body. A crush is heard by the crushed body.
        """
        handler = getattr(self, f"on_{event.kind}", None)
        if handler is not None:
            handler(event)
