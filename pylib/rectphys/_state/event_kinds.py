"""What a tick can report. After a change, run `python tools/generate.py`."""

from typing import NamedTuple


class EventKind(NamedTuple):
    name: str
    #: The RectBody signal that the event's `body` emits.
    signal: str
    #: The signal's parameters. Each is a name, a type and the attribute of the event that it takes.
    parameters: tuple[tuple[str, str, str], ...]
    help: str
    #: Whether the behaviour of `other` hears it too.
    is_mutual: bool = False


#: In the order of their numbers.
KINDS: list[EventKind] = []
_OTHER = ("other", "Node2D", "other")
_CELL = ("cell", "Vector2i", "cell")


def _declare(
    name: str, signal: str, help: str, *parameters: tuple[str, str, str], is_mutual: bool = False
) -> int:
    KINDS.append(EventKind(name, signal, parameters, help, is_mutual))
    return len(KINDS) - 1


# fmt: off
HIT = _declare("hit", "hit",
               "The body and `other` began to press on each other. `normal` points toward the "
               "body, and `cell` is the tile that was hit, if any.",
               _OTHER, ("normal", "Vector2", "normal"), _CELL, is_mutual=True)
ENTER = _declare("enter", "entered", "`other` came into this sensor.", _OTHER, is_mutual=True)
EXIT = _declare("exit", "exited", "`other` left this sensor, or was removed inside it.",
                _OTHER, is_mutual=True)
CRUSH = _declare("crush", "crushed",
                 "The body has nowhere to go between two solids. It repeats on each tick while "
                 "that lasts.", ("by", "Node2D", "other"), ("against", "Node2D", "against"))
ESCAPE = _declare("escape", "escaped",
                  "The body reached the edge of the coordinates, and is no longer simulated.")
JUMP = _declare("jump", "jumped", "The body's platformer began a jump.")
# fmt: on
