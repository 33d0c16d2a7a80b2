"""What a hazard does to a hero that meets it, and what a stomp does to the hazard."""

from rectphys._kernels.base.maths import NOISE
from rectphys._kernels.broad_phase.grid import is_attached, is_dynamic
from rectphys._kernels.broad_phase.owners import (
    box_of,
    centre_of,
    has_part,
    is_sensor_part,
    named_team,
    settings_of,
    team_of,
)
from rectphys._kernels.collision.gravity import weigh_now
from rectphys._kernels.control.facing import facing_of
from rectphys._kernels.control.media import has_moved
from rectphys._kernels.gameplay.changes import announce, take
from rectphys._kernels.gameplay.footing import is_fixed
from rectphys._kernels.gameplay.health import health_of, hurt, knock_back
from rectphys._kernels.gameplay.heroes import die
from rectphys._kernels.gameplay.springs import throw
from rectphys._kernels.language import Meeting, State, kernel
from rectphys._state import constants as c
from rectphys._state import event_kinds, parts


@kernel
def _damage_of(w: State, met: Meeting) -> int:
    return int(settings_of(w, met.owner, met.cell_x, met.cell_y, parts.HAZARD).hazard_damage)


@kernel
def _is_friendly(w: State, met: Meeting) -> bool:
    """Among heroes with no team, a hazard that kills outright spares none."""
    is_named = named_team(w, met.owner) != 0 or named_team(w, met.actor) != 0
    return (is_named or _damage_of(w, met) > 0) and team_of(w, met.owner) == team_of(w, met.actor)


@kernel
def is_stomp(w: State, met: Meeting) -> bool:
    given = settings_of(w, met.owner, met.cell_x, met.cell_y, parts.HAZARD)
    return given.hazard_stompable != 0 and met.sides & (parts.FROM_ABOVE | parts.FELL_ON) != 0


@kernel
def is_harmful(w: State, met: Meeting, is_on_raft: bool) -> bool:
    owner, x, y, controller = met.owner, met.cell_x, met.cell_y, w.controllers[met.actor]
    if w.world.finished or is_stomp(w, met) or _is_friendly(w, met):
        return False
    is_moving = not is_fixed(w, owner) or has_moved(w, owner, 0)
    if is_moving and controller.safe_left > 0:
        return False
    is_ground = w.bodies[owner].kind == c.STATIC and w.bodies[owner].parent == c.NOBODY
    if is_on_raft and is_ground and is_sensor_part(w, owner, x, y, parts.HAZARD):
        return False
    given = settings_of(w, owner, x, y, parts.HAZARD)
    if given.hazard_only_crushing and met.sides & parts.CRUSHING == 0:
        return False
    is_spared = given.hazard_damage > 0 and controller.hurt_left > 0
    return not is_spared and met.sides & int(given.hazard_sides) != 0


@kernel
def would_kill(w: State, met: Meeting) -> bool:
    """Of a meeting that is harmful."""
    return _damage_of(w, met) == 0 or _damage_of(w, met) >= health_of(w, met.actor, 0, 0)


@kernel
def _way_out(w: State, met: Meeting) -> tuple[float, float]:
    """From the hazard's nearest point. A hero that is in it, or on top, goes back as it came."""
    move = w.moves[met.actor]
    x, y = centre_of(w, met.actor)
    x0, y0, x1, y1 = box_of(w, met.owner, met.cell_x, met.cell_y, parts.HAZARD)
    dx, dy = float(x - max(x0, min(x, x1))), float(y - max(y0, min(y, y1)))
    weigh_now(w, met.actor)
    if (dy * move.up_x != dx * move.up_y) if move.gravity > 0 else (dx != 0 or dy != 0):
        return dx, dy
    dx, dy = facing_of(w, met.actor)
    return (-dx, -dy) if dx != 0 or dy != 0 else (float(2 * x - x0 - x1), float(2 * y - y0 - y1))


@kernel
def harm(w: State, met: Meeting) -> None:
    owner, x, y = met.owner, met.cell_x, met.cell_y
    speed = settings_of(w, owner, x, y, parts.HAZARD).hazard_knock_back
    if _damage_of(w, met) == 0:
        die(w, met.actor, owner, x, y)
    elif hurt(w, met.actor, 0, 0, _damage_of(w, met), owner, x, y):
        way_x, way_y = _way_out(w, met)
        knock_back(w, met.actor, way_x, way_y, speed)


@kernel
def _lift_under(w: State, slot: int) -> int:
    """What carries a hazard, and is still there when that is gone."""
    body = w.bodies[slot]
    if body.outline == c.TILE_MAP:
        return slot
    return body.support if is_dynamic(body) else body.parent if is_attached(body) else c.NOBODY


@kernel
def stomp(w: State, met: Meeting) -> None:
    slot, owner, x, y = met.actor, met.owner, met.cell_x, met.cell_y
    body, move, has_health = w.bodies[slot], w.moves[slot], has_part(w, owner, x, y, parts.HEALTH)
    is_friendly = _is_friendly(w, met)
    weigh_now(w, slot)
    is_leaving = body.velocity_x * move.up_x + body.velocity_y * move.up_y > NOISE
    if (has_health or is_friendly) and is_leaving and met.old_kinds & parts.HAZARD:
        return
    height = settings_of(w, owner, x, y, parts.HAZARD).hazard_bounce_height
    announce(w, event_kinds.STOMP, slot, owner, x, y)
    lift_under = _lift_under(w, owner)
    if has_health and not is_friendly:
        hurt(w, owner, x, y, 1, slot, 0, 0)
    elif not is_friendly:
        take(w, owner, x, y, parts.HAZARD)
    weigh_now(w, slot)
    throw(w, slot, move.up_x, move.up_y, height, lift_under)
