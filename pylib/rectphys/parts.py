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

    #: The health that it takes. 0 kills outright, and any kills a hero with no `Health`.
    damage: int = 0
    #: How fast it throws back a dynamic body that it hurts.
    knock_back: float = 120
    _: KW_ONLY
    #: The sides that hurt. They turn with the body.
    sides: int = 15
    #: Kills only a hero who is crushed by it or against it.
    only_crushing: bool = False
    #: A hero who lands on it bounces, and removes it or takes 1 of its `Health`.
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
    _: KW_ONLY
    #: Off ends the level as soon as `channel` has `count`, wherever the hero is.
    touch: bool = True


@dataclass(frozen=True)
class Pickup(Part):
    """A hero takes it, which removes it."""

    _KIND = KINDS["Pickup"]

    #: The channel that it adds 1 to.
    channel: str | None = None
    _: KW_ONLY
    #: The health that it gives back, up to the hero's `points`.
    heal: int = 0
    #: The sides from which it is taken. They turn with the body.
    sides: int = 15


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
    #: The sides from which it is pressed. They turn with the body.
    sides: int = 15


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
    #: It is a lock: it opens for good when a hero touches it with `count`, and takes that.
    spend: bool = False


@dataclass(frozen=True)
class Spring(Part):
    """Launches any dynamic body that touches it, whatever is pressed."""

    _KIND = KINDS["Spring"]

    #: How far it launches, from where it was touched.
    height: float
    _: KW_ONLY
    #: The way that it points. It turns with the body.
    direction: Pair = (0, -1)
    #: The sides that launch. With none, a solid's is the face that it points from, and a sensor has
    #: all.
    sides: int = 0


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
    _: KW_ONLY
    #: It waits for a fresh press of up or down, as a pipe or a doorway does.
    needs_press: bool = False


@dataclass(frozen=True)
class Raft(Part):
    """Carries any dynamic body whose centre is over it, and keeps it from water and from static
    sensors' hazards. It is for top-down games.
    """

    _KIND = KINDS["Raft"]


@dataclass(frozen=True)
class Health(Part):
    """Lets a body or a cell be hurt. With none left, a hero dies and comes back whole, and anything
    else is removed.
    """

    _KIND = KINDS["Health"]

    #: How much health it has when it is whole.
    points: int = 3
    #: How long a hero is safe after a blow. No other body ever is.
    safe_time: float = 1
    #: The channel that its defeat adds 1 to.
    channel: str | None = None
    #: Its end loses the level.
    vital: bool = False


@dataclass(frozen=True)
class Sword(Part):
    """Hurts and knocks back what is in front, once a swing, and never through a wall."""

    _KIND = KINDS["Sword"]

    #: How far it reaches from the body's edge.
    reach: float = 16
    #: The health that a blow takes.
    damage: int = 1
    #: How long a swing lasts.
    time: float = 0.15
    #: The least time from one attack to the next.
    cooldown: float = 0.3
    #: If set, it works only while this channel is on.
    channel: str | None = None
    _: KW_ONLY
    #: How wide a swing is. 0 is as wide as the body.
    width: float = 0
    #: How fast it throws back a dynamic body that it hurts.
    knock_back: float = 120
    #: Where it points on a tile, a fixed body or a `Tank`. It turns with the body.
    direction: Pair = (1, 0)


@dataclass(frozen=True)
class Gun(Part):
    """Fires a shot from its body's edge. That ends at the first solid or foe, or at its range."""

    _KIND = KINDS["Gun"]

    #: How fast a shot flies.
    speed: float = 240
    #: The health that a shot takes.
    damage: int = 1
    #: The least time from one attack to the next.
    cooldown: float = 0.4
    #: If set, it works only while this channel is on.
    channel: str | None = None
    _: KW_ONLY
    #: How far a shot flies, along its path.
    shot_range: float = 1024
    #: The side of a shot, which is no larger than the body.
    shot_size: float = 4
    #: How much of the world's gravity a shot feels.
    gravity_scale: float = 0
    #: How often a shot bounces off what it cannot hurt.
    bounces: int = 0
    #: It aims at the nearest hero of another team that it sees, and fires only then.
    aimed: bool = False
    #: How far it sees.
    sight: float = 240
    #: How fast it throws back a dynamic body that it hurts.
    knock_back: float = 0
    #: Where it points on a tile, a fixed body or a `Tank`. It turns with the body.
    direction: Pair = (1, 0)
    #: The layers of solids that a shot flies over, such as water.
    passes: int = 0


@dataclass(frozen=True)
class Spawner(Part):
    """Copies a body, with its parts and what is attached to it, whenever there is room."""

    _KIND = KINDS["Spawner"]

    #: The body to copy, which is out of play for good.
    template: Any
    #: The time from one copy to the next.
    every: float = 2
    #: How many of its copies may be alive at once.
    limit: int = 3
    #: How many it makes in all. 0 has no end.
    total: int = 0
    #: If set, it works only while this channel is on.
    channel: str | None = None


@dataclass(frozen=True)
class Timer(Part):
    """Goes on and off by itself, and counts 1 in its channel while it is on."""

    _KIND = KINDS["Timer"]

    #: The channel that it counts in.
    channel: str
    #: How long it stays on.
    on_time: float = 1
    #: How long it stays off. With 0, it stays on for good.
    off_time: float = 1
    #: How long it waits before it first goes on.
    delay: float = 0


@dataclass(frozen=True)
class Room(Part):
    """One screen or chamber of a level. What moves or attacks in it waits for a hero."""

    _KIND = KINDS["Room"]

    #: The camera keeps to it while it is the hero's room.
    camera: bool = True
    #: When the hero dies in it or comes back to it, its crates and movers are home again and its
    #: floors whole.
    reset: bool = True


# end generated


#: By name, in the order of `KINDS`.
_CLASSES: dict[str, Any] = {each.__name__: each for each in Part.__subclasses__()}
