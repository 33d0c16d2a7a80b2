"""Says in which ways a state could be new.

One key of everything would either merge states that matter or never repeat. So a state has several
novelty keys, from the place alone to the place beside one lift's phase. The coarsest that is new
decides how soon the search goes on from it.
"""

import math

from rectphys._kernels.base.lists import next_member
from rectphys._kernels.base.maths import nearest, sign
from rectphys._kernels.base.worker_rows import find_worker
from rectphys._kernels.broad_phase.owners import box_of, controller_of, own_kinds, team_of
from rectphys._kernels.control.routes import TIMED_LEG
from rectphys._kernels.language import State, extend, inline, kernel
from rectphys._kernels.search.crate_grid import grid_key
from rectphys._kernels.search.fights import AFTERMATH, is_ready, wait_of, way_of
from rectphys._kernels.search.heroes import (
    feet_of,
    holds,
    is_tank,
    is_top_down,
    middle_of,
    moving_support,
)
from rectphys._kernels.search.saves import note_changes
from rectphys._kernels.search.seen import mix, score_of
from rectphys._kernels.search.situations import cell_of, is_put_away
from rectphys._kernels.search.sleeping import is_asleep, is_in_range
from rectphys._state import constants as c
from rectphys._state import parts, search

_PAUSE_TICKS = 12  # that count as one phase
_MOST_NEAR = 8  # movers with a novelty key of their own
_TURN_UNIT = 0.2  # rad
_HULL_WAYS, _FINE_HULL_WAYS = 8, 32  # that are told apart of a tank
_WOUND_SHIFT, _DEATH_SHIFT, _WORTH_SHIFT = 22, 26, 28  # where those stand in a score
_ALL_MARKS = (1 << search.KEY_MARKS) - 1


@inline
def rank_of(w: State, lead: State) -> int:
    """The part of every score that puts more keys first, then no death, and then few wounds."""
    worth = w.situation.worth if lead.problem.has_many_keys else 0
    worth = -worth if lead.problem.seeks_poorest else worth
    harm = min(w.roll.deaths, 1) << _DEATH_SHIFT | min(w.situation.wounds, 15) << _WOUND_SHIFT
    return (worth << _WORTH_SHIFT) - harm


@inline
def _add_scored(w: State, key: int, score: int, level: int) -> None:
    novelty = extend(w.novelty_keys)
    novelty.key, novelty.score, novelty.level = key, score, level


@inline
def _add(w: State, lead: State, key: int, score: int, level: int) -> None:
    _add_scored(w, key, rank_of(w, lead) + score, level)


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
        if watched.role == search.FOLLOWS or is_put_away(w, lead, watched.slot):
            continue
        if is_asleep(w, lead, index):
            roll.is_near |= is_held and is_in_range(w, lead, index)
            continue
        is_loose = watched.role == search.LOOSE
        body, node = w.bodies[watched.slot], w.nodes[watched.slot]
        x, y = cell_of(w, lead, watched.slot, problem.unit * (1 if is_loose else 2))
        if is_loose:
            _add(w, lead, mix(mix(mix(w.situation.progress + 3, index), x), y), 0, search.PLACES)
        reach = problem.reach if is_held else problem.air_reach
        is_near = _is_within(hero_x, hero_y, node.x0, node.y0, node.x1, node.y1, reach)
        if is_held and not is_near and not is_loose:
            is_near = is_in_range(w, lead, index)
        if not is_near or count == _MOST_NEAR:
            continue
        count += 1
        phase, pause = mix(mix(index, x), y), 0
        if body.flags & c.HAS_ROUTE:
            route = w.routes[watched.slot]
            pause, leg = int(route.path_pause), route.path_leg
            if route.path_leg_time > 0:  # it has many short legs, and pauses by some of them
                legs = leg + route.path_progress / TIMED_LEG
                pause, leg = pause + int(legs * route.path_leg_time * w.world.tick_rate), 0
            phase = mix(mix(phase, leg), pause // _PAUSE_TICKS)
        elif controller_of(w, watched.slot) == c.CHASE:  # it could be anywhere, and has no phase
            phase = mix(mix(index, x >> 1), y >> 1)
        elif not is_loose:
            phase = mix(phase, 3 * sign(body.velocity_x) + sign(body.velocity_y))
        if body.rotation != 0:
            turn = body.rotation - nearest(body.rotation / math.tau) * math.tau
            phase = mix(phase, nearest(turn / _TURN_UNIT))
        _add(w, lead, mix(stance, phase), 0, search.PHASES if is_held else search.FINE_PHASES)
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
        _add(w, lead, mix(stance, key), 0, search.PHASES if is_held else search.FINE_PHASES)


@kernel
def _add_clocks(w: State, lead: State, coarse: int, stance: int, is_held: bool) -> None:
    """A novelty key for the hero beside each timer, gun or spawner that could matter here."""
    roll, count, last = w.roll, 0, -1
    x, y = feet_of(w, lead.problem.hero)
    for index in range(lead.clocks.count):
        clock = lead.clocks[index]
        if count == _MOST_NEAR or not _is_within(x, y, clock.x0, clock.y0, clock.x1, clock.y1, 0):
            continue
        found = find_worker(w, clock.owner, clock.cell_x, clock.cell_y, clock.kind)
        if found < 0 or found == last or w.worker_states[found].wait_left == 0:
            continue
        row, count, last = w.worker_states[found], count + 1, found
        phase = mix(mix(mix(clock.owner, clock.cell_x), clock.cell_y), clock.kind + row.is_on)
        left = int(row.wait_left) // _PAUSE_TICKS
        if (
            is_held and clock.kind == parts.TIMER
        ):  # the start of a spell leaves the most time to use it
            _add(w, lead, mix(coarse + 19, phase), left, search.MOVES)
        phase = mix(phase, left // 2)
        _add(w, lead, mix(stance, phase), 0, search.PHASES if is_held else search.FINE_PHASES)
        roll.motion, roll.is_near = mix(roll.motion, int(row.wait_left)), True


@kernel
def _add_shots(w: State, lead: State, stance: int) -> None:
    """One for the shots of others that are near."""
    roll, problem, key = w.roll, lead.problem, 0
    x, y = middle_of(w, problem.hero)
    for index in range(w.shots.count):
        shot = w.shots[index]
        is_near = _is_within(x, y, shot.x, shot.y, shot.x, shot.y, problem.reach)
        if is_near and shot.shooter != problem.hero:
            key += mix(mix(15, shot.x // (2 * problem.unit)), shot.y // (2 * problem.unit))
            roll.motion, roll.is_near = mix(mix(roll.motion, shot.x), shot.y), True
    if key != 0:
        _add(w, lead, mix(stance, key), 0, search.FINE_PHASES)


@kernel
def _add_foes(w: State, lead: State, coarse: int, stance: int, is_held: bool) -> None:
    """One for each spawner's copy that is near, and for each foe in the sights of a loaded gun."""
    roll, problem, hero = w.roll, lead.problem, lead.problem.hero
    x, y = middle_of(w, hero)
    way_x, way_y = way_of(w, hero, parts.GUN) if is_ready(w, hero, parts.GUN) else (0.0, 0.0)
    note_changes(w)
    slot = next_member(w.dirty, 0, roll.slots)
    while slot < roll.slots:
        body, node = w.bodies[slot], w.nodes[slot]
        if body.kind != c.FREE and body.flags & (c.HAS_PARTS | c.ABSENT) == c.HAS_PARTS:
            at_x, at_y = middle_of(w, slot)
            cell = mix(mix(16, at_x // (4 * problem.unit)), at_y // (4 * problem.unit))
            is_near = _is_within(x, y, node.x0, node.y0, node.x1, node.y1, problem.reach)
            if is_near and w.parts[slot].maker != 0:
                level = search.PHASES if is_held else search.FINE_PHASES
                _add(w, lead, mix(stance, cell), 0, level)
                roll.motion, roll.is_near = mix(mix(roll.motion, at_x), at_y), True
            is_foe = own_kinds(w, slot) & parts.HEALTH != 0 and team_of(w, slot) != team_of(w, hero)
            ahead, aside = (
                (at_x - x) * way_x + (at_y - y) * way_y,
                (at_y - y) * way_x - (at_x - x) * way_y,
            )
            if is_foe and ahead > 0 and 2 * abs(aside) < node.x1 - node.x0:
                _add(w, lead, mix(coarse + 17, cell), 0, search.MOVES)
        slot = next_member(w.dirty, slot + 1, roll.slots)


@kernel
def _add_fight(w: State, lead: State, coarse: int, stance: int, is_held: bool) -> None:
    situation, problem = w.situation, lead.problem
    since = int(w.world.tick) - problem.first_tick - situation.blow_tick
    if situation.blow != 0 and since < AFTERMATH * w.world.tick_rate:
        _add(w, lead, mix(stance + 18, situation.blow), situation.streak, search.PHASES)
    _add_clocks(w, lead, coarse, stance, is_held)
    _add_shots(w, lead, stance)
    if problem.has_copies or own_kinds(w, problem.hero) & parts.GUN:
        _add_foes(w, lead, coarse, stance, is_held)


@inline
def _hull_way(w: State, slot: int, ways: int) -> int:
    return nearest(w.bodies[slot].rotation * ways / math.tau) % ways if is_tank(w, slot) else 0


@inline
def _has_tricks_left(w: State, slot: int) -> bool:
    controller = w.controllers[slot]
    may_dash = controller.dash_distance > 0 and controller.dashes_used < controller.air_dashes
    may_jump = controller.air_jumps_used < controller.air_jumps or controller.coyote_left > 0
    return may_dash or may_jump or controller.wall_jump_speed > 0


@kernel
def _add_keys(w: State, lead: State, stance: int) -> None:
    """A set of keys is news only if it has one that the richest state here lacks."""
    situation, richest = w.situation, mix(stance, 13)
    best, marks = score_of(lead, richest), situation.key_marks
    if situation.worth > best >> search.KEY_MARKS:
        _add_scored(w, richest, situation.worth << search.KEY_MARKS | marks, search.MOVES)
    elif marks & ~best & _ALL_MARKS != 0 and best >> search.KEY_MARKS < lead.problem.most_worth:
        _add(w, lead, mix(stance + 14, marks), 0, search.FINE_PHASES)


@kernel
def add_grid_key(w: State, lead: State, is_step: bool) -> None:
    """Other moves than steps lead on to steps only while the crates are in line."""
    key, error = grid_key(w, lead, 0, 0)
    if key != 0 and (is_step or error == 0):
        _add(w, lead, key, -(error >> 1), search.GRID_CELLS)


@kernel
def list_novelty_keys(w: State, lead: State, cost: int, is_fine: bool) -> None:
    """Call after `read_situation`. `roll` gets digests of the keys and of nearby motion."""
    roll, problem, situation = w.roll, lead.problem, w.situation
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
    if problem.has_fights:
        wait = wait_of(w, slot, parts.SWORD) + wait_of(w, slot, parts.GUN)
        mode = (mode * 2 + int(wait > 1)) * _HULL_WAYS + _hull_way(w, slot, _HULL_WAYS)
        roll.motion = mix(mix(roll.motion, wait), int(body.rotation * 1e6))
    coarse = mix(mix(situation.progress, x // (2 * unit)), y // (2 * unit))
    ways = 3 * sign(body.velocity_x) + sign(body.velocity_y)
    stance = mix(mix(coarse, mode), 0 if is_flat else ways)
    # More time on a switch, and fewer floors used up, are better. So is an earlier arrival.
    score = situation.timers // 2 - 16 * situation.wear - (cost // 4 if problem.is_guided else 0)
    _add(w, lead, mix(mix(coarse + 4, int(is_held)), moving_support(w, slot)), 0, search.PLACES)
    _add(w, lead, mix(stance, 5), score, search.MOVES)

    across = unit // 2 if is_held and not is_flat else unit
    speed_x = nearest(body.velocity_x / problem.speed_unit)
    speed_y = nearest(body.velocity_y / (problem.speed_unit if is_flat else problem.rise_unit))
    fine = mix(mix(mix(mix(situation.progress + 6, x // across), y // unit), speed_x), speed_y)
    fine = mix(mix(fine, mode), 0 if is_held else int(controller.coyote_left))
    fine = mix(fine, (body.touching & c.SIDES) * 2 + controller.rising)
    fine += _hull_way(w, slot, _FINE_HULL_WAYS) << 1
    _add(w, lead, fine, score, search.FINE)
    if not is_held and _has_tricks_left(w, slot):  # the next trick needs the furthest start
        _add(w, lead, mix(fine, 7), (sign(body.velocity_x) * x - y) * 6 // unit, search.FINE)

    if situation.subset != 0 or situation.crates != 0:
        combined = mix(mix(stance + 8, situation.subset), situation.crates)
        _add(w, lead, combined, 0, search.PHASES)
    if is_held and situation.fine_crates != 0:
        combined = mix(mix(situation.progress + 10, situation.fine_crates), x // unit)
        _add(w, lead, mix(combined, y // unit), 0, search.FINE_PHASES)
    if is_held and (situation.losses != 0 or situation.home != 0):
        _add(w, lead, mix(mix(coarse + 11, situation.losses), situation.home), 0, search.PHASES)
    if problem.has_many_keys and not problem.seeks_poorest:
        _add_keys(w, lead, stance)
    if situation.timers > 0:
        _add(w, lead, mix(stance + 9, situation.timers // _PAUSE_TICKS), 0, search.FINE_PHASES)
    if lead.watched.count > 0:
        _add_movers(w, lead, stance, is_held)
    if situation.wear > 0:
        _add_crumbling(w, lead, stance, is_held)
    if problem.has_fights:
        _add_fight(w, lead, coarse, stance, is_held)
    roll.key = kept = 0
    for index in range(w.novelty_keys.count):
        if is_fine or w.novelty_keys[index].level < search.FINE:
            roll.key = mix(roll.key, w.novelty_keys[index].key)
            w.novelty_keys[kept] = w.novelty_keys[index]
            kept += 1
    w.novelty_keys.count = kept
