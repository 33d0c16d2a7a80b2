"""Death, lives and respawning, and the parts that act on heroes alone."""

from rectphys._kernels.base.channels import channel_value, put_channel
from rectphys._kernels.base.lists import next_member, push
from rectphys._kernels.base.part_rows import drop_state, find_state, use_state
from rectphys._kernels.broad_phase.activity import report
from rectphys._kernels.broad_phase.owners import own_kinds, settings_of, slot_of
from rectphys._kernels.control.inputs import PRESSED, ticks_in
from rectphys._kernels.control.launch import launch
from rectphys._kernels.editing.lifecycle import lift
from rectphys._kernels.editing.parts import set_wounds
from rectphys._kernels.gameplay.changes import announce, refresh, take, teleport
from rectphys._kernels.gameplay.crouch import stand
from rectphys._kernels.gameplay.homes import go_home, note_checkpoint
from rectphys._kernels.language import Meeting, State, kernel
from rectphys._state import constants as c
from rectphys._state import event_kinds, parts

_SAFE_TIME = 1.0  # seconds after a respawn in which no moving hazard or weapon hurts


@kernel
def _calm(w: State, slot: int) -> None:
    """Bring a hero to rest, with nothing pending but the input that is held."""
    body, controller = w.bodies[slot], w.controllers[slot]
    launch(w, slot, 0.0, 0.0)
    body.added_x = body.added_y = body.impulse_x = body.impulse_y = 0.0
    body.decay_x = body.decay_y = body.reset_x = body.reset_y = 0.0
    body.target_x = body.target_y = 0
    body.flags &= ~c.ORDERS
    controller.air_jumps_used = controller.dashes_used = 0
    controller.swimming = controller.in_portal = 0
    controller.stun_left = controller.dash_wait = controller.hurt_left = 0.0


@kernel
def list_heroes(w: State) -> int:
    """Fill `hero_list` with those in play, and count them."""
    w.hero_list.count, end = 0, w.bodies.count
    slot = next_member(w.heroes, 0, end)
    while slot < end:
        if w.bodies[slot].flags & c.ABSENT == 0:
            push(w.hero_list, slot)
        slot = next_member(w.heroes, slot + 1, end)
    return w.hero_list.count


@kernel
def is_over(w: State) -> bool:
    return w.world.finished != 0 or w.world.lost != 0


@kernel
def lose(w: State, slot: int, x: int, y: int) -> None:
    if not is_over(w):
        w.world.lost = True
        announce(w, event_kinds.LOSE, c.NOBODY, slot, x, y)


@kernel
def die(w: State, slot: int, killer: int, x: int, y: int) -> None:
    """This tick's countdown is still to come."""
    body, controller = w.bodies[slot], w.controllers[slot]
    if not controller.has_home:
        controller.has_home, controller.home_x, controller.home_y = True, body.x, body.y
    index = use_state(w, slot, 0, 0, parts.DEATH)
    row = w.part_states[index]
    row.is_gone, row.ticks_left = True, max(ticks_in(w, w.world.respawn_time), 1.0) + 1
    _calm(w, slot)
    refresh(w, slot, 0, 0)
    announce(w, event_kinds.DEATH, slot, killer, x, y)
    is_last = own_kinds(w, slot) & parts.HEALTH != 0 and w.parts[slot].health_vital != 0
    if w.world.lives > 0 and not is_over(w):
        w.world.lives = max(w.world.lives - 1, 0.0)
        is_last |= w.world.lives == 0
    if is_last:
        lose(w, slot, 0, 0)


@kernel
def respawn(w: State, index: int) -> None:
    """Bring back the hero of a row of `part_states`, and drop the row."""
    slot = w.part_states[index].owner
    controller = w.controllers[slot]
    drop_state(w, index)
    set_wounds(w, slot, 0, 0, 0)
    if w.bodies[slot].flags & c.HAS_CONTROLLER:
        _calm(w, slot)
        lift(w, slot)
        stand(w, slot, 1)
        go_home(w, slot)
        controller.safe_left = ticks_in(w, _SAFE_TIME) + 1
    refresh(w, slot, 0, 0)
    announce(w, event_kinds.RESPAWN, slot, c.NOBODY, 0, 0)


@kernel
def reach_checkpoint(w: State, met: Meeting) -> None:
    controller, x, y = w.controllers[met.actor], met.cell_x, met.cell_y
    is_same_cell = controller.checkpoint_x == x and controller.checkpoint_y == y
    if met.old_kinds & parts.CHECKPOINT or (controller.checkpoint == met.owner and is_same_cell):
        return
    if 0 <= controller.checkpoint < w.bodies.count:
        report(w, controller.checkpoint, 0)
    report(w, met.owner, 0)
    note_checkpoint(w, met.actor, met.owner, x, y)
    announce(w, event_kinds.CHECKPOINT, met.actor, met.owner, x, y)


@kernel
def is_goal_open(w: State, owner: int, x: int, y: int) -> bool:
    given = settings_of(w, owner, x, y, parts.GOAL)
    return given.goal_channel == 0 or channel_value(w, given.goal_channel) >= given.goal_count


@kernel
def reach_goal(w: State, met: Meeting) -> None:
    if is_goal_open(w, met.owner, met.cell_x, met.cell_y) and not is_over(w):
        w.world.finished = True
        announce(w, event_kinds.FINISH, met.actor, met.owner, met.cell_x, met.cell_y)


@kernel
def pick_up(w: State, met: Meeting) -> None:
    given = settings_of(w, met.owner, met.cell_x, met.cell_y, parts.PICKUP)
    key, index = given.pickup_channel, find_state(w, met.actor, 0, 0, parts.HEALTH)
    if index >= 0 and given.pickup_heal > 0:
        set_wounds(w, met.actor, 0, 0, w.part_states[index].wounds - int(given.pickup_heal))
    put_channel(w, key, channel_value(w, key) + 1)
    event = announce(w, event_kinds.PICKUP, met.actor, met.owner, met.cell_x, met.cell_y)
    event.channel, event.value = int(key), channel_value(w, key)
    take(w, met.owner, met.cell_x, met.cell_y, parts.PICKUP)


@kernel
def enter_portal(w: State, met: Meeting) -> bool:
    """The hero keeps its velocity."""
    controller = w.controllers[met.actor]
    given = settings_of(w, met.owner, met.cell_x, met.cell_y, parts.PORTAL)
    end, waits = slot_of(w, given.portal_to), controller.in_portal != 0
    if given.portal_needs_press:
        waits = abs(controller.input_y) <= PRESSED or controller.press_is_spent != 0
    if waits or end == c.NOBODY or end == met.actor:
        return False
    controller.press_is_spent |= given.portal_needs_press != 0
    controller.in_portal, controller.climbing = True, False
    teleport(w, met.actor, w.bodies[end].x, w.bodies[end].y)
    announce(w, event_kinds.PORTAL, met.actor, met.owner, met.cell_x, met.cell_y)
    return True
