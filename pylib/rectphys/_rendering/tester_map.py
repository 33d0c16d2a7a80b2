"""A picture of a folder of play-testers' recordings: one panel for each level."""

import itertools
import math
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from rectphys import drawing
from rectphys._words import count
from rectphys.replay._finding import nothing_opens
from rectphys.replay._plays import Play
from rectphys.replay._recording import Player, Recording
from rectphys.replay._tester_recordings import Source, TesterRecordings
from rectphys.trails import Trail

_MOST_PANELS = 12
_KEY_HEIGHT, _ZOOM = 26, 2
_PATH, _DIED, _GAVE_UP, _FINISHED = (255, 214, 74), (255, 82, 82), (90, 220, 255), (110, 235, 130)
_UNKNOWN = (200, 200, 210)
_OUTCOMES = ("finished", "died", "gave up", "unknown")


class Survey(NamedTuple):
    picture: Image.Image
    #: For each level, what the JSON says.
    scenes: list[dict[str, Any]]
    problems: list[str]


def survey(folder: Path, scene: str | None, width: int, report: Callable[[float], None]) -> Survey:
    with TesterRecordings(folder) as recordings:
        counts = Counter(source.scene for source in recordings.sources)
        names = [name for name, _ in counts.most_common() if scene is None or _is(scene, name)]
        check_scene(scene, list(counts))
        if rest := names[_MOST_PANELS:]:
            recordings.problems.append(f"{count(len(rest), 'more level')}: choose one with --scene")
        panels, scenes, done = [], [], itertools.count(1)
        for name in names[:_MOST_PANELS]:
            plays = {}
            for source, play in recordings.plays(
                [s for s in recordings.sources if s.scene == name]
            ):
                if play is not None:
                    plays[source] = play
                report(min(next(done) / len(recordings.sources), 1))
            if plays:
                scenes.append(describe(name, list(plays.values())))
                panels.append(_panel(plays, scenes[-1], width))
    if not panels:
        raise nothing_opens(folder, recordings.problems)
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
    if scene["died"]:
        text += f". {len(scene['died'])} ended in a death"
    for why, number in Counter(play["why"] for play in scene["unknown"]).items():
        text += f". The end of {number} is not known: {why}"
    return text


def ticks_in(scenes: list[dict[str, Any]]) -> int:
    """Of all their plays together."""
    endings = [outcome.replace(" ", "_") for outcome in _OUTCOMES]
    return sum(play["ticks"] for each in scenes for key in endings for play in each[key])


def check_scene(wanted: str | None, scenes: list[str]) -> None:
    if wanted is not None and scenes and not any(_is(wanted, scene) for scene in scenes):
        raise ValueError(f"--scene: no recording is of {wanted}. There are {', '.join(scenes)}")


def _is(wanted: str, scene: str) -> bool:
    return f"/{scene}".endswith("/" + wanted.replace("\\", "/").removeprefix("./"))


def describe(name: str, plays: list[Play]) -> dict[str, Any]:
    def ending(outcome: str) -> list[dict[str, Any]]:
        chosen = [play for play in plays if play.outcome == outcome]
        return [
            {"file": play.label, "ticks": play.ticks, "at": play.ends}
            | ({"why": play.doubt} if play.doubt else {})
            for play in chosen
        ]

    return {
        "scene": name,
        "plays": len(plays),
        "deaths": [place for play in plays for place in play.deaths],
        **{outcome.replace(" ", "_"): ending(outcome) for outcome in _OUTCOMES},
    }


def _panel(plays: dict[Source, Play], about: dict[str, Any], width: int) -> Image.Image:
    """Over the level as the recordings themselves have it: the newest one's start."""
    player = Player(Recording(max(plays, key=lambda each: each.time).path))
    player.advance()
    paths = [path for play in plays.values() for path in play.paths]
    empty = np.zeros(0, np.int64)
    trails = [Trail("", [], empty, path, np.zeros(0), None, False) for path in paths]
    view = drawing.level_view(player.world, trails)
    level = drawing.Painter(player.world, width).paint(view, [], summary(about))
    return _marked(level, view, list(plays.values()), paths)


def with_marks(picture: Image.Image, view: drawing.View, play: Play) -> Image.Image:
    """The picture of one recording's last tick, which has its paths and its player already."""
    is_plain = play.outcome == "unknown" and not play.deaths
    return picture if is_plain else _marked(picture, view, [play], [])


def _marked(
    level: Image.Image, view: drawing.View, plays: list[Play], paths: list[NDArray[np.float64]]
) -> Image.Image:
    width = level.width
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
    for play in plays:
        for place in play.ends if play.outcome != "died" else ():
            _mark(pen, play.outcome, *pixels(place, 16))
    for place in (place for play in plays for place in play.deaths):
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
    elif kind == "unknown":
        pen.rectangle((x - 12, y - 12, x + 12, y + 12), outline=_UNKNOWN, width=4)
    else:
        pen.polygon([x, y - 13, x + 13, y, x, y + 13, x - 13, y], _FINISHED, (0, 0, 0), 2)


def _key(pen: ImageDraw.ImageDraw, y: float) -> None:
    font, x = ImageFont.load_default(12 * _ZOOM), 32.0
    for kind in ("died", "gave up", "finished", "unknown"):
        label = "end not known" if kind == "unknown" else kind
        _mark(pen, kind, x, y)
        pen.text((x + 24, y), label, drawing.TEXT, font, "lm")
        x += font.getlength(label) + 72
