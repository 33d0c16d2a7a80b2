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
_CHANNEL = ("channel", "String", "channel")
_VALUE = ("value", "int", "value")


def _declare(
    name: str, signal: str, help: str, *parameters: tuple[str, str, str], is_mutual: bool = False
) -> int:
    KINDS.append(EventKind(name, signal, parameters, help, is_mutual))
    return len(KINDS) - 1


# fmt: off
HIT = _declare("hit", "hit",
               "The body and `other` ran into each other. `normal` points toward the body, and "
               "`cell` is the tile that was hit, if any.",
               _OTHER, ("normal", "Vector2", "normal"), _CELL, is_mutual=True)
ENTER = _declare("enter", "entered", "`other` came into this sensor.", _OTHER, is_mutual=True)
EXIT = _declare("exit", "exited", "`other` left this sensor, or was removed inside it.",
                _OTHER, is_mutual=True)
CRUSH = _declare("crush", "crushed",
                 "The body is squeezed between two solids. This repeats on every tick while it "
                 "lasts.", ("by", "Node2D", "other"), ("against", "Node2D", "against"))
ESCAPE = _declare("escape", "escaped",
                  "The body reached the edge of the coordinates, and is no longer simulated.")
JUMP = _declare("jump", "jumped", "The body's platformer began a jump.")
# A script that extends RectBody cannot declare a signal that it has, so these avoid common names.
DASH = _declare("dash", "dash_started", "The body's controller began a dash.")
DEATH = _declare("death", "hero_died", "The hazard or the weapon of `other` killed the body.",
                 _OTHER, _CELL)
RESPAWN = _declare("respawn", "hero_respawned", "The body came back after a death.")
STOMP = _declare("stomp", "hazard_stomped",
                 "The body landed on the hazard `other`, which is removed or hurt.",
                 _OTHER, _CELL, is_mutual=True)
CHECKPOINT = _declare("checkpoint", "checkpoint_reached", "`other` became the body's checkpoint.",
                      _OTHER, _CELL, is_mutual=True)
FINISH = _declare("finish", "level_finished", "The body reached the goal `other`.",
                  _OTHER, _CELL, is_mutual=True)
PICKUP = _declare("pickup", "pickup_taken",
                  "The body took `other`, which is removed. `channel` now has `value`.",
                  _OTHER, _CELL, _CHANNEL, _VALUE, is_mutual=True)
SPRING = _declare("spring", "spring_launched", "The spring `other` launched the body.",
                  _OTHER, _CELL, is_mutual=True)
PORTAL = _declare("portal", "portal_used", "The portal `other` teleported the body.",
                  _OTHER, _CELL, is_mutual=True)
CHANNEL = _declare("channel", "switch_changed",
                   "The body's switch or timer went on or off. `channel` now has `value`.",
                   _CELL, _CHANNEL, _VALUE)
OPEN = _declare("open", "door_opened", "This door opened.", _CELL)
CLOSE = _declare("close", "door_closed", "This door closed.", _CELL)
CRUMBLE = _declare("crumble", "floor_crumbled", "This floor gave way.", _CELL)
REGROW = _declare("regrow", "floor_regrew", "This floor grew back.", _CELL)
HURT = _declare("hurt", "blow_taken", "`other` hurt the body, which has `value` health left.",
                _OTHER, _CELL, _VALUE)
DEFEAT = _declare("defeat", "body_defeated",
                  "`other` took the last health of the body, which is removed. `channel` now has "
                  "`value`.", _OTHER, _CELL, _CHANNEL, _VALUE)
ATTACK = _declare("attack", "weapon_used", "The body swung its sword, or fired its gun.", _CELL)
SPAWN = _declare("spawn", "copy_spawned", "This spawner made `other`.", _OTHER, _CELL)
ROOM = _declare("room", "room_reached", "`other` became the body's room.", _OTHER, is_mutual=True)
LOSE = _declare("lose", "level_was_lost",
                "The level is lost, because the body was vital or used the last life.", _CELL)
# fmt: on
