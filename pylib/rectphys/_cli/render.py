"""`rectphys render`."""

from pathlib import Path
from typing import Annotated

import typer

from rectphys._cli import run
from rectphys._cli.kernels import load_kernels
from rectphys._cli.output import (
    FOUND_PROBLEMS,
    AsJson,
    ProjectFolder,
    print_json,
    progress,
    say,
    working,
)
from rectphys._words import count, printable


def render(
    source: Annotated[
        Path,
        typer.Argument(
            help="A .tscn, a .rprec, a zip or folder of them, or a project for its last play-test."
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
    from rectphys._rendering import film, footage, tester_map
    from rectphys.replay import Recording
    from rectphys.replay._finding import holds_many, is_recorded, one_recording
    from rectphys.replay._plays import read_play

    with working(as_json):
        if output.suffix.lower() not in (".png", ".gif"):
            raise ValueError(f"--output must end in .png or .gif, got {output}")
        if not output.parent.is_dir():
            raise ValueError(f"--output: there is no folder {output.parent}")
        if is_recorded(source) and (hold or inputs):
            raise ValueError("a recording has its own inputs; --hold and --inputs need a .tscn")
        is_plain = output.suffix.lower() == ".png" and follow is None and ticks is None
        are_many = is_plain and holds_many(source)
        if scene is not None and not (is_plain and is_recorded(source)):
            raise ValueError("--scene is for a .png of recordings, with no --follow or --ticks")
    if are_many:
        _render_all(source, output, scene, width, as_json)
        return
    marks, scenes = None, []
    with working(as_json):
        if is_recorded(source):
            with one_recording(source) as file:
                recording = Recording(file)
            load_kernels()
            if is_plain:
                name = printable(recording.scene, 400)
                tester_map.check_scene(scene, [name])
                with progress("Replaying") as report:
                    marks = read_play(recording, printable(file.name), report)
                scenes = [tester_map.describe(name, [marks])]
            play = footage.of_recording(recording, ticks)
        else:
            playtest, length = run.begin(source, project, behaviours, hold, body, inputs)
            play = footage.of_level(playtest, length if ticks is None else ticks)
        with progress("Rendering") as report:
            frames = film.shoot(play, output, follow, width, report, marks)
    if as_json:
        about = {"output": output, "ticks": play.ticks, "frames": len(frames)}
        print_json({**about, "size": frames[0].size, "errors": play.failures(), "scenes": scenes})
    else:
        size = "{} x {}".format(*frames[0].size)
        say(f"Wrote {output}: {count(play.ticks, 'tick')}, {count(len(frames), 'frame')}, {size}.")
        for each in scenes:
            say(tester_map.summary(each))
        for failure in play.failures():
            say(f"Failed: {failure}")
    raise typer.Exit(FOUND_PROBLEMS if play.failures() else 0)


def _render_all(folder: Path, output: Path, scene: str | None, width: int, as_json: bool) -> None:
    from rectphys._rendering import film
    from rectphys._rendering.tester_map import summary, survey, ticks_in

    with working(as_json):
        load_kernels()
        with progress("Replaying") as report:
            picture, scenes, problems = survey(folder, scene, width, report)
        film.save([picture], output)
    if as_json:
        about = {"output": output, "ticks": ticks_in(scenes), "frames": 1, "size": picture.size}
        print_json({**about, "errors": problems, "scenes": scenes})
    else:
        say(f"Wrote {output}: {picture.width} x {picture.height}.")
        say("\n".join([*map(summary, scenes), *(f"Left out: {each}" for each in problems)]))
    raise typer.Exit(FOUND_PROBLEMS if problems else 0)
