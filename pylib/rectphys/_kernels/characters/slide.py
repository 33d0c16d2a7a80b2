"""`move_and_slide`: a few straight moves, and what each surface does to the velocity.

`sliding` has the character's place and what is left of its motion. `collisions` lists what it met.
"""

from rectphys._kernels.base.maths import cosine_sine, length
from rectphys._kernels.broad_phase.roles import role_of
from rectphys._kernels.characters.neighbours import is_crate, leave_trail, note_hit, push_crate
from rectphys._kernels.characters.trial import try_move
from rectphys._kernels.collision.surfaces import velocity_at
from rectphys._kernels.language import State, extend, inline, kernel
from rectphys._state import constants as c
from rectphys._state import stand_ins

_ANGLE_SLACK = 0.01  # radians that Godot adds to its limits
_MOST_SLIDES = 256
_TINY = 1e-5 * c.GRID  # of a motion


@inline
def _along(x: float, y: float, normal_x: float, normal_y: float) -> tuple[float, float]:
    """The part of a vector that runs along a surface."""
    into = x * normal_x + y * normal_y
    return x - into * normal_x, y - into * normal_y


@inline
def _with_length(x: float, y: float, size: float) -> tuple[float, float]:
    share = size / length(x, y) if x != 0 or y != 0 else 0.0
    return x * share, y * share


@inline
def _is_spent(x: float, y: float) -> bool:
    return abs(x) < _TINY and abs(y) < _TINY


@inline
def _rise(w: State, x: float, y: float) -> float:
    return x * w.sliding.up_x + y * w.sliding.up_y


@inline
def _across(w: State, x: float, y: float) -> tuple[float, float]:
    return _along(x, y, w.sliding.up_x, w.sliding.up_y)


@inline
def _is_on(w: State, surfaces: int) -> bool:
    return w.stand_ins[w.sliding.body].surfaces & surfaces != 0


@inline
def _is_within(cosine: float, angle: float) -> bool:
    """Whether the angle with this cosine is no more than a limit. Most are 0 or a right angle."""
    if cosine >= 1 or (cosine <= 0 and angle < 1.5):
        return cosine >= 1
    return angle >= 3.13 or cosine >= cosine_sine(angle + _ANGLE_SLACK)[0]


@kernel
def _kind_of_surface(w: State) -> int:
    slot, upward = w.sliding.body, _rise(w, w.collision.normal_x, w.collision.normal_y)
    if w.sliders[slot].slide_mode == c.FLOATING:
        return c.ON_WALL
    if _is_within(upward, w.stand_ins[slot].floor_max_angle):
        return c.ON_FLOOR
    return c.ON_CEILING if _is_within(-upward, w.stand_ins[slot].floor_max_angle) else c.ON_WALL


@kernel
def _take_surface(w: State, kind: int) -> None:
    own, met, now = w.stand_ins[w.sliding.body], w.collision, w.sliding
    own.surfaces |= kind
    if kind == c.ON_FLOOR:
        own.floor_x, own.floor_y = met.normal_x, met.normal_y
    elif kind == c.ON_WALL:
        own.wall_x, own.wall_y = met.normal_x, met.normal_y
    is_wall = kind == c.ON_WALL and role_of(w, met.body) != stand_ins.CHARACTER
    if kind == c.ON_FLOOR or (is_wall and not is_crate(w, met.body)):
        own.platform, own.belt_x, own.belt_y = met.body, met.belt_x, met.belt_y
        now.platform_x, now.platform_y = met.velocity_x, met.velocity_y


@kernel
def _move(w: State, dx: float, dy: float, keeps_line: bool) -> bool:
    """Make one straight move, and say whether it met something."""
    now, trial = w.sliding, w.trial
    has_met = try_move(w, now.x, now.y, dx, dy, True, keeps_line)
    if has_met and trial.is_stopped and _kind_of_surface(w) != c.ON_FLOOR and push_crate(w):
        has_met = try_move(w, now.x, now.y, dx, dy, True, keeps_line)
    now.last_x, now.last_y = trial.travel_x, trial.travel_y
    now.x, now.y = now.x + trial.travel_x, now.y + trial.travel_y
    if has_met:
        extend(w.collisions)
        w.collisions[w.collisions.count - 1] = w.collision
        _take_surface(w, _kind_of_surface(w))
        if trial.is_stopped:
            note_hit(w)
            leave_trail(w)
    return has_met


@kernel
def _surface_below(w: State) -> int:
    """The kind of surface that is within the snap length, or 0."""
    now = w.sliding
    reach = max(w.stand_ins[now.body].floor_snap_length * c.GRID, w.trial.margin)
    has_met = try_move(w, now.x, now.y, -now.up_x * reach, -now.up_y * reach, True, False)
    return _kind_of_surface(w) if has_met else 0


@kernel
def snap(w: State, surfaces: int) -> None:
    """Come down onto a near surface of one of these kinds, and take it for the floor."""
    now, trial = w.sliding, w.trial
    if _is_on(w, c.ON_FLOOR) or _surface_below(w) & surfaces == 0:
        return
    _take_surface(w, c.ON_FLOOR)
    if length(trial.travel_x, trial.travel_y) > trial.margin:
        rise = _rise(w, trial.travel_x, trial.travel_y)
        now.x, now.y = now.x + now.up_x * rise, now.y + now.up_y * rise


@kernel
def _halt(w: State) -> None:
    """Stop dead. A move that was no more than the margin is taken back, so nothing creeps."""
    now, body = w.sliding, w.bodies[w.sliding.body]
    if length(now.last_x, now.last_y) <= w.trial.margin + _TINY:
        now.x, now.y = now.x - now.last_x, now.y - now.last_y
    body.velocity_x = body.velocity_y = now.last_x = now.last_y = 0.0


@kernel
def _is_pressed_down(w: State) -> bool:
    """Whether a ceiling is coming down on the character, which then goes down at least as fast."""
    now, met, body = w.sliding, w.collision, w.bodies[w.sliding.body]
    sinking = _rise(w, met.velocity_x, met.velocity_y)
    if not _is_on(w, c.ON_CEILING) or sinking >= 0:
        return False
    is_level = length(met.normal_x + now.up_x, met.normal_y + now.up_y) < 0.01
    if not (
        body.flags & c.STOPS_AT_CEILING or is_level or _rise(w, now.motion_x, now.motion_y) < 0
    ):
        return False
    gain = min(sinking - _rise(w, body.velocity_x, body.velocity_y), 0.0)
    body.velocity_x += now.up_x * gain
    body.velocity_y += now.up_y * gain
    return True


@kernel
def _stands_still(w: State) -> bool:
    """Whether it is on a floor that holds it, and goes straight down."""
    now, body = w.sliding, w.bodies[w.sliding.body]
    x, y = _with_length(body.velocity_x, body.velocity_y, 1.0)
    holds = _is_on(w, c.ON_FLOOR) and w.stand_ins[now.body].floor_stop_on_slope != 0
    return holds and length(x + now.up_x, y + now.up_y) < 0.01


@inline
def _keep_only_rise(w: State) -> None:
    now, body = w.sliding, w.bodies[w.sliding.body]
    rise = _rise(w, body.velocity_x, body.velocity_y)
    body.velocity_x, body.velocity_y = now.up_x * rise, now.up_y * rise


@kernel
def _glance(w: State, may_slide: bool, is_rising: bool) -> None:
    """Go on along a surface, or at it again."""
    now, met, body = w.sliding, w.collision, w.bodies[w.sliding.body]
    is_under = _is_on(w, c.ON_CEILING)
    now.motion_x, now.motion_y = met.left_x, met.left_y
    if is_under and is_rising and body.flags & c.STOPS_AT_CEILING:
        body.velocity_x, body.velocity_y = _across(w, body.velocity_x, body.velocity_y)
        now.motion_x, now.motion_y = _across(w, met.left_x, met.left_y)
    elif may_slide:
        x, y = _along(met.left_x, met.left_y, met.normal_x, met.normal_y)
        goes_on = x * body.velocity_x + y * body.velocity_y > 0
        now.motion_x, now.motion_y = (x, y) if goes_on else (0.0, 0.0)
        if is_under and is_rising:
            x, y = _along(body.velocity_x, body.velocity_y, met.normal_x, met.normal_y)
            body.velocity_x, body.velocity_y = x, y
        elif is_under and body.flags & c.STOPS_AT_CEILING == 0:
            _keep_only_rise(w)


@kernel
def _lose_speed(w: State, ahead_x: float, ahead_y: float, is_rising: bool) -> None:
    """What a slide leaves of the velocity. A wall in the air takes only from its level part."""
    now, body = w.sliding, w.bodies[w.sliding.body]
    if w.stand_ins[now.body].surfaces == c.ON_WALL:
        wall = w.collisions[0]
        if ahead_x * wall.normal_x + ahead_y * wall.normal_y < 0:
            x, y = _along(body.velocity_x, body.velocity_y, wall.normal_x, wall.normal_y)
            x, y = _across(w, x, y) if ahead_x * x + ahead_y * y >= 0 else (0.0, 0.0)
            _keep_only_rise(w)
            body.velocity_x, body.velocity_y = body.velocity_x + x, body.velocity_y + y
    elif _is_on(w, c.ON_FLOOR) and not is_rising:
        body.velocity_x, body.velocity_y = _across(w, body.velocity_x, body.velocity_y)


@kernel
def _walk(w: State, was_on_floor: bool, floor_x: float, floor_y: float) -> None:
    now, met = w.sliding, w.collision
    body, own = w.bodies[now.body], w.stand_ins[now.body]
    ahead_x, ahead_y = _across(w, now.motion_x, now.motion_y)
    is_rising = _rise(w, body.velocity_x, body.velocity_y) > 0
    clings = was_on_floor and not is_rising
    keeps_pace = w.sliders[now.body].slide_mode == c.CONSTANT_SPEED
    # On a floor that holds, the first move is only to find that floor.
    first_slide, is_pressed, pace = int(own.floor_stop_on_slope), False, length(ahead_x, ahead_y)
    for leg in range(min(int(own.max_slides), _MOST_SLIDES)):
        x, y = now.x, now.y
        if not _move(w, now.motion_x, now.motion_y, leg < first_slide):
            may_descend = keeps_pace and leg == 0 and clings and not _is_on(w, c.ON_FLOOR)
            if not may_descend or _surface_below(w) != c.ON_FLOOR:
                break
            now.x, now.y, keeps_pace = x, y, False  # go again, down the slope
            x, y = _along(now.motion_x, now.motion_y, floor_x, floor_y)
            now.motion_x, now.motion_y = _with_length(x, y, pace)
            if _is_spent(now.motion_x, now.motion_y):
                break
            continue
        is_pressed |= _is_pressed_down(w)
        if _stands_still(w):
            _halt(w)
            break
        if _is_spent(met.left_x, met.left_y):
            break
        pace -= length(*_across(w, met.travel_x, met.travel_y))
        is_walled = own.floor_block_on_wall != 0 and _is_on(w, c.ON_WALL)
        is_climbing = was_on_floor and own.surfaces == c.ON_FLOOR and leg == first_slide
        is_climbing &= now.motion_x * met.normal_x + now.motion_y * met.normal_y < 0
        if is_walled and ahead_x * met.normal_x + ahead_y * met.normal_y <= 0:
            now.motion_x, now.motion_y = met.left_x, met.left_y
            if clings and not _is_on(w, c.ON_FLOOR):
                _halt(w)
                snap(w, c.ON_FLOOR | c.ON_WALL)
                break
            if not _is_on(w, c.ON_FLOOR):
                rise = _rise(w, met.left_x, met.left_y)
                x, y = _along(now.up_x * rise, now.up_y * rise, met.normal_x, met.normal_y)
                now.motion_x, now.motion_y = x, y
        elif keeps_pace and is_climbing:
            x, y = _along(met.left_x, met.left_y, met.normal_x, met.normal_y)
            now.motion_x, now.motion_y = _with_length(x, y, pace)
        else:
            may_slide = leg >= first_slide or not _is_on(w, c.ON_FLOOR)
            _glance(w, may_slide and not is_pressed, is_rising)
        if _is_spent(now.motion_x, now.motion_y):
            break
    if clings:
        snap(w, c.ON_FLOOR)
    _lose_speed(w, ahead_x, ahead_y, is_rising)


@kernel
def _float(w: State) -> None:
    """It goes along the first wall at its full speed, or not at all. Its velocity stays."""
    now, met, body = w.sliding, w.collision, w.bodies[w.sliding.body]
    least = w.sliders[now.body].wall_min_slide_angle
    for leg in range(min(int(w.stand_ins[now.body].max_slides), _MOST_SLIDES)):
        if not _move(w, now.motion_x, now.motion_y, False) or _is_spent(met.left_x, met.left_y):
            return
        way_x, way_y = _with_length(body.velocity_x, body.velocity_y, 1.0)
        if least != 0 and _is_within(-(way_x * met.normal_x + way_y * met.normal_y), least):
            return
        x, y = _along(met.left_x, met.left_y, met.normal_x, met.normal_y)
        if leg == 0:
            left = length(now.motion_x, now.motion_y) - length(met.travel_x, met.travel_y)
            x, y = _with_length(x, y, left)
        if x * way_x + y * way_y <= 0 or _is_spent(x, y):
            return
        now.motion_x, now.motion_y = x, y


@kernel
def _platform_velocity(w: State) -> tuple[float, float]:
    """Of what the last slide ended on or against, if that is to carry the character."""
    now, own = w.sliding, w.stand_ins[w.sliding.body]
    slot = own.platform
    if slot == c.NOBODY or slot >= w.bodies.count or w.bodies[slot].kind == c.FREE:
        return 0.0, 0.0
    layers = own.platform_floor_layers if _is_on(w, c.ON_FLOOR) else own.platform_wall_layers
    platform = w.bodies[slot]
    if layers & (platform.layer | w.shapes[slot].tile_layers) == 0:
        return 0.0, 0.0
    x, y = velocity_at(w, slot, now.x, now.y)
    if platform.outline == c.TILE_MAP:
        return x + own.belt_x, y + own.belt_y
    return x + platform.surface_velocity_x, y + platform.surface_velocity_y


@kernel
def slide(w: State, seconds: float) -> None:
    now = w.sliding
    body, own, scale = w.bodies[now.body], w.stand_ins[now.body], seconds * c.GRID
    carry_x, carry_y = _platform_velocity(w)
    was_on_floor, own.surfaces = _is_on(w, c.ON_FLOOR), 0
    if carry_x != 0 or carry_y != 0:
        w.trial.ghost = own.platform
        _move(w, carry_x * scale, carry_y * scale, False)
        w.trial.ghost = c.NOBODY
    floor_x, floor_y, own.platform = own.floor_x, own.floor_y, c.NOBODY
    own.floor_x = own.floor_y = own.belt_x = own.belt_y = now.platform_x = now.platform_y = 0.0
    now.motion_x, now.motion_y = body.velocity_x * scale, body.velocity_y * scale
    if w.sliders[now.body].slide_mode == c.FLOATING:
        _float(w)
    else:
        _walk(w, was_on_floor, floor_x, floor_y)
    if not _is_on(w, c.ON_FLOOR | c.ON_WALL) and own.platform_on_leave != stand_ins.DO_NOTHING:
        if (
            own.platform_on_leave == stand_ins.ADD_UPWARD_VELOCITY
            and _rise(w, carry_x, carry_y) < 0
        ):
            carry_x, carry_y = _across(w, carry_x, carry_y)
        body.velocity_x, body.velocity_y = body.velocity_x + carry_x, body.velocity_y + carry_y
