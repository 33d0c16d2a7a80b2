"""`rectphys replay`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rectphys._cli.kernels import load_kernels
from rectphys._cli.output import (
    BAD_INPUT,
    FOUND_PROBLEMS,
    AsJson,
    print_json,
    progress,
    say,
    working,
)
from rectphys._state.constants import PHYSICS_REVISION
from rectphys._words import count, printable

if TYPE_CHECKING:
    from rectphys.replay._verdicts import Verdict


def replay(
    recording: Annotated[
        Path,
        typer.Argument(
            help="A .rprec, a zip or a folder of them, or a project for its last play-test."
        ),
    ] = Path(),
    save: Annotated[
        Path | None, typer.Option(help="Also keep a copy as this new file, for a test to use.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play recordings again, with no Godot and none of the game's code. Exits 1 if one differs."""
    from rectphys.replay._finding import keep_copy, one_recording
    from rectphys.replay._verdicts import replay_all

    with working(as_json):
        with progress("Replaying") as report:
            verdicts, problems = replay_all(recording, load_kernels, report)
        if save is not None and not problems:
            with one_recording(recording) as newest:
                keep_copy(newest, save)
    differing = [each for each in verdicts if each.first_difference is not None]
    if as_json:
        listed = [each._asdict() for each in verdicts]
        print_json(
            (differing or verdicts)[-1]._asdict() | {"recordings": listed, "errors": problems}
        )
    else:
        for verdict in verdicts:
            _show(verdict)
        for problem in problems:
            say(f"Left out: {problem}")
        if (total := len(verdicts) + len(problems)) > 1:
            say(f"As recorded: {len(verdicts) - len(differing):,} of {total:,}.")
        if save is not None and problems:
            say("No copy was saved. Name the one file to copy.")
    raise typer.Exit(BAD_INPUT if problems else FOUND_PROBLEMS if differing else 0)


def _show(verdict: Verdict) -> None:
    from rectphys import __version__

    length = f"{count(verdict.ticks, 'tick')}, {verdict.ticks / verdict.tick_rate:.1f} s"
    say(f"{printable(verdict.recording)}: {printable(verdict.scene, 400) or 'a world'}, {length}")
    if verdict.first_difference is None:
        say(f"Every tick is as recorded. Hash: {verdict.hash}")
    else:
        say(f"Tick {verdict.first_difference:,} is the first that differs.")
        version = printable(verdict.version, 40)
        say(f"It was recorded by rectphys {version}, and this is {__version__}.")
        if verdict.revision < PHYSICS_REVISION:
            say("The physics has been corrected since. Its inputs can still be played.")
    if not verdict.complete:
        say("It is cut short there: the game was stopped, or the rest of the file is missing.")
