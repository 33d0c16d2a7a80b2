"""`rectphys explore`."""

import re
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from rectphys._cli.kernels import load_kernels
from rectphys._cli.output import (
    BAD_INPUT,
    FOUND_PROBLEMS,
    AsJson,
    ProjectFolder,
    print_json,
    progress,
    say,
    working,
)
from rectphys._words import count

_PER_SCENE = " With several scenes, this is a folder."


def explore(
    paths: Annotated[list[Path], typer.Argument(help="Scenes, or folders to search for them.")],
    seconds: Annotated[
        float | None, typer.Option(help="The most time for each level: by default 30.")
    ] = None,
    states: Annotated[
        int | None, typer.Option(help="A budget that gives the same result on any machine.")
    ] = None,
    hero: Annotated[str | None, typer.Option(help="The hero's node path.")] = None,
    goal: Annotated[
        str | None, typer.Option(help="The node path of a body to reach, or a point: 320,-48.")
    ] = None,
    hazard: Annotated[
        list[str] | None,
        typer.Option(help="A node that kills a scripted hero. It can be repeated."),
    ] = None,
    godot: Annotated[
        bool,
        typer.Option(
            "--godot", help="Have the real game play a scripted hero's run. This runs its scripts."
        ),
    ] = False,
    godot_path: Annotated[
        Path | None, typer.Option(help="Godot, for --godot. By default, $GODOT or godot on PATH.")
    ] = None,
    resolution: Annotated[float | None, typer.Option(help="The side of a cell, in px.")] = None,
    memory: Annotated[int, typer.Option(help="The cap on the search's memory, in MB.")] = 512,
    picture: Annotated[Path | None, typer.Option(help="Save this picture." + _PER_SCENE)] = None,
    record: Annotated[
        Path | None,
        typer.Option(
            help="Save the run as this recording, and each soft lock's beside it." + _PER_SCENE
        ),
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail too on a soft lock, or anything not reached.")
    ] = False,
    project: ProjectFolder = None,
    as_json: AsJson = False,
) -> None:
    """Search for a way to finish each level. Ctrl+C ends it, with what it has found.

    Exits 1 if no way is found or the real game fails the run, and 2 if a level cannot be played.
    """
    from rectphys._exploring.scene_files import SceneFiles

    options: dict[str, Any] = {"seconds": seconds, "states": states, "hero": hero}
    options |= {"goal": _as_goal(goal), "resolution": resolution, "memory": memory}
    options |= {"hazards": hazard or (), "godot": godot and (godot_path or True)}
    results: list[dict[str, Any]] = []
    lines: list[str] = []
    with working(as_json), _interruption() as stop:
        files = SceneFiles(paths, project, options, picture, record)
        load_kernels()
        for outcome in files.explore(lambda each: progress(f"Exploring {each.name}"), stop.is_set):
            results.append(outcome.to_json())
            if outcome.error is not None:
                say(f"error: {outcome.scene}: {outcome.error}", is_error=True)
            elif outcome.found is not None:
                lines.append(f"{outcome.scene}: {outcome.found}")
                lines += [f"  Saved {path}" for path in (outcome.saved or {}).values()]
        if not results:
            raise ValueError("no scene there has a hero and a Goal; name a scene to see why")
    finished = sum(bool(each.get("finished")) for each in results)
    if as_json:
        print_json({"levels": results})
    else:
        summary = f"{finished} of {count(len(results), 'level')} can be finished."
        if locked := sum(bool(each.get("soft_locks")) for each in results):
            summary += f" {locked} of them {'has' if locked == 1 else 'have'} a soft lock."
        say("\n".join(lines if files.is_one else [*lines, summary]))
    if any("error" in each for each in results):
        raise typer.Exit(BAD_INPUT)
    flaws = "soft_locks", "unreached", "unknown"
    has_flaws = any(each.get(flaw) for each in results for flaw in flaws)
    raise typer.Exit(FOUND_PROBLEMS if finished < len(results) or (strict and has_flaws) else 0)


def _as_goal(text: str | None) -> str | tuple[float, float] | None:
    point = re.fullmatch(r"\(?(-?\d+\.?\d*), *(-?\d+\.?\d*)\)?", text or "")
    return (float(point[1]), float(point[2])) if point else text


@contextmanager
def _interruption() -> Iterator[threading.Event]:
    stop = threading.Event()
    before = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)
