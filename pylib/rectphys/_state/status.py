"""Why a kernel gave up. Its C function then returns the negative of one of these."""

from . import constants as c

INTERNAL, OUT_OF_MEMORY, OUT_OF_BOUNDS = range(1, 4)
#: These come before anything has changed.
MALFORMED, FAR_RAY, FAR_POINT, BAD_SIZE, BAD_MOTION, BAD_MASK, MAP_MOVE = range(4, 11)
TOO_FAST, NOT_DYNAMIC, UNSOUND, OTHER_THREAD = range(11, 15)

#: After one of these, a world is in any state.
FAILURES: dict[int, tuple[type[Exception], str]] = {
    INTERNAL: (RuntimeError, "the engine met a value that it has no rule for; please report this"),
    OUT_OF_MEMORY: (MemoryError, "the engine ran out of memory; use fewer bodies"),
    OUT_OF_BOUNDS: (IndexError, "the engine read past the end of a table; please report this"),
}
_NEAR = f"within {c.MAX_COORDINATE:,} px of the origin"
_REFUSALS = {
    MALFORMED: "a question is cut short, or of no known kind",
    FAR_RAY: f"a ray's start and end must be {_NEAR}",
    FAR_POINT: f"a point or a shape's position must be finite, and {_NEAR}",
    BAD_SIZE: f"a shape's size must be from {c.MIN_EXTENT} to {c.MAX_EXTENT:,} px",
    BAD_MOTION: f"motion must be finite, and at most {2 * c.MAX_COORDINATE:,} px",
    BAD_MASK: f"mask must be from 0 to {2**32 - 1:,}",
    MAP_MOVE: "a tile map cannot make a trial move; cast a shape instead",
    TOO_FAST: f"move_and_slide takes a velocity of up to {c.MAX_SPEED:,} px/s, for up to 1 s",
    NOT_DYNAMIC: "move_and_slide needs a dynamic body; use move_to for any other",
    UNSOUND: "this world is unsound after an error of the engine. Restore a snapshot",
    OTHER_THREAD: "physics can be used only from the main thread; use call_deferred",
}
ERRORS = FAILURES | {code: (ValueError, text) for code, text in _REFUSALS.items()}
