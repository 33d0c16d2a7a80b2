"""A worker's part: holds each action from a job's state for as long as that leads anywhere new.

`yields` gets rows of numbers, each led by its kind. A find is followed by its key, a, b and c. A
STATE is followed by a spot's fields, its region, its novelty keys and the state itself.
"""

from rectphys._kernels.base.lists import next_member, push
from rectphys._kernels.language import State, atomic_add, attach, inline, kernel
from rectphys._kernels.search.actions import TAP, list_actions, press
from rectphys._kernels.search.novelty_keys import (
    feet_of,
    holds,
    list_novelty_keys,
    moving_support,
    place_key,
    read_progress,
    way_key,
)
from rectphys._kernels.search.outcomes import outcome_of
from rectphys._kernels.search.saves import read_state, write_state
from rectphys._kernels.search.seen import UNSEEN, is_new, mix, score_of
from rectphys._state import buttons, event_kinds, search
from rectphys._state import constants as c
from rectphys._state.fields import offset_of

STATE, WINNING_STATE = -1, -2
_CLAIMED = offset_of(search.SEARCH_PROBLEM, "claimed")
_REGION = 8  # units to a region's side
# Seconds: the longest wait, flight and stretch of new states; how long a behaviour may be thinking,
# and how long a guided search may stray.
_WAIT, _FLIGHT, _STRETCH, _PATIENCE, _ASTRAY = 60, 3, 4, 1.5, 1.25


@kernel
def _find(w: State, lead: State, kind: int, key: int, a: int, b: int, third: int) -> None:
    key = mix(key, kind + 16)
    if is_new(w, lead, key, 0):
        for value in (kind, key, a, b, third):
            push(w.yields, value)


@inline
def _cost(w: State, lead: State) -> int:
    spot = lead.spots[w.roll.spot]
    return spot.cost + w.roll.ticks + (0 if spot.action == w.roll.action else search.CHANGE_COST)


@kernel
def _yield_state(w: State, lead: State, kind: int, is_place: bool) -> None:
    roll, out, size = w.roll, w.yields, _REGION * lead.problem.unit
    x, y = feet_of(w, lead.problem.hero)
    region = mix(mix(roll.progress, x // size), y // size)
    waits = mix(region, moving_support(w, lead.problem.hero)) if holds(w, lead.problem.hero) else 0
    for value in (kind, roll.place, roll.ticks, roll.held, roll.action, _cost(w, lead), roll.along):
        push(out, value)
    for value in (roll.astray, roll.memos, x, y, int(is_place), region, waits, roll.worth):
        push(out, value)
    push(out, w.novelty_keys.count)
    for index in range(w.novelty_keys.count):
        for value in (
            w.novelty_keys[index].key,
            w.novelty_keys[index].score,
            w.novelty_keys[index].level,
        ):
            push(out, value)
    start = out.count
    push(out, 0)
    write_state(w, lead, out)
    out[start] = out.count - start - 1
    roll.memos += 1
    roll.has_yielded = True


@kernel
def _note_finds(w: State, lead: State) -> None:
    roll, slot, unit = w.roll, lead.problem.hero, lead.problem.unit
    for index in range(w.events.count):
        event = w.events[index]
        is_taken = event.kind == event_kinds.PICKUP or event.kind == event_kinds.CHECKPOINT
        if (is_taken or event.kind == event_kinds.FINISH) and event.body & c.SLOT_MASK == slot:
            key = mix(mix(mix(0, event.other), event.cell_x), event.cell_y)
            _find(w, lead, search.TARGET, key, event.other, event.cell_x, event.cell_y)
    node = w.nodes[slot]
    x, y = (node.x0 + node.x1) >> 1, (node.y0 + node.y1) >> 1
    area = mix(mix(0, x // unit), y // unit)
    if area != roll.last_area:
        roll.last_area = area
        _find(w, lead, search.AREA, area, x, y, 0)


@inline
def _go_to_place(w: State, lead: State, place: int) -> None:
    _find(w, lead, search.EDGE, mix(mix(0, w.roll.place), place), w.roll.place, place, 0)
    w.roll.place = place


@kernel
def _end(w: State, lead: State, outcome: int) -> None:
    roll, slot = w.roll, lead.problem.hero
    if outcome == search.WON or (w.bodies[slot].kind != c.FREE and w.world.finished):
        _note_finds(w, lead)
    if outcome == search.LOST:
        x, y = feet_of(w, slot)
        _find(w, lead, search.FALL, x // (_REGION * lead.problem.unit), x, y, 0)
    _go_to_place(w, lead, outcome)
    if outcome == search.WON and score_of(lead, search.WON) < -_cost(w, lead):
        w.novelty_keys.count = 0
        _yield_state(w, lead, WINNING_STATE, False)
    roll.is_running = False


@inline
def _follows_guide(w: State, lead: State) -> bool:
    roll, along = w.roll, score_of(lead, mix(way_key(w, lead), search.GUIDE))
    roll.astray = roll.astray + 1 if along == UNSEEN else 0
    roll.along = roll.along if along == UNSEEN else along
    return roll.astray < _ASTRAY * w.world.tick_rate and _cost(w, lead) < lead.problem.most_cost


@kernel
def _keep_new_keys(w: State, lead: State) -> None:
    kept = 0
    for index in range(w.novelty_keys.count):
        if is_new(w, lead, w.novelty_keys[index].key, w.novelty_keys[index].score):
            w.novelty_keys[kept] = w.novelty_keys[index]
            kept += 1
    w.novelty_keys.count = kept


@inline
def _is_all_at_rest(w: State) -> bool:
    end = w.bodies.count
    is_moving = next_member(w.awake_dynamic, 0, end) < end or w.work.states_due != 0
    return not is_moving and next_member(w.awake_unyielding, 0, end) == end


@kernel
def _is_worth_holding(w: State, lead: State, is_novel: bool) -> bool:
    roll, problem, rate = w.roll, lead.problem, w.world.tick_rate
    roll.quiet = 0 if is_novel else roll.quiet + (roll.key != roll.last_key)
    roll.still = roll.still + 1 if roll.motion == roll.last_motion else 0
    roll.last_key, roll.last_motion = roll.key, roll.motion
    if roll.ticks >= _WAIT * rate:
        return False
    if lead.jobs[roll.job].manner == search.WAITING:
        return problem.is_scripted != 0 or not _is_all_at_rest(w)
    is_held = holds(w, problem.hero)
    roll.flies = roll.flies and not (is_held and roll.has_left)
    roll.has_left |= not is_held
    is_patient = problem.is_scripted and roll.is_near and roll.action == search.IDLE
    if roll.still > (_PATIENCE * rate if is_patient else 1):
        return False
    if roll.flies and not is_held and roll.ticks < _FLIGHT * rate:
        return True  # through states that were seen, since where it lands may not have been
    is_long = roll.has_yielded and roll.action != search.IDLE and roll.ticks > _STRETCH * rate
    return roll.quiet < (2 if roll.action == search.IDLE else 1) and not is_long


@kernel
def _judge(w: State, lead: State) -> None:
    roll, problem = w.roll, lead.problem
    roll.ticks, roll.played = roll.ticks + 1, roll.played + 1
    outcome = outcome_of(w, lead)
    if outcome != search.GOES_ON:
        _end(w, lead, outcome)
        return
    _note_finds(w, lead)
    read_progress(w, lead)
    if problem.is_guided and not _follows_guide(w, lead):
        roll.is_running = False
        return
    if w.controllers[problem.hero].dash_left >= 2:
        return  # no input counts until the dash is over
    is_fine = lead.jobs[roll.job].manner == search.FINELY
    list_novelty_keys(w, lead, _cost(w, lead), is_fine)
    _keep_new_keys(w, lead)
    is_place = False
    if holds(w, problem.hero) and place_key(w, lead) != roll.place:
        _go_to_place(w, lead, place_key(w, lead))
    if holds(w, problem.hero) and (is_fine or w.novelty_keys.count > 0):
        is_place = is_new(w, lead, roll.place, 0)
    is_novel = w.novelty_keys.count > 0 or is_place
    if is_novel:
        _yield_state(w, lead, STATE, is_place)
    roll.is_running = _is_worth_holding(w, lead, is_novel)


@kernel
def give_input(w: State, lead: State) -> None:
    """Buttons come up by themselves, once holding them does no more."""
    roll, controller = w.roll, w.controllers[lead.problem.hero]
    is_useful = roll.ticks == 0 or (roll.hold and (controller.rising or controller.swimming))
    roll.held += int(roll.held == roll.ticks and is_useful)
    is_down = roll.held > roll.ticks
    press(w, lead.problem.hero, roll.action if is_down else roll.action % search.BUTTON_SCALE)


@kernel
def _is_banned(w: State, lead: State, action: int) -> bool:
    if not lead.problem.is_guided or action < search.BUTTON_SCALE:
        return False
    is_fresh = int(w.controllers[lead.problem.hero].input_buttons) != action // search.BUTTON_SCALE
    return is_fresh and score_of(lead, mix(way_key(w, lead), search.BAN)) != UNSEEN


@kernel
def begin_rollout(w: State, lead: State) -> None:
    """Call in the state of the present job."""
    roll, slot, spot = w.roll, lead.problem.hero, lead.spots[w.roll.spot]
    read_progress(w, lead)
    if roll.next_action == 0:
        list_actions(w, slot)
        kept = 0
        for index in range(w.actions.count):
            w.actions[kept] = w.actions[index]
            kept += not _is_banned(w, lead, w.actions[index] % TAP)
        w.actions.count = kept
        if lead.jobs[roll.job].manner == search.WAITING:
            w.actions[0], w.actions.count = search.IDLE, 1
        list_novelty_keys(w, lead, spot.cost, lead.jobs[roll.job].manner == search.FINELY)
        roll.first_key = roll.key
    action = w.actions[roll.next_action]
    roll.next_action += 1
    roll.action, roll.hold = action % TAP, action // search.BUTTON_SCALE == buttons.JUMP
    roll.ticks = roll.held = roll.quiet = roll.still = roll.has_left = roll.has_yielded = 0
    roll.last_key, roll.last_motion, roll.last_area = roll.first_key, 0, 0
    roll.place, roll.along, roll.astray = spot.place, spot.along, spot.astray
    controller = w.controllers[slot]
    is_press = roll.action // search.BUTTON_SCALE & ~int(controller.input_buttons) != 0
    is_fine = lead.jobs[roll.job].manner == search.FINELY
    is_fresh = spot.level < (search.FINE if is_fine else search.MOVES) or controller.coyote_left > 0
    roll.flies, roll.is_running = holds(w, slot) or (is_press and is_fresh), True
    give_input(w, lead)


@kernel
def advance(w: State) -> int:
    """Call after each tick. If it wants a state, enter that of `roll.spot`, and begin."""
    roll, lead = w.roll, attach(w.roll.leader)
    memos = roll.memos
    if roll.is_running:
        _judge(w, lead)
    status = search.HAS_YIELDED if roll.memos != memos else 0
    if roll.is_running:
        give_input(w, lead)
        return status
    if roll.job != c.NOBODY:
        if roll.next_action < w.actions.count:
            return status | search.WANTS_STATE
        lead.jobs[roll.job].last = w.yields.count
    roll.job = atomic_add(lead.problem, _CLAIMED, 1)
    if roll.job >= lead.jobs.count:
        roll.job = c.NOBODY
        return status | search.IS_DONE
    job = lead.jobs[roll.job]
    job.worker, job.first = roll.number, w.yields.count
    roll.spot, roll.next_action, roll.stamp = job.spot, 0, roll.stamp + 1
    return status | search.WANTS_STATE


@kernel
def enter_spot(w: State, spot: int) -> None:
    lead = attach(w.roll.leader)
    read_state(w, lead, lead.spots[spot].save)
