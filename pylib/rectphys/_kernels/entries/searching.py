"""Searches a level. `w` is a worker, and `lead` a leader: see `search/__init__.py`."""

from rectphys._kernels.base.lists import include
from rectphys._kernels.language import List, Seen, State, TraceOut, attach, entry, extend, kernel
from rectphys._kernels.search.actions import press
from rectphys._kernels.search.leading import hand_out, queue, take_in
from rectphys._kernels.search.novelty_keys import (
    feet_of,
    holds,
    moving_support,
    place_key,
    read_progress,
    way_key,
)
from rectphys._kernels.search.outcomes import outcome_of
from rectphys._kernels.search.rollouts import advance, begin_rollout, enter_spot
from rectphys._kernels.search.saves import write_state
from rectphys._kernels.search.seen import improve, mix
from rectphys._kernels.tick import tick
from rectphys._state import constants as c
from rectphys._state import search


@kernel
def _tick(w: State) -> None:
    w.events.count = 0
    tick(w)


@entry
def search_keep(w: State, is_root: bool) -> int:
    """Make a spot of a worker's state. For the first, any of its bodies may differ."""
    lead = attach(w.roll.leader)
    if is_root:
        w.roll.slots = max(w.bodies.count, lead.bodies.count)
        for slot in range(w.roll.slots):
            include(w.dirty, slot)
    read_progress(w, lead)
    spot = extend(lead.spots)
    spot.save, spot.place, spot.parent = lead.saves.count, place_key(w, lead), c.NOBODY
    spot.ticks = spot.held = spot.level = spot.cost = spot.along = spot.astray = spot.memo = 0
    spot.action, spot.is_place = search.IDLE, True
    spot.x, spot.y = feet_of(w, lead.problem.hero)
    write_state(w, lead, lead.saves)
    return lead.spots.count - 1


@entry
def search_enter(w: State, spot: int) -> None:
    enter_spot(w, spot)


@entry
def search_from(lead: State, spot: int) -> None:
    """Begin again, once Python has emptied `seen`."""
    lead.heap.count = lead.problem.seen_count = 0
    queue(lead, spot, search.COARSELY, 0)
    queue(lead, spot, search.WAITING, 0)
    queue(lead, spot, search.FINELY, 0)


@entry
def search_mark(lead: State, keys: List, kind: int) -> None:
    """Give each key its index, or the last of them, as a score."""
    for index in range(keys.count):
        improve(lead, mix(keys[index], kind), index)


@entry
def search_rehash(lead: State, old: Seen) -> None:
    lead.problem.seen_count = 0
    for index in range(old.count):
        if old[index].key != 0:
            improve(lead, old[index].key, old[index].score)


@entry
def search_hand_out(lead: State, most: int) -> int:
    return hand_out(lead, most)


@entry
def search_take_in(lead: State) -> None:
    take_in(lead)


@entry
def search_work(w: State) -> None:
    """Do jobs until none is left."""
    while True:
        status = advance(w)
        if status & search.IS_DONE:
            return
        if status & search.WANTS_STATE:
            enter_spot(w, w.roll.spot)
            begin_rollout(w, attach(w.roll.leader))
        _tick(w)


@entry
def search_advance(w: State, memory: int) -> int:
    """With the next two, this is `search_work` for a world whose ticks Python must run."""
    w.roll.memory = memory
    return advance(w)


@entry
def search_begin(w: State, memory: int) -> None:
    w.roll.memory = memory
    begin_rollout(w, attach(w.roll.leader))


@entry
def search_press(w: State, action: int) -> None:
    press(w, attach(w.roll.leader).problem.hero, action)


@kernel
def _trace(w: State, trace: TraceOut, index: int) -> int:
    lead, row = attach(w.roll.leader), trace[index]
    slot = lead.problem.hero
    read_progress(w, lead)
    row.x, row.y = feet_of(w, slot)
    row.holds, row.support = holds(w, slot), moving_support(w, slot)
    row.key, row.outcome = way_key(w, lead), outcome_of(w, lead)
    w.roll.played += 1
    return row.outcome


@entry
def search_outcome(w: State) -> int:
    return outcome_of(w, attach(w.roll.leader))


@entry
def search_trace(w: State, trace: TraceOut, index: int) -> int:
    """Note the hero after a tick, and return the outcome."""
    return _trace(w, trace, index)


@entry
def search_play(w: State, actions: List, trace: TraceOut) -> int:
    """Play an action a tick, until an end. Returns how many were played."""
    for index in range(min(actions.count, trace.count)):
        press(w, attach(w.roll.leader).problem.hero, actions[index])
        _tick(w)
        if _trace(w, trace, index) != search.GOES_ON:
            return index + 1
    return min(actions.count, trace.count)
