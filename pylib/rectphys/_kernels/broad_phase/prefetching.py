"""Starts loading the cache lines that a stage is about to read, where many bodies move."""

from rectphys._kernels.broad_phase.neighbour_cache import neighbour
from rectphys._kernels.language import State, inline, prefetch
from rectphys._state import constants as c
from rectphys._state import saved, tables
from rectphys._state.fields import offset_of

MANY = 20_000  # moving bodies: fewer stay in the processor's caches, and would only lose
AHEAD = 12  # bodies: about as long as a load from memory takes
_HOT = tables.LINE_STARTS["bodies"]
_SERIAL = offset_of(saved.BODY.dtype, "serial")


@inline
def prefetch_state(w: State, slot: int) -> None:
    """Start loading what every stage reads of a body."""
    prefetch(w.bodies[slot], _HOT)
    prefetch(w.moves[slot], 0)


@inline
def prefetch_forces(w: State, slot: int) -> None:
    prefetch_state(w, slot)
    prefetch(w.bodies[slot], _HOT + c.CACHE_LINE)
    prefetch(w.moves[slot], c.CACHE_LINE)
    prefetch(w.neighbour_caches[slot], 0)
    prefetch(w.nodes[slot], 0)
    prefetch(w.paths[slot], 0)
    prefetch(w.links[slot], 0)


@inline
def prefetch_move(w: State, slot: int) -> None:
    prefetch_state(w, slot)
    prefetch(w.bodies[slot], _HOT - c.CACHE_LINE)
    prefetch(w.neighbour_caches[slot], 0)
    prefetch(w.nodes[slot], 0)
    prefetch(w.paths[slot], 0)


@inline
def prefetch_contacts(w: State, slot: int) -> None:
    """And, once those have come, what a body that touches something reads besides."""
    if w.bodies[slot].touching == 0:
        return
    prefetch(w.bodies[slot], _HOT + c.CACHE_LINE)
    prefetch(w.bodies[slot], _HOT + 2 * c.CACHE_LINE)
    prefetch(w.moves[slot], c.CACHE_LINE)
    prefetch(w.paths[neighbour(w, slot, 1)], 0)
    prefetch(w.nodes[neighbour(w, slot, 0)], 0)
    prefetch(w.nodes[neighbour(w, slot, 2)], 0)
    if w.bodies[slot].flags & c.COMPANY:
        prefetch(w.moves[slot], 2 * c.CACHE_LINE)
        prefetch(w.shapes[slot], 0)


@inline
def prefetch_collision(w: State, slot: int) -> None:
    """Start loading all that a body reads when it runs into another."""
    prefetch_move(w, slot)
    prefetch(w.bodies[slot], _HOT + c.CACHE_LINE)
    prefetch(w.bodies[slot], _HOT + 2 * c.CACHE_LINE)
    prefetch(w.bodies[slot], _SERIAL)
    prefetch(w.moves[slot], c.CACHE_LINE)
    prefetch(w.shapes[slot], 0)
