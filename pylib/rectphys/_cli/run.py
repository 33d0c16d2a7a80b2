"""`rectphys run`, and the scripted play that `render` shares."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rectphys._cli.kernels import load_kernels
from rectphys._cli.output import (
    FOUND_PROBLEMS,
    AsJson,
    ProjectFolder,
    grouped,
    print_json,
    progress,
    say,
    working,
)
from rectphys._state.buttons import ACTIONS
from rectphys._words import count, printable

if TYPE_CHECKING:
    from rectphys._running import Hold
    from rectphys.playtest import Playtest


Ticks = Annotated[
    int | None,
    typer.Option(min=0, help="How many ticks to play: by default 600, or the length of --inputs."),
]
Holds = Annotated[
    list[str] | None,
    typer.Option(
        "--hold",
        metavar="ACTION@TICK+TICKS",
        help=f"Hold {', '.join(ACTIONS[:-1])} or {ACTIONS[-1]}, as in 'right' or 'jump@40+20'. "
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
    from rectphys import _running
    from rectphys.levels.level import _describe_unrun

    with working(as_json):
        if record is not None and record.suffix != ".rprec":
            raise ValueError(f"--record must name a .rprec file, got {record}")
        playtest, length = begin(scene, project, behaviours, hold, body, inputs)
        with progress("Running") as report:
            _running.play(playtest, length if ticks is None else ticks, record, report)
    level, result = playtest.level, _running.summarise(playtest)
    print_json(result) if as_json else print_summary(result)
    if level.unrun and not as_json:
        say(f"{'Failed' if strict else 'Warning'}: {_describe_unrun(level)}")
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
    from rectphys import _running

    playtest = _running.start(scene, project, behaviours, load_kernels)
    for line in grouped(playtest.level.skipped, lambda each: each.reason.split(".")[-1]):
        say(f"note: {line}", is_error=True)
    if body is not None and body not in playtest.level:
        raise ValueError(f"--body: the level has no body at {body!r}")
    return playtest, _running.line_up(playtest, map(_read_hold, holds or ()), body, inputs)


def _read_hold(text: str) -> Hold:
    match = _HOLD.fullmatch(text)
    if match is None:
        raise ValueError(f"--hold takes ACTION, ACTION@TICK or ACTION@TICK+TICKS; got {text!r}")
    at, ticks = (None if part is None else int(part) for part in match.groups()[1:])
    return match[1], at, ticks


def print_summary(result: dict[str, Any]) -> None:
    say(f"Played {count(result['ticks'], 'tick')} of {Path(result['scene']).name}.")
    bodies = list(result["bodies"].items())
    width = max((len(path) for path, _ in bodies[:_SHOWN]), default=0)
    for path, body in bodies[:_SHOWN]:
        x, y = (round(value, 2) for value in body["position"])
        place = f"at ({x:.10g}, {y:.10g}){', on the floor' * body['on_floor']}"
        say(f"  {printable(path):<{width}}  {place}")
    if len(bodies) > _SHOWN:
        say(f"  and {len(bodies) - _SHOWN:,} more, which --json lists")
    events = ", ".join(f"{number:,} {kind}" for kind, number in result["events"].items())
    say(f"Events: {events or 'none'}")
    if deaths := result["deaths"]:
        say(
            f"Died on tick {', '.join(map(str, deaths[:_SHOWN]))}{', ...' * (len(deaths) > _SHOWN)}"
        )
    if result["finished"] is not None:
        say(f"Finished on tick {result['finished']}")
    if result["lost"] is not None:
        say(f"Lost on tick {result['lost']}")
    counts = [
        f"{name} {value:,}" for each in result["channels"].values() for name, value in each.items()
    ]
    if counts:
        say(f"Channels: {', '.join(counts)}")
    for path, state_hash in result["hashes"].items():
        say(f"Hash of {'the world' if path == '.' else path}: {state_hash}")
    for error in result["errors"]:
        say(f"Failed: {error}")
