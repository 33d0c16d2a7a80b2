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
    "Gun",
    "Hazard",
    "Health",
    "Ladder",
    "Pickup",
    "Portal",
    "Raft",
    "Room",
    "Spawner",
    "Spring",
    "Switch",
    "Sword",
    "Timer",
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
    """Hurts or kills a hero, who comes back at the last checkpoint."""

    _KIND = KINDS["Hazard"]

    #: How much health it takes. 0 kills at once. A hero with no `Health` always dies.
    damage: int = 0
    #: How fast a hurt body is thrown back.
    knock_back: float = 120
    _: KW_ONLY
    #: The sides that hurt. They turn with the body.
    sides: int = 15
    #: It acts only on a hero who is crushed by it or against it.
    only_crushing: bool = False
    #: A hero who lands on it bounces off and removes it. If it has `Health`, it loses 1 point
    #: instead.
    stompable: bool = False
    #: How high the hero bounces after a stomp.
    bounce_height: float = 48


@dataclass(frozen=True)
class Checkpoint(Part):
    """A hero who has touched it comes back here after a death."""

    _KIND = KINDS["Checkpoint"]


@dataclass(frozen=True)
class Goal(Part):
    """Ends the level when a hero reaches it."""

    _KIND = KINDS["Goal"]

    #: If set, the goal works only once this channel has reached `count`.
    channel: str | None = None
    #: The number that `channel` must reach.
    count: int = 1
    _: KW_ONLY
    #: If off, the level ends as soon as `channel` reaches `count`, wherever the hero is.
    touch: bool = True


@dataclass(frozen=True)
class Pickup(Part):
    """Disappears when a hero takes it, as a coin or a key does."""

    _KIND = KINDS["Pickup"]

    #: The channel that it adds 1 to.
    channel: str | None = None
    _: KW_ONLY
    #: How much health it gives back, up to the hero's full health.
    heal: int = 0
    #: The sides from which it is taken. They turn with the body.
    sides: int = 15


@dataclass(frozen=True)
class Switch(Part):
    """Adds 1 to a channel while it is on. Any dynamic body presses it."""

    _KIND = KINDS["Switch"]

    #: The channel that it adds 1 to.
    channel: str
    _: KW_ONLY
    #: When it is on.
    mode: str = "hold"
    #: How long a timed switch stays on.
    time: float = 3
    #: The sides from which it is pressed. They turn with the body.
    sides: int = 15


@dataclass(frozen=True)
class Door(Part):
    """Is open while its channel is at `count` or above. It never closes on a body."""

    _KIND = KINDS["Door"]

    #: The channel that opens it.
    channel: str
    #: The number that `channel` must reach.
    count: int = 1
    _: KW_ONLY
    #: It starts open, and closes when `channel` reaches `count`.
    inverted: bool = False
    #: Makes it a lock. A hero's touch takes `count` from `channel`, and opens it for good.
    spend: bool = False


@dataclass(frozen=True)
class Spring(Part):
    """Launches any dynamic body that touches it."""

    _KIND = KINDS["Spring"]

    #: How far it launches a body.
    height: float
    _: KW_ONLY
    #: The way that it points. It turns with the body.
    direction: Pair = (0, -1)
    #: The sides that launch. With none, a solid launches from the face that it points from, and a
    #: sensor from every side.
    sides: int = 0


@dataclass(frozen=True)
class Ladder(Part):
    """A hero climbs it with up and down, and can jump off it or stand on its top."""

    _KIND = KINDS["Ladder"]

    _: KW_ONLY
    #: How fast a hero climbs.
    speed: float = 80


@dataclass(frozen=True)
class Water(Part):
    """Lifts and slows any dynamic body in it. A platformer swims."""

    _KIND = KINDS["Water"]

    _: KW_ONLY
    #: How strongly it lifts a body. Above 1 the body floats, and below 1 it sinks.
    buoyancy: float = 1.4
    #: Slows a body, in proportion to its speed.
    drag: float = 5
    #: The top swimming speed.
    swim_speed: float = 90


@dataclass(frozen=True)
class Wind(Part):
    """Pushes any dynamic body that is in it."""

    _KIND = KINDS["Wind"]

    #: How fast it blows, and which way. It turns with the body. A hero drifts as if on a conveyor
    #: this fast.
    velocity: Pair = (80, 0)
    _: KW_ONLY
    #: How hard it pushes. To lift a body, this must be more than the body's gravity.
    strength: float = 2400


@dataclass(frozen=True)
class Crumbling(Part):
    """Gives way some time after any dynamic body stands on it."""

    _KIND = KINDS["Crumbling"]

    #: How long it holds before it gives way.
    delay: float = 0.5
    _: KW_ONLY
    #: How long until it grows back. It waits for bodies to leave. 0 means never.
    regrow_time: float = 0


@dataclass(frozen=True)
class Portal(Part):
    """Teleports a hero. The hero must step clear of all portals before using another."""

    _KIND = KINDS["Portal"]

    #: The body where the hero comes out.
    to: Any
    _: KW_ONLY
    #: The player must press up or down to use it, as with a pipe or a doorway.
    needs_press: bool = False


@dataclass(frozen=True)
class Raft(Part):
    """In a top-down game, carries any dynamic body whose centre is over it. Its riders are safe
    from water, and from hazards on static sensors.
    """

    _KIND = KINDS["Raft"]


@dataclass(frozen=True)
class Health(Part):
    """Lets a body or a tile be hurt. At 0 health, a hero dies and anything else is removed."""

    _KIND = KINDS["Health"]

    #: Its full health.
    points: int = 3
    #: How long a hero cannot be hurt after a blow. It applies only to heroes.
    safe_time: float = 1
    #: The channel that gains 1 when it is defeated.
    channel: str | None = None
    #: The level is lost if it dies or is defeated.
    vital: bool = False


@dataclass(frozen=True)
class Sword(Part):
    """Hurts and knocks back what is in front of its body. It never reaches through a wall."""

    _KIND = KINDS["Sword"]

    #: How far it reaches from the body's edge.
    reach: float = 16
    #: The health that a blow takes.
    damage: int = 1
    #: How long a swing lasts.
    time: float = 0.15
    #: The shortest time between two attacks.
    cooldown: float = 0.3
    #: If set, it works only while this channel is on.
    channel: str | None = None
    _: KW_ONLY
    #: How wide a swing is. 0 uses the body's width.
    width: float = 0
    #: How fast a hurt body is thrown back.
    knock_back: float = 120
    #: Where it points if it is on a tile, a fixed body or a `Tank`. It turns with the body.
    direction: Pair = (1, 0)


@dataclass(frozen=True)
class Gun(Part):
    """Fires shots from its body's edge. A shot ends at the first solid or foe."""

    _KIND = KINDS["Gun"]

    #: How fast a shot flies.
    speed: float = 240
    #: The health that a shot takes.
    damage: int = 1
    #: The shortest time between two attacks.
    cooldown: float = 0.4
    #: If set, it works only while this channel is on.
    channel: str | None = None
    _: KW_ONLY
    #: How far a shot flies, along its path.
    shot_range: float = 1024
    #: The width of a shot. It is never larger than the body.
    shot_size: float = 4
    #: How much of the world's gravity a shot feels.
    gravity_scale: float = 0
    #: How often a shot bounces off what it cannot hurt.
    bounces: int = 0
    #: It fires only when it sees a hero of another team, and aims at the nearest.
    aimed: bool = False
    #: How far it sees.
    sight: float = 240
    #: How fast a hurt body is thrown back.
    knock_back: float = 0
    #: Where it points if it is on a tile, a fixed body or a `Tank`. It turns with the body.
    direction: Pair = (1, 0)
    #: The layers of solids that a shot flies over, such as water.
    passes: int = 0


@dataclass(frozen=True)
class Spawner(Part):
    """Copies a body, with its parts and what is attached to it, whenever there is room."""

    _KIND = KINDS["Spawner"]

    #: The body to copy. That body itself never takes part in play.
    template: Any
    #: The time from one copy to the next.
    every: float = 2
    #: How many of its copies may be alive at once.
    limit: int = 3
    #: How many copies it makes in all. 0 means no limit.
    total: int = 0
    #: If set, it works only while this channel is on.
    channel: str | None = None


@dataclass(frozen=True)
class Timer(Part):
    """Turns on and off by itself. It adds 1 to a channel while it is on."""

    _KIND = KINDS["Timer"]

    #: The channel that it adds 1 to.
    channel: str
    #: How long it stays on.
    on_time: float = 1
    #: How long it stays off. With 0, it stays on for good.
    off_time: float = 1
    #: How long it waits before it first goes on.
    delay: float = 0


@dataclass(frozen=True)
class Room(Part):
    """One screen or chamber of a level. Its enemies and movers wait until a hero enters."""

    _KIND = KINDS["Room"]

    #: Keeps the camera inside the room while the hero is there.
    camera: bool = True
    #: Puts back its crates, movers and crumbled floors when the hero dies in it or returns to it.
    reset: bool = True


# end generated


#: By name, in the order of `KINDS`.
_CLASSES: dict[str, Any] = {each.__name__: each for each in Part.__subclasses__()}
