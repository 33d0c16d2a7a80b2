"""Puts the engine and a game's behaviours beside an exported game."""

import json
import os
import secrets
import shutil
import time
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from rectphys._native.checkout import Progress
from rectphys._packaging.export import cache, desktop, imports, packages, targets, web
from rectphys._packaging.export.cache import Files
from rectphys._packaging.export.targets import Target
from rectphys._packaging.setup import SetupError, addon, behaviour_files, project_file, source

NAME = "rectphys-engine"


class Bundle(NamedTuple):
    home: Path
    size: int
    behaviours: int
    #: For a web build that has no page yet, the script that its page must start with.
    unlinked_script: str | None


def bundle(
    project: Path,
    folder: Path,
    include: list[str],
    target: str | None,
    record: bool,
    progress: Progress,
) -> Bundle:
    project, wanted = project_file.find_project(project), targets.named(target)
    if (version := addon.installed_version(project)) not in (None, source.version()):
        raise SetupError(
            f"The addon is {version}, but this engine is {source.version()}. "
            "Press Set up in Godot's rectphys panel, or run `rectphys install`."
        )
    home = _home(folder, wanted[0])
    _check_is_ours(home)
    files = behaviour_files.find(project, include)
    parts = _parts(project, files, wanted, record, progress)
    _replace(home, parts)
    unlinked = None
    if wanted == [targets.WEB]:
        script = f"{NAME}/web/{web.SCRIPT}?{cache.digest(parts['web'][web.SCRIPT])}"
        for page in web.pages_in(folder):
            web.link(page, script)
        unlinked = None if web.pages_in(folder) else script
    size = sum(len(data) for part in parts.values() for data in part.values())
    return Bundle(home, size, len(files), unlinked)


def _parts(
    project: Path, files: list[Path], wanted: list[Target], record: bool, progress: Progress
) -> dict[str, Files]:
    """The engine's folders: one for each target, and one for the behaviours."""
    all_needs = [imports.Needs.of(files, target) for target in wanted]
    parts = {"project": {file.relative_to(project).as_posix(): file.read_bytes() for file in files}}
    # A tester's recordings are kept by build, so that they never send those of an older level.
    # On the web, other games of the same site share that storage.
    name = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}"
    settings = {"record": name if record else ""}
    for needs in all_needs:
        code = needs.code | packages.engine(needs.target, progress)
        if needs.target is targets.WEB:
            return {"web": web.for_game(code, parts["project"], settings) | needs.licences}
        runtime = desktop.for_game(needs.target, code, needs.extras) | needs.licences
        parts[needs.target.name] = runtime | {"settings.json": json.dumps(settings).encode()}
    return parts


def _home(folder: Path, target: Target) -> Path:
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


def _replace(home: Path, parts: dict[str, Files]) -> None:
    """Build beside the old folder and swap last, so that a failure leaves that whole.

    Other targets' engines stay, since several games may have been exported to one folder.
    """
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
