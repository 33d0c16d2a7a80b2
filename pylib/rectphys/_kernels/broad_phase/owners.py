"""Which parts a body or a cell has, and on whom they act.

A part's place is its owner's slot and a cell, which is (0, 0) unless the owner is a tile map. A
tile with no parts of its own has its map's.
"""

from rectphys._kernels.broad_phase.family import root_of
from rectphys._kernels.broad_phase.grid import is_attached, is_dynamic
from rectphys._kernels.geometry.cells import cell_centre, code_at
from rectphys._kernels.language import Parts, State, inline, kernel
from rectphys._state import constants as c
from rectphys._state import parts


@kernel
def slot_of(w: State, body_id: float) -> int:
    """The slot of a living body, or NOBODY."""
    if not (0 < body_id < 2.0**53 and body_id == int(body_id)):
        return c.NOBODY
    slot = int(body_id) & c.SLOT_MASK
    alive = slot < w.bodies.count and w.bodies[slot].serial == int(body_id) >> c.SLOT_BITS
    return slot if alive and w.bodies[slot].kind != c.FREE else c.NOBODY


@inline
def own_kinds(w: State, slot: int) -> int:
    return w.parts[slot].kinds if w.bodies[slot].flags & c.HAS_PARTS else 0


@inline
def all_kinds(w: State, slot: int) -> int:
    """Those of a body, and of any tile that it could have."""
    is_map = w.bodies[slot].outline == c.TILE_MAP
    return own_kinds(w, slot) | (w.shapes[slot].tile_kinds & parts.ALL if is_map else 0)


@inline
def hull_kinds(w: State, slot: int, index: int) -> int:
    """Those of one hull of a tile."""
    kinds = w.hulls[index].kinds & parts.ALL
    return kinds if kinds else own_kinds(w, slot)


@inline
def hulls_at(w: State, slot: int, x: int, y: int) -> tuple[int, int]:
    """The range of a cell's hulls."""
    code = code_at(w, slot, x, y)
    first = w.shapes[slot].first_hull + (code >> c.CELL_COUNT_BITS)
    return first, first + (code & ((1 << c.CELL_COUNT_BITS) - 1))


@kernel
def _hull_with(w: State, slot: int, x: int, y: int, kind: int) -> int:
    """A cell's first hull that has a kind of part. It is -1 if there is none, as for a body."""
    if w.bodies[slot].outline == c.TILE_MAP:
        first, last = hulls_at(w, slot, x, y)
        for index in range(first, last):
            if hull_kinds(w, slot, index) & kind:
                return index
    return -1


@kernel
def has_part(w: State, slot: int, x: int, y: int, kind: int) -> bool:
    if w.bodies[slot].outline == c.TILE_MAP:
        return _hull_with(w, slot, x, y, kind) >= 0
    return own_kinds(w, slot) & kind != 0


@kernel
def settings_of(w: State, slot: int, x: int, y: int, kind: int) -> Parts:
    """The record that holds the settings of a part which is there."""
    index = _hull_with(w, slot, x, y, kind)
    if index >= 0 and w.hulls[index].kinds & parts.ALL:
        return w.tile_parts[w.shapes[slot].first_part + w.hulls[index].part]
    return w.parts[slot]


@kernel
def is_sensor_part(w: State, slot: int, x: int, y: int, kind: int) -> bool:
    index = _hull_with(w, slot, x, y, kind)
    if index >= 0:
        return w.hulls[index].kinds & parts.SENSOR_TILE != 0
    return w.bodies[slot].flags & c.SENSOR != 0


@kernel
def position_of(w: State, slot: int, x: int, y: int) -> tuple[int, int]:
    """A body's position, or a cell's centre."""
    body, shape = w.bodies[slot], w.shapes[slot]
    if body.outline != c.TILE_MAP:
        return body.x, body.y
    return body.x + cell_centre(x, shape.pitch_x), body.y + cell_centre(y, shape.pitch_y)


@kernel
def box_of(w: State, slot: int, x: int, y: int, kind: int) -> tuple[int, int, int, int]:
    """The bounds of a body, or of a cell's hulls that have a kind of part."""
    node = w.nodes[slot]
    if w.bodies[slot].outline != c.TILE_MAP:
        return node.x0, node.y0, node.x1, node.y1
    x0, y0, x1, y1 = c.FAR, c.FAR, -c.FAR, -c.FAR
    first, last = hulls_at(w, slot, x, y)
    for index in range(first, last):
        hull = w.hulls[index]
        if kind == 0 or hull_kinds(w, slot, index) & kind:
            x0, y0, x1, y1 = min(x0, hull.x0), min(y0, hull.y0), max(x1, hull.x1), max(y1, hull.y1)
    at_x, at_y = position_of(w, slot, x, y)
    return at_x + x0, at_y + y0, at_x + x1, at_y + y1


@inline
def controller_of(w: State, slot: int) -> int:
    has_record = w.bodies[slot].flags & c.HAS_CONTROLLER != 0
    return int(w.controllers[slot].controller) if has_record else c.NO_CONTROLLER


@inline
def is_flat(controller: int) -> bool:
    """Whether a kind of controller takes input and ignores gravity."""
    return controller == c.TOP_DOWN or controller == c.TANK


@inline
def is_steered(controller: int) -> bool:
    return controller == c.PLATFORMER or is_flat(controller)


@inline
def is_hero(w: State, slot: int) -> bool:
    takes_input = is_steered(controller_of(w, slot))
    return takes_input and w.controllers[slot].hero != 0 and is_dynamic(w.bodies[slot])


@inline
def is_in_play(w: State, slot: int) -> bool:
    return w.bodies[slot].kind != c.FREE and w.bodies[slot].flags & c.ABSENT == 0


@inline
def is_running(w: State, slot: int) -> bool:
    """Whether time passes for a body's parts."""
    return w.bodies[slot].flags & c.SIMULATED != 0


@inline
def standing_of(w: State, slot: int) -> int:
    return w.parts[slot].standing if w.bodies[slot].flags & c.HAS_PARTS else c.AT_LARGE


@kernel
def named_team(w: State, slot: int) -> float:
    """The key of a body's team, or of that of what it is attached to. It is 0 for none."""
    while True:
        body = w.bodies[slot]
        team = w.parts[slot].team if body.flags & c.HAS_PARTS else 0.0
        if team != 0 or not is_attached(body):
            return team
        slot = body.parent


@kernel
def team_of(w: State, slot: int) -> float:
    team = named_team(w, slot)
    return float(parts.HERO_TEAM) if team == 0 and is_hero(w, root_of(w, slot)) else team


@inline
def centre_of(w: State, slot: int) -> tuple[int, int]:
    """Of a body's box."""
    node = w.nodes[slot]
    return (int(node.x0) + node.x1) >> 1, (int(node.y0) + node.y1) >> 1
