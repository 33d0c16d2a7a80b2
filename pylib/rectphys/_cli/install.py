"""`rectphys install`: put the addon into a Godot project, or upgrade it."""

from pathlib import Path
from typing import Annotated

import typer

from rectphys._cli.kernels import load_kernels
from rectphys._cli.output import reporting_errors, say
from rectphys._packaging.setup import installing, project_file


def install(
    project: Annotated[Path, typer.Argument(help="The folder that holds project.godot.")],
    force: Annotated[
        bool,
        typer.Option(
            "--force", help="Replace addon files that you edited, keeping copies, or downgrade."
        ),
    ] = False,
) -> None:
    """Copy the addon into a Godot project, enable it and check the engine. Also upgrades."""
    with reporting_errors():
        installing.install(project_file.find_project(project), force, say)
        load_kernels()
    say("Ready. Open the project in Godot, or reload it if it is open.")
