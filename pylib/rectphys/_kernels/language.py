"""What kernels are written in: a subset of Python, these decorators, types and intrinsics.

A kernel's annotations are its signature. In one, `w.bodies[slot]` is a record, `w.found.count` is
how many items are in use, and `w.world` is a single record. A record taken from a table dangles
once that table grows, so take it after `extend` or `reserve`.
"""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeVar

import numpy as np

from rectphys._state import derived, saved, search, stand_ins
from rectphys._state.fields import record

_Function = TypeVar("_Function", bound=Callable[..., Any])


class Table(NamedTuple):
    """Items in a row. From Python it is an array of `item`, or of rows of its fields."""

    item: np.dtype[Any]
    is_written: bool = False


State = Annotated[Any, "state"]
Box = Annotated[Any, "box"]  # x0, y0, x1 and y1, as a vector of int32
Body = Annotated[Any, saved.BODY.dtype]
Controller = Annotated[Any, saved.CONTROLLER.dtype]
Contact = Annotated[Any, derived.CONTACT]
Collision = Annotated[Any, stand_ins.COLLISION]
Core = Annotated[Any, stand_ins.CORE]
Event = Annotated[Any, derived.EVENT]
Meeting = Annotated[Any, derived.MEETING]
Parts = Annotated[Any, saved.PARTS.dtype]
Shot = Annotated[Any, saved.SHOT.dtype]
WorkerState = Annotated[Any, saved.WORKER_STATE.dtype]
Hull = Annotated[Any, derived.HULL]
OutlinePair = Annotated[Any, derived.OUTLINE_PAIR]
Piece = Annotated[Any, derived.PIECE]
Shape = Annotated[Any, derived.SHAPE]
MoveFrame = Annotated[Any, derived.MOVE_FRAME]
View = Annotated[Any, derived.VIEW]
Spot = Annotated[Any, search.SPOT]
List = Annotated[Any, Table(np.dtype(np.int64))]
Pieces = Annotated[Any, Table(derived.PIECE)]
Bodies = Annotated[Any, Table(saved.BODY.dtype)]
Words = Annotated[Any, Table(np.dtype(np.int32))]
Reals = Annotated[Any, Table(np.dtype(np.float64))]
Points = Annotated[Any, Table(record(i8="x y"))]
Edits = Annotated[Any, Table(record(f8="body op a b c"))]
ListOut = Annotated[Any, Table(np.dtype(np.int64), True)]
RealsOut = Annotated[Any, Table(np.dtype(np.float64), True)]
Seen = Annotated[Any, Table(search.SEEN)]
TraceOut = Annotated[Any, Table(search.TRACE, True)]
ChangesOut = Annotated[Any, Table(record(f8="x y velocity_x velocity_y rotation flags"), True)]

#: Every kernel that has been imported, and which decorator it has.
DECLARED: dict[Callable[..., Any], str] = {}


def _declare(function: _Function, role: str) -> _Function:
    DECLARED[function] = role
    return function


def kernel(function: _Function) -> _Function:
    """A function that other kernels can call."""
    return _declare(function, "kernel")


def inline(function: _Function) -> _Function:
    """A kernel that is copied into each caller, for the innermost loops."""
    return _declare(function, "inline")


def apart(function: _Function) -> _Function:
    """A kernel that is never copied into its caller, so that a hot loop keeps its registers."""
    return _declare(function, "apart")


def entry(function: _Function) -> _Function:
    """The C function `rectphys_NAME`. It returns nothing, or a number that is not negative."""
    return _declare(function, "entry")


# The compiler writes the code of these in place of each call: see its `intrinsics.py` and
# `vectors.py`.


def attach(address: int) -> Any:
    """The state whose directory is at this address."""


def directory_of(w: Any) -> Any:
    """The words of a state's directory, to index."""


def table_at(w: Any, row: int) -> Any:
    """A table by its row of the directory, to count or to `reserve`."""


def reserve(table: Any, size: int) -> None:
    """Grow a table to hold `size` items."""


def extend(table: Any) -> Any:
    """Add an item to a table and return it. It holds whatever was there before."""


def real_at(w: Any, row: int, index: int, offset: int) -> Any:
    """A pointer to the float64 at a byte offset in an item of the table in a row."""


def word_at(w: Any, row: int, index: int, offset: int) -> Any:
    """The same for an int32."""


def whole_at(w: Any, row: int, index: int, offset: int) -> Any:
    """The same for an int64."""


def copy_item(w: Any, row: int, index: int, from_row: int, from_index: int) -> None:
    """Copy an item between two tables of one kind."""


def fail(status: int) -> None:
    """End the call from Python, with one of `_state/status.py`."""


def lowest_bit(word: int) -> Any:
    """The index of the lowest set bit."""


def box_from(x0: int, y0: int, x1: int, y1: int) -> Any:
    """A `Box` of the low 32 bits of each."""


def box_of(item: Any) -> Any:
    """The `Box` that a record begins with."""


def put_box(item: Any, box: Box) -> None:
    """Write over the box that a record begins with."""


def box_sum(box: Box, other: Box) -> Any:
    """Add side to side."""


def box_round_both(box: Box, other: Box) -> Any:
    """The least box that holds two."""


def box_holds(outer: Box, inner: Box) -> Any:
    """Whether no side of the second is beyond the first."""


def boxes_meet(box: Box, other: Box) -> Any:
    """Whether they overlap or touch."""


def four_meet(box: Box, first: Box, second: Box, third: Box, fourth: Box) -> Any:
    """A bit for each of four that a box meets."""


def insert_among_eight(item: Any, first: int, count: int, value: int) -> Any:
    """Add a slot, if it is new, to at most 7 that ascend from an int32 of a record, with no branch.

    Returns how many there are now. The rest of the eight words may get copies of it.
    """


def words_of(item: Any) -> Any:
    """A pointer to a record's first int32, to index."""


def faces_within(block: Any, x: float, y: float, depth: float) -> Any:
    """A bit for each of four faces that a point is at most `depth` behind, in 32-bit floats."""


def prefetch(item: Any, offset: int) -> None:
    """Ask the processor to start loading the cache line at a byte offset in a record."""


def atomic_add(item: Any, offset: int, amount: int) -> Any:
    """Add to the int64 at a byte offset in a record, and return what it was."""
