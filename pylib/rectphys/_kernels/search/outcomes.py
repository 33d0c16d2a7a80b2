"""How a tick ended for the hero."""

from rectphys._kernels.broad_phase.owners import all_kinds
from rectphys._kernels.collision.view import in_view, look, look_at, own_pieces
from rectphys._kernels.geometry.sat import APART, CORNER, touch
from rectphys._kernels.language import State, kernel
from rectphys._kernels.search.novelty_keys import feet_of, is_top_down
from rectphys._state import constants as c
from rectphys._state import event_kinds, parts, search


@kernel
def _touches(w: State, slot: int, other: int) -> bool:
    body, touches = w.bodies[slot], False
    look_at(w, slot, other)
    look(w, body.x, body.y, 0, 0, c.ADJACENT)
    for index in range(in_view(w).count):
        for own in range(own_pieces(w).count):
            status = touch(w, own_pieces(w)[own], body.x, body.y, in_view(w)[index])[0]
            touches |= status != APART and status != CORNER
    return touches


@kernel
def _has_won(w: State, lead: State) -> bool:
    problem, node = lead.problem, w.nodes[lead.problem.hero]
    if problem.goal_x0 <= problem.goal_x1:
        is_level = node.y0 <= problem.goal_y1 and node.y1 >= problem.goal_y0
        return is_level and node.x0 <= problem.goal_x1 and node.x1 >= problem.goal_x0
    if problem.goal == c.NOBODY:
        return w.world.finished != 0
    if all_kinds(lead, problem.goal) & parts.GOAL == 0:
        is_taken = False
        for index in range(w.events.count):
            event = w.events[index]
            if event.kind == event_kinds.PICKUP or event.kind == event_kinds.STOMP:
                is_taken |= event.other & c.SLOT_MASK == problem.goal
        is_there = w.bodies[problem.goal].serial == lead.bodies[problem.goal].serial
        return is_taken or (is_there and _touches(w, problem.hero, problem.goal))
    for index in range(w.events.count):
        if w.events[index].kind == event_kinds.FINISH:
            return w.events[index].other & c.SLOT_MASK == problem.goal
    return False


@kernel
def outcome_of(w: State, lead: State) -> int:
    problem = lead.problem
    body = w.bodies[problem.hero]
    if body.serial != lead.bodies[problem.hero].serial or body.flags & c.GONE:
        return search.ENDED
    if _has_won(w, lead):
        return search.WON
    if w.world.finished:
        return search.ENDED
    x, y = feet_of(w, problem.hero)
    if problem.x0 <= x <= problem.x1 and problem.y0 <= y <= problem.y1:
        return search.GOES_ON
    falls = not is_top_down(w, problem.hero) and body.touching == 0
    return search.LOST if falls else search.AWAY
