"""`rectphys bundle`: what the editor's export runs, to put the engine beside a game."""

from pathlib import Path
from typing import Annotated

import typer

from rectphys._cli.kernels import compiling
from rectphys._cli.output import reporting_errors, say

_TARGETS = (
    "windows-x86_64, linux-x86_64, linux-arm64, macos-arm64, macos-x86_64, macos-universal or web."
)


def bundle(
    project: Annotated[Path, typer.Argument(help="The folder that holds project.godot.")],
    folder: Annotated[Path, typer.Argument(help="The exported game's folder, or its .app.")],
    include: Annotated[
        list[str] | None,
        typer.Option(help="More files for behaviours, as a pattern such as 'ai/*.py'."),
    ] = None,
    target: Annotated[
        str | None, typer.Option(help=f"{_TARGETS} By default, this machine's.")
    ] = None,
    record: Annotated[
        bool, typer.Option("--record", help="Record play, and let the tester save it.")
    ] = False,
) -> None:
    """Put the engine and the game's behaviours in FOLDER/rectphys-engine. Exporting does this."""
    from rectphys._packaging.export import bundling

    with reporting_errors(), compiling() as progress:
        made = bundling.bundle(project, folder, include or [], target, record, progress)
    if made.unlinked_script:
        say(f'Start the game\'s page with <script src="{made.unlinked_script}"></script>')
    size = f"{made.size / 1e6:.0f} MB"
    say(f"Wrote {made.home}: {size}, with {made.behaviours} behaviour file(s).")
