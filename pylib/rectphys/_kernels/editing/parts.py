"""Gives bodies their parts."""

from rectphys._kernels.editing.lifecycle import lift
from rectphys._kernels.language import State, kernel
from rectphys._state import constants as c


@kernel
def set_kinds(w: State, slot: int, kinds: int) -> None:
    """Give a body these parts, with default settings."""
    lift(w, slot)
    body = w.bodies[slot]
    body.flags = body.flags & ~c.HAS_PARTS | (c.HAS_PARTS if kinds else 0)
    w.parts[slot] = w.blank_parts
    w.parts[slot].kinds = kinds
