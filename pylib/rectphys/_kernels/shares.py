"""Lets threads share the moves of bodies that cannot affect each other.

Each thread has a Store of its own for scratch, whose directory points at the world's arrays. It
writes only the records of its own bodies, and leaves the broad phase to `absorb`. Shares are runs
of slots and are absorbed in order, so state and events are those of one thread.
"""

from .._state import constants as c
from .compiler import State, kernel
from .grid import follow
from .lists import push
from .move import move_bodies
from .tables import extend


@kernel
def can_share(w: State) -> bool:
    """Whether no dynamic body is in another's mask.

    Sensors and moving solids rule it out too: their trails and hits are chained by list index.
    """
    layers = masks = 0
    for index in range(w.classes_in_use.count):
        size_class = w.classes[w.classes_in_use[index]]
        if size_class.group & c.DYNAMICS:
            layers |= size_class.layers
            masks |= size_class.masks
    is_quiet = w.work.sensors == 0 and w.work.attached == 0 and w.drivers.count == 0
    return layers & masks == 0 and is_quiet


@kernel
def move_share(w: State, first: int, last: int) -> None:
    w.work.is_share = True
    move_bodies(w, first, last)
    w.work.is_share = False


@kernel
def absorb(w: State, share: State, is_own: bool) -> None:
    """Take in what a thread left in its scratch."""
    for index in range(share.strays.count):
        follow(w, share.strays[index])
    share.strays.count = 0
    if is_own:
        return
    for index in range(share.events.count):
        extend(w.events)
        w.events[w.events.count - 1] = share.events[index]
    for index in range(share.unfelt.count):
        push(w.unfelt, share.unfelt[index])
    share.events.count = share.unfelt.count = 0
