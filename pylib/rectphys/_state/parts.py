"""Level parts and their settings. After a change, run `python tools/generate.py`.

A body or a tile has at most one part of each kind, and one record holds the settings of all kinds.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from . import constants as c
from .names import key_of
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
    #: One of the five below. A part is offered only the meetings of those that it acts on.
    acts_on: str
    #: The names of the events that it sends, from `event_kinds.py`.
    events: tuple[str, ...]

    @property
    def snake_name(self) -> str:
        """As in the names of its fields, its script and its icon."""
        return re.sub("(?<=.)(?=[A-Z])", "_", self.name).lower()


HEROES, PLATFORMER_HEROES = "heroes", "platformer heroes"
ANY_BODY, OWN_BODY, FOES = "any dynamic body", "its own body", "other teams"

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


def _sides(op: int, default: int, help: str) -> Setting:
    flags = '@export_flags("Left", "Right", "Top", "Bottom")'
    return Setting("sides", op, WHOLE, default, help, 0, c.SIDES, editor=flags)


def _health(name: str, op: int, default: int, help: str, least: int = 1) -> Setting:
    return Setting(name, op, WHOLE, default, help, least, c.MAX_HEALTH, editor=(least, 20, 1))


def _length(name: str, op: int, default: float, help: str, most: float) -> Setting:
    return Setting(name, op, NUMBER, default, help, 0, c.MAX_EXTENT, "px", editor=(0, most, 1))


def _knock_back(op: int, default: float) -> Setting:
    help = "How fast a hurt body is thrown back."
    return Setting("knock_back", op, NUMBER, default, help, *_SPEED, editor=(0, 600, 1))


def _cooldown(op: int, default: float) -> Setting:
    return _seconds("cooldown", op, default, "The shortest time between two attacks.")


def _power(op: int) -> Setting:
    return _channel(op, None, "If set, it works only while this channel is on.")


def _muzzle(op: int) -> Setting:
    help = "Where it points if it is on a tile, a fixed body or a `Tank`. It turns with the body."
    return Setting("direction", op, PAIR, (1, 0), help, -c.MAX_FACTOR, c.MAX_FACTOR)


_SPEED = (0, c.MAX_SPEED, "px/s")

# The order gives the bits, so a new kind goes last.
# fmt: off
HAZARD = _declare(
    "Hazard", "#e5484d", "Hurts or kills a hero, who comes back at the last checkpoint.",
    _health("damage", 126, 0,
            "How much health it takes. 0 kills at once. A hero with no `Health` always dies.",
            least=0),
    _knock_back(127, 120),
    _sides(91, c.SIDES, "The sides that hurt. They turn with the body."),
    Setting("only_crushing", 92, SWITCH, False,
            "It acts only on a hero who is crushed by it or against it."),
    Setting("stompable", 93, SWITCH, False,
            "A hero who lands on it bounces off and removes it. If it has `Health`, it loses 1 "
            "point instead."),
    Setting("bounce_height", 94, NUMBER, 48, "How high the hero bounces after a stomp.",
            0, c.MAX_EXTENT, "px", applies={"stompable": (True,)}, editor=(0, 400, 1)),
    acts_on=HEROES, events=("death", "respawn", "stomp"), damage=False, knock_back=False)

CHECKPOINT = _declare(
    "Checkpoint", "#30a46c", "A hero who has touched it comes back here after a death.",
    acts_on=HEROES, events=("checkpoint",), sensor=True)

GOAL = _declare(
    "Goal", "#f5f5f5", "Ends the level when a hero reaches it.",
    _channel(95, None, "If set, the goal works only once this channel has reached `count`."),
    _count(96, "The number that `channel` must reach."),
    Setting("touch", 128, SWITCH, True,
            "If off, the level ends as soon as `channel` reaches `count`, wherever the hero is."),
    acts_on=HEROES, events=("finish",), sensor=True, channel=False, count=False)

PICKUP = _declare(
    "Pickup", "#ffc53d", "Disappears when a hero takes it, as a coin or a key does.",
    _channel(97, None, "The channel that it adds 1 to."),
    _health("heal", 129, 0, "How much health it gives back, up to the hero's full health.", 0),
    _sides(130, c.SIDES, "The sides from which it is taken. They turn with the body."),
    acts_on=HEROES, events=("pickup",), sensor=True, channel=False)

SWITCH_PART = _declare(
    "Switch", "#f76b15", "Adds 1 to a channel while it is on. Any dynamic body presses it.",
    _channel(98, "door", "The channel that it adds 1 to."),
    Setting("mode", 99, Form.CHOICE, "hold", "When it is on.", options={
        "hold": "While it is pressed.",
        "toggle": "From one press to the next.",
        "timed": "While it is pressed, and for `time` after.",
        "once": "For ever, after the first press."}),
    _seconds("time", 100, 3, "How long a timed switch stays on.")._replace(
        applies={"mode": ("timed",)}),
    _sides(131, c.SIDES, "The sides from which it is pressed. They turn with the body."),
    acts_on=ANY_BODY, events=("channel",), channel=True)

DOOR = _declare(
    "Door", "#ad7f58",
    "Is open while its channel is at `count` or above. It never closes on a body.",
    _channel(101, "door", "The channel that opens it."),
    _count(102, "The number that `channel` must reach."),
    Setting("inverted", 103, SWITCH, False,
            "It starts open, and closes when `channel` reaches `count`.",
            applies={"spend": (False,)}),
    Setting("spend", 132, SWITCH, False,
            "Makes it a lock. A hero's touch takes `count` from `channel`, and opens it for good."),
    acts_on=OWN_BODY, events=("open", "close"), channel=True, count=False)

SPRING = _declare(
    "Spring", "#99d52a", "Launches any dynamic body that touches it.",
    Setting("height", 104, NUMBER, 96, "How far it launches a body.",
            1 / c.GRID, c.MAX_EXTENT, "px", editor=(1, 600, 1)),
    Setting("direction", 105, PAIR, (0, -1), "The way that it points. It turns with the body.",
            -c.MAX_FACTOR, c.MAX_FACTOR),
    _sides(133, 0,
           "The sides that launch. With none, a solid launches from the face that it points "
           "from, and a sensor from every side."),
    acts_on=ANY_BODY, events=("spring",), height=True)

LADDER = _declare(
    "Ladder", "#d6b48a",
    "A hero climbs it with up and down, and can jump off it or stand on its top.",
    Setting("speed", 106, NUMBER, 80, "How fast a hero climbs.", *_SPEED, editor=(0, 400, 1)),
    acts_on=PLATFORMER_HEROES, sensor=True)

WATER = _declare(
    "Water", "#0090ff", "Lifts and slows any dynamic body in it. A platformer swims.",
    Setting("buoyancy", 107, NUMBER, 1.4,
            "How strongly it lifts a body. Above 1 the body floats, and below 1 it sinks.",
            0, 100, editor=(0, 3, 0.01)),
    Setting("drag", 108, NUMBER, 5, "Slows a body, in proportion to its speed.",
            0, c.MAX_FACTOR, "/s", editor=(0, 20, 0.1)),
    Setting("swim_speed", 109, NUMBER, 90, "The top swimming speed.",
            *_SPEED, editor=(0, 400, 1)),
    acts_on=ANY_BODY, sensor=True)

WIND = _declare(
    "Wind", "#a8e6f0", "Pushes any dynamic body that is in it.",
    Setting("velocity", 110, PAIR, (80, 0),
            "How fast it blows, and which way. It turns with the body. A hero drifts as if on a "
            "conveyor this fast.", -c.MAX_SPEED, c.MAX_SPEED, "px/s"),
    Setting("strength", 111, NUMBER, 2400,
            "How hard it pushes. To lift a body, this must be more than the body's gravity.",
            0, c.MAX_ACCELERATION, "px/s²", editor=(0, 8000, 1)),
    acts_on=ANY_BODY, sensor=True, velocity=False)

CRUMBLING = _declare(
    "Crumbling", "#a39a8b", "Gives way some time after any dynamic body stands on it.",
    _seconds("delay", 112, 0.5, "How long it holds before it gives way."),
    _seconds("regrow_time", 113, 0,
             "How long until it grows back. It waits for bodies to leave. 0 means never."),
    acts_on=ANY_BODY, events=("crumble", "regrow"), delay=False)

PORTAL = _declare(
    "Portal", "#ab4aba",
    "Teleports a hero. The hero must step clear of all portals before using another.",
    Setting("to", 114, Form.BODY, None, "The body where the hero comes out."),
    Setting("needs_press", 134, SWITCH, False,
            "The player must press up or down to use it, as with a pipe or a doorway."),
    acts_on=HEROES, events=("portal",), sensor=True, to=True)

RAFT = _declare(
    "Raft", "#12a594",
    "In a top-down game, carries any dynamic body whose centre is over it. Its riders are safe "
    "from water, and from hazards on static sensors.",
    acts_on=ANY_BODY, sensor=True)

HEALTH = _declare(
    "Health", "#e93d82",
    "Lets a body or a tile be hurt. At 0 health, a hero dies and anything else is removed.",
    _health("points", 135, 3, "Its full health."),
    _seconds("safe_time", 136, 1,
             "How long a hero cannot be hurt after a blow. It applies only to heroes."),
    _channel(137, None, "The channel that gains 1 when it is defeated."),
    Setting("vital", 138, SWITCH, False, "The level is lost if it dies or is defeated."),
    acts_on=OWN_BODY, events=("hurt", "defeat", "lose"),
    points=False, safe_time=False, channel=False, vital=False)

SWORD = _declare(
    "Sword", "#c9ced9",
    "Hurts and knocks back what is in front of its body. It never reaches through a wall.",
    _length("reach", 139, 16, "How far it reaches from the body's edge.", 64),
    _health("damage", 140, 1, "The health that a blow takes."),
    _seconds("time", 141, 0.15, "How long a swing lasts."),
    _cooldown(142, 0.3),
    _power(143),
    _length("width", 144, 0, "How wide a swing is. 0 uses the body's width.", 64),
    _knock_back(145, 120),
    _muzzle(146),
    acts_on=FOES, events=("attack",),
    reach=False, damage=False, time=False, cooldown=False, channel=False)

GUN = _declare(
    "Gun", "#8da4ef",
    "Fires shots from its body's edge. A shot ends at the first solid or foe.",
    Setting("speed", 153, NUMBER, 240, "How fast a shot flies.", *_SPEED, editor=(0, 1000, 1)),
    _health("damage", 154, 1, "The health that a shot takes."),
    _cooldown(155, 0.4),
    _power(156),
    _length("shot_range", 157, 1024, "How far a shot flies, along its path.", 2000),
    Setting("shot_size", 158, NUMBER, 4, "The width of a shot. It is never larger than the body.",
            c.MIN_EXTENT, c.MAX_EXTENT, "px", editor=(1, 32, 0.5)),
    Setting("gravity_scale", 159, NUMBER, 0, "How much of the world's gravity a shot feels.",
            -c.MAX_FACTOR, c.MAX_FACTOR, editor=(0, 4, 0.01)),
    Setting("bounces", 160, WHOLE, 0, "How often a shot bounces off what it cannot hurt.",
            0, 1000, editor=(0, 8, 1)),
    Setting("aimed", 161, SWITCH, False,
            "It fires only when it sees a hero of another team, and aims at the nearest."),
    _length("sight", 162, 240, "How far it sees.", 1000)._replace(applies={"aimed": (True,)}),
    _knock_back(163, 0),
    _muzzle(164),
    Setting("passes", 165, WHOLE, 0, "The layers of solids that a shot flies over, such as water.",
            0, 2**32 - 1, editor="@export_flags_2d_physics"),
    acts_on=FOES, events=("attack",), speed=False, damage=False, cooldown=False, channel=False)

SPAWNER = _declare(
    "Spawner", "#d6409f",
    "Copies a body, with its parts and what is attached to it, whenever there is room.",
    Setting("template", 166, Form.BODY, None,
            "The body to copy. That body itself never takes part in play."),
    _seconds("every", 167, 2, "The time from one copy to the next."),
    Setting("limit", 168, WHOLE, 3, "How many of its copies may be alive at once.",
            1, c.MAX_COUNT, editor=(1, 20, 1)),
    Setting("total", 169, WHOLE, 0, "How many copies it makes in all. 0 means no limit.",
            0, c.MAX_COUNT, editor=(0, 50, 1)),
    _power(170),
    acts_on=OWN_BODY, events=("spawn",), sensor=True,
    template=True, every=False, limit=False, total=False, channel=False)

TIMER = _declare(
    "Timer", "#ffa057", "Turns on and off by itself. It adds 1 to a channel while it is on.",
    _channel(171, "timer", "The channel that it adds 1 to."),
    _seconds("on_time", 172, 1, "How long it stays on."),
    _seconds("off_time", 173, 1, "How long it stays off. With 0, it stays on for good."),
    _seconds("delay", 174, 0, "How long it waits before it first goes on."),
    acts_on=OWN_BODY, events=("channel",), channel=True, on_time=False, off_time=False, delay=False)

ROOM = _declare(
    "Room", "#6e78a8",
    "One screen or chamber of a level. Its enemies and movers wait until a hero enters.",
    Setting("camera", 175, SWITCH, True,
            "Keeps the camera inside the room while the hero is there."),
    Setting("reset", 176, SWITCH, True,
            "Puts back its crates, movers and crumbled floors when the hero dies in it or "
            "returns to it."),
    acts_on=HEROES, events=("room",), sensor=True, camera=False, reset=False)
# fmt: on

ALL = (1 << len(KINDS)) - 1
FOR_ANY_BODY = sum(kind.bit for kind in KINDS.values() if kind.acts_on == ANY_BODY)
WEAPONS = SWORD | GUN
#: Those that go on by themselves, in the stage `run_workers`.
WORKERS = WEAPONS | SPAWNER | TIMER | ROOM
#: Those that act on the bodies that meet them.
MET = ALL & ~(WORKERS | HEALTH)
#: The row of a cell that one of these has taken stays, though the part goes.
TAKING = PICKUP | HAZARD | HEALTH
#: The team of a hero that has none.
HERO_TEAM = key_of("heroes")
STORED = [each for kind in KINDS.values() for each in kind.settings]

# Parts.switch_mode
HOLD, TOGGLE, TIMED, ONCE = range(4)
# Touch.sides, beside the side of the part that was met, in its own axes
FROM_ABOVE, CRUSHING = 16, 32
# Meeting.sides alone: it came down on the part, if only on a round edge
FELL_ON = 64
