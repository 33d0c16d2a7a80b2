"""`rectphys bundle`: what the editor's export runs, to put the engine beside a game."""

import shutil
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from rectphys._cli.setup import (
    SetupError,
    addon,
    behaviour_files,
    freeze,
    project_file,
    reporting_errors,
    source,
)


def bundle(
    project: Annotated[Path, typer.Argument(help="The folder that holds project.godot.")],
    folder: Annotated[Path, typer.Argument(help="The folder of the exported game's executable.")],
    include: Annotated[
        list[str] | None,
        typer.Option(help="More files for behaviours, as a pattern such as 'ai/*.py'."),
    ] = None,
) -> None:
    """Put the engine and the game's behaviours in FOLDER/rectphys-engine. Exporting does this."""
    with reporting_errors():
        project = project_file.find_project(project)
        if (version := addon.installed_version(project)) not in (None, source.version()):
            raise SetupError(
                f"The addon is {version}, but this engine is {source.version()}. "
                "Press Set up in Godot's rectphys panel, or run `rectphys install`."
            )
        target = folder / freeze.NAME
        if target.exists() and not (target / freeze.PROGRAM).is_file():
            raise SetupError(f"{target} exists and is not an exported engine. Move it away.")
        files = behaviour_files.find(project, include or [])
        engine = freeze.build(behaviour_files.imports_of(files), typer.echo)
        _assemble(engine, project, files, target)
        size = sum(path.stat().st_size for path in target.rglob("*") if path.is_file())
    typer.echo(f"Wrote {target}: {size / 1e6:.0f} MB, with {len(files)} behaviour file(s).")


def _assemble(engine: Path, project: Path, files: list[Path], target: Path) -> None:
    """Build beside the target and swap last, so that a failure leaves the old export whole."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".rectphys-", dir=target.parent) as work:
        draft = Path(shutil.copytree(engine, Path(work, "new")))
        (draft / "project").mkdir()
        for file in files:
            copy = draft / "project" / file.relative_to(project)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        if target.exists():
            target.rename(Path(work, "old"))
        draft.rename(target)
