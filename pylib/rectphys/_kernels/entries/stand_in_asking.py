"""Answers the questions that only the stand-ins for Godot's nodes ask."""

from rectphys._kernels.base.bindings import named_cell, node_of, say, say_answer
from rectphys._kernels.base.lists import push
from rectphys._kernels.base.maths import length
from rectphys._kernels.broad_phase.roles import hover_of, is_rigid
from rectphys._kernels.characters.trial import begin_trials, describe_near, set_down, try_move
from rectphys._kernels.collision.events import id_of
from rectphys._kernels.collision.monitors import list_monitored
from rectphys._kernels.collision.nearness import (
    first_contact,
    is_seam,
    list_near,
    look_along,
    meets_piece,
    stretches_of,
)
from rectphys._kernels.collision.queries import answer
from rectphys._kernels.collision.view import in_view
from rectphys._kernels.geometry.gaps import SLACK
from rectphys._kernels.geometry.sat import MISS
from rectphys._kernels.language import Collision, State, kernel
from rectphys._kernels.motion.rigid import is_asleep
from rectphys._state import constants as c
from rectphys._state import questions as q


@kernel
def say_collision(w: State, met: Collision) -> None:
    node = node_of(w, id_of(w, met.body))
    across, down = named_cell(w, node, met.cell_x, met.cell_y)
    for number in (float(node), float(across), float(down), met.x / c.GRID, met.y / c.GRID):
        say(w, number)
    for number in (met.normal_x, met.normal_y, met.depth / c.GRID, met.velocity_x, met.velocity_y):
        say(w, number)
    for number in (met.travel_x, met.travel_y, met.left_x, met.left_y):
        say(w, number / c.GRID)


@kernel
def say_body_move(
    w: State, slot: int, x: float, y: float, dx: float, dy: float, margin: float, options: int
) -> None:
    hover_x, hover_y = hover_of(w, slot)
    begin_trials(w, slot, margin)
    counts_touch, keeps_line = options & q.COUNTS_TOUCH != 0, options & q.KEEPS_LINE != 0
    has_met = try_move(w, x + hover_x, y + hover_y, dx, dy, counts_touch, keeps_line)
    met, travel_x, travel_y = w.collision, w.trial.travel_x, w.trial.travel_y
    end_x, end_y, is_near = set_down(w, x + hover_x + travel_x, y + hover_y + travel_y)
    if is_near and abs(end_x - x - travel_x) > 0.5:
        travel_x = end_x - x
    if is_near and abs(end_y - y - travel_y) > 0.5:
        travel_y = end_y - y
    say(w, travel_x / c.GRID)
    say(w, travel_y / c.GRID)
    if has_met:
        met.travel_x, met.travel_y = travel_x, travel_y
        say_collision(w, met)


@kernel
def _is_first(w: State, slot: int) -> bool:
    """Whether a body is not yet in `keys`. It is from now on."""
    for index in range(w.keys.count):
        if w.keys[index] == slot:
            return False
    push(w.keys, slot)
    return True


@kernel
def say_cast(
    w: State, x: float, y: float, dx: float, dy: float, margin: float, options: int
) -> None:
    """How far the viewer gets, and each body that it is then on or in, the deepest first."""
    time = first_contact(w, x, y, dx, dy, margin) if dx != 0 or dy != 0 else MISS
    say(w, min(time, 1.0))
    if time != MISS:
        time += c.ADJACENT / length(dx, dy)
        x, y = x + dx * time, y + dy * time
    reach = margin + (-SLACK if options & q.FLUSH_MISSES else SLACK)
    count, w.keys.count = list_near(w, x, y, reach), 0
    for takes_seams in (False, True):
        for index in range(count):
            near = w.nears[index]
            piece = in_view(w)[near.piece]
            is_good = takes_seams or not is_seam(w, piece, near.normal_x, near.normal_y)
            if is_good and _is_first(w, piece.body):
                describe_near(w, index, x, y)
                say_collision(w, w.collision)


@kernel
def say_swept(w: State, x: float, y: float, dx: float, dy: float, margin: float) -> None:
    """Each body that the viewer touches anywhere on its way."""
    w.keys.count = w.answers.count = 0
    for stretch in range(stretches_of(dx, dy)):
        look_along(w, x, y, dx, dy, stretch, margin)
        for index in range(in_view(w).count):
            piece = in_view(w)[index]
            is_met = meets_piece(w, index, x, y, dx, dy, margin + 2 * SLACK) != MISS
            if is_met and _is_first(w, piece.body):
                answer(w, piece, x, y, 0, 0)
                say_answer(w, w.answers.count - 1)


@kernel
def say_rigid(w: State, slot: int) -> None:
    if is_rigid(w, slot):
        say(w, is_asleep(w, slot))
        for index in range(list_monitored(w, slot)):
            say_answer(w, index)
