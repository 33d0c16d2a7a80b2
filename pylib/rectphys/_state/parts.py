"""Level parts and their settings. After a change, run `python tools/generate.py`.

A body or a tile has at most one part of each kind, and one record holds the settings of all kinds.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from . import constants as c
from .setting import Form, Setting

NUMBER, PAIR, SWITCH, WHOLE = Form.NUMBER, Form.PAIR, Form.SWITCH, Form.WHOLE


class PartKind(NamedTuple):
    #: The class in Python. In Godot it has `Rect` in front.
    name: str
    #: Its bit of Parts.kinds. Snapshots and recordings store it.
    bit: int
    help: str
    #: What pictures and the editor draw it in.
    colour: str
    settings: list[Setting]
    #: Whether a tile or a ready-made piece with it is a sensor, unless it is told otherwise.
    is_sensor: bool
    #: The settings that Python takes by position, and whether each must be given.
    arguments: Mapping[str, bool]
    #: One of the four below. A part is offered only the meetings of those that it acts on.
    acts_on: str
    #: The names of the events that it sends, from `event_kinds.py`.
    events: tuple[str, ...]

    @property
    def snake_name(self) -> str:
        """As in the names of its fields, its script and its icon."""
        return re.sub("(?<=.)(?=[A-Z])", "_", self.name).lower()


HEROES, PLATFORMER_HEROES = "heroes", "platformer heroes"
ANY_BODY, OWN_BODY = "any dynamic body", "its own body"

#: The kind of a dead hero's row in `part_states`.
DEATH = 1 << 30
#: In Hull.kinds, beside the parts: the tile blocks nothing.
SENSOR_TILE = 1 << 29

#: By name.
KINDS: dict[str, PartKind] = {}


def _declare(
    name: str,
    colour: str,
    help: str,
    *settings: Setting,
    acts_on: str,
    events: tuple[str, ...] = (),
    sensor: bool = False,
    **arguments: bool,
) -> int:
    """Returns its bit. A kernel reads the setting `speed` of a `Ladder` as `ladder_speed`."""
    kind = PartKind(name, 1 << len(KINDS), help, colour, [], sensor, arguments, acts_on, events)
    if kind.bit >= SENSOR_TILE:
        raise ValueError(f"no bit is left for the part {name}")
    if list(arguments) != [each.name for each in settings[: len(arguments)]]:
        raise ValueError(f"the arguments of {name} must be its first settings, in their order")
    rows = [s._replace(table="parts", field=f"{kind.snake_name}_{s.name}") for s in settings]
    KINDS[name] = kind._replace(settings=rows)
    return kind.bit


def _channel(op: int, default: str | None, help: str) -> Setting:
    return Setting("channel", op, Form.CHANNEL, default, help)


def _count(op: int, help: str) -> Setting:
    return Setting("count", op, WHOLE, 1, help, 1, c.MAX_COUNT, editor=(1, 20, 1))


def _seconds(name: str, op: int, default: float, help: str) -> Setting:
    return Setting(name, op, NUMBER, default, help, 0, c.MAX_SECONDS, "s", editor=(0, 10, 0.01))


_SPEED = (0, c.MAX_SPEED, "px/s")

# The order gives the bits, so a new kind goes last.
# fmt: off
HAZARD = _declare(
    "Hazard", "#e5484d", "Kills a hero, who comes back at the last checkpoint.",
    Setting("sides", 91, WHOLE, c.SIDES, "The sides that kill. They turn with the body.",
            0, c.SIDES, editor='@export_flags("Left", "Right", "Top", "Bottom")'),
    Setting("only_crushing", 92, SWITCH, False,
            "Kills only a hero who is crushed by it or against it."),
    Setting("stompable", 93, SWITCH, False, "A hero who lands on it removes it, and bounces."),
    Setting("bounce_height", 94, NUMBER, 48, "How high that bounce rises.",
            0, c.MAX_EXTENT, "px", applies={"stompable": (True,)}, editor=(0, 400, 1)),
    acts_on=HEROES, events=("death", "respawn", "stomp"))

CHECKPOINT = _declare(
    "Checkpoint", "#30a46c", "A hero who has touched it comes back here after a death.",
    acts_on=HEROES, events=("checkpoint",), sensor=True)

GOAL = _declare(
    "Goal", "#f5f5f5", "Ends the level when a hero reaches it.",
    _channel(95, None, "The channel that must have `count` first. With none, it is always open."),
    _count(96, "What `channel` must have reached."),
    acts_on=HEROES, events=("finish",), sensor=True, channel=False, count=False)

PICKUP = _declare(
    "Pickup", "#ffc53d", "A hero takes it, which removes it.",
    _channel(97, None, "The channel that it adds 1 to."),
    acts_on=HEROES, events=("pickup",), sensor=True, channel=False)

SWITCH_PART = _declare(
    "Switch", "#f76b15", "Adds 1 to a channel while it is on. Any dynamic body presses it.",
    _channel(98, "door", "The channel that it counts in."),
    Setting("mode", 99, Form.CHOICE, "hold", "When it is on.", options={
        "hold": "While it is pressed.",
        "toggle": "From one press to the next.",
        "timed": "While it is pressed, and for `time` after.",
        "once": "For good, from the first press."}),
    _seconds("time", 100, 3, "How long a timed switch stays on.")._replace(
        applies={"mode": ("timed",)}),
    acts_on=ANY_BODY, events=("channel",), channel=True)

DOOR = _declare(
    "Door", "#ad7f58",
    "Is open while its channel has a count: it then blocks nothing, and its other parts do "
    "nothing. It never closes on a body.",
    _channel(101, "door", "The channel that opens it."),
    _count(102, "What `channel` must have reached."),
    Setting("inverted", 103, SWITCH, False, "It is open until then, and closed after."),
    acts_on=OWN_BODY, events=("open", "close"), channel=True, count=False)

SPRING = _declare(
    "Spring", "#99d52a", "Launches any dynamic body that touches it, whatever is pressed.",
    Setting("height", 104, NUMBER, 96, "How far it launches, from where it was touched.",
            1 / c.GRID, c.MAX_EXTENT, "px", editor=(1, 600, 1)),
    Setting("direction", 105, PAIR, (0, -1), "The way that it points. It turns with the body.",
            -c.MAX_FACTOR, c.MAX_FACTOR),
    acts_on=ANY_BODY, events=("spring",), height=True)

LADDER = _declare(
    "Ladder", "#d6b48a",
    "Up and down climb it, and jump leaves it. For a hero, its top is a one-way floor.",
    Setting("speed", 106, NUMBER, 80, "How fast a hero climbs.", *_SPEED, editor=(0, 400, 1)),
    acts_on=PLATFORMER_HEROES, sensor=True)

WATER = _declare(
    "Water", "#0090ff", "Lifts and slows any dynamic body in it. A platformer swims.",
    Setting("buoyancy", 107, NUMBER, 1.4,
            "The lift on a body that is wholly under, as a share of its weight. Above 1 it floats.",
            0, 100, editor=(0, 3, 0.01)),
    Setting("drag", 108, NUMBER, 5, "Slows a body, in proportion to its speed.",
            0, c.MAX_FACTOR, "/s", editor=(0, 20, 0.1)),
    Setting("swim_speed", 109, NUMBER, 90, "The top speed of a controller in it.",
            *_SPEED, editor=(0, 400, 1)),
    acts_on=ANY_BODY, sensor=True)

WIND = _declare(
    "Wind", "#a8e6f0", "Pushes any dynamic body in it, steadily.",
    Setting("velocity", 110, PAIR, (80, 0),
            "How fast it blows. It turns with the body, and a controller walks as if on a "
            "conveyor this fast.", -c.MAX_SPEED, c.MAX_SPEED, "px/s"),
    Setting("strength", 111, NUMBER, 2400,
            "How hard it pushes what is slower. To lift a body, this must be above its gravity.",
            0, c.MAX_ACCELERATION, "px/s²", editor=(0, 8000, 1)),
    acts_on=ANY_BODY, sensor=True, velocity=False)

CRUMBLING = _declare(
    "Crumbling", "#a39a8b", "Gives way some time after any dynamic body stands on it.",
    _seconds("delay", 112, 0.5, "How long it holds."),
    _seconds("regrow_time", 113, 0,
             "How long until it grows back, which waits for bodies to leave. 0 is never."),
    acts_on=ANY_BODY, events=("crumble", "regrow"), delay=False)

PORTAL = _declare(
    "Portal", "#ab4aba",
    "Teleports a hero, who must then step out of all portals before the next one works.",
    Setting("to", 114, Form.BODY, None, "The body at whose position the hero comes out."),
    acts_on=HEROES, events=("portal",), sensor=True, to=True)

RAFT = _declare(
    "Raft", "#12a594",
    "Carries any dynamic body whose centre is over it, and keeps it from water and from static "
    "sensors' hazards. It is for top-down games.",
    acts_on=ANY_BODY, sensor=True)
# fmt: on

ALL = (1 << len(KINDS)) - 1
FOR_ANY_BODY = sum(kind.bit for kind in KINDS.values() if kind.acts_on == ANY_BODY)
STORED = [each for kind in KINDS.values() for each in kind.settings]

# Parts.switch_mode
HOLD, TOGGLE, TIMED, ONCE = range(4)
# Touch.sides, beside the side of the part that was met, in its own axes
FROM_ABOVE, CRUSHING = 16, 32
# Meeting.sides alone: it came down on the part, if only on a round edge
FELL_ON = 64
