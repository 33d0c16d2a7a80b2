"""Pairs of bodies that pass through each other whatever their layers.

`exceptions` holds each pair both ways round, sorted.
"""

from rectphys._kernels.language import State, extend, inline, kernel
from rectphys._state import constants as c


@kernel
def _place_of(w: State, slot: int, other: int) -> int:
    """Where a pair is, or would go."""
    low, high = 0, w.exceptions.count
    while low < high:
        middle = (low + high) >> 1
        pair = w.exceptions[middle]
        if pair.body < slot or (pair.body == slot and pair.other < other):
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def _is_listed(w: State, slot: int, other: int) -> bool:
    at = _place_of(w, slot, other)
    if at == w.exceptions.count:
        return False
    return w.exceptions[at].body == slot and w.exceptions[at].other == other


@inline
def is_excepted(w: State, slot: int, other: int) -> bool:
    return w.exceptions.count > 0 and _is_listed(w, slot, other)


@kernel
def list_exception(w: State, slot: int, other: int, wanted: bool) -> None:
    """Add or drop one way round of a pair."""
    if _is_listed(w, slot, other) == wanted:
        return
    at, pairs = _place_of(w, slot, other), w.exceptions
    if wanted:
        extend(pairs)
        for index in range(pairs.count - 1, at, -1):
            pairs[index] = pairs[index - 1]
        pairs[at].body, pairs[at].other = slot, other
        w.bodies[slot].flags |= c.HAS_EXCEPTIONS
    else:
        pairs.count -= 1
        for index in range(at, pairs.count):
            pairs[index] = pairs[index + 1]


@kernel
def drop_exceptions(w: State, slot: int) -> None:
    """Call before a body is removed."""
    if w.bodies[slot].flags & c.HAS_EXCEPTIONS == 0:
        return
    pairs, kept = w.exceptions, 0
    for index in range(pairs.count):
        if pairs[index].body != slot and pairs[index].other != slot:
            pairs[kept] = pairs[index]
            kept += 1
    pairs.count = kept
