"""Draws what a search found over a picture of its level, with a numbered list below."""

import itertools
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from .. import drawing
from .._checks import Pair
from .._words import printable
from ..drawing import Colour
from ..trails import leaps_in
from ..world import World
from .inventory import Box

SOFT_LOCK, BLOCKED, FIX = (200, 150, 255), (255, 140, 60), (110, 240, 255)
UNREACHED, UNKNOWN, BYPASSED = (255, 99, 132), (190, 196, 210), (150, 230, 150)
HARD, TIGHT = (255, 48, 48), (150, 190, 255)
_AREA = (70, 190, 150, 56)
_MARGIN, _MOST_GROWTH = 16, 160  # px of the world, round the runs
_WIDTH, _MOST_WIDTH, _ZOOM = 1200, 4000, 2
_RADIUS, _LINE_HEIGHT, _LETTER_WIDTH = 11, 20, 7.5
_MOST_NUMBERED = 8
_REDDEST = 0.5  # the risk that is drawn in the colour of the hardest


class _Note(NamedTuple):
    colour: Colour
    text: str
    rings: Sequence[Pair]
    boxes: Sequence[Box]


@dataclass
class Marks:
    area: NDArray[np.float64]
    cell: float
    path: NDArray[np.float64]
    #: For each step of the path.
    risks: NDArray[np.float64]
    notes: list[_Note] = field(default_factory=list)
    trails: list[tuple[Colour, NDArray[np.float64]]] = field(default_factory=list)

    def note(
        self, colour: Colour, text: str, rings: Sequence[Pair] = (), boxes: Sequence[Box] = ()
    ) -> None:
        self.notes.append(_Note(colour, printable(text, 400), rings, boxes))

    def trail(self, colour: Colour, path: NDArray[np.float64]) -> None:
        self.trails.append((colour, path))


def draw(world: World, marks: Marks, caption: str) -> Image.Image:
    view = _with_paths(drawing.level_view(world), [marks.path, *(p for _, p in marks.trails)])
    width = int(np.clip(view.right - view.left, _WIDTH, _MOST_WIDTH))
    image = drawing.draw(world, view=view, width=width, caption=caption).convert("RGBA")
    layer = _Layer(image.size, view)
    layer.cells(marks.area, marks.cell)
    for colour, path in marks.trails:
        layer.line(path, colour, 1)
    ends = [0, *(np.flatnonzero(np.diff(marks.risks)) + 1).tolist(), len(marks.risks)]
    for start, end in itertools.pairwise(ends) if len(marks.risks) else ():
        share = min(marks.risks[start] / _REDDEST, 1) ** 0.5
        red, green, blue = np.rint(np.add(drawing.HERO, np.subtract(HARD, drawing.HERO) * share))
        colour = int(red), int(green), int(blue)
        layer.line(marks.path[start : end + 1], colour, 2 + 2 * share)
    for number, note in enumerate(marks.notes, 1):
        for place in note.rings:
            layer.ring(place, note.colour, str(number) * (len(note.rings) <= _MOST_NUMBERED))
        for box in note.boxes:
            layer.box(box, note.colour, str(number))
    image = Image.alpha_composite(image, layer.image.reduce(_ZOOM))
    return _with_list(image.convert("RGB"), marks.notes)


def _with_paths(view: drawing.View, paths: list[NDArray[np.float64]]) -> drawing.View:
    """Grown to hold jumps that rise above the level, though not the whole of a long fall."""
    points = np.vstack(paths)
    low = np.vstack([view[:2], points - _MARGIN]).min(axis=0)
    high = np.vstack([view[2:], points + _MARGIN]).max(axis=0)
    limits = np.subtract(view[:2], _MOST_GROWTH), np.add(view[2:], _MOST_GROWTH)
    return drawing.View(*np.clip([low, high], *limits).ravel().tolist())


def _with_list(image: Image.Image, notes: list[_Note]) -> Image.Image:
    lines = [
        (note.colour, "" if row else f"{number}.", text)
        for number, note in enumerate(notes, 1)
        for row, text in enumerate(textwrap.wrap(note.text, int(image.width / _LETTER_WIDTH)))
    ]
    height = image.height + (len(lines) * _LINE_HEIGHT + 8) * bool(lines)
    page = Image.new("RGB", (image.width, height), drawing.BACKGROUND)
    page.paste(image)
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(14)
    for row, (colour, number, text) in enumerate(lines):
        y = image.height + 4 + row * _LINE_HEIGHT
        pen.text((8, y), number, colour, font)
        pen.text((32, y), text, drawing.TEXT, font)
    return page


class _Layer:
    def __init__(self, size: tuple[int, int], view: drawing.View) -> None:
        self.image = Image.new("RGBA", (size[0] * _ZOOM, size[1] * _ZOOM))
        self._view, self._scale = view, self.image.width / (view.right - view.left)
        self._bottom = round((view.bottom - view.top) * self._scale)
        self._pen, self._font = ImageDraw.Draw(self.image), ImageFont.load_default(14 * _ZOOM)

    def _pixels(self, points: Any) -> Any:
        return ((np.reshape(points, (-1, 2)) - self._view[:2]) * self._scale).tolist()

    def cells(self, centres: NDArray[np.float64], side: float) -> None:
        half = side * self._scale / 2
        for x, y in self._pixels(centres):
            if y - half < self._bottom:
                box = x - half, y - half, x + half, min(y + half, self._bottom)
                self._pen.rectangle(box, _AREA)

    def line(self, path: NDArray[np.float64], colour: Colour, width: float) -> None:
        for part in np.split(path, leaps_in(path)):
            points = [(x, min(y, self._bottom)) for x, y in self._pixels(part)]
            self._pen.line(points, colour, round(width * _ZOOM), "curve")

    def ring(self, place: Pair, colour: Colour, label: str) -> None:
        radius = _RADIUS * _ZOOM
        most = self.image.width - radius, self._bottom - radius
        x, y = np.clip(self._pixels(place)[0], radius, most).tolist()
        self._pen.ellipse((x - radius, y - radius, x + radius, y + radius), None, colour, 2 * _ZOOM)
        self._label(x, y - radius, label, colour)

    def box(self, box: Box, colour: Colour, label: str) -> None:
        (left, top), (right, bottom) = self._pixels(box)
        self._pen.rectangle((left, top, right, bottom), (*colour, 70), colour, _ZOOM)
        self._label(min(left + 12 * _ZOOM, (left + right) / 2), top, label, colour)

    def _label(self, x: float, y: float, text: str, colour: Colour) -> None:
        at, edge = (x, max(y - 2 * _ZOOM, 16 * _ZOOM)), drawing.BACKGROUND
        self._pen.text(at, text, colour, self._font, "md", stroke_width=_ZOOM, stroke_fill=edge)
