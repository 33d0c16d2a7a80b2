"""Sums up what matters wherever the hero is: channels, keys, crates, lost floors, the checkpoint.

With few keys, every set of them is told apart. With many, states are ranked by what they hold.
"""

from rectphys._kernels.base.channels import channel_value
from rectphys._kernels.base.lists import next_member
from rectphys._kernels.broad_phase.owners import own_kinds, settings_of, standing_of
from rectphys._kernels.language import State, inline, kernel
from rectphys._kernels.search.fights import note_blows, read_wounds, timers_on
from rectphys._kernels.search.heroes import feet_of, is_dead, is_top_down
from rectphys._kernels.search.saves import find_removable, note_changes
from rectphys._kernels.search.seen import mix
from rectphys._state import constants as c
from rectphys._state import event_kinds, parts, search


@inline
def _name_of(owner: int, x: int, y: int) -> int:
    """Such names are added up, so that their order does not count."""
    return mix(mix(mix(1, owner), x), y)


@kernel
def note_takings(w: State, lead: State) -> None:
    """Call after each tick. What is gone for good is tallied as it goes, and never looked for."""
    situation = w.situation
    if lead.problem.has_fights:
        note_blows(w, lead)
    for index in range(w.events.count):
        event = w.events[index]
        owner, x, y = event.other & c.SLOT_MASK, event.cell_x, event.cell_y
        if event.kind == event_kinds.STOMP and not lead.problem.has_many_losses:
            situation.stomped += _name_of(owner, x, y)
        elif event.kind == event_kinds.PICKUP:
            found = find_removable(lead, owner, x, y, parts.PICKUP, 0)
            if found >= 0 and lead.removables[found].mark != 0:
                situation.keys += _name_of(owner, x, y)
                situation.key_marks |= lead.removables[found].mark


@inline
def recall_takings(w: State, lead: State, number: int) -> None:
    situation, spot = w.situation, lead.spots[number]
    situation.keys, situation.key_marks, situation.stomped = spot.keys, spot.key_marks, spot.stomped
    situation.blow, situation.blow_tick, situation.streak = spot.blow, spot.blow_tick, spot.streak
    w.roll.deaths = spot.deaths


@kernel
def _read_scripted(w: State, lead: State) -> None:
    """What behaviours have done to the level, and the channels, of which they may read any."""
    situation = w.situation
    note_changes(w)
    end = min(w.roll.slots, lead.bodies.count)
    slot = next_member(w.dirty, 0, end)
    while slot < end:
        body, before = w.bodies[slot], lead.bodies[slot]
        is_fixture = before.kind == c.STATIC and before.parent == c.NOBODY
        if is_fixture and own_kinds(lead, slot) & parts.PICKUP == 0:
            switched = (body.flags ^ before.flags) & (c.DISABLED | c.SENSOR | c.ONE_WAY)
            if switched or body.kind != c.STATIC or body.layer != before.layer:
                situation.progress = mix(mix(mix(situation.progress, slot), switched), body.layer)
            elif body.x != before.x or body.y != before.y:
                unit = 2 * lead.problem.unit
                situation.crates += _name_of(slot, body.x // unit, body.y // unit)
        slot = next_member(w.dirty, slot + 1, end)
    for index in range(w.channels.count):
        situation.subset += _name_of(int(w.channels[index].key), int(w.channels[index].value), 0)
    situation.subset += w.roll.memory


@kernel
def _read_parts(w: State, lead: State) -> None:
    situation = w.situation
    for index in range(w.part_states.count):
        row = w.part_states[index]
        owner, x, y = row.owner, row.cell_x, row.cell_y
        if row.kind == parts.SWITCH_PART:
            situation.timers += int(row.ticks_left)
            mode = settings_of(w, owner, x, y, parts.SWITCH_PART).switch_mode
            is_latched = row.is_on and (mode == parts.TOGGLE or mode == parts.ONCE)
            if is_latched and not lead.problem.has_many_keys:
                situation.progress += _name_of(owner, x, y)
        elif row.kind == parts.DOOR and row.is_on:  # it is open only while a body stays in it
            situation.progress += 1
        elif row.kind == parts.DOOR and lead.problem.has_fights:
            given = settings_of(w, owner, x, y, parts.DOOR)
            if given.door_spend:  # a key is worth more in its lock
                situation.worth += int(given.door_count) + 1
                situation.progress += _name_of(owner, x, y)
        elif row.kind == parts.HEALTH and not row.is_gone:
            read_wounds(w, lead, index)
        elif row.kind == parts.CRUMBLING:
            situation.wear += 1
            if settings_of(w, owner, x, y, parts.CRUMBLING).crumbling_regrow_time == 0:
                situation.lost += 1
                situation.losses += 1 if lead.problem.has_many_losses else _name_of(owner, x, y)


@inline
def cell_of(w: State, lead: State, slot: int, unit: int) -> tuple[int, int]:
    """What has left the level is nowhere."""
    body, problem = w.bodies[slot], lead.problem
    is_inside = problem.x0 <= body.x <= problem.x1 and problem.y0 <= body.y <= problem.y1
    if body.kind == c.FREE or body.flags & c.ABSENT or not is_inside:
        return c.FAR, c.FAR
    return body.x // unit, body.y // unit


@inline
def kind_of_crate(lead: State, slot: int) -> int:
    """Plain crates of one size and layer can stand in for each other."""
    body = lead.bodies[slot]
    if body.flags & (c.PUSHABLE | c.HAS_FORM) != c.PUSHABLE or own_kinds(lead, slot) != 0:
        return slot
    is_plain = body.outline == c.RECTANGLE and not lead.problem.is_scripted
    return _name_of(mix(body.layer, body.mask), body.half_x, body.half_y) if is_plain else slot


@inline
def is_put_away(w: State, lead: State, slot: int) -> bool:
    """Whether a mover waits in a room, where it will be home again when the hero comes."""
    return lead.problem.rooms_reset != 0 and standing_of(w, slot) == c.WAITING_RESIDENT


@kernel
def _read_movers(w: State, lead: State) -> None:
    situation = w.situation
    for index in range(lead.watched.count):
        slot = lead.watched[index].slot
        if is_put_away(w, lead, slot):
            continue
        if lead.watched[index].role == search.LOOSE:
            x, y = cell_of(w, lead, slot, lead.problem.unit)
            situation.fine_crates += _name_of(kind_of_crate(lead, slot), x, y)
            situation.crates += _name_of(kind_of_crate(lead, slot), x >> 1, y >> 1)
        elif w.bodies[slot].flags & c.HAS_ROUTE:
            route = w.routes[slot]
            if route.path_mode == c.ONCE and route.path_leg >= w.shapes[slot].stops:
                situation.lost += 1
                situation.losses += _name_of(slot, 0, 1)


@kernel
def read_situation(w: State, lead: State) -> None:
    situation, problem = w.situation, lead.problem
    situation.progress = situation.worth = situation.wear = situation.timers = situation.lost = 0
    situation.subset = situation.crates = situation.fine_crates = situation.home = 0
    situation.losses, situation.wounds, situation.peril = situation.stomped, 0, 0
    for index in range(lead.needs.count):
        need = lead.needs[index]
        count = channel_value(w, need.channel)
        count = min(count - timers_on(w, need.channel) if need.is_timed else count, need.count)
        situation.worth += count * need.weight
        if not need.is_ranked:
            situation.progress = mix(situation.progress, count)
    if not problem.has_many_keys:
        situation.progress += situation.keys
    _read_parts(w, lead)
    _read_movers(w, lead)
    if problem.is_scripted:
        _read_scripted(w, lead)
    controller = w.controllers[problem.hero]
    if problem.tracks_checkpoint and controller.checkpoint != c.NOBODY:
        situation.home = _name_of(
            controller.checkpoint, controller.checkpoint_x, controller.checkpoint_y
        )


@inline
def ground_key(w: State, lead: State) -> int:
    """Roughly where the hero is, and with what it has achieved."""
    x, y = feet_of(w, lead.problem.hero)
    unit = 2 * lead.problem.unit
    return mix(mix(mix(w.situation.progress + 1, w.situation.worth), x // unit), y // unit)


@inline
def way_key(w: State, lead: State) -> int:
    """What tells how far along a run a state is."""
    return mix(ground_key(w, lead), w.situation.crates if lead.problem.pitch else 0)


@kernel
def is_regrowing(w: State) -> bool:
    """Whether a floor is gone and will grow back. A way may be open only until then."""
    for index in range(w.part_states.count):
        row = w.part_states[index]
        if row.kind == parts.CRUMBLING and row.is_gone:
            floor = settings_of(w, row.owner, row.cell_x, row.cell_y, parts.CRUMBLING)
            if floor.crumbling_regrow_time != 0:
                return True
    return False


@kernel
def place_key(w: State, lead: State) -> int:
    """What tells apart the places between which soft locks are looked for. Death is one place."""
    situation, slot = w.situation, lead.problem.hero
    key = mix(mix(mix(situation.progress + 2, situation.worth), situation.crates), situation.subset)
    key = mix(mix(key, situation.losses), situation.home)
    if is_dead(w, slot):
        return key
    x, y = feet_of(w, slot)
    unit = lead.problem.unit * (2 if is_top_down(w, slot) else 1)
    key = mix(mix(key, x // unit), y // unit)
    return mix(key, 1) if is_regrowing(w) else key
