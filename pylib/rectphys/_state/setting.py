"""What the declaration of a setting holds."""

import enum
from collections.abc import Mapping
from typing import Any, NamedTuple


class Form(enum.Enum):
    """What a caller gives for a setting."""

    NUMBER = "number"
    PAIR = "pair"
    SWITCH = "switch"
    WHOLE = "whole"
    LAYERS = "layers"  # 32 bits
    CHOICE = "choice"  # one of its `options`
    POINTS = "points"
    RESOURCE = "resource"
    CHANNEL = "channel"  # a name or None, stored as its key
    BODY = "body"  # another body or None, stored as its id


# What a change to a setting means for the bodies around it.
NO_EFFECT = 0
DISTURBS = 1  # they must read their contacts again
DISPLACES = 2  # that, and the body itself gives way if it is now inside one


class Setting(NamedTuple):
    """One row of `properties.py`, `controls.py` or `parts.py`."""

    name: str
    #: The number of its edit, or -1 if it is no plain row. Recordings store it: never change it.
    op: int
    form: Form
    default: Any
    #: Text in `backticks` is a name, which Godot's help turns into a link.
    help: str
    low: float = 0
    high: float = 0
    unit: str = ""
    options: Mapping[str, str] = {}
    #: The saved table that holds it, in a field of its name, or an x and a y. Snapshots store
    #: those names. With no table, a kernel of `editing/edits.py` stores it.
    table: str = ""
    #: The name of that field, if it is another.
    field: str = ""
    #: The bit of Body.flags that holds a switch, in place of a field.
    flag: int = 0
    #: Whether that bit is set while the switch is off, as a later switch that starts on needs.
    inverted: bool = False
    #: What the field holds on a body that does not use it, if not `default`.
    blank: float | None = None
    effect: int = NO_EFFECT
    #: The values that other settings must have for it to apply. The inspector hides it otherwise.
    applies: Mapping[str, tuple[Any, ...]] = {}
    #: Its heading in the inspector.
    group: str = ""
    #: The inspector's slider, as from, to and step; or a whole `@export` annotation.
    editor: tuple[Any, ...] | str = ()
    #: Its name on a Godot node, if games' scripts are likely to have a variable of its own name.
    long_name: str = ""

    @property
    def godot_name(self) -> str:
        return self.long_name or self.name

    @property
    def fields(self) -> list[str]:
        name = self.field or self.name
        return [f"{name}_x", f"{name}_y"] if self.form is Form.PAIR else [name]

    @property
    def is_whole(self) -> bool:
        return self.form not in (Form.NUMBER, Form.PAIR)

    @property
    def bounds(self) -> tuple[float, float]:
        """Of each number that stands for it."""
        if self.form is Form.CHOICE:
            return 0, len(self.options) - 1
        if self.form in (Form.CHANNEL, Form.BODY):
            return 0, 2**53
        return {Form.SWITCH: (0, 1), Form.LAYERS: (0, 2**32 - 1)}.get(
            self.form, (self.low, self.high)
        )

    @property
    def blanks(self) -> list[float]:
        """What each of its fields starts as."""
        if self.blank is not None:
            return [self.blank]
        if self.form in (Form.CHANNEL, Form.BODY):
            return [0]
        if self.form is Form.CHOICE:
            return [list(self.options).index(self.default)]
        return list(self.default) if self.form is Form.PAIR else [self.default]
