"""Why a kernel gave up. Its C function then returns the negative of one of these."""

INTERNAL, OUT_OF_MEMORY, OUT_OF_BOUNDS = range(1, 4)

ERRORS: dict[int, tuple[type[Exception], str]] = {
    INTERNAL: (RuntimeError, "the engine met a value that it has no rule for; please report this"),
    OUT_OF_MEMORY: (MemoryError, "the engine ran out of memory; use fewer bodies"),
    OUT_OF_BOUNDS: (IndexError, "the engine read past the end of a table; please report this"),
}
