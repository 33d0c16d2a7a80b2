"""A cheap test for round bodies, whose boxes meet long before they do: the circles round them."""

from rectphys._kernels.language import State, inline

_LEEWAY = 16  # steps: more than any gap that still counts as a contact


@inline
def _offset(w: State, slot: int, other: int) -> tuple[float, float]:
    ours, its = w.nodes[slot], w.nodes[other]
    return (its.x0 + its.x1 - ours.x0 - ours.x1) / 2, (its.y0 + its.y1 - ours.y0 - ours.y1) / 2


@inline
def _is_clear(w: State, slot: int, other: int, x: float, y: float) -> bool:
    least = float(w.shapes[slot].radius + w.shapes[other].radius + _LEEWAY)
    return x * x + y * y > least * least


@inline
def is_apart(w: State, slot: int, other: int) -> bool:
    """Whether two linked bodies are well apart."""
    return _is_clear(w, slot, other, *_offset(w, slot, other))


@inline
def passes_by(w: State, slot: int, other: int, dx: int, dy: int) -> bool:
    """Whether they stay so, all through a move of the first."""
    x, y = _offset(w, slot, other)
    time = min(max((x * dx + y * dy) / max(float(dx) * dx + float(dy) * dy, 1.0), 0.0), 1.0)
    return _is_clear(w, slot, other, x - time * dx, y - time * dy)
