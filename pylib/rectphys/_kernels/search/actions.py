"""The inputs that are worth trying from a state."""

from rectphys._kernels.base.channels import is_powered
from rectphys._kernels.base.lists import push
from rectphys._kernels.base.part_rows import touches_of
from rectphys._kernels.broad_phase.owners import own_kinds
from rectphys._kernels.editing.edits import apply_row
from rectphys._kernels.language import State, inline, kernel
from rectphys._kernels.search.fights import can_attack_help
from rectphys._kernels.search.heroes import holds, is_dead, is_tank, is_top_down
from rectphys._state import buttons, parts, search
from rectphys._state import constants as c
from rectphys._state.ops import Op

#: Added to an entry of `actions`, it has the buttons down for one tick only.
TAP = search.BUTTON_SCALE * (buttons.ALL + 1)


@inline
def _offer(w: State, x: int, y: int, held: int) -> None:
    push(w.actions, x + 1 + 3 * (y + 1) + search.BUTTON_SCALE * held)


@kernel
def press(w: State, slot: int, action: int) -> None:
    x, y, held = action % 3 - 1, action // 3 % 3 - 1, action // search.BUTTON_SCALE
    controller = w.controllers[slot]
    if controller.input_x != x or controller.input_y != y or controller.input_buttons != held:
        apply_row(w, slot, Op.CONTROL, x, y, held)


@inline
def _may_dash(w: State, slot: int) -> bool:
    controller = w.controllers[slot]
    is_ready = controller.dash_wait <= 1 and not controller.dash_was_held
    has_one = holds(w, slot) or controller.dashes_used < controller.air_dashes
    is_ready &= is_powered(w, controller.dash_channel)
    return controller.dash_distance > 0 and is_ready and has_one


@kernel
def _list_jumps(w: State, slot: int, is_down_useful: bool) -> None:
    body, controller = w.bodies[slot], w.controllers[slot]
    if controller.jump_was_held:
        for x in range(-1, 2 if controller.rising or controller.swimming else -1):
            _offer(w, x, 0, buttons.JUMP)
        return
    stands = body.touching & c.ON_FLOOR != 0
    has_wall = body.touching & c.ON_WALL != 0 and controller.wall_jump_speed > 0
    has_more = controller.coyote_left > 1 or controller.air_jumps_used < controller.air_jumps
    if not (stands or holds(w, slot) or has_wall or has_more):
        return
    for x in range(-1, 2):
        _offer(w, x, 0, buttons.JUMP)
        if stands and x != 0:
            _offer(w, x, 0, buttons.JUMP)
            w.actions[w.actions.count - 1] += TAP
        is_on_one_way = stands and body.touching & c.ON_SOLID == 0
        if (is_on_one_way and x == 0) or (is_down_useful and controller.standing_half):
            _offer(w, x, 1, buttons.JUMP)


@kernel
def _list_attacks(w: State, slot: int) -> None:
    if can_attack_help(w, slot, 0, 0):
        _offer(w, 0, 0, buttons.ATTACK)
    ways = 0 if is_tank(w, slot) else 9 if is_top_down(w, slot) else 3
    for way in range(ways):
        x, y = way % 3 - 1, (way // 3 + 1) % 3 - 1
        if (x != 0 or y != 0) and can_attack_help(w, slot, x, y):
            _offer(w, x, y, buttons.ATTACK)


@kernel
def list_steps(w: State) -> None:
    w.actions.count = 0
    for way in (1, -1):
        _offer(w, way, 0, 0)
        _offer(w, 0, way, 0)


@kernel
def list_actions(w: State, slot: int) -> None:
    controller, w.actions.count = w.controllers[slot], 0
    if is_dead(w, slot):
        _offer(w, 0, 0, 0)
        return
    media = 0
    first, last = touches_of(w, slot)
    for index in range(first, last):
        media |= w.touches[index].kinds & (parts.LADDER | parts.WATER | parts.PORTAL)
    is_flat = is_top_down(w, slot)
    may_crouch = controller.crouch_height > 0 and (holds(w, slot) or controller.standing_half != 0)
    for y in (0, -1, 1):
        for x in (1, -1, 0):
            if y == 0 or is_flat or media or (y > 0 and may_crouch):
                _offer(w, x, y, 0)
    if not is_flat:
        _list_jumps(w, slot, may_crouch)
    if own_kinds(w, slot) & parts.WEAPONS:
        _list_attacks(w, slot)
    if not _may_dash(w, slot):
        return
    for y in (0, -1, 1):
        for x in (1, -1, 0):
            may_aim = is_flat or controller.dash_any_way != 0
            if (x != 0 or y != 0) and (y == 0 or may_aim or (y > 0 and x != 0 and may_crouch)):
                _offer(w, x, y, buttons.DASH)
