"""The arrays of one world, and the directory through which kernels reach them.

A kernel takes one argument for all of them: the address of the directory. Each of its rows holds an
array's address, its capacity, how many items are in use, an item's size, and for an array that
kernels may grow, the address of a C function like `realloc`.
"""

import numpy as np
import xxhash

from . import constants as c
from . import derived as d
from . import questions, saved, search, stand_ins
from .fields import offset_of
from .ops import RULES

ADDRESS, CAPACITY, COUNT, ITEM_SIZE, REALLOCATE = range(5)
COLUMNS = 5
_WHOLE = np.dtype(np.int64)

# One record each, which kernels see as `w.name.field`.
SINGLES = {
    "world": saved.WORLD.dtype,
    "work": d.WORK,
    "sight": d.VIEW,
    "strike": d.STRIKE,
    "feel": d.FEEL,
    "origin": d.ORIGIN,
    "dot": d.PIECE,  # a tiny box that stands for a body's core
    "struck": d.PIECE,  # what a rigid body has run into, which outlasts the view
    "stance": d.STANCE,
    **search.SINGLES,
    **questions.SINGLES,
    **stand_ins.SINGLES,
    "medium": d.MEDIUM,
    **{f"blank_{name}": record.dtype for name, record in saved.BY_SLOT.items()},
}
# One record per slot. `bodies.count` is one past the highest slot in use.
PER_SLOT = {
    **{name: record.dtype for name, record in saved.BY_SLOT.items()},
    "nodes": d.NODE,
    "paths": d.PATH,
    "links": d.LINK,
    "neighbour_caches": d.NEIGHBOUR_CACHE,
    "shapes": d.SHAPE,
    "moves": d.MOVE,
    "logged": d.POSE,  # the last pose of each slot in `poses`
}
# One bit per slot.
_SETS = (
    *("used", "awake_unyielding", "awake_dynamic", "stale", "dirty"),
    "heroes",
    "listeners",  # those with a door or a goal
    "workers",  # those with one of `parts.WORKERS`
    "busy",  # the workers that may have something to do in this tick
)
BIT_SETS = dict.fromkeys(_SETS, _WHOLE)
_LISTS = (
    "classes_in_use",  # size classes that have members
    "found",  # slots that the last search found, ascending
    "queue",  # slots that the search under way has yet to look at
    "enlisted",  # slots with a part in this tick
    "turns",  # dynamic bodies that have a move of their own to make, ascending
    "characters",  # awake stand-ins for a CharacterBody2D
    "newcomers",  # slots that the caches round them may not list yet
    "sprinters",  # bodies whose move in this tick is too long for a cache
    "unfelt",  # slots whose contacts must be read
    "drivers",  # unyielding bodies that move in this tick
    "slot_stack",  # slots that must outlive nested searches
    "riders",  # dynamic bodies that have a carry to make
    "turners",  # unyielding bodies that turn, or are swung round, in this tick
    "brushed",  # pairs of a sensor and a body that met in the middle of a turn
    "put_off",  # bodies that sensors could not look at in this tick, for the limit on pairs
    "slid",  # the slot, and the start in this tick, of each body that slid before it
    "droppers",  # bodies that drop through a one-way floor in this tick
    "starters",  # steered bodies that have yet to land after their first tick
    "crouchers",  # platformers whose height is to change after this tick
    "tanks",  # those whose hull is to turn after this tick
    "hero_list",  # the members of `heroes`, for a stage that goes through them often
    "copied",  # the slot of each new copy, and then that of its original
    "encounters",  # pairs of a dynamic body and one with parts, to look at
    "crushed",  # bodies that were crushed when the tick began
    "lifted",  # slots taken out of the broad phase by the edits under way
    "removed",  # ids of the bodies that those edits removed
    "released",  # slots that lost a polygon, a route or a map to those edits
    "moved",  # slots that the last tick moved
    "changed",  # slots not yet reported by `take_changes`
    "keys",  # things to sort
    "spare_keys",  # where they go in the meantime
    "tallies",  # how many have each digit
    "excluded",  # slots that the next query leaves out
)
# Kernels grow these, so they are C's memory and not NumPy's.
GROWING = {
    **dict.fromkeys((*_LISTS, *search.LISTS), _WHOLE),
    **search.GROWING,
    **questions.GROWING,
    **stand_ins.GROWING,
    "pairs": saved.PAIR.dtype,
    **{name: record.dtype for name, record in saved.PLAY.items()},
    "next_pairs": saved.PAIR.dtype,
    "exceptions": saved.EXCEPTION.dtype,
    "events": d.EVENT,
    "meetings": d.MEETING,
    "part_cells": d.PART_KEY,  # see `_kernels/gameplay/part_cells.py`
    "watched_states": d.PART_KEY,  # the rows of `part_states` that the next tick must run
    "places": d.PLACE,  # those that a swing reaches, or that are looked for
    "ray_hits": d.ANSWER,  # of the last batch of rays
    "answers": d.ANSWER,  # of the last query
    "poses": d.POSE,  # for a recording
    "hulls": d.HULL,
    "vertices": d.VERTEX,
    "blocks": d.BLOCK,
    "own": d.PIECE,  # the viewer's pieces, relative to its position
    "pieces": d.PIECE,  # the pieces near it
    "axes": d.AXIS,
    # These three are one cache, which holds in any state of any world. Copy all of it or none.
    "outline_pairs": d.OUTLINE_PAIR,
    "face_blocks": d.FACE_BLOCK,
    "pair_axes": d.AXIS,
    "contacts": d.CONTACT,
    "exits": d.EXIT,
    "faces": d.FACE,
    "move_stack": d.MOVE_FRAME,
    "trail": d.TRAIL,
}
FIXED = {
    "cells": np.dtype(np.int32),
    "chunks": d.CHUNK,
    "tile_parts": saved.PARTS.dtype,
    "chunk_index": np.dtype(np.int32),  # see `_kernels/geometry/cells.py`
    "buckets": np.dtype(np.int32),  # first slot + 1 of each hashed cell
    "classes": d.SIZE_CLASS,
    "free_blocks": _WHOLE,  # first block + 1, per pool and power of two; the last is unused blocks
    "probes": d.SHAPE,  # shapes that belong to no body
    "rules": d.RULE,
    **search.FIXED,
    **questions.FIXED,
}
TABLES = {**SINGLES, **PER_SLOT, **BIT_SETS, **GROWING, **FIXED}
ROW = {name: row for row, name in enumerate(TABLES)}
ROWS = len(ROW)

#: The one of `probes` that the tick itself uses.
TICK_PROBE = 2
FIRST_CAPACITY = 64
BUCKETS_PER_SLOT = 4
SIZES = {
    **dict.fromkeys(SINGLES, 1),
    "buckets": FIRST_CAPACITY * BUCKETS_PER_SLOT,
    "classes": 4 * c.LEVELS**2 + 1,
    "free_blocks": 65,
    "probes": 3,
    "rules": len(RULES),
}

#: Where a cache line begins in a table's records, if not at their start.
LINE_STARTS = {"bodies": offset_of(saved.BODY.dtype, "flags")}

# By Rule.table: the row of a saved table, the row of its blank record, and its bit of Body.flags.
SAVED_ROWS = tuple(ROW[name] for name in saved.BY_SLOT)
BLANK_ROWS = tuple(ROW[f"blank_{name}"] for name in saved.BY_SLOT)
SAVED_FLAGS = tuple(record.flag for record in saved.BY_SLOT.values())
CONTROLLERS, ROUTES, PARTS = map(list(saved.BY_SLOT).index, ("controllers", "routes", "parts"))
FORMS = list(saved.BY_SLOT).index("forms")

#: A library is compiled for one layout, and says which.
LAYOUT = xxhash.xxh3_64_hexdigest(
    repr([(name, dtype.descr) for name, dtype in TABLES.items()]).encode()
)
