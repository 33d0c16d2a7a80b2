"""What a surface does to the rest of a move, and to the velocity behind it."""

from rectphys._kernels.base.maths import NOISE, length, sign, unit
from rectphys._kernels.language import State, Trip, inline, kernel
from rectphys._state import constants as c

# A body that gravity brought down for at most this many ticks settles instead of bouncing.
_SETTLE_TICKS = 2.001
# Surfaces met in a row with no progress: a body as wide as its corridor, then one in a wedge.
_STALLS_TO_SLIDE, _STALLS_TO_STOP = 3, 5
# A shove follows a surface only if that takes it at least this far, per step, the way it must go.
_LEAST_HEADWAY = 0.12


@inline
def _stop(trip: Trip) -> None:
    trip.x = trip.y = 0.0


@inline
def _follow_floor(w: State, trip: Trip, unit_x: float, unit_y: float) -> None:
    """Keep the motion across gravity, and rise or sink with the floor."""
    move, body = w.moves[trip.body], w.bodies[trip.body]
    up_x, up_y = move.up_x, move.up_y
    across = trip.y * up_x - trip.x * up_y
    tilt = unit_y * up_x - unit_x * up_y
    rise = 0.0 if tilt == 0 else -across * tilt / (unit_x * up_x + unit_y * up_y)
    trip.aim_x = trip.x = rise * up_x - across * up_y
    trip.aim_y = trip.y = rise * up_y + across * up_x
    trip.grounded = True
    if trip.mode == c.OWN:
        speed = body.velocity_y * up_x - body.velocity_x * up_y
        if abs(speed) < NOISE:
            speed = 0.0
        body.velocity_x, body.velocity_y = 0.0 - speed * up_y, 0.0 + speed * up_x


@inline
def _deflect_move(trip: Trip, unit_x: float, unit_y: float, bounce: float) -> None:
    into = trip.x * unit_x + trip.y * unit_y
    if into >= 0:
        return
    if trip.stalls >= _STALLS_TO_SLIDE:
        bounce = 0.0
    trip.x -= (1 + bounce) * into * unit_x
    trip.y -= (1 + bounce) * into * unit_y
    if bounce > 0:
        trip.aim_x, trip.aim_y = trip.x, trip.y


@inline
def _deflect(
    w: State, trip: Trip, unit_x: float, unit_y: float, bounce: float, retreat: float
) -> None:
    """Lose or reflect what points into a surface, which draws back at `retreat` px/s."""
    _deflect_move(trip, unit_x, unit_y, bounce)
    body = w.bodies[trip.body]
    speed = -(body.velocity_x * unit_x + body.velocity_y * unit_y)
    if trip.mode == c.OWN and speed > retreat:
        change = speed * (1 + bounce) if bounce > 0 else speed - retreat
        body.velocity_x += change * unit_x
        body.velocity_y += change * unit_y


@inline
def _bounce_on(w: State, trip: Trip, unit_x: float, unit_y: float, retreat: float) -> float:
    body, move = w.bodies[trip.body], w.moves[trip.body]
    bounce = body.bounce_x if abs(unit_x) > abs(unit_y) else body.bounce_y
    if bounce == 0 or trip.mode != c.OWN:
        return 0.0
    speed = -(body.velocity_x * unit_x + body.velocity_y * unit_y) - retreat
    pull = -(move.gravity_x * unit_x + move.gravity_y * unit_y)
    return bounce if speed * w.world.tick_rate > max(pull, 0.0) * _SETTLE_TICKS else 0.0


@kernel
def _meet_slant(w: State, trip: Trip, unit_x: float, unit_y: float, retreat: float) -> bool:
    """Treat a slant as an upright wall for a body on a floor, or one that it would lift."""
    move = w.moves[trip.body]
    up_x, up_y = move.up_x, move.up_y
    across = trip.y * up_x - trip.x * up_y
    upward = unit_x * up_x + unit_y * up_y
    if not trip.grounded:
        rising = trip.x * up_x + trip.y * up_y
        lifted = rising - (trip.x * unit_x + trip.y * unit_y) * upward
        tilt = unit_y * up_x - unit_x * up_y
        if upward <= 0 or across * tilt >= 0 or lifted <= max(rising, 0.0):
            return False
        if _bounce_on(w, trip, unit_x, unit_y, retreat) > 0:
            return False
    else:
        trip.x, trip.y = -across * up_y, across * up_x
    wall_x, wall_y = sign(across) * up_y, -sign(across) * up_x
    _deflect(w, trip, wall_x, wall_y, _bounce_on(w, trip, wall_x, wall_y, retreat), retreat)
    return True


@kernel
def is_too_far(w: State, trip: Trip, x: float, y: float) -> bool:
    """Whether more of a shove would lever a body further, in this tick, than its pushers allow."""
    move = w.moves[trip.body]
    return length(move.shoved_x + trip.went_x + x, move.shoved_y + trip.went_y + y) > move.allowance


@kernel
def _steer_shove(w: State, trip: Trip, unit_x: float, unit_y: float) -> None:
    """Run along a surface, far enough to give the pusher all the room that it needs."""
    needed = trip.x * trip.push_x + trip.y * trip.push_y
    headway = trip.push_x * unit_y - trip.push_y * unit_x
    if abs(headway) < _LEAST_HEADWAY or trip.stalls >= _STALLS_TO_SLIDE or needed <= 0:
        _stop(trip)
        return
    distance = (needed + 1) / headway  # one more step makes up for rounding
    if is_too_far(w, trip, distance * unit_y, -distance * unit_x):
        _stop(trip)
        return
    trip.aim_x = trip.x = distance * unit_y
    trip.aim_y = trip.y = -distance * unit_x


@inline
def respond(w: State, trip: Trip, normal_x: int, normal_y: int, gap: int, retreat: float) -> None:
    """Turn what is left of a move at a surface that the body has reached."""
    unit_x, unit_y = unit(normal_x, normal_y)
    trip.plane_x, trip.plane_y, trip.gap = normal_x, normal_y, gap
    if trip.mode == c.SHOVE:
        _steer_shove(w, trip, unit_x, unit_y)
        return
    body, move = w.bodies[trip.body], w.moves[trip.body]
    bounce = _bounce_on(w, trip, unit_x, unit_y, retreat)
    trip.bounced = bounce > 0
    upward = unit_x * move.up_x + unit_y * move.up_y
    if body.flags & c.STOPS_AT_CEILING and upward <= -w.work.floor_cosine and bounce == 0:
        _deflect(w, trip, -move.up_x, -move.up_y, 0.0, retreat)
        if trip.x * unit_x + trip.y * unit_y > -NOISE:
            trip.plane_x = trip.plane_y = 0
            trip.aim_x, trip.aim_y = trip.x, trip.y
            return
    if upward >= w.work.floor_cosine and bounce == 0 and retreat == 0:
        _follow_floor(w, trip, unit_x, unit_y)
    elif (
        upward < w.work.floor_cosine
        and (trip.grounded or upward > 0)
        and _meet_slant(w, trip, unit_x, unit_y, retreat)
    ):
        trip.plane_x = trip.plane_y = 0
    else:
        is_spent = max(abs(trip.x), abs(trip.y)) < 1  # what is left is only rounding
        _deflect(w, trip, unit_x, unit_y, bounce, retreat)
        if bounce > 0:
            trip.plane_x = trip.plane_y = 0
            trip.grounded = False
        elif not is_spent and trip.x * trip.aim_x + trip.y * trip.aim_y < -NOISE:
            trip.stalls = _STALLS_TO_STOP  # the surfaces have turned it back: it is in a corner
    if trip.stalls >= _STALLS_TO_STOP:
        _stop(trip)
        if trip.mode == c.OWN and body.bounce_x == 0 and body.bounce_y == 0:
            body.velocity_x = body.velocity_y = 0.0
