"""Slows and bounces what stands in for a RigidBody2D, as Godot does.

Nothing turns. A ball has the speed of the surface that it would have if it did, as its `roll`, so
that friction moves it as it moves a ball that rolls.
"""

from rectphys._kernels.base.maths import NOISE, clamp, length, side_of, unit
from rectphys._kernels.broad_phase.activity import displacement, is_frozen, unsettle
from rectphys._kernels.broad_phase.roles import is_character, is_rigid, role_of
from rectphys._kernels.collision.gravity import is_floor
from rectphys._kernels.collision.surfaces import surface_of
from rectphys._kernels.geometry.shapes import form_of
from rectphys._kernels.language import MoveFrame, Piece, State, inline, kernel
from rectphys._kernels.motion.response import SETTLE_TICKS, STALLS_TO_STOP, deflect_move
from rectphys._state import constants as c
from rectphys._state import stand_ins

# Godot's defaults.
_SLEEP_SPEED, _SLEEP_TIME, _ROLL_DAMPING = 2.0, 0.5 - 1e-9, 1.0
#: A disc gives way three times as easily along its rim as it does through its centre.
_RIM = 3.0


@inline
def is_asleep(w: State, slot: int) -> bool:
    own = w.stand_ins[slot]
    return own.sleeping != 0 or own.slow_time > _SLEEP_TIME


@kernel
def damp(w: State, slot: int, rate: float) -> bool:
    """Slow a body before the forces act, and say whether they are to."""
    body, own = w.bodies[slot], w.stand_ins[slot]
    speed = length(body.velocity_x, body.velocity_y)
    kept = max(1 - body.drag / rate, 0.0) if speed >= c.LEAST_SPEED else 0.0
    is_pushed = body.flags & c.ORDERS != 0 or body.acceleration_x != 0 or body.acceleration_y != 0
    if speed >= _SLEEP_SPEED or not own.can_sleep or (is_pushed and speed > 0):
        own.slow_time = 0.0
    elif own.slow_time <= _SLEEP_TIME:
        own.slow_time += 1 / rate
        w.moves[slot].marks |= c.RESTLESS
        kept = kept if own.slow_time <= _SLEEP_TIME else 0.0
    body.velocity_x, body.velocity_y = body.velocity_x * kept + 0.0, body.velocity_y * kept + 0.0
    own.roll = own.roll * max(1 - _ROLL_DAMPING / rate, 0.0) if kept > 0 else 0.0
    own.sleeping = own.sleeping if speed == 0 else 0.0
    return own.sleeping == 0


@kernel
def _rolls(w: State, slot: int) -> bool:
    body = w.bodies[slot]
    is_ball = body.outline == c.RECTANGLE and form_of(w, slot)[0] >= max(body.half_x, body.half_y)
    return is_ball and w.stand_ins[slot].lock_rotation == 0


@inline
def _bounce_of(w: State, slot: int, is_level: bool) -> float:
    if role_of(w, slot) == stand_ins.NOTHING:
        return 0.0
    bounce = w.bodies[slot].bounce_x if is_level else w.bodies[slot].bounce_y
    return -bounce if w.stand_ins[slot].absorbent else bounce


@inline
def _friction_of(w: State, slot: int, grip: float) -> float:
    if role_of(w, slot) == stand_ins.NOTHING:
        return grip
    friction = w.bodies[slot].friction if role_of(w, slot) == stand_ins.RIGID else grip
    return -friction if w.stand_ins[slot].rough else friction


@kernel
def _velocity_of(w: State, other: int) -> tuple[float, float]:
    body, rate = w.bodies[other], w.world.tick_rate / c.GRID
    if is_character(w, other):
        own = w.stand_ins[other]
        dx, dy = body.x + own.hover_x - own.seen_x, body.y + own.hover_y - own.seen_y
        is_moving = own.was_seen != 0 and max(abs(dx), abs(dy)) >= 1
        return (dx * rate, dy * rate) if is_moving else (0.0, 0.0)
    if w.nodes[other].key & c.IS_DYNAMIC:
        return (0.0, 0.0) if is_frozen(w, other) else (body.velocity_x, body.velocity_y)
    if w.moves[other].marks & c.DRIVEN == 0:
        return 0.0, 0.0
    x, y = displacement(w, other)
    return x * rate, y * rate


@kernel
def _gives_way(w: State, slot: int, other: int, normal_x: int, normal_y: int) -> bool:
    """Whether the struck body takes its share. One that the floor or a wall backs does not."""
    if (
        not is_rigid(w, other)
        or is_frozen(w, other)
        or w.nodes[other].mask & w.nodes[slot].layer == 0
    ):
        return False
    is_borne = w.bodies[other].touching & c.ON_FLOOR != 0 and is_floor(
        w, slot, *unit(normal_x, normal_y)
    )
    return not is_borne and w.moves[other].stuck & side_of(normal_x, normal_y) == 0


@inline
def _kick(w: State, slot: int, x: float, y: float, roll: float) -> None:
    body, own = w.bodies[slot], w.stand_ins[slot]
    body.velocity_x = clamp(body.velocity_x + x, c.MAX_SPEED)
    body.velocity_y = clamp(body.velocity_y + y, c.MAX_SPEED)
    if length(body.velocity_x, body.velocity_y) < NOISE:
        body.velocity_x = body.velocity_y = 0.0
    own.roll = clamp(own.roll + roll, c.MAX_SPEED)


@kernel
def exchange(w: State, slot: int, piece: Piece, normal_x: int, normal_y: int) -> bool:
    """Change the velocities of a rigid body and of what it meets. Says whether it bounced."""
    body, move, other = w.bodies[slot], w.moves[slot], piece.body
    x, y = unit(normal_x, normal_y)
    grip, belt_x, belt_y = surface_of(w, piece)
    its_x, its_y = _velocity_of(w, other)
    speed_x, speed_y = body.velocity_x - its_x - belt_x, body.velocity_y - its_y - belt_y
    into = -(speed_x * x + speed_y * y)
    if into <= 0:
        return False
    pull = max(-(move.gravity_x * x + move.gravity_y * y), 0.0) / w.world.tick_rate
    bounce = min(_bounce_of(w, slot, abs(x) > abs(y)) + _bounce_of(w, other, abs(x) > abs(y)), 1.0)
    bounces = bounce > 0 and into > pull * SETTLE_TICKS
    own = 1 / w.stand_ins[slot].mass
    its = 1 / w.stand_ins[other].mass if _gives_way(w, slot, other, normal_x, normal_y) else 0.0
    push = (into * (1 + bounce) + pull if bounces else into) / (own + its)
    own_rim = own * (_RIM if _rolls(w, slot) else 1.0)
    its_rim = its * (_RIM if its > 0 and _rolls(w, other) else 1.0)
    slip = speed_y * x - speed_x * y + w.stand_ins[slot].roll
    slip += w.stand_ins[other].roll if its > 0 else 0.0
    friction = abs(min(_friction_of(w, slot, grip), _friction_of(w, other, grip)))
    rub = clamp(-slip / (own_rim + its_rim), friction * push)
    kick_x, kick_y = push * x - rub * y, push * y + rub * x
    _kick(w, slot, kick_x * own, kick_y * own, rub * (own_rim - own))
    if its > 0:
        unsettle(w, other)
        _kick(w, other, -kick_x * its, -kick_y * its, rub * (its_rim - its))
    return bounces


@kernel
def rebound(
    w: State, frame: MoveFrame, piece: Piece, normal_x: int, normal_y: int, gap: int
) -> None:
    """Turn what is left of a rigid body's own move at a surface that it has reached."""
    body, move = w.bodies[frame.body], w.moves[frame.body]
    x, y = unit(normal_x, normal_y)
    speed_x, speed_y = body.velocity_x, body.velocity_y
    frame.bounced = exchange(w, frame.body, piece, normal_x, normal_y)
    frame.plane_x, frame.plane_y, frame.gap = normal_x, normal_y, gap
    frame.grounded = is_floor(w, frame.body, x, y) and not frame.bounced
    left = min(length(frame.x, frame.y) / max(length(move.x, move.y), NOISE), 1.0)
    frame.x += (body.velocity_x - speed_x) * left * c.GRID / w.world.tick_rate
    frame.y += (body.velocity_y - speed_y) * left * c.GRID / w.world.tick_rate
    deflect_move(frame, x, y, 0.0)
    if frame.stalls >= STALLS_TO_STOP and not frame.bounced:
        body.velocity_x = body.velocity_y = 0.0
    # Godot's body leaves only in the tick after the one in which it arrives.
    if frame.bounced or (body.velocity_x == 0 and body.velocity_y == 0):
        frame.x = frame.y = 0.0
    elif frame.stalls == 1 or frame.x * frame.aim_x + frame.y * frame.aim_y > 0:
        frame.aim_x, frame.aim_y = frame.x, frame.y
