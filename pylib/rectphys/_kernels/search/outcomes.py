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
    quest, node = lead.quest, w.nodes[lead.quest.hero]
    if quest.goal_x0 <= quest.goal_x1:
        is_level = node.y0 <= quest.goal_y1 and node.y1 >= quest.goal_y0
        return is_level and node.x0 <= quest.goal_x1 and node.x1 >= quest.goal_x0
    if quest.goal == c.NOBODY:
        return w.world.finished != 0
    if all_kinds(lead, quest.goal) & parts.GOAL == 0:
        is_taken = False
        for index in range(w.events.count):
            event = w.events[index]
            if event.kind == event_kinds.PICKUP or event.kind == event_kinds.STOMP:
                is_taken |= event.other & c.SLOT_MASK == quest.goal
        is_there = w.bodies[quest.goal].serial == lead.bodies[quest.goal].serial
        return is_taken or (is_there and _touches(w, quest.hero, quest.goal))
    for index in range(w.events.count):
        if w.events[index].kind == event_kinds.FINISH:
            return w.events[index].other & c.SLOT_MASK == quest.goal
    return False


@kernel
def outcome_of(w: State, lead: State) -> int:
    quest = lead.quest
    body = w.bodies[quest.hero]
    if body.serial != lead.bodies[quest.hero].serial or body.flags & c.GONE:
        return search.ENDED
    if _has_won(w, lead):
        return search.WON
    if w.world.finished:
        return search.ENDED
    x, y = feet_of(w, quest.hero)
    if quest.x0 <= x <= quest.x1 and quest.y0 <= y <= quest.y1:
        return search.GOES_ON
    falls = not is_top_down(w, quest.hero) and body.touching == 0
    return search.LOST if falls else search.AWAY
