"""Crates in a top-down level are pushed from cell to cell of a grid, as a player would push them.

A corridor takes a crate only if it is in line to within a pixel or so, which holding one input
seldom achieves. A step stops the hero, or the crate that it pushes, on the centre of the next cell.
"""

from rectphys._kernels.base.maths import nearest
from rectphys._kernels.language import State, inline, kernel
from rectphys._kernels.search.heroes import middle_of
from rectphys._kernels.search.seen import mix
from rectphys._kernels.search.situations import is_put_away, kind_of_crate
from rectphys._state import constants as c
from rectphys._state import search

_NEAR = 10  # cells from a crate within which the hero takes steps
_IN_LINE = c.GRID // 2
_STRANDED_PUSHES = 40  # what a crate that can reach no switch counts as


@inline
def _is_crate(w: State, lead: State, index: int) -> bool:
    flags = w.bodies[lead.watched[index].slot].flags
    return (
        lead.watched[index].role == search.LOOSE and flags & (c.PUSHABLE | c.ABSENT) == c.PUSHABLE
    )


@inline
def _cell_at(w: State, lead: State, slot: int) -> tuple[int, int, int, int]:
    """A body's nearest cell, and how far it is from the centre of that."""
    problem = lead.problem
    x, y = middle_of(w, slot)
    x, y = x - problem.grid_x, y - problem.grid_y
    column, row = nearest(x / problem.pitch), nearest(y / problem.pitch)
    return column, row, x - column * problem.pitch, y - row * problem.pitch


@kernel
def grid_key(w: State, lead: State, dx: int, dy: int) -> tuple[int, int]:
    """The key of the crates' cells with the hero's, or with its neighbour; 0 if none is near.

    With it comes how far the crates are out of line, in halves of a pixel.
    """
    column, row, _, _ = _cell_at(w, lead, lead.problem.hero)
    key, error, is_near = 0, 0, False
    for index in range(lead.watched.count):
        if _is_crate(w, lead, index) and not is_put_away(w, lead, lead.watched[index].slot):
            slot = lead.watched[index].slot
            x, y, off_x, off_y = _cell_at(w, lead, slot)
            key += mix(mix(kind_of_crate(lead, slot), x), y)
            error += max(abs(off_x), abs(off_y)) // _IN_LINE
            is_near |= max(abs(x - column - dx), abs(y - row - dy)) <= _NEAR
    key = mix(mix(mix(mix(key, w.situation.progress + 12), column + dx), row + dy), 1)
    return key if is_near else 0, error


@kernel
def count_pushes(w: State, lead: State) -> tuple[int, int]:
    """About how many pushes the crates are from switches, and how badly any are stuck."""
    pushes, loss, columns = 0, 0, lead.problem.columns
    for index in range(lead.watched.count):
        if _is_crate(w, lead, index):
            x, y, _, _ = _cell_at(w, lead, lead.watched[index].slot)
            is_listed = 0 <= x < columns and 0 <= y * columns + x < lead.pushes.count
            own = lead.pushes[y * columns + x] if is_listed else search.STRANDED
            pushes += own if own >= 0 else _STRANDED_PUSHES
            loss -= min(own, 0)
    return pushes, loss


@kernel
def aim_step(w: State, lead: State, dx: int, dy: int) -> bool:
    """Aim the hero at the next cell, and say whether that pushes a crate."""
    problem, aim, hero = lead.problem, w.aim, w.nodes[lead.problem.hero]
    column, row, _, _ = _cell_at(w, lead, problem.hero)
    aim.x = problem.grid_x + (column + dx) * problem.pitch
    aim.y = problem.grid_y + (row + dy) * problem.pitch
    aim.phase = aim.stuck = 0
    for index in range(lead.watched.count):
        if not _is_crate(w, lead, index):
            continue
        crate = w.nodes[lead.watched[index].slot]
        x, y, off_x, off_y = _cell_at(w, lead, lead.watched[index].slot)
        if x == column + dx and y == row + dy:
            ahead = 0 if off_x * dx + off_y * dy < -2 * _IN_LINE else problem.pitch
            aim.x += dx * (ahead - (crate.x1 - crate.x0 + hero.x1 - hero.x0) // 2)
            aim.y += dy * (ahead - (crate.y1 - crate.y0 + hero.y1 - hero.y0) // 2)
            return True
    return False
