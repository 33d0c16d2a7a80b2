"""`rectphys convert`: bring a project over from Godot's own physics, or take that back."""

import io
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from rectphys._cli.kernels import load_kernels
from rectphys._cli.output import FOUND_PROBLEMS, AsJson, print_json, say, working
from rectphys._convert import conversion
from rectphys._measuring.game import find_godot
from rectphys._packaging.setup import SetupError, installing, project_file


def convert(
    project: Annotated[Path, typer.Argument(help="The folder that holds project.godot.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and change nothing.")] = False,
    undo: Annotated[
        bool, typer.Option("--undo", help="Put back the files of the last conversion.")
    ] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(help="Convert only this SCENE or SCENE::NODE, and what goes with it."),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Convert a game that needs torque or joints too.")
    ] = False,
    program: Annotated[
        Path | None, typer.Option("--godot", help="Godot. By default, $GODOT or godot on PATH.")
    ] = None,
    as_json: AsJson = False,
    in_editor: Annotated[bool, typer.Option("--in-editor", hidden=True)] = False,
) -> None:
    """Convert a project's bodies, areas, shapes and rays, and their scripts. It keeps backups.

    Exits 1 if the game will not run.
    """
    out = io.StringIO() if in_editor else sys.stderr if as_json else sys.stdout

    def tell(text: str) -> None:
        with redirect_stdout(out):
            say(text)

    def install(root: Path) -> None:
        installing.install(root, False, say)
        load_kernels()

    copy_addon = partial(installing.copy_addon, force=False, say=say)
    set_up = None if in_editor else conversion.SetUp(copy_addon, install)
    with working(as_json):
        try:
            root = project_file.find_project(project)
            if undo and (dry_run or only or force):
                raise ValueError(
                    "--undo takes back a whole conversion; leave out the other options"
                )
            if undo:
                result = conversion.undo(root, tell)
            else:
                options = conversion.Options(only, dry_run, force)
                result = conversion.convert(root, find_godot(program), options, set_up, tell)
        except SetupError as error:
            raise ValueError(error) from None
    if as_json:
        print_json(result)
    raise typer.Exit(0 if undo or result["will_run"] else FOUND_PROBLEMS)
