"""`rectphys run`, and the scripted play that `render` shares."""

from __future__ import annotations

import re
import sys
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rectphys._cli.kernels import load_kernels
from rectphys._cli.output import (
    FOUND_PROBLEMS,
    AsJson,
    ProjectFolder,
    count,
    grouped,
    print_json,
    progress,
    working,
)
from rectphys._state.buttons import BUTTONS

if TYPE_CHECKING:
    from rectphys.playtest import Playtest

DEFAULT_TICKS = 600
_ACTIONS = ("left", "right", "up", "down", *BUTTONS)

Ticks = Annotated[
    int | None,
    typer.Option(min=0, help="How many ticks to play: by default 600, or the length of --inputs."),
]
Holds = Annotated[
    list[str] | None,
    typer.Option(
        "--hold",
        metavar="ACTION@TICK+TICKS",
        help=f"Hold {', '.join(_ACTIONS[:-1])} or {_ACTIONS[-1]}, as in 'right' or 'jump@40+20'. "
        "Repeatable.",
    ),
]
Inputs = Annotated[
    Path | None, typer.Option(help="A recording whose controller inputs are played.")
]
Steered = Annotated[
    str | None,
    typer.Option("--body", help="The node path that --hold steers, if several have controllers."),
]
Strict = Annotated[
    bool,
    typer.Option("--strict", help="Exit 1 if scripts, connections or animations were left out."),
]

_HOLD = re.compile(r"([a-z_]+)(?:@([0-9]{1,9}))?(?:\+([0-9]{1,9}))?")
_SHOWN = 12


def run(
    scene: Annotated[Path, typer.Argument(help="The level's .tscn file.")],
    ticks: Ticks = None,
    hold: Holds = None,
    body: Steered = None,
    inputs: Inputs = None,
    record: Annotated[Path | None, typer.Option(help="Save the run as this recording.")] = None,
    behaviours: Annotated[bool, typer.Option(help="Run the level's Python behaviours.")] = True,
    project: ProjectFolder = None,
    as_json: AsJson = False,
    strict: Strict = False,
) -> None:
    """Step a level with no Godot, and say where its bodies end up. Exits 1 if a behaviour fails."""
    from rectphys.levels.level import _describe_unrun
    from rectphys.replay import Recorder

    with working(as_json):
        if record is not None and record.suffix != ".rprec":
            raise ValueError(f"--record must name a .rprec file, got {record}")
        playtest, length = begin(scene, project, behaviours, hold, body, inputs)
        level, ticks = playtest.level, length if ticks is None else ticks
        recorder = nullcontext() if record is None else Recorder.of_level(level, record)
        with recorder, progress("Running") as report:
            for tick in range(ticks):
                playtest._advance()
                if tick % 16 == 0:
                    report(tick / ticks)
    result = summarise(playtest)
    print_json(result) if as_json else print_summary(result)
    if level.unrun and not as_json:
        print(f"{'Failed' if strict else 'Warning'}: {_describe_unrun(level)}")
    raise typer.Exit(FOUND_PROBLEMS if level.errors or (strict and level.unrun) else 0)


def begin(
    scene: Path,
    project: Path | None,
    behaviours: bool,
    holds: list[str] | None,
    body: str | None,
    inputs: Path | None,
) -> tuple[Playtest, int]:
    """Load a level and line up its inputs. Also gives how long to play, if nobody says."""
    from rectphys._nodes.scene import Scene
    from rectphys.levels.level import start_level
    from rectphys.playtest import Playtest

    saved = Scene(scene, project)  # before a compile, so that a bad file is refused at once
    load_kernels()
    playtest = Playtest(start_level(saved, behaviours))
    for line in grouped(playtest.level.skipped, lambda each: each.reason.split(".")[-1]):
        print(f"note: {line}", file=sys.stderr)
    if body is not None and body not in playtest.level:
        raise ValueError(f"--body: the level has no body at {body!r}")
    for text in holds or ():
        match = _HOLD.fullmatch(text)
        if match is None:
            raise ValueError(f"--hold takes ACTION, ACTION@TICK or ACTION@TICK+TICKS; got {text!r}")
        at, ticks = (None if part is None else int(part) for part in match.groups()[1:])
        playtest.hold(match[1], at=at, ticks=ticks, body=body)
    return playtest, DEFAULT_TICKS if inputs is None else playtest.follow(inputs)


def summarise(playtest: Playtest) -> dict[str, Any]:
    level = playtest.level
    moving = {path: body for path, body in level.items() if body.alive and body.kind != "static"}
    return {
        "scene": str(level.path),
        "ticks": playtest.tick,
        "hashes": {path: world.state_hash() for path, world in level.worlds.items()},
        "events": dict(Counter(event.kind for event in playtest.events)),
        "deaths": [event.tick for event in playtest.events if event.kind == "death"],
        "finished": next((event.tick for event in playtest.events if event.kind == "finish"), None),
        "channels": {path: dict(world.channels) for path, world in level.worlds.items()},
        "bodies": {
            path: {
                "position": body.position,
                "velocity": body.velocity,
                "on_floor": body.is_on_floor(),
                "state": body.state,
            }
            for path, body in sorted(moving.items(), key=lambda item: not item[1].controller)
        },
        "skipped": [skipped._asdict() for skipped in level.skipped],
        "unrun": [each._asdict() for each in level.unrun],
        "errors": [str(error) for error in level.errors],
    }


def print_summary(result: dict[str, Any]) -> None:
    print(f"Played {count(result['ticks'], 'tick')} of {Path(result['scene']).name}.")
    bodies = list(result["bodies"].items())
    width = max((len(path) for path, _ in bodies[:_SHOWN]), default=0)
    for path, body in bodies[:_SHOWN]:
        x, y = (round(value, 2) for value in body["position"])
        print(f"  {path:<{width}}  at ({x:.10g}, {y:.10g}){', on the floor' * body['on_floor']}")
    if len(bodies) > _SHOWN:
        print(f"  and {len(bodies) - _SHOWN:,} more, which --json lists")
    events = ", ".join(f"{number:,} {kind}" for kind, number in result["events"].items())
    print(f"Events: {events or 'none'}")
    if deaths := result["deaths"]:
        print(
            f"Died on tick {', '.join(map(str, deaths[:_SHOWN]))}{', ...' * (len(deaths) > _SHOWN)}"
        )
    if result["finished"] is not None:
        print(f"Finished on tick {result['finished']}")
    counts = [
        f"{name} {value:,}" for each in result["channels"].values() for name, value in each.items()
    ]
    if counts:
        print(f"Channels: {', '.join(counts)}")
    for path, state_hash in result["hashes"].items():
        print(f"Hash of {'the world' if path == '.' else path}: {state_hash}")
    for error in result["errors"]:
        print(f"Failed: {error}")
