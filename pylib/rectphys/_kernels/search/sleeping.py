"""Spares a worker the movers that are far from the hero.

The level is played once with no hero, and the leader keeps each mover's state in `timeline`, a
frame every few ticks. A mover that is still as the timeline has it sleeps, as the disabled body
that the leader has in its slot. It is woken from the timeline for each frame in which it could meet
the hero, an anchor, a mover that has left the timeline, or the place of one. So play is the same,
unless the hero comes back to a mover that it disturbed: far off, that rejoins the timeline.
"""

from rectphys._kernels.base.lists import exclude, include, push
from rectphys._kernels.base.maths import length
from rectphys._kernels.language import State, extend, inline, kernel
from rectphys._kernels.search.saves import AS_LEADER, read_body, write_body
from rectphys._kernels.search.seen import mix
from rectphys._kernels.tick import tick
from rectphys._state import constants as c
from rectphys._state import search

_SLACK = 4 * c.GRID
_FAR = 4  # times the hero's reach
_SUDDEN_SPEED = 300.0  # px/s that a jump, a fall or a shove may add within a frame


@kernel
def _digest_of(w: State, slot: int) -> int:
    body = w.bodies[slot]
    digest = mix(mix(mix(body.kind, body.x), body.y), body.flags & c.WAS_HOME)
    for value in (body.velocity_x, body.velocity_y, body.spare_x, body.spare_y, body.rotation):
        digest = mix(digest, int(value * 1e9))
    if body.flags & c.HAS_CONTROLLER:
        digest = mix(digest, w.controllers[slot].turned_back)
    return digest


@kernel
def record_frame(w: State, lead: State) -> None:
    """Play a frame in a worker whose hero is disabled."""
    first, count = lead.timeline.count, lead.watched.count
    for index in range(count):
        slot, frame = lead.watched[index].slot, extend(lead.timeline)
        frame.save, frame.digest = lead.timeline_saves.count, _digest_of(w, slot)
        node = w.nodes[slot]
        frame.x0, frame.y0, frame.x1, frame.y1 = node.x0, node.y0, node.x1, node.y1
        if lead.watched[index].may_sleep:
            write_body(w, lead, lead.timeline_saves, slot)
    for _ in range(search.FRAME_TICKS):
        w.events.count = 0
        tick(w)
        for index in range(count):
            node, frame = w.nodes[lead.watched[index].slot], lead.timeline[first + index]
            frame.x0, frame.y0 = min(frame.x0, node.x0), min(frame.y0, node.y0)
            frame.x1, frame.y1 = max(frame.x1, node.x1), max(frame.y1, node.y1)
    for index in range(first, first + count):
        frame = lead.timeline[index]
        frame.is_anchored = False
        for place in range(lead.anchors.count):
            box = lead.anchors[place]
            is_level = frame.y0 <= box.y1 and frame.y1 >= box.y0
            frame.is_anchored |= is_level and frame.x0 <= box.x1 and frame.x1 >= box.x0


@inline
def _add_waker(w: State, x0: int, y0: int, x1: int, y1: int, margin: int) -> None:
    box = extend(w.wakers)
    box.x0, box.y0, box.x1, box.y1 = x0 - margin, y0 - margin, x1 + margin, y1 + margin


@kernel
def _add_body(w: State, slot: int, margin: int) -> None:
    body, node = w.bodies[slot], w.nodes[slot]
    speed = length(body.velocity_x, body.velocity_y) + _SUDDEN_SPEED
    margin += int(speed * search.FRAME_TICKS * c.GRID / w.world.tick_rate)
    _add_waker(w, node.x0, node.y0, node.x1, node.y1, margin)


@inline
def is_asleep(w: State, lead: State, index: int) -> bool:
    watched = lead.watched[index]
    return watched.may_sleep != 0 and w.bodies[watched.slot].flags & c.DISABLED != 0


@inline
def is_in_range(w: State, lead: State, index: int) -> bool:
    """Whether the hero is within reach of the box that a mover keeps to."""
    watched, node, reach = lead.watched[index], w.nodes[lead.problem.hero], lead.problem.reach
    is_level = watched.y0 - reach <= node.y1 <= watched.y1 + reach
    return is_level and watched.x0 - reach <= (node.x0 + node.x1) >> 1 <= watched.x1 + reach


@kernel
def _is_forgotten(w: State, lead: State, slot: int, x: int, y: int) -> bool:
    """Whether a mover, and its place on the timeline, are both far from the hero."""
    hero, body = w.bodies[lead.problem.hero], w.bodies[slot]
    distance = max(abs(x - hero.x), abs(y - hero.y))
    if body.kind != c.FREE:
        distance = min(distance, max(abs(body.x - hero.x), abs(body.y - hero.y)))
    size = w.shapes[slot].x1 - w.shapes[slot].x0 + w.shapes[slot].y1 - w.shapes[slot].y0
    is_tied = body.flags & (c.WAS_HOME | c.TOUCHES_PART) != 0
    return distance > _FAR * lead.problem.reach + size and not is_tied


@kernel
def _choose_awake(w: State, lead: State, first: int) -> None:
    w.wakers.count = w.wanted.count = 0
    _add_body(w, lead.problem.hero, lead.problem.air_reach // 2)
    for index in range(lead.watched.count):
        slot, frame = lead.watched[index].slot, lead.timeline[first + index]
        follows = is_asleep(w, lead, index)
        if not follows and lead.watched[index].may_sleep:
            follows = _digest_of(w, slot) == frame.digest
            follows |= _is_forgotten(w, lead, slot, frame.x0, frame.y0)
        is_awaited = lead.bodies[slot].flags & c.HAS_ROUTE != 0 and is_in_range(w, lead, index)
        push(w.wanted, int(not follows or frame.is_anchored != 0 or is_awaited))
        if w.wanted[index]:
            _add_waker(w, frame.x0, frame.y0, frame.x1, frame.y1, _SLACK)
        if not follows and w.bodies[slot].kind != c.FREE:
            _add_body(w, slot, _SLACK)
    place = 0
    while place < w.wakers.count:
        box = w.wakers[place]
        x0, y0, x1, y1 = box.x0, box.y0, box.x1, box.y1
        for index in range(lead.watched.count):
            frame = lead.timeline[first + index]
            meets = frame.x0 <= x1 and frame.x1 >= x0 and frame.y0 <= y1 and frame.y1 >= y0
            if meets and not w.wanted[index]:
                w.wanted[index] = 1
                _add_waker(w, frame.x0, frame.y0, frame.x1, frame.y1, _SLACK)
        place += 1


@kernel
def update_sleepers(w: State, lead: State) -> None:
    """Call before each tick. The timeline's last frame wakes them all."""
    frames, rest = divmod(int(w.world.tick) - lead.problem.first_tick, search.FRAME_TICKS)
    first = frames * lead.watched.count
    if rest != 0 or first >= lead.timeline.count:
        return
    _choose_awake(w, lead, first)
    is_last = first + lead.watched.count == lead.timeline.count
    for index in range(lead.watched.count):
        slot, is_wanted = lead.watched[index].slot, is_last or w.wanted[index] != 0
        if is_wanted and is_asleep(w, lead, index):
            read_body(w, lead, lead.timeline_saves, slot, lead.timeline[first + index].save)
            include(w.dirty, slot)
        elif not is_wanted and not is_asleep(w, lead, index) and w.bodies[slot].kind != c.FREE:
            read_body(w, lead, lead.timeline_saves, slot, AS_LEADER)
            exclude(w.dirty, slot)
