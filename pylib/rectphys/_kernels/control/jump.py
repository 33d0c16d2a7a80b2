"""A platformer's jumps: from a floor, a wall or the air, and how they are cut short."""

import math

from rectphys._kernels.base.channels import is_powered
from rectphys._kernels.base.maths import clamp, length
from rectphys._kernels.collision.events import emit, id_of
from rectphys._kernels.control.inputs import PRESSED, is_held, ticks_in
from rectphys._kernels.language import State, inline, kernel
from rectphys._state import buttons, controls, event_kinds
from rectphys._state import constants as c

_WALL_JUMP_STUN = 0.12  # seconds in which steering cannot undo a wall jump's push


@inline
def measure_jump(w: State, slot: int) -> tuple[float, float]:
    """A weighed body's gravity, which its jump's height and time set, and its take-off speed."""
    controller, rate = w.controllers[slot], float(w.world.tick_rate)
    gravity = w.moves[slot].gravity
    # With n ticks to the apex, these make the ticks' moves add up to exactly the height.
    ticks = max(ticks_in(w, controller.time_to_apex), 1.0)
    pull = 2 * controller.jump_height * (rate / ticks) * (rate / ticks)
    if controller.exact_apex:
        whole, ticks = ticks, max(controller.time_to_apex * rate, 1.0)
        pull = 2 * controller.jump_height * rate * rate / (whole * (2 * ticks - whole))
    take_off = pull / rate * (ticks - 0.5)
    usual = length(w.world.gravity_x, w.world.gravity_y)
    pull *= gravity / usual if usual > 0 else abs(w.bodies[slot].gravity_scale)
    return gravity if controller.jump_height == 0 else pull, take_off


@kernel
def _count_coyote(w: State, slot: int) -> None:
    controller = w.controllers[slot]
    if w.stance.has_hold:
        controller.coyote_left = ticks_in(w, controller.coyote_time) + 1
        controller.air_jumps_used = 0
    elif controller.coyote_left > 0:
        controller.coyote_left = max(controller.coyote_left - 1, 0.0)
        w.moves[slot].marks |= c.RESTLESS


@kernel
def _wants_jump(w: State, slot: int) -> tuple[bool, bool]:
    """Whether jump was pressed just now, and whether a press is still in the buffer."""
    controller = w.controllers[slot]
    is_down = is_held(controller, buttons.JUMP)
    is_new = is_down and not controller.jump_was_held
    if is_down != (controller.jump_was_held != 0) or controller.buffer_left > 0:
        w.moves[slot].marks |= c.RESTLESS
    controller.jump_was_held = is_down
    controller.buffer_left = max(controller.buffer_left - 1, 0.0)
    if is_new:
        controller.buffer_left = ticks_in(w, controller.jump_buffer) + 1
    return is_new, controller.buffer_left > 0


@kernel
def _take_boost(w: State, slot: int) -> float:
    """How fast the floor rises. A jump takes that along, or a lift would catch up with it."""
    body, move = w.bodies[slot], w.moves[slot]
    if body.support == c.NOBODY or w.moves[body.support].marks & c.DRIVEN == 0:
        return 0.0
    floor = w.moves[body.support]
    boost = (floor.x * move.up_x + floor.y * move.up_y) * w.world.tick_rate / c.GRID
    boost = min(max(boost, 0.0), c.MAX_SPEED)
    body.belt_x -= boost * move.up_x  # in this tick the floor still carries it
    body.belt_y -= boost * move.up_y
    return boost


@kernel
def _take_off(w: State, slot: int) -> bool:
    """Jump, unless the body was launched faster. Letting go then leaves what the launch owed."""
    controller, stance = w.controllers[slot], w.stance
    launched = 0.0 if controller.rising or stance.has_hold else max(stance.rise, 0.0)
    controller.buffer_left = controller.coyote_left = 0.0
    if not controller.rising and not controller.climbing and stance.rise > stance.take_off:
        return False
    controller.boost = _take_boost(w, slot) if stance.on_floor else 0.0
    stance.rise = stance.take_off + controller.boost
    controller.rising, controller.risen = True, 0.0
    controller.climbing = controller.swimming = False
    if launched > 0 and stance.pull > 0:
        speed = launched + stance.pull / w.world.tick_rate / 2
        owed = min(speed * speed / (2 * stance.pull), 1e17)
        controller.risen = min(controller.min_jump_height - owed, 0.0)
    emit(w, event_kinds.JUMP, id_of(w, slot), 0, 0, 0)
    return True


@kernel
def _jump_in_air(w: State, slot: int) -> None:
    controller, stance = w.controllers[slot], w.stance
    if controller.air_jump_share != 1:
        half_tick = stance.pull / w.world.tick_rate / 2
        speed = (stance.take_off + half_tick) * math.sqrt(controller.air_jump_share)
        stance.take_off = max(speed - half_tick, 0.0)
    if _take_off(w, slot):
        controller.air_jumps_used += 1
        stance.speed = clamp(stance.speed * controller.air_jump_boost, c.MAX_SPEED)


@kernel
def put_off_jump(w: State, slot: int) -> None:
    """Let a tick pass in which the body cannot jump."""
    _count_coyote(w, slot)
    _wants_jump(w, slot)


@kernel
def may_jump_off_walls(w: State, slot: int) -> bool:
    controller = w.controllers[slot]
    return controller.wall_jump_speed > 0 and is_powered(w, controller.wall_jump_channel)


@kernel
def may_jump_in_air(w: State, slot: int) -> bool:
    controller = w.controllers[slot]
    has_one = controller.air_jumps_used < controller.air_jumps
    return has_one and is_powered(w, controller.air_jump_channel)


@kernel
def jump(w: State, slot: int) -> None:
    """Begin a jump, or a drop through a one-way floor, if the input asks for one."""
    body, controller, stance = w.bodies[slot], w.controllers[slot], w.stance
    _count_coyote(w, slot)
    is_new, is_wanted = _wants_jump(w, slot)
    is_on_one_way = stance.on_floor and body.touching & c.ON_SOLID == 0
    if stance.is_under:  # a press that is held on lasts until the surface
        if is_wanted and is_held(controller, buttons.JUMP):
            controller.buffer_left = max(controller.buffer_left, 2.0)
    elif (
        is_wanted and is_on_one_way and controller.input_y > PRESSED and controller.can_drop_through
    ):
        body.flags |= c.DROPPING
        controller.buffer_left = controller.coyote_left = 0.0
    elif is_wanted and controller.coyote_left > 0:
        _take_off(w, slot)
    elif is_wanted and stance.wall != 0 and may_jump_off_walls(w, slot):
        stance.speed = -stance.wall * controller.wall_jump_speed
        controller.stun_left = ticks_in(w, _WALL_JUMP_STUN)
        _take_off(w, slot)
    elif is_new and may_jump_in_air(w, slot):
        _jump_in_air(w, slot)


@kernel
def shape_jump(w: State, slot: int) -> None:
    """With the button up, cut the rise short."""
    controller, stance, rate = w.controllers[slot], w.stance, float(w.world.tick_rate)
    is_let_go = controller.rising and not is_held(controller, buttons.JUMP)
    if is_let_go and controller.jump_cut == controls.CUT_SPEED:
        own = stance.rise - controller.boost
        kept = own * controller.cut_share + controller.cut_speed
        kept = max(kept, 0.0) if controller.cut_share > 0 else kept
        stance.rise = controller.boost + min(own, kept)
        controller.rising = False
    elif is_let_go and controller.jump_cut == controls.CUT_TO_HEIGHT:
        room = max(controller.min_jump_height - controller.risen, 0.0)
        most = max(math.sqrt(2 * stance.pull * room) - stance.pull / rate / 2, 0.0)
        stance.rise = controller.boost + min(stance.rise - controller.boost, most)
    controller.rising &= stance.rise > controller.boost
    if controller.rising:
        controller.risen += (stance.rise - controller.boost) / rate
    else:
        controller.risen = controller.boost = 0.0
