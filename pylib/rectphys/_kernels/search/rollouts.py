"""A worker's part: holds each action from a job's state for as long as that leads anywhere new."""

from rectphys._kernels.base.lists import next_member, push
from rectphys._kernels.language import State, atomic_add, attach, inline, kernel
from rectphys._kernels.search.actions import TAP, list_actions, list_steps, press
from rectphys._kernels.search.crate_grid import aim_step, grid_key
from rectphys._kernels.search.fights import is_attacking
from rectphys._kernels.search.heroes import feet_of, holds, is_dead
from rectphys._kernels.search.novelty_keys import add_grid_key, list_novelty_keys, rank_of
from rectphys._kernels.search.outcomes import has_broken_ban, may_press, outcome_of
from rectphys._kernels.search.saves import read_state
from rectphys._kernels.search.seen import UNSEEN, is_new, mix, score_of
from rectphys._kernels.search.situations import (
    note_takings,
    place_key,
    read_situation,
    recall_takings,
    way_key,
)
from rectphys._kernels.search.steering import STEP_IS_OVER, steer_step
from rectphys._kernels.search.yields import (
    STATE,
    cost_of,
    go_to_place,
    yield_end,
    yield_finds,
    yield_state,
)
from rectphys._state import buttons, event_kinds, search
from rectphys._state import constants as c
from rectphys._state.fields import offset_of

_CLAIMED = offset_of(search.SEARCH_PROBLEM, "claimed")
# Seconds: the longest wait, flight and stretch of new states; how long a behaviour may be thinking,
# and how long a guided search may stray.
_WAIT, _FLIGHT, _STRETCH, _PATIENCE, _ASTRAY = 60, 3, 4, 1.5, 1.25
_SETTING_OFF = 0.5  # seconds that it may take to cross a cell
_MOST_TICKS = (1 << search.TICKS_BITS) - 1
# In quarters of what the hero alone costs: a tick with no mover, and behaviours' part in one.
_TICK_WORK, _SCRIPT_WORK = 3, 60


@kernel
def note_tick(w: State, lead: State) -> None:
    """Call after each tick."""
    w.roll.work += _TICK_WORK + max(w.moved.count, 1) + _SCRIPT_WORK * lead.problem.is_scripted
    if w.events.count > 0:
        note_takings(w, lead)
    for index in range(w.events.count):
        event = w.events[index]
        is_hero = event.body & c.SLOT_MASK == lead.problem.hero
        w.roll.deaths += int(event.kind == event_kinds.DEATH and is_hero)


@inline
def _follows_guide(w: State, lead: State) -> bool:
    roll, along = w.roll, score_of(lead, mix(way_key(w, lead), search.GUIDE))
    roll.astray = roll.astray + 1 if along == UNSEEN else 0
    roll.along = roll.along if along == UNSEEN else along
    return roll.astray < _ASTRAY * w.world.tick_rate and cost_of(w, lead) < lead.problem.most_cost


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
    is_moving |= w.shots.count > 0 or w.work.spawners > 0
    return not is_moving and next_member(w.awake_unyielding, 0, end) == end


@kernel
def _is_setting_off(w: State, lead: State) -> bool:
    """Whether the hero is still on its way out of the cell that the job began in.

    Among timers and shots the keys change every few ticks, which must not stop it short.
    """
    roll, problem, spot = w.roll, lead.problem, lead.spots[w.roll.spot]
    if not problem.has_fights or lead.jobs[roll.job].manner != search.COARSELY:
        return False
    body, side = w.bodies[problem.hero], 2 * problem.unit
    x, y = feet_of(w, problem.hero)
    is_moving = roll.action != search.IDLE and (body.velocity_x != 0 or body.velocity_y != 0)
    is_in_cell = x // side == spot.x // side and y // side == spot.y // side
    return is_moving and is_in_cell and roll.ticks < _SETTING_OFF * w.world.tick_rate


@kernel
def _is_worth_holding(w: State, lead: State, is_novel: bool) -> bool:
    roll, problem, rate = w.roll, lead.problem, w.world.tick_rate
    if is_novel:
        roll.quiet = 0
    elif roll.key != roll.last_key and not _is_setting_off(w, lead):
        roll.quiet += 1
    roll.still = roll.still + 1 if roll.motion == roll.last_motion else 0
    roll.last_key, roll.last_motion = roll.key, roll.motion
    if roll.ticks >= _WAIT * rate:
        return False
    if lead.jobs[roll.job].manner == search.WAITING:
        return problem.is_scripted != 0 or roll.is_near != 0 or not _is_all_at_rest(w)
    has_attacked = roll.action // search.BUTTON_SCALE == buttons.ATTACK
    if has_attacked and roll.ticks < _FLIGHT * rate and is_attacking(w, problem.hero):
        return True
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
def _judge_death(w: State, lead: State) -> None:
    """All deaths that leave the level alike are one place, from which the hero waits to respawn."""
    roll = w.roll
    if lead.spots[roll.spot].is_dead:
        if roll.ticks >= _WAIT * w.world.tick_rate:
            yield_end(w, lead, search.AWAY)
        return
    roll.is_running = False
    if lead.problem.may_die:
        read_situation(w, lead)
        _yield_place(w, lead)


@kernel
def _yield_place(w: State, lead: State) -> None:
    """A death or a respawn is gone on from only if its place is new."""
    go_to_place(w, lead, place_key(w, lead))
    w.novelty_keys.count = 0
    if is_new(w, lead, w.roll.place, 0):
        yield_state(w, lead, STATE, True)


@kernel
def _yield_if_novel(w: State, lead: State, manner: int) -> bool:
    roll, problem = w.roll, lead.problem
    is_fine, is_place = manner == search.FINELY, False
    list_novelty_keys(w, lead, cost_of(w, lead), is_fine)
    if problem.pitch and not problem.is_guided:
        add_grid_key(w, lead, manner == search.STEPPING)
    _keep_new_keys(w, lead)
    if holds(w, problem.hero):
        go_to_place(w, lead, place_key(w, lead))
        if (is_fine and not problem.has_many_keys) or w.novelty_keys.count > 0:
            is_place = is_new(w, lead, roll.place, 0)
    if w.novelty_keys.count == 0 and not is_place:
        return False
    yield_state(w, lead, STATE, is_place)
    return True


@kernel
def _judge(w: State, lead: State) -> None:
    roll, problem, manner = w.roll, lead.problem, lead.jobs[w.roll.job].manner
    roll.ticks += 1
    note_tick(w, lead)
    if lead.bans.count > 0 and has_broken_ban(w, lead):
        roll.is_running = False
        return
    outcome = outcome_of(w, lead)
    if outcome == search.DEAD:
        yield_finds(w, lead)
        _judge_death(w, lead)
        return
    if outcome != search.GOES_ON:
        yield_end(w, lead, outcome)
        return
    yield_finds(w, lead)
    if manner == search.STEPPING and not lead.spots[roll.spot].is_dead:
        roll.action = steer_step(w, problem.hero, w.actions[roll.next_action - 1])
        if roll.action == STEP_IS_OVER or roll.ticks >= _STRETCH * w.world.tick_rate:
            roll.action, roll.is_running = search.IDLE, False
            read_situation(w, lead)
            _yield_if_novel(w, lead, manner)
        return
    read_situation(w, lead)
    if lead.spots[roll.spot].is_dead:
        roll.is_running = False
        _yield_place(w, lead)
    elif problem.is_guided and not _follows_guide(w, lead):
        roll.is_running = False
    elif w.controllers[problem.hero].dash_left < 2:  # no input counts until a dash is over
        roll.is_running = _is_worth_holding(w, lead, _yield_if_novel(w, lead, manner))


@kernel
def give_input(w: State, lead: State) -> None:
    """Buttons come up by themselves, once holding them does no more."""
    roll, controller, inputs = w.roll, w.controllers[lead.problem.hero], w.held_inputs
    is_useful = roll.ticks == 0 or (roll.hold and (controller.rising or controller.swimming))
    roll.held += int(roll.held == roll.ticks and is_useful)
    action = roll.action if roll.held > roll.ticks else roll.action % search.BUTTON_SCALE
    if roll.ticks > 0 and roll.action // search.BUTTON_SCALE == buttons.ATTACK:
        action = search.IDLE if holds(w, lead.problem.hero) else action  # the move only aimed it
    press(w, lead.problem.hero, action)
    last = inputs[inputs.count - 1] if inputs.count > 0 else -1
    if last >> search.TICKS_BITS != action or last & _MOST_TICKS == _MOST_TICKS:
        push(inputs, action << search.TICKS_BITS)
    inputs[inputs.count - 1] += 1


@kernel
def _is_useful(w: State, lead: State, action: int) -> bool:
    if lead.jobs[w.roll.job].manner == search.STEPPING:
        dx, dy = action % 3 - 1, action // 3 - 1
        key, error = grid_key(w, lead, dx, dy)
        is_known = key == 0 or score_of(lead, key) >= rank_of(w, lead) - (error >> 1)
        return aim_step(w, lead, dx, dy) or not is_known
    held = action % TAP // search.BUTTON_SCALE
    is_fresh = held != 0 and int(w.controllers[lead.problem.hero].input_buttons) != held
    return not is_fresh or may_press(w, lead)


@kernel
def _list_job_actions(w: State, lead: State) -> None:
    slot, manner = lead.problem.hero, lead.jobs[w.roll.job].manner
    if manner == search.STEPPING and not is_dead(w, slot):
        list_steps(w)
    else:
        list_actions(w, slot)
    kept = 0
    for index in range(w.actions.count):
        w.actions[kept] = w.actions[index]
        kept += _is_useful(w, lead, w.actions[index])
    w.actions.count = kept
    if manner == search.WAITING or kept == 0:
        w.actions[0], w.actions.count = search.IDLE, 1


@kernel
def begin_rollout(w: State, lead: State) -> None:
    """Call in the state of the present job."""
    roll, slot, spot = w.roll, lead.problem.hero, lead.spots[w.roll.spot]
    manner = lead.jobs[roll.job].manner
    is_fine = manner == search.FINELY
    recall_takings(w, lead, roll.spot)
    read_situation(w, lead)
    if roll.next_action == 0:
        _list_job_actions(w, lead)
        list_novelty_keys(w, lead, spot.cost, is_fine)
        roll.first_key = roll.key
    action = w.actions[roll.next_action]
    roll.next_action += 1
    roll.action, roll.hold = action % TAP, action // search.BUTTON_SCALE == buttons.JUMP
    roll.ticks = roll.held = roll.quiet = roll.still = roll.has_left = roll.has_yielded = 0
    roll.last_key, roll.last_motion, roll.last_area = roll.first_key, 0, 0
    roll.place, roll.along, roll.astray = spot.place, spot.along, spot.astray
    roll.work += 2 * _TICK_WORK
    w.held_inputs.count = 0
    if manner == search.STEPPING:
        aim_step(w, lead, action % 3 - 1, action // 3 - 1)
        w.aim.last_x = c.FAR
        first = steer_step(w, slot, action)
        roll.action = search.IDLE if first == STEP_IS_OVER else first
    controller = w.controllers[slot]
    is_press = roll.action // search.BUTTON_SCALE & ~int(controller.input_buttons) != 0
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
    save = lead.spots[spot].save
    read_state(w, lead, save + 1 + lead.saves[save])
    recall_takings(w, lead, spot)
