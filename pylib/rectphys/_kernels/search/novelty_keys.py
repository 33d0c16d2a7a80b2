"""Says in which ways a state could be new.

One key of everything would either merge states that matter or never repeat. So a state has several
novelty keys, from the place alone to the place beside one lift's phase. The coarsest that is new
decides how soon the search goes on from it.
"""

import math

from rectphys._kernels.base.channels import channel_value
from rectphys._kernels.base.lists import next_member
from rectphys._kernels.base.maths import nearest, sign
from rectphys._kernels.broad_phase.owners import box_of, own_kinds, settings_of
from rectphys._kernels.language import State, extend, inline, kernel
from rectphys._kernels.search.saves import note_changes
from rectphys._kernels.search.seen import mix
from rectphys._state import constants as c
from rectphys._state import parts, search

_PAUSE_TICKS = 12  # that count as one phase
_MOST_NEAR = 8  # movers with a novelty key of their own
_TURN_UNIT = 0.2  # rad


@inline
def feet_of(w: State, slot: int) -> tuple[int, int]:
    """The middle of the bottom of a body's box, which a crouch does not move."""
    node = w.nodes[slot]
    return (node.x0 + node.x1) >> 1, int(node.y1)


@inline
def is_top_down(w: State, slot: int) -> bool:
    return w.controllers[slot].controller == c.TOP_DOWN


@inline
def holds(w: State, slot: int) -> bool:
    """Whether the hero could stay where it is."""
    controller = w.controllers[slot]
    stands = w.bodies[slot].touching & c.ON_FLOOR != 0 and not controller.rising
    return stands or controller.climbing != 0 or controller.swimming != 0 or is_top_down(w, slot)


@inline
def moving_support(w: State, slot: int) -> int:
    support = w.bodies[slot].support
    return support if support != c.NOBODY and w.bodies[support].kind != c.STATIC else c.NOBODY


@kernel
def _is_needed(lead: State, channel: float) -> bool:
    is_needed = False
    for index in range(lead.needs.count):
        is_needed |= lead.needs[index].channel == channel
    return is_needed


@kernel
def _read_statics(w: State, lead: State) -> None:
    """Which needed pickups are taken, and what behaviours have done to the level."""
    roll = w.roll
    note_changes(w)
    end = min(roll.slots, lead.bodies.count)
    slot = next_member(w.dirty, 0, end)
    while slot < end:
        body, before = w.bodies[slot], lead.bodies[slot]
        if own_kinds(lead, slot) & parts.PICKUP:
            if body.kind == c.FREE and _is_needed(lead, lead.parts[slot].pickup_channel):
                roll.subset = mix(roll.subset, slot)
        elif before.kind == c.STATIC and before.parent == c.NOBODY and lead.problem.is_scripted:
            switched = (body.flags ^ before.flags) & (c.DISABLED | c.SENSOR | c.ONE_WAY)
            if switched or body.kind != c.STATIC or body.layer != before.layer:
                roll.progress = mix(mix(mix(roll.progress, slot), switched), body.layer)
            elif body.x != before.x or body.y != before.y:
                unit = 2 * lead.problem.unit
                roll.crates = mix(mix(roll.crates + slot, body.x // unit), body.y // unit)
        slot = next_member(w.dirty, slot + 1, end)


@kernel
def read_progress(w: State, lead: State) -> None:
    """Sum up in `roll` what matters wherever the hero is."""
    roll, problem = w.roll, lead.problem
    roll.progress = roll.worth = roll.subset = roll.wear = roll.timers = roll.crates = 0
    for index in range(lead.needs.count):
        count = min(channel_value(w, lead.needs[index].channel), lead.needs[index].count)
        roll.progress, roll.worth = mix(roll.progress, count), roll.worth + count
    for index in range(w.part_states.count):
        row = w.part_states[index]
        if row.kind == parts.SWITCH_PART:
            roll.timers += int(row.ticks_left)
        elif row.kind == parts.CRUMBLING:
            roll.wear += 1
        elif row.kind == parts.PICKUP:
            given = settings_of(w, row.owner, row.cell_x, row.cell_y, parts.PICKUP)
            if _is_needed(lead, given.pickup_channel):
                roll.subset = mix(mix(roll.subset + row.owner, row.cell_x), row.cell_y)
    if lead.needs.count > 0 or problem.is_scripted:
        _read_statics(w, lead)
    if problem.has_few_keys:  # then it can afford to tell apart which of them were taken
        roll.progress, roll.subset = mix(roll.progress, roll.subset), 0
    for index in range(w.channels.count if problem.is_scripted else 0):  # a behaviour may read any
        roll.subset = mix(
            mix(roll.subset, int(w.channels[index].key)), int(w.channels[index].value)
        )
    for index in range(lead.watched.count):
        if lead.watched[index].role == search.LOOSE:
            x, y = _cell_of(w, lead, lead.watched[index].slot, 2 * problem.unit)
            roll.crates = mix(mix(roll.crates, x), y)


@inline
def _cell_of(w: State, lead: State, slot: int, unit: int) -> tuple[int, int]:
    """What has left the level is nowhere."""
    body, problem = w.bodies[slot], lead.problem
    is_inside = problem.x0 <= body.x <= problem.x1 and problem.y0 <= body.y <= problem.y1
    if body.kind == c.FREE or body.flags & c.ABSENT or not is_inside:
        return c.FAR, c.FAR
    return body.x // unit, body.y // unit


@inline
def way_key(w: State, lead: State) -> int:
    """What tells how far along a run a state is."""
    x, y = feet_of(w, lead.problem.hero)
    unit = 2 * lead.problem.unit
    return mix(mix(w.roll.progress + 1, x // unit), y // unit)


@inline
def place_key(w: State, lead: State) -> int:
    """What tells apart the places between which traps are looked for."""
    roll, unit = w.roll, lead.problem.unit
    x, y = feet_of(w, lead.problem.hero)
    key = mix(mix(mix(roll.progress + 2, x // unit), y // unit), roll.crates)
    return mix(mix(key, roll.subset), min(roll.wear, 1))


@inline
def _add(w: State, key: int, score: int, level: int) -> None:
    novelty = extend(w.novelty_keys)
    novelty.key, novelty.score, novelty.level = key, score, level


@inline
def _is_within(x: int, y: int, x0: int, y0: int, x1: int, y1: int, reach: int) -> bool:
    return x0 - reach <= x <= x1 + reach and y0 - reach <= y <= y1 + reach


@kernel
def _add_movers(w: State, lead: State, stance: int, is_held: bool) -> None:
    """A novelty key for the hero beside each mover that it could meet."""
    roll, problem, count = w.roll, lead.problem, 0
    hero_x, hero_y = feet_of(w, problem.hero)
    for index in range(lead.watched.count):
        watched = lead.watched[index]
        if watched.role == search.FOLLOWS:
            continue
        is_loose = watched.role == search.LOOSE
        body, node = w.bodies[watched.slot], w.nodes[watched.slot]
        x, y = _cell_of(w, lead, watched.slot, problem.unit * (1 if is_loose else 2))
        if is_loose:
            _add(w, mix(mix(mix(roll.progress + 3, index), x), y), 0, search.PLACES)
        reach = problem.reach if is_held else problem.air_reach
        is_near = _is_within(hero_x, hero_y, node.x0, node.y0, node.x1, node.y1, reach)
        if is_held and not is_near and not is_loose:
            x0, y0, x1, y1 = watched.x0, watched.y0, watched.x1, watched.y1
            is_near = _is_within(hero_x, hero_y, x0, y0, x1, y1, reach)
        if not is_near or count == _MOST_NEAR:
            continue
        count += 1
        phase, pause = mix(mix(index, x), y), 0
        if body.flags & c.HAS_ROUTE:
            pause = int(w.routes[watched.slot].path_pause)
            phase = mix(mix(phase, w.routes[watched.slot].path_leg), pause // _PAUSE_TICKS)
        elif not is_loose:
            phase = mix(phase, 3 * sign(body.velocity_x) + sign(body.velocity_y))
        if body.rotation != 0:
            turn = body.rotation - nearest(body.rotation / math.tau) * math.tau
            phase = mix(phase, nearest(turn / _TURN_UNIT))
        _add(w, mix(stance, phase), 0, search.PHASES if is_held else search.FINE_PHASES)
        roll.motion = mix(mix(mix(roll.motion + pause, body.x), body.y), int(body.rotation * 1e6))
        roll.is_near = True


@kernel
def _add_crumbling(w: State, lead: State, stance: int, is_held: bool) -> None:
    """A novelty key for the floors nearby that are going or gone."""
    roll, key = w.roll, 0
    x, y = feet_of(w, lead.problem.hero)
    for index in range(w.part_states.count):
        row = w.part_states[index]
        if row.kind != parts.CRUMBLING:
            continue
        x0, y0, x1, y1 = box_of(w, row.owner, row.cell_x, row.cell_y, 0)
        if _is_within(x, y, x0, y0, x1, y1, 2 * lead.problem.unit):
            key = mix(mix(mix(key + row.owner, row.cell_x), row.cell_y), row.is_gone)
            key = mix(key, int(row.ticks_left) // _PAUSE_TICKS if is_held else 0)
            roll.motion = mix(roll.motion, int(row.ticks_left))
    if key != 0:
        _add(w, mix(stance, key), 0, search.PHASES if is_held else search.FINE_PHASES)


@inline
def _has_tricks_left(w: State, slot: int) -> bool:
    controller = w.controllers[slot]
    may_dash = controller.dash_distance > 0 and controller.dashes_used < controller.air_dashes
    may_jump = controller.air_jumps_used < controller.air_jumps or controller.coyote_left > 0
    return may_dash or may_jump or controller.wall_jump_speed > 0


@kernel
def list_novelty_keys(w: State, lead: State, cost: int, is_fine: bool) -> None:
    """Call after `read_progress`. `roll` gets digests of the keys and of nearby motion."""
    roll, problem = w.roll, lead.problem
    slot, unit = problem.hero, problem.unit
    body, controller = w.bodies[slot], w.controllers[slot]
    x, y = feet_of(w, slot)
    is_held, is_flat = holds(w, slot), is_top_down(w, slot)
    w.novelty_keys.count, roll.is_near = 0, False
    roll.motion = mix(mix(mix(x, y), int(body.velocity_x * 1e6)), int(body.velocity_y * 1e6))
    roll.motion = mix(
        roll.motion, int(controller.dash_wait + controller.stun_left + controller.safe_left)
    )

    mode = controller.air_jumps_used * 1001 + controller.dashes_used if not is_held else -1
    mode = mode * 2 + int(controller.dash_wait > 0)
    mode = (mode * 2 + controller.climbing) * 2 + controller.in_portal
    mode = (mode * 2 + int(controller.standing_half != 0)) * 2 + int(controller.stun_left > 0)
    mode = mode * 2 + int(body.touching & c.ON_WALL != 0 and controller.wall_jump_speed > 0)
    coarse = mix(mix(roll.progress, x // (2 * unit)), y // (2 * unit))
    ways = 3 * sign(body.velocity_x) + sign(body.velocity_y)
    stance = mix(mix(coarse, mode), 0 if is_flat else ways)
    # More time on a switch, and fewer floors used up, are better. So is an earlier arrival.
    score = roll.timers // 2 - 16 * roll.wear - (cost // 4 if problem.is_guided else 0)
    _add(w, mix(mix(coarse + 4, int(is_held)), moving_support(w, slot)), 0, search.PLACES)
    _add(w, mix(stance, 5), score, search.MOVES)

    across = unit // 2 if is_held and not is_flat else unit
    speed_x = nearest(body.velocity_x / problem.speed_unit)
    speed_y = nearest(body.velocity_y / (problem.speed_unit if is_flat else problem.rise_unit))
    fine = mix(mix(mix(mix(roll.progress + 6, x // across), y // unit), speed_x), speed_y)
    fine = mix(mix(fine, mode), 0 if is_held else int(controller.coyote_left))
    fine = mix(fine, (body.touching & c.SIDES) * 2 + controller.rising)
    _add(w, fine, score, search.FINE)
    if not is_held and _has_tricks_left(w, slot):  # the next trick needs the furthest start
        _add(w, mix(fine, 7), (sign(body.velocity_x) * x - y) * 6 // unit, search.FINE)

    if roll.subset != 0 or roll.crates != 0 or roll.memory != 0:
        _add(w, mix(mix(mix(stance + 8, roll.subset), roll.crates), roll.memory), 0, search.PHASES)
    if roll.timers > 0:
        _add(w, mix(stance + 9, roll.timers // _PAUSE_TICKS), 0, search.FINE_PHASES)
    if lead.watched.count > 0:
        _add_movers(w, lead, stance, is_held)
    if roll.wear > 0:
        _add_crumbling(w, lead, stance, is_held)
    roll.key = kept = 0
    for index in range(w.novelty_keys.count):
        if is_fine or w.novelty_keys[index].level < search.FINE:
            roll.key = mix(roll.key, w.novelty_keys[index].key)
            w.novelty_keys[kept] = w.novelty_keys[index]
            kept += 1
    w.novelty_keys.count = kept
