"""`rectphys explore`."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rectphys._cli.kernels import load_kernels
from rectphys._cli.output import (
    BAD_INPUT,
    FOUND_PROBLEMS,
    AsJson,
    ProjectFolder,
    count,
    find_scenes,
    print_json,
    progress,
    working,
)

if TYPE_CHECKING:
    from rectphys._exploring.findings import Exploration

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
    goal: Annotated[str | None, typer.Option(help="The node path of a body to reach.")] = None,
    resolution: Annotated[float | None, typer.Option(help="The side of a cell, in px.")] = None,
    memory: Annotated[int, typer.Option(help="The cap on the search's memory, in MB.")] = 512,
    picture: Annotated[Path | None, typer.Option(help="Save this picture." + _PER_SCENE)] = None,
    record: Annotated[
        Path | None, typer.Option(help="Save the run as this recording." + _PER_SCENE)
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail too if there is a trap, or anything unreached.")
    ] = False,
    project: ProjectFolder = None,
    as_json: AsJson = False,
) -> None:
    """Search for a way to finish each level. Ctrl+C ends it, with what it has found.

    Exits 1 if no way is found, and 2 if a level cannot be read or played.
    """

    options = {"seconds": seconds, "states": states, "hero": hero, "goal": goal}
    options |= {"resolution": resolution, "memory": memory}
    results: list[dict[str, Any]] = []
    lines: list[str] = []
    with working(as_json), _interruption() as stop:
        given = list(paths)
        scenes, is_one = find_scenes(given), len(given) == 1 and not given[0].is_dir()
        load_kernels()
        for scene, name in zip(scenes, _names(scenes), strict=True):
            if stop.is_set():
                results.append({"scene": scene, "finished": False, "cancelled": True})
                continue
            try:
                found = _explore(scene, project, scene in given, options, stop)
            except (ValueError, OSError) as error:
                if is_one:
                    raise
                results.append({"scene": scene, "error": str(error)})
                print(f"error: {scene}: {error}", file=sys.stderr)
                continue
            if found is not None:
                saved = _save(found, picture, record, None if is_one else name)
                results.append({"scene": scene, **_describe(found), **saved})
                lines.append(f"{scene}: {found}")
                lines += [f"  Saved {path}" for path in saved.values()]
        if not results:
            raise ValueError("no scene there has a hero and a Goal; name a scene to see why")
    finished = sum(bool(each.get("finished")) for each in results)
    if as_json:
        print_json({"levels": results})
    else:
        summary = (
            [] if is_one else [f"{finished} of {count(len(results), 'level')} can be finished."]
        )
        print(*lines, *summary, sep="\n")
    if any("error" in each for each in results):
        raise typer.Exit(BAD_INPUT)
    has_flaws = any(each.get("unreached") or each.get("traps") for each in results)
    raise typer.Exit(FOUND_PROBLEMS if finished < len(results) or (strict and has_flaws) else 0)


@contextmanager
def _interruption() -> Iterator[threading.Event]:
    stop = threading.Event()
    before = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)


def _names(scenes: list[Path]) -> list[str]:
    """A file name for each scene, with a number where two have one stem."""
    stems = [scene.stem.casefold() for scene in scenes]
    return [
        scene.stem + (f"-{index + 1}" if stems.count(stems[index]) > 1 else "")
        for index, scene in enumerate(scenes)
    ]


def _explore(
    scene: Path,
    project: Path | None,
    is_named: bool,
    options: dict[str, Any],
    stop: threading.Event,
) -> Exploration | None:
    """A scene that was found in a folder is passed over, unless it has a hero and a goal."""
    from rectphys._exploring.explore import explore
    from rectphys._exploring.search_problem import NoHeroError, SearchProblem
    from rectphys._nodes.scene import Scene
    from rectphys.behaviours import BehaviourError
    from rectphys.levels.level import start_level

    saved = Scene(scene, project)
    if not is_named and not saved.worlds:
        return None
    level = start_level(saved, behaviours=True)
    try:
        if not is_named and not SearchProblem(level, options["hero"], options["goal"]).has_goal:
            return None
    except NoHeroError:
        return None
    with progress(f"Exploring {scene.name}") as report:
        try:
            return explore(
                level, progress=lambda p: report(p.fraction), cancel=stop.is_set, **options
            )
        except BehaviourError as error:
            raise ValueError(str(error)) from None


def _save(
    found: Exploration, picture: Path | None, record: Path | None, name: str | None
) -> dict[str, Path]:
    saved = {}
    for key, path, suffix, save in (
        ("picture", picture, ".png", found.save_picture),
        ("recording", record if found.run else None, ".rprec", found.save_recording),
    ):
        if path:
            saved[key] = path if name is None else path / (name + suffix)
            saved[key].parent.mkdir(parents=True, exist_ok=True)
            save(saved[key])
    return saved


def _describe(found: Exploration) -> dict[str, Any]:
    unreached = [
        {"kind": each.kind, "node": each.name, "cell": each.cell, "position": each.position}
        for each in found.unreached
    ]
    return {
        "finished": found.run is not None,
        "verdict": found.verdict,
        "complete": found.complete,
        "ticks": found.run and len(found.run),
        "unreached": unreached,
        "traps": found.traps,
        "tightest": found.tightest and found.tightest._asdict(),
        "resolution": found.resolution,
        "states": found.states,
        "seconds": round(found.seconds, 3),
        "notes": found.notes,
        "skipped": [each._asdict() for each in found.skipped],
    }
