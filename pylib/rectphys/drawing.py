"""Pictures of a world, and of the paths that its bodies took."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

from rectphys._extents import ENDLESS, extent, view_of
from rectphys._extents import View as View
from rectphys._files import replacing
from rectphys._state.constants import REPORT_GONE
from rectphys._words import printable
from rectphys.body import Body
from rectphys.controllers import _takes_input
from rectphys.parts import Part, Water, Wind
from rectphys.tiles import Tile, TileMap
from rectphys.trails import Pair, Trail, outline_of
from rectphys.world import Shot, World

Colour = tuple[int, int, int]

BACKGROUND, GRID, LABEL, TEXT = (24, 27, 36), (36, 40, 52), (110, 118, 138), (226, 230, 240)
SOLID, ONE_WAY, SENSOR = (98, 112, 138), (168, 140, 220), (84, 200, 140)
KINEMATIC, DYNAMIC, HERO = (232, 150, 72), (88, 166, 240), (255, 214, 74)
TRAIL, SHOT = (62, 112, 160), (255, 240, 200)

_CAPTION_HEIGHT = 26
_MOST_NAMES = 8


def draw(
    world: World,
    trails: Sequence[Trail] = (),
    *,
    view: View | None = None,
    width: int = 1200,
    caption: str = "",
) -> Image.Image:
    """A picture of a world as it is now: by default, of the whole level."""
    return Painter(world, width).paint(view or level_view(world, trails), trails, caption)


def _save(picture: Image.Image, path: Path) -> None:
    kind = Image.registered_extensions().get(path.suffix.lower())
    if kind is None:
        raise ValueError(f"{path} does not end as a picture does, such as in .png")
    with replacing(path) as draft:
        picture.save(draft, kind)


def level_view(world: World, trails: Sequence[Trail] = ()) -> View:
    """The level with a margin, and as much of the trails as leaves it a useful size."""
    bodies = [body for body in world.bodies if not _is_endless(body)]
    fixed = extent(body for body in bodies if body.kind == "static")
    everything = extent(bodies) or extent(world.bodies) or View.around((0, 0), (64, 64))
    core = np.reshape(fixed or everything, (2, 2))
    starts = np.concatenate([core, *(trail.positions[:1] for trail in trails)])
    points = np.concatenate([np.reshape(everything, (2, 2)), *(t.positions for t in trails)])
    # A body that falls for ever must not shrink the level to a dot.
    reach = max(float(np.ptp(starts, axis=0).max()) / 8, 128)
    points = points.clip(starts.min(axis=0) - reach, starts.max(axis=0) + reach)
    low, high = points.min(axis=0), points.max(axis=0)
    width, height = (high - low) + max(float((high - low).max()) / 16, 48)
    x, y = ((low + high) / 2).tolist()
    return View.around((x, y), (max(width, height / 1.5), max(height, width / 8)))


def _is_endless(body: Body) -> bool:
    return not isinstance(body, TileMap) and min(body.bounds.size) >= ENDLESS


class Painter:
    """Paints a world as often as it is asked."""

    def __init__(self, world: World, width: int) -> None:
        self._world, self._width = world, width

    def size(self, view: View) -> tuple[int, int]:
        height = self._width * (view.bottom - view.top) / (view.right - view.left)
        return self._width, max(round(height), 1) + _CAPTION_HEIGHT

    def paint(
        self, view: View, trails: Sequence[Trail], caption: str, smooth: bool = True
    ) -> Image.Image:
        """Without `smooth`, the picture has a palette, as a GIF needs."""
        zoom = 2 if smooth else 1
        width, height = self.size(view)
        canvas = _Canvas(view, (width * zoom, height * zoom), zoom, "RGB" if smooth else "P")
        canvas.grid()
        bodies = self._world.bodies
        for body in sorted(bodies, key=_depth):
            if isinstance(body, TileMap):
                canvas.tiles(body)
            else:
                canvas.body(body)
        for shot in self._world.shots:
            canvas.shot(shot)
        for trail in sorted(trails, key=lambda trail: trail.controlled):
            canvas.trail(trail)
        for trail in [trail for trail in trails if trail.controlled][:_MOST_NAMES]:
            canvas.name(trail)
        canvas.caption(caption)
        return canvas.image.reduce(zoom) if smooth else canvas.image


class _Canvas:
    def __init__(self, view: View, size: tuple[int, int], zoom: int, mode: str) -> None:
        self.image = Image.new(mode, size, BACKGROUND)
        self._pen = ImageDraw.Draw(self.image)
        self._view, self._zoom = view, zoom
        self._scale = size[0] / (view.right - view.left)
        self._parts: dict[str, Colour] = {}
        self._font = ImageFont.load_default(12 * zoom)

    def grid(self) -> None:
        """Lines at round coordinates, so that a place in the picture can be found in the editor."""
        step = 2 ** max(math.ceil(math.log2(70 * self._zoom / self._scale)), 0)
        view, (width, height), gap = self._view, self.image.size, 3 * self._zoom
        for x in range(math.ceil(view.left / step) * step, math.ceil(view.right), step):
            at = (x - view.left) * self._scale
            self._pen.line([(at, 0), (at, height)], GRID, self._zoom)
            self._pen.text((at + gap, gap), str(x), LABEL, self._font)
        for y in range(math.ceil(view.top / step) * step, math.ceil(view.bottom), step):
            at = (y - view.top) * self._scale
            self._pen.line([(0, at), (width, at)], GRID, self._zoom)
            if at > 16 * self._zoom:
                self._pen.text((gap, at + gap), str(y), LABEL, self._font)

    def tiles(self, tile_map: TileMap) -> None:
        """Whole cells go by the pixel, so that a map of millions costs no more than a small one."""
        size, corner = np.array(tile_map.cell_size), np.array(tile_map.position)
        columns, rows = (
            np.unique(
                (self._view[axis] + (np.arange(count) + 0.5) / self._scale - corner[axis])
                // size[axis],
                return_inverse=True,
            )
            for axis, count in enumerate(self.image.size)
        )
        places = np.stack(np.meshgrid(columns[0], rows[0]), axis=-1).clip(-(2**30), 2**30)
        cells = tile_map._grid().chunks.get(places.reshape(-1, 2).astype(np.int64))
        cells = cells.reshape(places.shape[:2])
        gone = np.concatenate([tile_map._gone_cells(True), tile_map._hidden_cells()])
        fold = np.array([1, 1 << 32], np.int64)
        cells = np.where(np.isin(places.astype(np.int64) @ fold, gone @ fold), 0, cells)
        tiles = tile_map._tiles(cells)
        is_tiny = size.min() * self._scale < 3
        whole = [n for n, parts in tiles.items() if parts and (is_tiny or _is_whole(parts))]
        colours = {n: self._tile_colour(tiles[n][0], tile_map) for n in whole}
        for colour in dict.fromkeys(colours.values()):
            numbers = [n for n in whole if colours[n] == colour]
            mask = Image.fromarray(np.isin(cells, numbers)[np.ix_(rows[1], columns[1])])
            self._pen.bitmap((0, 0), mask, colour)
        others = [n for n, parts in tiles.items() if parts and n not in whole]
        square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * size / 2
        for row, column in np.argwhere(np.isin(cells, others)).tolist():
            centre = corner + (places[row, column] + 0.5) * size
            for tile in tiles[cells[row, column]]:
                points = square if tile.polygon is None else np.array(tile.polygon)
                self._polygon(points + centre, self._tile_colour(tile, tile_map))

    def _tile_colour(self, tile: Tile, tile_map: TileMap) -> Colour:
        plain = SENSOR if tile._is_sensor() else ONE_WAY if tile.one_way else SOLID
        colour = self._part_colour(tile.parts or tile_map.parts) or plain
        return _faded(colour) if tile._is_sensor() else colour

    def _part_colour(self, parts: Sequence[Part]) -> Colour | None:
        """That of the first part, which the key then lists."""
        if not parts:
            return None
        red, green, blue = ImageColor.getrgb(parts[0]._KIND.colour)[:3]
        return self._parts.setdefault(parts[0]._KIND.name.lower(), (red, green, blue))

    def body(self, body: Body) -> None:
        box, view = view_of(body), self._view
        if min(box[2] - view[0], box[3] - view[1], view[2] - box[0]) < 0:
            return
        points = _placed(outline_of(body), body.position, body.rotation)
        own = self._part_colour(body.parts)
        is_there = body.enabled and not body._looks() & REPORT_GONE
        if own and body.sensor and is_there:
            self._polygon(points, _faded(own))
        self._polygon(points, own or _colour(body), filled=is_there and not body.sensor)

    def shot(self, shot: Shot) -> None:
        """At least a dot, however far off the view is."""
        half = max(shot.size / 2, self._zoom / self._scale)
        square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half + shot.position
        self._polygon(square, self._parts.setdefault("shot", SHOT))

    def trail(self, trail: Trail) -> None:
        colour = HERO if trail.controlled else TRAIL
        thickness = self._zoom * (2 if trail.controlled else 1)
        for path in trail.paths():
            self._pen.line(self._pixels(path), colour, thickness)
        if trail.controlled:
            start = _placed(trail.outline, trail.positions[0], trail.rotations[0])
            self._polygon(start, colour, filled=False)

    def name(self, trail: Trail) -> None:
        """Above the body, or where it left the picture."""
        points, view = trail.positions, self._view
        shown = points[((points >= view[:2]) & (points <= view[2:])).all(axis=1)]
        if not len(shown):
            return
        x, y = self._pixels(np.add(shown[-1:], (0, np.min(trail.outline, axis=0)[1])))
        margin = 24 * self._zoom
        x = min(max(x, margin), self.image.width - margin)
        y = min(max(y - 4 * self._zoom, margin), self.image.height - _CAPTION_HEIGHT * self._zoom)
        self._pen.text((x, y), printable(trail.name.rpartition("/")[2], 80), TEXT, self._font, "md")

    def caption(self, text: str) -> None:
        width, height = self.image.size
        zoom, middle = self._zoom, height - _CAPTION_HEIGHT * self._zoom / 2
        self._pen.rectangle((0, height - _CAPTION_HEIGHT * zoom, width, height), GRID)
        text = printable(" ".join(text.split()), 400)
        self._pen.text((8 * zoom, middle), text, TEXT, self._font, "lm")
        key = {"sensor": SENSOR, "one-way": ONE_WAY, "static": SOLID, "kinematic": KINEMATIC}
        x, end = float(width), self._font.getlength(text) + 16 * zoom
        key |= {"dynamic": DYNAMIC, "controlled": HERO}
        for label, colour in (self._parts | key).items():
            x -= self._font.getlength(label) + 26 * zoom
            if x > end:
                self._pen.rectangle((x, middle - 4 * zoom, x + 8 * zoom, middle + 4 * zoom), colour)
                self._pen.text((x + 13 * zoom, middle), label, TEXT, self._font, "lm")

    def _polygon(self, points: NDArray[Any], colour: Colour, filled: bool = True) -> None:
        pixels = self._pixels(points)
        if filled:
            self._pen.polygon(pixels, colour)
        else:
            self._pen.line([*pixels, *pixels[:2]], colour, self._zoom)

    def _pixels(self, points: NDArray[Any]) -> list[float]:
        # Pillow walks a line pixel by pixel, also where it is off the picture.
        pixels = ((points - self._view[:2]) * self._scale - 0.5).clip(-1e6, 1e6)
        flat: list[float] = pixels.ravel().tolist()
        return flat


def _is_whole(parts: Sequence[Any]) -> bool:
    is_plain = not any(tile.parts or tile.sensor for tile in parts)
    return (is_plain or len(parts) == 1) and any(t.polygon is None and not t.one_way for t in parts)


def _depth(body: Body) -> tuple[int, bool]:
    """Water and wind are wide, so they lie behind. Other sensors lie over the solids."""
    if isinstance(body, TileMap):
        return -1, False
    is_medium = any(isinstance(part, Water | Wind) for part in body.parts)
    return (-2 if is_medium else 1) if body.sensor else 0, body.kind != "static"


def _faded(colour: Colour) -> Colour:
    red, green, blue = (
        (2 * own + 3 * back) // 5 for own, back in zip(colour, BACKGROUND, strict=True)
    )
    return red, green, blue


def _placed(outline: Sequence[Pair], position: Any, rotation: float) -> NDArray[Any]:
    sine, cosine = math.sin(rotation), math.cos(rotation)
    points: NDArray[Any] = np.array(outline) @ [[cosine, sine], [-sine, cosine]] + position
    return points


def _colour(body: Body) -> Colour:
    if body.sensor or body.one_way:
        return SENSOR if body.sensor else ONE_WAY
    if _takes_input(body.controller):
        return HERO
    return {"static": SOLID, "kinematic": KINEMATIC, "dynamic": DYNAMIC}[body.kind]
