"""Lets threads share the moves of bodies that cannot affect each other.

Each share has a Store of its own for scratch, whose directory points at the world's arrays. It
writes only the records of its own bodies, and leaves the broad phase to `_absorb`. Shares are runs
of slots and are absorbed in order, so state and events are those of one thread.

The calling thread runs the whole tick, and any share that no helper has claimed. So the tick does
not depend on a helper, nor return to Python half way, where Ctrl+C could end it.
"""

from rectphys._kernels.base.lists import push
from rectphys._kernels.broad_phase.grid import follow
from rectphys._kernels.broad_phase.neighbour_cache import introduce_newcomers
from rectphys._kernels.language import (
    State,
    atomic_add,
    atomic_load,
    atomic_replace,
    attach,
    directory_of,
    extend,
    fail,
    guarded,
    kernel,
)
from rectphys._kernels.motion.move import move_bodies
from rectphys._state import constants as c
from rectphys._state import tables
from rectphys._state.derived import TEAM
from rectphys._state.fields import offset_of

_CALL, _UNCLAIMED, _FINISHED, _FAILURE = (
    offset_of(TEAM, name) for name in ("call", "unclaimed", "finished", "failure")
)
_PATIENCE = 20_000_000  # looks for a share, some 10 ms, after which a helper goes back to sleep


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
    is_quiet &= w.turners.count == 0
    return layers & masks == 0 and is_quiet


@kernel
def _lend_tables(w: State, share: State) -> None:
    ours, its = directory_of(w), directory_of(share)
    for row in tables.SHARED_ROWS:
        for column in (tables.ADDRESS, tables.CAPACITY, tables.COUNT):
            its[row * tables.COLUMNS + column] = ours[row * tables.COLUMNS + column]
    work = share.work
    work.floor_cosine, work.floor_tangent = w.work.floor_cosine, w.work.floor_tangent
    work.caches = w.work.caches
    work.reach, work.follows, work.frame_serial = w.work.reach, w.work.follows, w.work.frame_serial


@guarded
def _move_share(share: State, first: int, last: int) -> int:
    share.work.is_share = True
    move_bodies(share, first, last)
    share.work.is_share = False
    return 0


@kernel
def _claim_share(w: State) -> bool:
    """Make the moves of a share that nobody has begun, if there is one."""
    team = w.team
    left = atomic_load(team, _UNCLAIMED)
    if left == 0 or not atomic_replace(team, _UNCLAIMED, left, left - 1):
        return False
    number, movers = team.shares - left, w.turns.count
    first, last = movers * number // team.shares, movers * (number + 1) // team.shares
    atomic_replace(team, _FAILURE, 0, _move_share(attach(w.shares[number]), first, last))
    atomic_add(team, _FINISHED, 1)
    return True


@kernel
def _absorb(w: State, share: State, is_own: bool) -> None:
    """Take in what a share left in its scratch."""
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


@kernel
def move_in_shares(w: State) -> None:
    """Make the dynamic bodies' own moves, with whichever helpers are waiting."""
    team = w.team
    team.could_share = 0
    if w.turns.count >= 2 * c.LEAST_SHARE and can_share(w):
        team.could_share = w.turns.count // c.LEAST_SHARE
    team.shares = min(team.could_share, w.shares.count)
    if team.shares < 2:
        move_bodies(w, 0, w.turns.count)
        return
    introduce_newcomers(w)
    for number in range(1, team.shares):
        _lend_tables(w, attach(w.shares[number]))
    team.finished = team.failure = 0
    atomic_add(team, _UNCLAIMED, team.shares)
    while atomic_load(team, _FINISHED) < team.shares:
        _claim_share(w)
    if team.failure:
        fail(team.failure)
    for number in range(team.shares):
        _absorb(w, attach(w.shares[number]), number == 0)


@kernel
def serve(w: State, call: int) -> None:
    """Take shares until that call from Python is over."""
    waited = 0
    while waited < _PATIENCE and atomic_load(w.team, _CALL) == call:
        waited = 0 if _claim_share(w) else waited + 1


@kernel
def dismiss_helpers(w: State) -> None:
    atomic_add(w.team, _CALL, 1)
