"""Answers questions about health, rooms, shots and spawners, for Python and for Godot's nodes."""

from rectphys._kernels.action.spawners import find_room, template_of
from rectphys._kernels.base.bindings import body_at, node_of, say
from rectphys._kernels.broad_phase.owners import has_part, own_kinds, slot_of
from rectphys._kernels.collision.events import id_of
from rectphys._kernels.gameplay.health import health_of
from rectphys._kernels.language import Reals, State, entry, fail, kernel
from rectphys._state import constants as c
from rectphys._state import parts, status
from rectphys._state import questions as q


@entry
def query_health(w: State, slot: int, x: int, y: int) -> int:
    """One more than a body or a cell has left, or 0 if it has no `Health`."""
    return health_of(w, slot, x, y) + 1 if has_part(w, slot, x, y, parts.HEALTH) else 0


@entry
def query_spawner_room(w: State, slot: int) -> bool:
    """Whether walls leave room for a spawner's copy. They do for one that has no template."""
    if own_kinds(w, slot) & parts.SPAWNER == 0 or template_of(w, slot, 0, 0) == c.NOBODY:
        return True
    return find_room(w, slot, 0, 0, c.UNYIELDING_SOLIDS)[2]


@kernel
def _say_shots(w: State) -> None:
    for index in range(w.shots.count):
        shot = w.shots[index]
        say(w, node_of(w, id_of(w, shot.shooter)))
        for number in (shot.team, shot.x / c.GRID, shot.y / c.GRID):
            say(w, number)
        for number in (shot.velocity_x, shot.velocity_y, 2 * shot.half / c.GRID):
            say(w, number)


@kernel
def _say_room(w: State, slot: int) -> None:
    has_controller = w.bodies[slot].flags & c.HAS_CONTROLLER != 0
    room = slot_of(w, w.controllers[slot].room) if has_controller else c.NOBODY
    if room != c.NOBODY:
        node = w.nodes[room]
        say(w, node_of(w, id_of(w, room)))
        for side in (node.x0, node.y0, node.x1, node.y1):
            say(w, side / c.GRID)


@kernel
def about_action(w: State, question: int, numbers: Reals) -> None:
    """Answer one of the last four of `QUESTIONS`."""
    if question == q.SHOTS:
        _say_shots(w)
        return
    if question == q.OUTCOME:
        for number in (w.world.lives, float(w.world.lost), float(w.world.finished)):
            say(w, number)
        return
    if numbers.count < 1:
        fail(status.MALFORMED)
    slot = body_at(w, numbers[0])
    if slot != c.NOBODY and question == q.ROOM:
        _say_room(w, slot)
    elif slot != c.NOBODY and own_kinds(w, slot) & parts.HEALTH:
        say(w, health_of(w, slot, 0, 0))
        say(w, w.parts[slot].health_points)
