"""Draws what a search found over a picture of its level."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from .. import drawing
from .._checks import Pair
from ..trails import leaps_in
from ..world import World

_AREA, _RUN = (70, 190, 150, 56), drawing.HERO
_UNREACHED, _TRAP, _TIGHT = (255, 99, 132), (255, 140, 60), (150, 220, 255)
_WIDTH, _MOST_WIDTH, _ZOOM = 1200, 4000, 2


class Marks(NamedTuple):
    area: NDArray[np.float64]
    cell: float
    path: NDArray[np.float64]
    unreached: list[Pair]
    traps: list[Pair]
    #: A label for each place.
    tight: dict[Pair, str]


def draw(world: World, marks: Marks, caption: str) -> Image.Image:
    view = drawing.level_view(world)
    width = int(np.clip(view.right - view.left, _WIDTH, _MOST_WIDTH))
    image = drawing.draw(world, view=view, width=width, caption=caption).convert("RGBA")
    layer = Image.new("RGBA", (image.width * _ZOOM, image.height * _ZOOM))
    scale = layer.width / (view.right - view.left)
    bottom = round((view.bottom - view.top) * scale)
    pen, font = ImageDraw.Draw(layer), ImageFont.load_default(12 * _ZOOM)

    def pixels(points: Any) -> Any:
        return ((np.reshape(points, (-1, 2)) - view[:2]) * scale).tolist()

    def ring(place: Pair, colour: tuple[int, int, int], label: str) -> None:
        radius, room = 11 * _ZOOM, 40 * _ZOOM
        x, y = np.clip(pixels(place)[0], radius, (layer.width - radius, bottom - radius)).tolist()
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), None, colour, 2 * _ZOOM)
        at = min(max(x, room), layer.width - room), max(y - radius - 2 * _ZOOM, 14 * _ZOOM)
        pen.text(at, label, colour, font, "md", stroke_width=_ZOOM, stroke_fill=drawing.BACKGROUND)

    half = marks.cell * scale / 2
    for x, y in pixels(marks.area):
        if y - half < bottom:
            pen.rectangle((x - half, y - half, x + half, min(y + half, bottom)), _AREA)
    for part in np.split(marks.path, leaps_in(marks.path)) if len(marks.path) else ():
        pen.line([(x, min(y, bottom)) for x, y in pixels(part)], _RUN, 2 * _ZOOM, "curve")
    for place in marks.unreached:
        ring(place, _UNREACHED, "not reached" if len(marks.unreached) <= 8 else "")
    for place in marks.traps:
        ring(place, _TRAP, "trap")
    for place, label in marks.tight.items():
        ring(place, _TIGHT, label)
    return Image.alpha_composite(image, layer.reduce(_ZOOM)).convert("RGB")
