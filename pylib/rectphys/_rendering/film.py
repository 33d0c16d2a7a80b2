"""Steps footage into frames, and saves those as a PNG or a GIF."""

import io
import math
from collections.abc import Callable
from pathlib import Path

from PIL.Image import Image

from rectphys._files import write_atomically
from rectphys._rendering.camera import Camera
from rectphys._rendering.footage import Footage
from rectphys._rendering.tester_map import with_marks
from rectphys.drawing import Painter, View
from rectphys.replay._plays import Play

# A GIF is built in memory, so a long one skips more ticks between frames.
_MAX_GIF_PIXELS = 400_000_000
_GIF_FRAMES_A_SECOND = 20


def shoot(
    footage: Footage,
    output: Path,
    follow: str | None,
    width: int,
    report: Callable[[float], None],
    play: Play | None = None,
) -> list[Image]:
    """Play it to its end and write the file, which is animated if it is a GIF.

    A PNG gets the marks of `play`.
    """
    frames, stride, view = _frames(footage, _is_animated(output), follow, width, report)
    if play is not None:
        frames = [with_marks(frames[-1], view, play)]
    save(frames, output, stride / footage.world.tick_rate)
    return frames


def save(frames: list[Image], output: Path, seconds: float = 0.0) -> None:
    """`seconds` is how long each frame of a GIF shows."""
    content = io.BytesIO()
    if _is_animated(output):
        duration = min(max(round(seconds * 100), 2), 60_000) * 10
        frames[0].save(
            content, "GIF", save_all=True, append_images=frames[1:], duration=duration, loop=0
        )
    else:
        frames[0].save(content, "PNG")
    write_atomically(output, content.getvalue())


def _is_animated(output: Path) -> bool:
    return output.suffix.lower() == ".gif"


def _frames(
    footage: Footage,
    animated: bool,
    follow: str | None,
    width: int,
    report: Callable[[float], None],
) -> tuple[list[Image], int, View]:
    """The pictures, how many ticks lie between them, and what the last one shows."""
    camera = Camera(footage, follow, keeps_shape=animated)
    painter = Painter(footage.world, width)
    most = max(_MAX_GIF_PIXELS // math.prod(painter.size(camera.view)), 2)
    stride = max(
        round(footage.world.tick_rate / _GIF_FRAMES_A_SECOND), -(-footage.ticks // most), 1
    )
    frames = []
    for tick in range(footage.ticks + 1):
        if tick:
            footage.advance()
        camera.follow()
        if tick == footage.ticks or (animated and tick % stride == 0):
            caption = f"{footage.title}, tick {tick}"
            view = camera.frame()
            frames.append(painter.paint(view, footage.trails(), caption, smooth=not animated))
        if tick % 16 == 1:
            report(tick / footage.ticks)
    if follow is not None and camera.target is None:
        raise ValueError(f"--follow: there is no body at {follow!r}")
    return frames, stride, camera.view
