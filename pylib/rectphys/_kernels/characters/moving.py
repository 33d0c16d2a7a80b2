"""A character's slide from start to end, and its small part in a tick."""

from rectphys._kernels.base.maths import clamp, length, nearest, within
from rectphys._kernels.broad_phase.activity import displace, displacement, enlist
from rectphys._kernels.broad_phase.lag import note_lag
from rectphys._kernels.broad_phase.owners import is_hero
from rectphys._kernels.characters.neighbours import move_company, sees_company
from rectphys._kernels.characters.slide import slide, snap
from rectphys._kernels.characters.trial import begin_trials, set_down
from rectphys._kernels.collision.contacts import feel, keep_feel, read_contacts
from rectphys._kernels.collision.gravity import weigh
from rectphys._kernels.collision.nearness import look_along, stretches_of
from rectphys._kernels.collision.view import in_view
from rectphys._kernels.control.inputs import note_start
from rectphys._kernels.gameplay.areas import true_offset
from rectphys._kernels.gameplay.homes import note_starts
from rectphys._kernels.language import State, inline, kernel
from rectphys._kernels.motion.drivers import drive_followers
from rectphys._kernels.motion.pressing import free_suspects
from rectphys._state import constants as c
from rectphys._state import stand_ins


@inline
def _begin(w: State, slot: int, seconds: float) -> None:
    now, body, own, slider = w.sliding, w.bodies[slot], w.stand_ins[slot], w.sliders[slot]
    now.body, now.x, now.y = slot, body.x + own.hover_x, body.y + own.hover_y
    if not own.was_seen:
        own.was_seen, own.seen_x, own.seen_y = True, now.x, now.y
    size = max(length(slider.up_direction_x, slider.up_direction_y), 1e-300)
    now.up_x, now.up_y = slider.up_direction_x / size, slider.up_direction_y / size
    begin_trials(w, slot, own.safe_margin)
    dx, dy = body.velocity_x * seconds * c.GRID, body.velocity_y * seconds * c.GRID
    look_along(w, now.x, now.y, dx, dy, 0, w.trial.margin + c.GRID)  # one look serves most slides
    now.has_company = sees_company(w) or stretches_of(dx, dy) > 1


@inline
def _end(w: State, slot: int) -> None:
    now, body, own = w.sliding, w.bodies[slot], w.stand_ins[slot]
    x, y, is_near = nearest(now.x), nearest(now.y), False
    if in_view(w).count > 0:
        x, y, is_near = set_down(w, now.x, now.y)
    hover_x, hover_y = now.x - x + 0.0, now.y - y + 0.0
    if hover_x != own.hover_x or hover_y != own.hover_y:
        own.hover_x, own.hover_y = hover_x, hover_y
        body.flags |= c.UNSENSED
    if x != body.x or y != body.y:
        displace(w, slot, x - body.x, y - body.y)
    body.velocity_x = clamp(body.velocity_x, c.MAX_SPEED) + 0.0
    body.velocity_y = clamp(body.velocity_y, c.MAX_SPEED) + 0.0
    if is_near:
        feel(w, slot)
    else:
        w.feel.touching, w.feel.floor, w.feel.company = 0, -1, 0
    keep_feel(w, slot)


@kernel
def move_character(w: State, slot: int, seconds: float) -> None:
    enlist(w, slot)
    weigh(w, slot)
    if is_hero(w, slot) and note_start(w, slot):
        note_starts(w)
    _begin(w, slot, max(seconds, 0.0))
    if seconds == stand_ins.SNAP:
        snap(w, c.ON_FLOOR)
    else:
        slide(w, seconds)
    has_company = w.sliding.has_company or sees_company(w)
    _end(w, slot)
    note_lag(w, slot)
    if has_company and displacement(w, slot) != (0, 0):
        move_company(w, slot)
    drive_followers(w)
    if w.unfelt.count > 0:
        free_suspects(w)
        read_contacts(w, True)


@kernel
def note_characters(w: State) -> None:
    """Take all that moved each since the last tick for its way in this one, as Godot does."""
    for index in range(w.characters.count):
        slot = w.characters[index]
        body, own = w.bodies[slot], w.stand_ins[slot]
        x, y = true_offset(w, slot)
        x, y = body.x + x, body.y + y
        if own.was_seen and (x != own.seen_x or y != own.seen_y):
            dx, dy = displacement(w, slot)
            body.went_x = within(nearest(x) - nearest(own.seen_x) - dx, c.INT_MAX)
            body.went_y = within(nearest(y) - nearest(own.seen_y) - dy, c.INT_MAX)
            body.went_tick = int(w.world.tick) & c.INT_MAX
        own.was_seen, own.seen_x, own.seen_y = True, x, y
    w.characters.count = w.work.lag = w.work.lag_layers = 0
