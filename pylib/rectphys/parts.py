"""Level parts: rules that a body or a tile carries, and that run inside the tick."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from . import _checks
from ._checks import Pair
from ._state.parts import KINDS, PartKind
from ._state.setting import Form

__all__ = ["Part"]
# generated: part exports
__all__ += [
    "Checkpoint",
    "Crumbling",
    "Door",
    "Goal",
    "Hazard",
    "Ladder",
    "Pickup",
    "Portal",
    "Raft",
    "Spring",
    "Switch",
    "Water",
    "Wind",
]
# end generated


class Part:
    """What every part is. Give a list of them as `parts`, with at most one of each kind."""

    _KIND: ClassVar[PartKind]

    def __post_init__(self) -> None:
        values = vars(self)
        for each in self._KIND.settings:
            value, label = values[each.name], f"a {self._KIND.name}'s {each.name}"
            if each.form is not Form.BODY:
                values[each.name] = _checks.setting(each._replace(name=label), value)
            elif value is not None and not hasattr(value, "_world"):
                raise TypeError(f"{label} must be a Body or None, not {value!r}")
        if values.get("direction") == (0, 0):
            raise ValueError(f"a {self._KIND.name}'s direction must point some way, not (0, 0)")


# generated: part classes
@dataclass(frozen=True)
class Hazard(Part):
    """Kills a hero, who comes back at the last checkpoint."""

    _KIND = KINDS["Hazard"]

    _: KW_ONLY
    #: The sides that kill. They turn with the body.
    sides: int = 15
    #: Kills only a hero who is crushed by it or against it.
    only_crushing: bool = False
    #: A hero who lands on it removes it, and bounces.
    stompable: bool = False
    #: How high that bounce rises.
    bounce_height: float = 48


@dataclass(frozen=True)
class Checkpoint(Part):
    """A hero who has touched it comes back here after a death."""

    _KIND = KINDS["Checkpoint"]


@dataclass(frozen=True)
class Goal(Part):
    """Ends the level when a hero reaches it."""

    _KIND = KINDS["Goal"]

    #: The channel that must have `count` first. With none, it is always open.
    channel: str | None = None
    #: What `channel` must have reached.
    count: int = 1


@dataclass(frozen=True)
class Pickup(Part):
    """A hero takes it, which removes it."""

    _KIND = KINDS["Pickup"]

    #: The channel that it adds 1 to.
    channel: str | None = None


@dataclass(frozen=True)
class Switch(Part):
    """Adds 1 to a channel while it is on. Any dynamic body presses it."""

    _KIND = KINDS["Switch"]

    #: The channel that it counts in.
    channel: str
    _: KW_ONLY
    #: When it is on.
    mode: str = "hold"
    #: How long a timed switch stays on.
    time: float = 3


@dataclass(frozen=True)
class Door(Part):
    """Is open while its channel has a count: it then blocks nothing, and its other parts do
    nothing. It never closes on a body.
    """

    _KIND = KINDS["Door"]

    #: The channel that opens it.
    channel: str
    #: What `channel` must have reached.
    count: int = 1
    _: KW_ONLY
    #: It is open until then, and closed after.
    inverted: bool = False


@dataclass(frozen=True)
class Spring(Part):
    """Launches any dynamic body that touches it, whatever is pressed."""

    _KIND = KINDS["Spring"]

    #: How far it launches, from where it was touched.
    height: float
    _: KW_ONLY
    #: The way that it points. It turns with the body.
    direction: Pair = (0, -1)


@dataclass(frozen=True)
class Ladder(Part):
    """Up and down climb it, and jump leaves it. For a hero, its top is a one-way floor."""

    _KIND = KINDS["Ladder"]

    _: KW_ONLY
    #: How fast a hero climbs.
    speed: float = 80


@dataclass(frozen=True)
class Water(Part):
    """Lifts and slows any dynamic body in it. A platformer swims."""

    _KIND = KINDS["Water"]

    _: KW_ONLY
    #: The lift on a body that is wholly under, as a share of its weight. Above 1 it floats.
    buoyancy: float = 1.4
    #: Slows a body, in proportion to its speed.
    drag: float = 5
    #: The top speed of a controller in it.
    swim_speed: float = 90


@dataclass(frozen=True)
class Wind(Part):
    """Pushes any dynamic body in it, steadily."""

    _KIND = KINDS["Wind"]

    #: How fast it blows. It turns with the body, and a controller walks as if on a conveyor this
    #: fast.
    velocity: Pair = (80, 0)
    _: KW_ONLY
    #: How hard it pushes what is slower. To lift a body, this must be above its gravity.
    strength: float = 2400


@dataclass(frozen=True)
class Crumbling(Part):
    """Gives way some time after any dynamic body stands on it."""

    _KIND = KINDS["Crumbling"]

    #: How long it holds.
    delay: float = 0.5
    _: KW_ONLY
    #: How long until it grows back, which waits for bodies to leave. 0 is never.
    regrow_time: float = 0


@dataclass(frozen=True)
class Portal(Part):
    """Teleports a hero, who must then step out of all portals before the next one works."""

    _KIND = KINDS["Portal"]

    #: The body at whose position the hero comes out.
    to: Any


@dataclass(frozen=True)
class Raft(Part):
    """Carries any dynamic body whose centre is over it, and keeps it from water and from static
    sensors' hazards. It is for top-down games.
    """

    _KIND = KINDS["Raft"]


# end generated


#: By name, in the order of `KINDS`.
_CLASSES: dict[str, Any] = {each.__name__: each for each in Part.__subclasses__()}
