"""The buttons of a body's input. After a change, run `python tools/generate.py`."""

from collections.abc import Mapping
from typing import NamedTuple

from .controls import STEERED

#: An edit carries the buttons in one byte.
_MOST_BUTTONS = 8


class Button(NamedTuple):
    #: The keyword of `control`, the attribute of an input, and the action of a `Playtest`.
    name: str
    #: Its bit of Controller.input_buttons. Snapshots and recordings store it.
    bit: int
    #: It ends the sentence "The action that".
    does: str
    #: The Godot input action that it reads, unless the controller names another.
    action: str
    #: The controllers that read it.
    controllers: tuple[str, ...]
    #: The controller's setting that must be above 0 for the action to be read, if any.
    needs: str
    #: If the project lacks `action`, the addon adds it with these keys and this gamepad button.
    #: Each is the end of a name of Godot's: "Shift" is KEY_SHIFT, and "X" is JOY_BUTTON_X.
    keys: tuple[str, ...]
    gamepad: str

    @property
    def action_property(self) -> str:
        """The controller resource's property that names its action."""
        return f"{self.name}_action"


#: By name, in the order of their bits.
BUTTONS: dict[str, Button] = {}


def _declare(
    name: str,
    does: str,
    *,
    action: str = "",
    controllers: tuple[str, ...] = STEERED,
    needs: str = "",
    keys: tuple[str, ...] = (),
    gamepad: str = "",
) -> int:
    """Returns its bit."""
    if len(BUTTONS) == _MOST_BUTTONS:
        raise ValueError(f"no bit is left for the button {name}")
    if not action and not (keys and gamepad):
        raise ValueError(f"{name} needs one of Godot's own actions, or keys and a gamepad button")
    bit = 1 << len(BUTTONS)
    BUTTONS[name] = Button(name, bit, does, action or name, controllers, needs, keys, gamepad)
    return bit


# The order gives the bits, so a new button goes last.
JUMP = _declare("jump", "jumps", action="ui_accept", controllers=("Platformer",))
DASH = _declare(
    "dash",
    "dashes",
    controllers=("Platformer", "TopDown"),
    needs="dash_distance",
    keys=("Shift", "X"),
    gamepad="X",
)
ATTACK = _declare("attack", "swings a sword and fires a gun", keys=("Z", "C"), gamepad="B")

ALL = (1 << len(BUTTONS)) - 1
#: What a scripted play can hold.
ACTIONS = ("left", "right", "up", "down", *BUTTONS)


def by_name(bits: int) -> dict[str, bool]:
    """Whether each button is held, as the keywords of `control`."""
    return {name: bool(bits & button.bit) for name, button in BUTTONS.items()}


def bits_of(held: Mapping[str, object]) -> int:
    """The reverse of `by_name`. A button that is left out is not held."""
    return sum(button.bit for name, button in BUTTONS.items() if held.get(name))


def read_by(controller: str) -> list[Button]:
    return [button for button in BUTTONS.values() if controller in button.controllers]
