"""A picture of a folder of play-testers' recordings: one panel for each level."""

import itertools
import math
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from rectphys import drawing
from rectphys._words import count
from rectphys.replay._recording import Player, Recording
from rectphys.replay._tester_recordings import Play, Source, TesterRecordings
from rectphys.trails import Trail

_MOST_PANELS = 12
_KEY_HEIGHT, _ZOOM = 26, 2
_PATH, _DIED, _GAVE_UP, _FINISHED = (255, 214, 74), (255, 82, 82), (90, 220, 255), (110, 235, 130)


class Survey(NamedTuple):
    picture: Image.Image
    #: For each level, what the JSON says.
    scenes: list[dict[str, Any]]
    problems: list[str]


def survey(folder: Path, scene: str | None, width: int, report: Callable[[float], None]) -> Survey:
    with TesterRecordings(folder) as recordings:
        counts = Counter(source.scene for source in recordings.sources)
        names = [name for name, _ in counts.most_common() if scene is None or _is(scene, name)]
        if counts and not names:
            raise ValueError(f"--scene: no recording is of {scene}. There are {', '.join(counts)}")
        if rest := names[_MOST_PANELS:]:
            recordings.problems.append(f"{count(len(rest), 'more level')}: choose one with --scene")
        panels, scenes, done = [], [], itertools.count(1)
        for name in names[:_MOST_PANELS]:
            plays = {}
            for source in (each for each in recordings.sources if each.scene == name):
                if play := recordings.play(source):
                    plays[source] = play
                report(next(done) / len(recordings.sources))
            if plays:
                scenes.append(_describe(name, list(plays.values())))
                panels.append(_panel(plays, scenes[-1], width))
    if not panels:
        raise ValueError("\n".join([f"{folder} has no recording that opens", *recordings.problems]))
    picture, top = Image.new("RGB", (width, sum(panel.height for panel in panels))), 0
    for panel in panels:
        picture.paste(panel, (0, top))
        top += panel.height
    return Survey(picture, scenes, recordings.problems)


def summary(scene: dict[str, Any]) -> str:
    text = (
        f"{scene['scene'] or 'a world'}: {count(scene['plays'], 'play')}, "
        f"{len(scene['finished'])} finished, {len(scene['gave_up'])} gave up, "
        f"{count(len(scene['deaths']), 'death')}"
    )
    unknown = len(scene["unknown"])
    return f"{text}. {unknown} played by other physics, with paths only" if unknown else text


def ticks_in(scenes: list[dict[str, Any]]) -> int:
    """Of all their plays together."""
    endings = ("finished", "gave_up", "unknown")
    return sum(play["ticks"] for each in scenes for key in endings for play in each[key])


def _is(wanted: str, scene: str) -> bool:
    return f"/{scene}".endswith("/" + wanted.replace("\\", "/").removeprefix("./"))


def _describe(name: str, plays: list[Play]) -> dict[str, Any]:
    def ending(outcome: str) -> list[dict[str, Any]]:
        chosen = [play for play in plays if play.outcome == outcome]
        return [{"file": play.label, "ticks": play.ticks, "at": play.ends} for play in chosen]

    return {
        "scene": name,
        "plays": len(plays),
        "deaths": [place for play in plays for place in play.deaths],
        "finished": ending("finished"),
        "gave_up": ending("gave up"),
        "unknown": ending("unknown"),
    }


def _panel(plays: dict[Source, Play], about: dict[str, Any], width: int) -> Image.Image:
    """Over the level as the recordings themselves have it: the newest one's start."""
    player = Player(max((Recording(each.path) for each in plays), key=lambda each: each.time))
    player.advance()
    paths = [path for play in plays.values() for path in play.paths]
    empty = np.zeros(0, np.int64)
    trails = [Trail("", [], empty, path, np.zeros(0), None, False) for path in paths]
    view = drawing.level_view(player.world, trails)
    level = drawing.Painter(player.world, width).paint(view, [], summary(about))
    marks = Image.new("RGBA", (width * _ZOOM, (level.height + _KEY_HEIGHT) * _ZOOM))
    pen, scale = ImageDraw.Draw(marks), marks.width / (view.right - view.left)
    limit = np.array([marks.width, (view.bottom - view.top) * scale])

    def pixels(points: Any, margin: float) -> list[float]:
        """Kept within a margin, so that a fall into a pit is marked at the picture's edge."""
        places = (np.reshape(points, (-1, 2)) - view[:2]) * scale
        flat: list[float] = places.clip(margin, np.maximum(limit - margin, margin)).ravel().tolist()
        return flat

    colour = (*_PATH, max(round(220 / math.log2(len(plays) + 1)), 120))
    for path in paths:
        pen.line(pixels(path, -marks.width), colour, 3)
    pen.rectangle((0, limit[1], *marks.size), (0, 0, 0, 0))
    for play in plays.values():
        for place in play.ends if play.outcome != "unknown" else ():
            _mark(pen, play.outcome, *pixels(place, 16))
    for place in about["deaths"]:
        _mark(pen, "died", *pixels(place, 16))
    _key(pen, marks.height - _KEY_HEIGHT * _ZOOM / 2)
    panel = Image.new("RGB", (width, level.height + _KEY_HEIGHT), drawing.GRID)
    panel.paste(level)
    marks = marks.reduce(_ZOOM)
    panel.paste(marks, mask=marks)
    return panel


def _mark(pen: ImageDraw.ImageDraw, kind: str, x: float, y: float) -> None:
    """Each has a shape of its own, for those who cannot tell the colours apart."""
    if kind == "died":
        for colour, width in (((0, 0, 0), 9), (_DIED, 5)):
            pen.line([x - 9, y - 9, x + 9, y + 9], colour, width)
            pen.line([x - 9, y + 9, x + 9, y - 9], colour, width)
    elif kind == "gave up":
        pen.ellipse((x - 15, y - 15, x + 15, y + 15), outline=_GAVE_UP, width=5)
    else:
        pen.polygon([x, y - 13, x + 13, y, x, y + 13, x - 13, y], _FINISHED, (0, 0, 0), 2)


def _key(pen: ImageDraw.ImageDraw, y: float) -> None:
    font, x = ImageFont.load_default(12 * _ZOOM), 32.0
    for kind in ("died", "gave up", "finished"):
        _mark(pen, kind, x, y)
        pen.text((x + 24, y), kind, drawing.TEXT, font, "lm")
        x += font.getlength(kind) + 72
