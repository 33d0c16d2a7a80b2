"""Searches a level. `w` is a worker, and `lead` a leader: see `search/__init__.py`."""

from rectphys._kernels.action.rooms import welcome_arrivals
from rectphys._kernels.base.lists import include, push
from rectphys._kernels.language import List, Seen, State, TraceOut, attach, entry, extend, kernel
from rectphys._kernels.search.actions import press
from rectphys._kernels.search.heroes import feet_of, holds, moving_support
from rectphys._kernels.search.leading import hand_out, queue, take_in
from rectphys._kernels.search.outcomes import outcome_of
from rectphys._kernels.search.rollouts import advance, begin_rollout, enter_spot, note_tick
from rectphys._kernels.search.saves import write_state
from rectphys._kernels.search.seen import improve, mix
from rectphys._kernels.search.situations import (
    ground_key,
    place_key,
    read_situation,
    recall_takings,
    way_key,
)
from rectphys._kernels.search.sleeping import record_frame, update_sleepers
from rectphys._kernels.search.steering import has_arrived, steer_to_landing
from rectphys._kernels.search.yields import describe_spot
from rectphys._kernels.tick import tick
from rectphys._state import constants as c
from rectphys._state import search


@kernel
def _tick(w: State) -> None:
    lead = attach(w.roll.leader)
    if lead.problem.has_sleepers:
        update_sleepers(w, lead)
    w.events.count = 0
    tick(w)


@entry
def search_settle(lead: State) -> None:
    """Have rooms take in their residents, as the first tick does, so that states differ less."""
    if lead.work.rooms > 0 and lead.work.has_arrivals:
        welcome_arrivals(lead)


@entry
def search_record(w: State, frames: int) -> None:
    """Add to the leader's timeline, from a worker whose hero is disabled."""
    for _ in range(frames):
        record_frame(w, attach(w.roll.leader))


@entry
def search_keep(w: State, is_root: bool) -> int:
    """Make a spot of a worker's state. For the first, any of its bodies may differ."""
    lead = attach(w.roll.leader)
    if is_root:
        w.roll.slots = max(w.bodies.count, lead.bodies.count)
        for slot in range(w.roll.slots):
            include(w.dirty, slot)
    read_situation(w, lead)
    spot = extend(lead.spots)
    describe_spot(w, lead, spot)
    spot.save, spot.place, spot.parent = lead.saves.count, place_key(w, lead), c.NOBODY
    spot.level = spot.cost = spot.along = spot.astray = spot.memo = 0
    spot.action, spot.is_place = search.IDLE, True
    push(lead.saves, 0)
    write_state(w, lead, lead.saves)
    return lead.spots.count - 1


@entry
def search_recall(w: State, spot: int) -> None:
    """For a spot whose state Python has put back."""
    recall_takings(w, attach(w.roll.leader), spot)


@entry
def search_enter(w: State, spot: int) -> None:
    enter_spot(w, spot)


@entry
def search_from(lead: State, spot: int) -> None:
    """Have the search go on from a spot too."""
    queue(lead, spot, search.COARSELY, 0)
    queue(lead, spot, search.WAITING, 0)
    queue(lead, spot, search.FINELY, 0)
    if lead.problem.pitch and not lead.problem.is_guided:
        queue(lead, spot, search.STEPPING, 0)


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


@kernel
def _press(w: State, action: int) -> None:
    slot = attach(w.roll.leader).problem.hero
    press(w, slot, steer_to_landing(w, slot) if action == search.STEER else action)


@entry
def search_press(w: State, action: int) -> None:
    _press(w, action)


@kernel
def _trace(w: State, trace: TraceOut, index: int) -> bool:
    lead, row = attach(w.roll.leader), trace[index]
    slot = lead.problem.hero
    note_tick(w, lead)
    w.roll.ticks = index + 1
    read_situation(w, lead)
    row.x, row.y = feet_of(w, slot)
    row.holds, row.support = holds(w, slot), moving_support(w, slot)
    if row.support != c.NOBODY:
        row.support_x, row.support_y = w.bodies[row.support].x, w.bodies[row.support].y
    row.key, row.ground, row.outcome = way_key(w, lead), ground_key(w, lead), outcome_of(w, lead)
    if w.aim.is_on and row.outcome == search.GOES_ON and has_arrived(w, lead):
        row.outcome = search.ARRIVED
    return row.outcome == search.GOES_ON or (row.outcome == search.DEAD and not w.aim.is_on)


@entry
def search_outcome(w: State) -> int:
    return outcome_of(w, attach(w.roll.leader))


@entry
def search_trace(w: State, trace: TraceOut, index: int) -> int:
    """Note the hero after a tick, and say whether play goes on."""
    return int(_trace(w, trace, index))


@entry
def search_play(w: State, actions: List, trace: TraceOut) -> int:
    """Play an action a tick, until an end. Returns how many were played."""
    for index in range(min(actions.count, trace.count)):
        _press(w, actions[index])
        _tick(w)
        if not _trace(w, trace, index):
            return index + 1
    return min(actions.count, trace.count)
