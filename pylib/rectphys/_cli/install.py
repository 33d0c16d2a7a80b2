"""`rectphys install`: put the addon into a Godot project, or upgrade it."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from rectphys._cli.kernels import load_kernels
from rectphys._files import write_atomically
from rectphys._packaging.setup import SetupError, addon, interpreter, project_file, reporting_errors
from rectphys._packaging.setup import source as shipped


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
        folder = project_file.find_project(project)
        settings = folder / project_file.NAME
        before = settings.read_bytes()
        after = project_file.with_plugin_enabled(before)
        if not addon.is_own_source(folder):
            copy_addon(folder, force)
        if after != before:
            write_atomically(settings, after)
            typer.echo(f"Enabled the plugin in {project_file.NAME}.")
        interpreter.record(folder)
        typer.echo(f"Godot will run the engine with {sys.executable}")
        load_kernels()
    typer.echo("Ready. Open the project in Godot, or reload it if it is open.")


def copy_addon(project: Path, force: bool) -> None:
    old, new = addon.installed_version(project), shipped.version()
    if old and _numbers(old) > _numbers(new) and not force:
        raise SetupError(
            f"The project has rectphys {old}, and this is the older {new}. Press Set up in Godot's "
            "rectphys panel to get the project's version, or pass --force to downgrade it."
        )
    plan = addon.plan(project)
    if plan.conflicts and not force:
        names = "".join(f"\n  {plan.folder / name}" for name in plan.conflicts)
        raise SetupError(
            f"These files were edited, and rectphys {new} would replace them:{names}\n"
            "Nothing was changed. Pass --force to replace them and keep yours as *.edited."
        )
    replace = plan.conflicts + plan.edited if force else []
    for backup in addon.apply(plan, replace):
        typer.echo(f"Your edited copy is now {backup}")
    for name in [] if force else plan.edited:
        typer.echo(f"Kept your edits to {plan.folder / name}")
    if plan.write or plan.delete or replace:
        typer.echo(f"{'Upgraded to' if old else 'Installed'} rectphys {new} in {plan.folder}")
    else:
        typer.echo(f"The addon is up to date ({new}).")


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d{1,9}", version)[:3]]
