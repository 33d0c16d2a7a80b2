"""What a worker hands to the leader.

`yields` gets rows of numbers, each led by its kind. A find is followed by its key, a, b and c. A
state is followed by its index in the worker's `spots`, its novelty keys, and what is to be saved.
"""

from rectphys._kernels.base.lists import push
from rectphys._kernels.language import Spot, State, extend, inline, kernel
from rectphys._kernels.search.crate_grid import count_pushes
from rectphys._kernels.search.heroes import feet_of, holds, is_dead, middle_of, moving_support
from rectphys._kernels.search.saves import write_state
from rectphys._kernels.search.seen import is_new, mix, score_of
from rectphys._kernels.search.situations import is_regrowing
from rectphys._state import constants as c
from rectphys._state import event_kinds, search

STATE, WINNING_STATE, FALLEN_STATE = -1, -2, -3
_LEADERS_KEYS = 5  # that the leader may add for a state: its place, its turns and its wait
_REGION = 8  # units to a region's side


@inline
def cost_of(w: State, lead: State) -> int:
    spot = lead.spots[w.roll.spot]
    return spot.cost + w.roll.ticks + (0 if spot.action == w.roll.action else search.CHANGE_COST)


@inline
def win_score(cost: int, deaths: int) -> int:
    return -cost - (deaths << 32)


@kernel
def _yield_find(w: State, lead: State, kind: int, key: int, a: int, b: int, third: int) -> None:
    key = mix(key, kind + 16)
    if is_new(w, lead, key, 0):
        w.roll.offered += 1
        for value in (kind, key, a, b, third):
            push(w.yields, value)


@inline
def _short(digest: int) -> int:
    return mix(digest, 0) >> 8 & c.INT_MAX if digest != 0 else 0


@kernel
def describe_spot(w: State, lead: State, spot: Spot) -> None:
    """Fill in all that follows from the state. Call after `read_situation`."""
    situation, slot, size = w.situation, lead.problem.hero, _REGION * lead.problem.unit
    spot.keys, spot.key_marks, spot.stomped = situation.keys, situation.key_marks, situation.stomped
    spot.blow, spot.blow_tick, spot.streak = situation.blow, situation.blow_tick, situation.streak
    spot.peril = situation.peril
    spot.progress, spot.worth = _short(situation.progress + situation.subset), situation.worth
    spot.crates, spot.losses = _short(situation.crates), _short(situation.losses)
    spot.home, spot.deaths, spot.is_dead = _short(situation.home), w.roll.deaths, is_dead(w, slot)
    spot.tick = int(w.world.tick) - lead.problem.first_tick
    spot.x, spot.y = feet_of(w, slot)
    region = mix(mix(situation.progress + min(w.roll.deaths, 1), spot.worth), spot.x // size)
    spot.region = _short(mix(region, spot.y // size))
    spot.waits = 0
    if holds(w, slot):  # a floor may grow back over any of a region's storeys
        storey = mix(1, spot.y // (2 * lead.problem.unit)) if is_regrowing(w) else 0
        spot.waits = _short(mix(spot.region + storey, moving_support(w, slot)))
    spot.distance, spot.loss = count_pushes(w, lead) if lead.problem.pitch else (0, 0)
    spot.loss += situation.lost


@kernel
def yield_state(w: State, lead: State, kind: int, is_place: bool) -> None:
    roll, out, spot = w.roll, w.yields, extend(w.spots)
    describe_spot(w, lead, spot)
    spot.parent, spot.place, spot.is_place, spot.level = roll.spot, roll.place, is_place, 0
    spot.action, spot.cost, spot.memo = roll.action, cost_of(w, lead), roll.memos
    spot.along, spot.astray = roll.along, roll.astray
    for value in (kind, w.spots.count - 1, w.novelty_keys.count):
        push(out, value)
    for index in range(w.novelty_keys.count):
        novelty = w.novelty_keys[index]
        for value in (novelty.key, novelty.score, novelty.level):
            push(out, value)
    start = out.count
    push(out, 0)
    push(out, w.held_inputs.count)
    for index in range(w.held_inputs.count):
        push(out, w.held_inputs[index])
    write_state(w, lead, out)
    out[start] = out.count - start - 1
    roll.memos, roll.offered = roll.memos + 1, roll.offered + w.novelty_keys.count + _LEADERS_KEYS
    roll.has_yielded = True


@kernel
def _yield_events(w: State, lead: State) -> None:
    for index in range(w.events.count):
        event = w.events[index]
        kind, x, y = event.kind, event.cell_x, event.cell_y
        is_met = kind == event_kinds.PICKUP or kind == event_kinds.CHECKPOINT
        is_met |= kind == event_kinds.FINISH
        is_met &= event.body & c.SLOT_MASK == lead.problem.hero
        is_counted = kind == event_kinds.CHANNEL or kind == event_kinds.DEFEAT
        if is_met or is_counted:
            owner = event.other if is_met else event.body
            _yield_find(w, lead, search.TARGET, mix(mix(mix(0, owner), x), y), owner, x, y)
        if kind == event_kinds.PICKUP or is_counted:
            for place in range(lead.needs.count):
                if int(lead.needs[place].channel) == event.channel:
                    key = mix(event.channel, event.value)
                    _yield_find(w, lead, search.COUNT, key, event.channel, event.value, 0)


@kernel
def yield_finds(w: State, lead: State) -> None:
    _yield_events(w, lead)
    x, y = middle_of(w, lead.problem.hero)
    area = mix(mix(0, x // lead.problem.unit), y // lead.problem.unit)
    if area != w.roll.last_area and not is_dead(w, lead.problem.hero):
        w.roll.last_area = area
        _yield_find(w, lead, search.AREA, area, x, y, 0)


@kernel
def go_to_place(w: State, lead: State, place: int) -> None:
    if place != w.roll.place:
        _yield_find(w, lead, search.EDGE, mix(mix(0, w.roll.place), place), w.roll.place, place, 0)
        w.roll.place = place


@kernel
def yield_end(w: State, lead: State, outcome: int) -> None:
    roll, slot = w.roll, lead.problem.hero
    if outcome == search.WON or (w.bodies[slot].kind != c.FREE and w.world.finished):
        yield_finds(w, lead)
    go_to_place(w, lead, outcome)
    roll.is_running, w.novelty_keys.count = False, 0
    if outcome == search.WON:
        if score_of(lead, search.WON) < win_score(cost_of(w, lead), roll.deaths):
            yield_state(w, lead, WINNING_STATE, False)
    elif outcome == search.LOST:
        novelty = extend(w.novelty_keys)
        novelty.key = mix(feet_of(w, slot)[0] // (_REGION * lead.problem.unit), search.FALL + 16)
        if is_new(w, lead, novelty.key, 0):
            yield_state(w, lead, FALLEN_STATE, False)
