"""What a surface does to the rest of a move, and to the velocity behind it."""

from rectphys._kernels.base.maths import NOISE, length, sign, unit
from rectphys._kernels.language import MoveFrame, State, inline, kernel
from rectphys._state import constants as c

# A body that gravity brought down for at most this many ticks settles instead of bouncing.
SETTLE_TICKS = 2.001
# Surfaces met in a row with no progress: a body as wide as its corridor, then one in a wedge.
_STALLS_TO_SLIDE, STALLS_TO_STOP = 3, 5
# A shove follows a surface only if that takes it at least this far, per step, the way it must go.
_LEAST_HEADWAY = 0.12


@inline
def _stop(frame: MoveFrame) -> None:
    frame.x = frame.y = 0.0


@inline
def _follow_floor(w: State, frame: MoveFrame, unit_x: float, unit_y: float) -> None:
    """Keep the motion across gravity, and rise or sink with the floor."""
    move, body = w.moves[frame.body], w.bodies[frame.body]
    up_x, up_y = move.up_x, move.up_y
    across = frame.y * up_x - frame.x * up_y
    tilt = unit_y * up_x - unit_x * up_y
    rise = 0.0 if tilt == 0 else -across * tilt / (unit_x * up_x + unit_y * up_y)
    frame.aim_x = frame.x = rise * up_x - across * up_y
    frame.aim_y = frame.y = rise * up_y + across * up_x
    frame.grounded = True
    if frame.mode == c.OWN:
        speed = body.velocity_y * up_x - body.velocity_x * up_y
        if abs(speed) < NOISE:
            speed = 0.0
        body.velocity_x, body.velocity_y = 0.0 - speed * up_y, 0.0 + speed * up_x


@inline
def deflect_move(frame: MoveFrame, unit_x: float, unit_y: float, bounce: float) -> None:
    into = frame.x * unit_x + frame.y * unit_y
    if into >= 0:
        return
    if frame.stalls >= _STALLS_TO_SLIDE:
        bounce = 0.0
    frame.x -= (1 + bounce) * into * unit_x
    frame.y -= (1 + bounce) * into * unit_y
    if bounce > 0:
        frame.aim_x, frame.aim_y = frame.x, frame.y


@inline
def _deflect(
    w: State, frame: MoveFrame, unit_x: float, unit_y: float, bounce: float, retreat: float
) -> None:
    """Lose or reflect what points into a surface, which draws back at `retreat` px/s."""
    deflect_move(frame, unit_x, unit_y, bounce)
    body = w.bodies[frame.body]
    speed = -(body.velocity_x * unit_x + body.velocity_y * unit_y)
    if frame.mode == c.OWN and speed > retreat:
        change = speed * (1 + bounce) if bounce > 0 else speed - retreat
        body.velocity_x += change * unit_x
        body.velocity_y += change * unit_y


@inline
def _bounce_on(w: State, frame: MoveFrame, unit_x: float, unit_y: float, retreat: float) -> float:
    body, move = w.bodies[frame.body], w.moves[frame.body]
    bounce = body.bounce_x if abs(unit_x) > abs(unit_y) else body.bounce_y
    if bounce == 0 or frame.mode != c.OWN:
        return 0.0
    speed = -(body.velocity_x * unit_x + body.velocity_y * unit_y) - retreat
    pull = -(move.gravity_x * unit_x + move.gravity_y * unit_y)
    return bounce if speed * w.world.tick_rate > max(pull, 0.0) * SETTLE_TICKS else 0.0


@kernel
def _meet_slant(w: State, frame: MoveFrame, unit_x: float, unit_y: float, retreat: float) -> bool:
    """Treat a slant as an upright wall for a body on a floor, or one that it would lift."""
    move = w.moves[frame.body]
    up_x, up_y = move.up_x, move.up_y
    across = frame.y * up_x - frame.x * up_y
    upward = unit_x * up_x + unit_y * up_y
    if not frame.grounded:
        rising = frame.x * up_x + frame.y * up_y
        lifted = rising - (frame.x * unit_x + frame.y * unit_y) * upward
        tilt = unit_y * up_x - unit_x * up_y
        if upward <= 0 or across * tilt >= 0 or lifted <= max(rising, 0.0):
            return False
        if _bounce_on(w, frame, unit_x, unit_y, retreat) > 0:
            return False
    else:
        frame.x, frame.y = -across * up_y, across * up_x
    wall_x, wall_y = sign(across) * up_y, -sign(across) * up_x
    _deflect(w, frame, wall_x, wall_y, _bounce_on(w, frame, wall_x, wall_y, retreat), retreat)
    return True


@kernel
def is_too_far(w: State, frame: MoveFrame, x: float, y: float) -> bool:
    """Whether more of a shove would lever a body further, in this tick, than its pushers allow."""
    move = w.moves[frame.body]
    return (
        length(move.shoved_x + frame.went_x + x, move.shoved_y + frame.went_y + y) > move.allowance
    )


@kernel
def _steer_shove(w: State, frame: MoveFrame, unit_x: float, unit_y: float) -> None:
    """Run along a surface, far enough to give the pusher all the room that it needs."""
    needed = frame.x * frame.push_x + frame.y * frame.push_y
    headway = frame.push_x * unit_y - frame.push_y * unit_x
    if abs(headway) < _LEAST_HEADWAY or frame.stalls >= _STALLS_TO_SLIDE or needed <= 0:
        _stop(frame)
        return
    # One more step makes up for rounding, unless the push is along the axis that is kept whole.
    is_exact = frame.push_y == 0 if abs(unit_y) >= abs(unit_x) else frame.push_x == 0
    distance = (needed + (0 if is_exact and not frame.forced else 1)) / headway
    if is_too_far(w, frame, distance * unit_y, -distance * unit_x):
        _stop(frame)
        return
    frame.aim_x = frame.x = distance * unit_y
    frame.aim_y = frame.y = -distance * unit_x


@inline
def respond(
    w: State, frame: MoveFrame, normal_x: int, normal_y: int, gap: int, retreat: float
) -> None:
    """Turn what is left of a move at a surface that the body has reached."""
    unit_x, unit_y = unit(normal_x, normal_y)
    frame.plane_x, frame.plane_y, frame.gap = normal_x, normal_y, gap
    if frame.mode == c.SHOVE:
        _steer_shove(w, frame, unit_x, unit_y)
        return
    body, move = w.bodies[frame.body], w.moves[frame.body]
    bounce = _bounce_on(w, frame, unit_x, unit_y, retreat)
    frame.bounced = bounce > 0
    upward = unit_x * move.up_x + unit_y * move.up_y
    if body.flags & c.STOPS_AT_CEILING and upward <= -w.work.floor_cosine and bounce == 0:
        _deflect(w, frame, -move.up_x, -move.up_y, 0.0, retreat)
        if frame.x * unit_x + frame.y * unit_y > -NOISE:
            frame.plane_x = frame.plane_y = 0
            frame.aim_x, frame.aim_y = frame.x, frame.y
            return
    if upward >= w.work.floor_cosine and bounce == 0 and retreat == 0:
        _follow_floor(w, frame, unit_x, unit_y)
    elif (
        upward < w.work.floor_cosine
        and (frame.grounded or upward > 0)
        and _meet_slant(w, frame, unit_x, unit_y, retreat)
    ):
        frame.plane_x = frame.plane_y = 0
    else:
        is_spent = max(abs(frame.x), abs(frame.y)) < 1  # what is left is only rounding
        _deflect(w, frame, unit_x, unit_y, bounce, retreat)
        if bounce > 0:
            frame.plane_x = frame.plane_y = 0
            frame.grounded = False
        elif not is_spent and frame.x * frame.aim_x + frame.y * frame.aim_y < -NOISE:
            frame.stalls = STALLS_TO_STOP  # the surfaces have turned it back: it is in a corner
    if frame.stalls >= STALLS_TO_STOP:
        _stop(frame)
        if frame.mode == c.OWN and body.bounce_x == 0 and body.bounce_y == 0:
            body.velocity_x = body.velocity_y = 0.0
