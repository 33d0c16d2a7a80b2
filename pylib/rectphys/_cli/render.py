"""`rectphys render`."""

from __future__ import annotations

import io
import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from rectphys._cli import run
from rectphys._cli.kernels import load_kernels
from rectphys._cli.output import (
    FOUND_PROBLEMS,
    AsJson,
    ProjectFolder,
    count,
    print_json,
    progress,
    working,
)
from rectphys._cli.replay import find_recording
from rectphys._files import write_atomically

if TYPE_CHECKING:
    from PIL.Image import Image

    from rectphys.body import Body
    from rectphys.playtest import Playtest
    from rectphys.trails import Trail
    from rectphys.world import World

# A GIF is built in memory, so a long one skips more ticks between frames.
_MAX_GIF_PIXELS = 400_000_000
_GIF_FRAMES_A_SECOND = 20
_FOLLOW_VIEW = (640, 360)


class _Play(NamedTuple):
    """A level or a recording, ready to be stepped and drawn."""

    title: str
    world: World
    ticks: int
    advance: Callable[[], object]
    trails: Callable[[], list[Trail]]
    find: Callable[[str], Body | None]
    failures: Callable[[], list[str]]


def render(
    source: Annotated[
        Path,
        typer.Argument(
            help="A .tscn, a .rprec, a folder of recordings, or a project for its last play-test."
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .png or .gif to write.")],
    ticks: run.Ticks = None,
    hold: run.Holds = None,
    body: run.Steered = None,
    inputs: run.Inputs = None,
    follow: Annotated[
        str | None, typer.Option(help="Keep this node path in view, not the whole level.")
    ] = None,
    width: Annotated[int, typer.Option(min=64, max=4096, help="In pixels.")] = 960,
    behaviours: Annotated[bool, typer.Option(help="Run the level's Python behaviours.")] = True,
    project: ProjectFolder = None,
    as_json: AsJson = False,
    scene: Annotated[
        str | None, typer.Option(help="Of a folder of recordings, draw only this level's.")
    ] = None,
) -> None:
    """Draw a level or a recording: a PNG of the paths taken, or an animated GIF."""

    with working(as_json):
        if output.suffix.lower() not in (".png", ".gif"):
            raise ValueError(f"--output must end in .png or .gif, got {output}")
        if not output.parent.is_dir():
            raise ValueError(f"--output: there is no folder {output.parent}")
        is_recorded = source.is_dir() or source.suffix in (".rprec", ".zip")
        if is_recorded and (hold or inputs):
            raise ValueError("a recording has its own inputs; --hold and --inputs need a .tscn")
        is_plain = output.suffix.lower() == ".png" and follow is None and ticks is None
        are_many = is_recorded and is_plain and _holds_recordings(source)
        if not are_many and (scene is not None or source.suffix == ".zip"):
            raise ValueError(
                "--scene and zips are for a .png of many recordings, with no --follow or --ticks"
            )
    if are_many:
        _render_all(source, output, scene, width, as_json)
        return
    with working(as_json):
        if is_recorded:
            play = _recording(find_recording(source), ticks)
        else:
            play = _level(*run.begin(source, project, behaviours, hold, body, inputs), ticks)
        with progress("Rendering") as report:
            frames, stride = _frames(play, output.suffix.lower() == ".gif", follow, width, report)
            _save(frames, output, stride / play.world.tick_rate)
    if as_json:
        about = {"output": output, "ticks": play.ticks, "frames": len(frames)}
        print_json({**about, "size": frames[0].size, "errors": play.failures()})
    else:
        size = "{} x {}".format(*frames[0].size)
        print(
            f"Wrote {output}: {count(play.ticks, 'tick')}, {count(len(frames), 'frame')}, {size}."
        )
        for failure in play.failures():
            print(f"Failed: {failure}")
    raise typer.Exit(FOUND_PROBLEMS if play.failures() else 0)


def _holds_recordings(source: Path) -> bool:
    from rectphys.replay._tester_recordings import files_in

    is_project = (source / "project.godot").exists() or (source / ".godot").exists()
    return source.suffix != ".rprec" and not is_project and bool(files_in(source))


def _render_all(folder: Path, output: Path, scene: str | None, width: int, as_json: bool) -> None:
    from rectphys._cli.render_tester_recordings import summary, survey

    with working(as_json):
        load_kernels()
        with progress("Replaying") as report:
            picture, scenes, problems = survey(folder, scene, width, report)
        _save([picture], output, 0.0)
    if as_json:
        endings = ("finished", "gave_up", "unknown")
        ticks = sum(play["ticks"] for each in scenes for key in endings for play in each[key])
        about = {"output": output, "ticks": ticks, "frames": 1, "size": picture.size}
        print_json({**about, "errors": problems, "scenes": scenes})
    else:
        print(f"Wrote {output}: {picture.width} x {picture.height}.")
        print("\n".join([*map(summary, scenes), *(f"Left out: {each}" for each in problems)]))
    raise typer.Exit(FOUND_PROBLEMS if problems else 0)


def _level(playtest: Playtest, length: int, ticks: int | None) -> _Play:
    level, index = playtest.level, playtest._main_world()
    return _Play(
        level.path.name,
        list(level.worlds.values())[index],
        length if ticks is None else ticks,
        playtest._advance,
        lambda: playtest._trails(index),
        level.get,
        lambda: [str(error) for error in level.errors],
    )


def _recording(path: Path, ticks: int | None) -> _Play:
    from rectphys.replay._recording import Player, Recording
    from rectphys.trails import Tracker

    recording = Recording(path)
    load_kernels()
    trace = recording._trace()
    difference, wanted = trace.first_difference, recording.ticks if ticks is None else ticks
    # The world is drawn only as long as it is as it was.
    length = min(wanted, recording.ticks if difference is None else difference - 1)
    player = Player(recording)
    player.advance()
    tracker = Tracker(player.world)

    def advance() -> None:
        player.advance()
        tracker.advance()

    def trails() -> list[Trail]:
        is_whole = player.ticks == length and ticks is None
        return trace.trails if is_whole else tracker.trails(player.names)

    differs = difference is not None and difference <= wanted
    failures = (
        [f"tick {difference:,} is not as recorded, so bodies are drawn as before it"]
        if differs
        else []
    )
    title = Path(recording.scene).name or path.name
    return _Play(title, player.world, length, advance, trails, player.find, lambda: failures)


def _frames(
    play: _Play, animated: bool, follow: str | None, width: int, report: Callable[[float], None]
) -> tuple[list[Image], int]:
    """The pictures, and how many ticks lie between them."""
    from rectphys.drawing import Painter, View, level_view

    target = None if follow is None else play.find(follow)
    if follow is not None and target is None:
        raise ValueError(f"--follow: there is no body at {follow!r}")
    view = level_view(play.world) if target is None else View.around(target.position, _FOLLOW_VIEW)
    painter = Painter(play.world, width)
    most = max(_MAX_GIF_PIXELS // math.prod(painter.size(view)), 2)
    stride = max(round(play.world.tick_rate / _GIF_FRAMES_A_SECOND), -(-play.ticks // most), 1)
    frames = []
    for tick in range(play.ticks + 1):
        if tick:
            play.advance()
        if target is not None and target.alive:
            view = View.around(target.position, _FOLLOW_VIEW)
        if tick == play.ticks or (animated and tick % stride == 0):
            caption = f"{play.title}, tick {tick}"
            frames.append(painter.paint(view, play.trails(), caption, smooth=not animated))
        if tick % 16 == 1:
            report(tick / play.ticks)
    return frames, stride


def _save(frames: list[Image], output: Path, seconds: float) -> None:
    content = io.BytesIO()
    if output.suffix.lower() == ".gif":
        duration = min(max(round(seconds * 100), 2), 60_000) * 10
        frames[0].save(
            content, "GIF", save_all=True, append_images=frames[1:], duration=duration, loop=0
        )
    else:
        frames[0].save(content, "PNG")
    write_atomically(output, content.getvalue())
