"""How a tick ended for the hero, and whether it did what the search may not."""

from rectphys._kernels.broad_phase.owners import all_kinds
from rectphys._kernels.collision.gravity import weigh_now
from rectphys._kernels.collision.view import in_view, look, look_at, own_pieces
from rectphys._kernels.geometry.sat import APART, CORNER, touch
from rectphys._kernels.language import State, kernel
from rectphys._kernels.search.heroes import feet_of, is_dead, is_top_down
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
    if body.serial != lead.bodies[problem.hero].serial:
        return search.ENDED
    if _has_won(w, lead):
        return search.WON
    if w.world.finished or w.world.lost:
        return search.ENDED
    if is_dead(w, problem.hero):
        return search.DEAD
    x, y = feet_of(w, problem.hero)
    if problem.x0 <= x <= problem.x1 and problem.y0 <= y <= problem.y1:
        return search.GOES_ON
    if is_top_down(w, problem.hero) or body.touching != 0:
        return search.AWAY
    weigh_now(w, problem.hero)
    beyond_x = x - max(problem.x0, min(x, problem.x1))
    beyond_y = y - max(problem.y0, min(y, problem.y1))
    move = w.moves[problem.hero]
    return search.LOST if beyond_x * move.up_x + beyond_y * move.up_y < 0 else search.AWAY


@kernel
def may_press(w: State, lead: State) -> bool:
    x, y = feet_of(w, lead.problem.hero)
    for index in range(lead.bans.count):
        ban = lead.bans[index]
        if ban.kind == search.NO_PRESS and ban.x0 <= x <= ban.x1 and ban.y0 <= y <= ban.y1:
            return False
    return True


@kernel
def has_broken_ban(w: State, lead: State) -> bool:
    node = w.nodes[lead.problem.hero]
    for index in range(lead.bans.count):
        ban = lead.bans[index]
        is_inside = node.x0 < ban.x1 and node.x1 > ban.x0 and node.y0 < ban.y1 and node.y1 > ban.y0
        if ban.kind == search.NO_ENTRY and is_inside:
            return True
        for place in range(w.events.count if ban.kind == search.NO_TOUCH else 0):
            event = w.events[place]
            is_taken = event.kind == event_kinds.PICKUP or event.kind == event_kinds.CHECKPOINT
            is_its_cell = event.cell_x == ban.cell_x and event.cell_y == ban.cell_y
            if is_taken and event.other == ban.body and is_its_cell:
                return True
    return False
