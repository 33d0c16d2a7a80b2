"""Death and respawning, and the parts that act on heroes alone."""

from rectphys._kernels.base.channels import channel_value, put_channel
from rectphys._kernels.base.part_rows import drop_state, use_state
from rectphys._kernels.broad_phase.activity import report
from rectphys._kernels.broad_phase.grid import is_attached, is_dynamic
from rectphys._kernels.broad_phase.owners import is_sensor_part, settings_of
from rectphys._kernels.collision.gravity import weigh_now
from rectphys._kernels.control.inputs import ticks_in
from rectphys._kernels.control.launch import launch
from rectphys._kernels.control.media import has_moved
from rectphys._kernels.editing.edits import slot_of
from rectphys._kernels.editing.lifecycle import lift
from rectphys._kernels.gameplay.changes import announce, refresh, take, teleport
from rectphys._kernels.gameplay.crouch import stand
from rectphys._kernels.gameplay.footing import is_fixed
from rectphys._kernels.gameplay.homes import go_home, note_checkpoint
from rectphys._kernels.gameplay.springs import throw
from rectphys._kernels.language import Meeting, State, kernel
from rectphys._state import constants as c
from rectphys._state import event_kinds, parts

_SAFE_TIME = 1.0  # seconds after a respawn in which no moving hazard kills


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
    controller.stun_left = controller.dash_wait = 0.0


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


@kernel
def respawn(w: State, index: int) -> None:
    """Bring back the hero of a row of `part_states`, and drop the row."""
    slot = w.part_states[index].owner
    controller = w.controllers[slot]
    drop_state(w, index)
    if w.bodies[slot].flags & c.HAS_CONTROLLER:
        _calm(w, slot)
        lift(w, slot)
        stand(w, slot, 1)
        go_home(w, slot)
        controller.safe_left = ticks_in(w, _SAFE_TIME) + 1
    refresh(w, slot, 0, 0)
    announce(w, event_kinds.RESPAWN, slot, c.NOBODY, 0, 0)


@kernel
def is_stomp(w: State, met: Meeting) -> bool:
    given = settings_of(w, met.owner, met.cell_x, met.cell_y, parts.HAZARD)
    return given.hazard_stompable != 0 and met.sides & (parts.FROM_ABOVE | parts.FELL_ON) != 0


@kernel
def is_lethal(w: State, met: Meeting, is_on_raft: bool) -> bool:
    owner, x, y = met.owner, met.cell_x, met.cell_y
    if w.world.finished or is_stomp(w, met):
        return False
    is_moving = not is_fixed(w, owner) or has_moved(w, owner, 0)
    if is_moving and w.controllers[met.actor].safe_left > 0:
        return False
    is_ground = w.bodies[owner].kind == c.STATIC and w.bodies[owner].parent == c.NOBODY
    if is_on_raft and is_ground and is_sensor_part(w, owner, x, y, parts.HAZARD):
        return False
    given = settings_of(w, owner, x, y, parts.HAZARD)
    if given.hazard_only_crushing and met.sides & parts.CRUSHING == 0:
        return False
    return met.sides & int(given.hazard_sides) != 0


@kernel
def _lift_under(w: State, slot: int) -> int:
    """What carries a hazard, and is still there when that is gone."""
    body = w.bodies[slot]
    if body.outline == c.TILE_MAP:
        return slot
    return body.support if is_dynamic(body) else body.parent if is_attached(body) else c.NOBODY


@kernel
def stomp(w: State, met: Meeting) -> None:
    slot, move = met.actor, w.moves[met.actor]
    height = settings_of(w, met.owner, met.cell_x, met.cell_y, parts.HAZARD).hazard_bounce_height
    announce(w, event_kinds.STOMP, slot, met.owner, met.cell_x, met.cell_y)
    lift_under = _lift_under(w, met.owner)
    take(w, met.owner, met.cell_x, met.cell_y, parts.HAZARD)
    weigh_now(w, slot)
    throw(w, slot, move.up_x, move.up_y, height, lift_under)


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
    if is_goal_open(w, met.owner, met.cell_x, met.cell_y) and not w.world.finished:
        w.world.finished = True
        announce(w, event_kinds.FINISH, met.actor, met.owner, met.cell_x, met.cell_y)


@kernel
def pick_up(w: State, met: Meeting) -> None:
    key = settings_of(w, met.owner, met.cell_x, met.cell_y, parts.PICKUP).pickup_channel
    put_channel(w, key, channel_value(w, key) + 1)
    event = announce(w, event_kinds.PICKUP, met.actor, met.owner, met.cell_x, met.cell_y)
    event.channel, event.value = int(key), channel_value(w, key)
    take(w, met.owner, met.cell_x, met.cell_y, parts.PICKUP)


@kernel
def enter_portal(w: State, met: Meeting) -> bool:
    """The hero keeps its velocity."""
    controller = w.controllers[met.actor]
    end = slot_of(w, settings_of(w, met.owner, met.cell_x, met.cell_y, parts.PORTAL).portal_to)
    if controller.in_portal or end == c.NOBODY or end == met.actor:
        return False
    controller.in_portal, controller.climbing = True, False
    teleport(w, met.actor, w.bodies[end].x, w.bodies[end].y)
    announce(w, event_kinds.PORTAL, met.actor, met.owner, met.cell_x, met.cell_y)
    return True
