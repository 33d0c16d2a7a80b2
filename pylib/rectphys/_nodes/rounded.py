"""The outline of a rectangle with round corners, for where the engine needs it as a polygon."""

import math

from rectphys._nodes.placement import Pair, sine_cosine


def rounded_rectangle(size: Pair, radius: float, steps: int, *, around: bool) -> list[Pair]:
    """Clockwise on the screen from the top left corner, with each corner's arc cut into `steps`.

    The points lie on the curve, where two arcs that meet each have that point. With `around` they
    stand outside it, as the engine's do, so that the shape's ends are flat. One corner is worked
    out and the others mirror it, so the outline is exactly symmetric.
    """
    x, y = size[0] / 2, size[1] / 2
    radius, corner = min(radius, x, y), [(x, y)]
    if radius > 0:
        far = radius / sine_cosine(math.pi / 4 / steps)[1] if around else radius
        places = [step + 0.5 for step in range(steps)] if around else range(steps + 1)
        turns = (sine_cosine(math.pi / 2 * place / steps) for place in places)
        corner = [(x - radius + far * cos, y - radius + far * sin) for sin, cos in turns]
    return [
        (across * x, down * y)
        for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        for x, y in corner[:: across * down]
    ]
