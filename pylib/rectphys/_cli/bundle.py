"""`rectphys bundle`: what the editor's export runs, to put the engine beside a game."""

import json
import os
import shutil
import time
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rectphys._cli.output import reporting_errors
from rectphys._packaging.setup import (
    SetupError,
    addon,
    behaviour_files,
    project_file,
    source,
)

if TYPE_CHECKING:
    from rectphys._packaging.export.cache import Files
    from rectphys._packaging.export.targets import Target

NAME = "rectphys-engine"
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
    from rectphys._packaging.export import cache, targets, web

    with reporting_errors():
        project, wanted = project_file.find_project(project), targets.named(target)
        if (version := addon.installed_version(project)) not in (None, source.version()):
            raise SetupError(
                f"The addon is {version}, but this engine is {source.version()}. "
                "Press Set up in Godot's rectphys panel, or run `rectphys install`."
            )
        home = _home(folder, wanted[0])
        _check_is_ours(home)
        files = behaviour_files.find(project, include or [])
        parts = _parts(project, files, wanted, record)
        _replace(home, parts)
        if wanted == [targets.WEB]:
            script = f"{NAME}/web/{web.SCRIPT}?{cache.digest(parts['web'][web.SCRIPT])}"
            for page in web.pages_in(folder):
                web.link(page, script)
            if not web.pages_in(folder):
                typer.echo(f'Start the game\'s page with <script src="{script}"></script>')
    size = sum(len(data) for part in parts.values() for data in part.values())
    typer.echo(f"Wrote {home}: {size / 1e6:.0f} MB, with {len(files)} behaviour file(s).")


def _parts(
    project: Path, files: list[Path], wanted: "list[Target]", record: bool
) -> "dict[str, Files]":
    """The engine's folders: one for each target, and one for the behaviours."""
    from rectphys._packaging.export import desktop, imports, packages, targets, web

    all_needs = [imports.Needs.of(files, target) for target in wanted]
    parts = {"project": {file.relative_to(project).as_posix(): file.read_bytes() for file in files}}
    # A tester's recordings are kept by build, so that they never send those of an older level.
    settings = {"record": time.strftime("%Y%m%d-%H%M%S") if record else ""}
    for needs in all_needs:
        code = needs.code | packages.engine(needs.target)
        if needs.target is targets.WEB:
            return {"web": web.for_game(code, parts["project"], settings) | needs.licences}
        runtime = desktop.for_game(needs.target, code, needs.extras) | needs.licences
        parts[needs.target.name] = runtime | {"settings.json": json.dumps(settings).encode()}
    return parts


def _home(folder: Path, target: "Target") -> Path:
    if target.system == "macos":
        apps = [folder] if folder.suffix == ".app" else sorted(folder.glob("*.app"))
        if len(apps) > 1:
            raise SetupError(f"{folder} holds several apps. Name the one to add the engine to.")
        if apps:
            return apps[0] / "Contents/Resources" / NAME
    return folder / NAME


def _check_is_ours(home: Path) -> None:
    signs = ("*/settings.json", "web/rectphys.js", NAME, f"{NAME}.exe")
    is_empty = not home.exists() or (home.is_dir() and not any(home.iterdir()))
    if not is_empty and not any(any(home.glob(sign)) for sign in signs):
        raise SetupError(f"{home} exists and is not an exported engine. Move it away.")


def _replace(home: Path, parts: "dict[str, Files]") -> None:
    """Build beside the old folder and swap last, so that a failure leaves that whole.

    Other targets' engines stay, since several games may have been exported to one folder.
    """
    from rectphys._packaging.export import cache, targets

    # Not a temporary folder: on Windows, what is made in one stays closed to other users.
    work = home.with_name(f".rectphys-{os.getpid()}")
    try:
        for name, files in parts.items():
            cache.write(files, work / "new" / name)
        home.mkdir(exist_ok=True)
        home.chmod(0o755)
        (work / "old").mkdir()
        others = {*targets.TARGETS, "project"} - parts.keys()
        moves = [(old, work / "old" / old.name) for old in home.iterdir() if old.name not in others]
        _rename_all(moves + [(work / "new" / name, home / name) for name in parts])
        if home.parent.name != "Resources":  # an app is sealed, and Godot does not look into one
            cache.write({".gdignore": b""}, home)
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _rename_all(moves: list[tuple[Path, Path]]) -> None:
    """All or none. Windows refuses to move the engine of a game that is running."""
    with ExitStack() as undo:
        for old, new in moves:
            old.rename(new)
            undo.callback(new.rename, old)
        undo.pop_all()
