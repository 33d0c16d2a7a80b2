"""`rectphys doctor`: say what is wrong with the set-up, and how to mend it."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import typer

from rectphys._packaging.setup import SetupError, addon, interpreter, project_file, source

_PROBE = """
import json, rectphys
try:
    import rectphys._native as native
except ModuleNotFoundError as error:
    if error.name != "rectphys._native":  # an older version has none
        raise
    native = None
compiled = native is not None and native.is_ready()
if compiled:
    rectphys.World().step()
print(json.dumps([rectphys.__version__, compiled]))
"""
_PROBE_SECONDS = 60
_OLDEST_GODOT = (4, 6)


class Finding(NamedTuple):
    subject: str
    state: Literal["ok", "note", "problem"]
    message: str
    remedy: str = ""


def doctor(
    project: Annotated[Path, typer.Argument(help="The folder that holds project.godot.")] = Path(),
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
) -> None:
    """Check that a Godot project can run the engine. Exits with 1 if it cannot."""
    findings = list(_examine(project))
    if as_json:
        typer.echo(json.dumps([finding._asdict() for finding in findings], indent=1))
    else:
        for finding in findings:
            _show(finding)
    raise typer.Exit(int(any(finding.state == "problem" for finding in findings)))


def _show(finding: Finding) -> None:
    colour = {"ok": "green", "note": "yellow", "problem": "red"}[finding.state]
    state = typer.style(f"{finding.state:8}", fg=colour)
    typer.echo(f"{state}{finding.subject:9}{finding.message}")
    if finding.remedy:
        typer.echo(f"{'':17}{finding.remedy}")


def _examine(path: Path) -> Iterator[Finding]:
    try:
        project = project_file.find_project(path)
        reinstall = f'Run: rectphys install "{project}"'
        yield _addon(project, reinstall)
        yield _plugin(project, reinstall)
        yield from _engine(project, reinstall)
    except (SetupError, OSError) as error:
        yield Finding("project", "problem", str(error))
    yield _godot()


def _addon(project: Path, reinstall: str) -> Finding:
    version = addon.installed_version(project)
    if version is None:
        return Finding("addon", "problem", f"{project} has no rectphys addon.", reinstall)
    if version == source.version() and not addon.is_own_source(project):
        plan = addon.plan(project)
        if missing := [name for name in plan.write if not (plan.folder / name).exists()]:
            return Finding("addon", "problem", f"Missing: {', '.join(missing)}", reinstall)
        if edited := plan.edited + plan.conflicts:
            return Finding("addon", "note", f"Edited: {', '.join(edited)}")
    return Finding("addon", "ok", f"Version {version} is installed.")


def _plugin(project: Path, reinstall: str) -> Finding:
    settings = (project / project_file.NAME).read_bytes()
    if project_file.with_plugin_enabled(settings) == settings:
        return Finding("plugin", "ok", "It is enabled.")
    message = "It is disabled, so the editor's tools are off and exports have no engine."
    return Finding("plugin", "problem", message, reinstall)


def _engine(project: Path, reinstall: str) -> Iterator[Finding]:
    choice = interpreter.choose(project)
    if choice is None:
        yield Finding("python", "problem", "Godot will find no Python.", reinstall)
        return
    if choice.origin == interpreter.FROM_ADDON:
        yield _carried(Path(choice.python))
        return
    named = f"{choice.python} (from {choice.origin})"
    if choice.origin == "RECTPHYS_PYTHON":
        reinstall = "Unset RECTPHYS_PYTHON, or point it at a Python with the project's rectphys."
    try:
        version, compiled = _probe(choice.python)
    except SetupError as error:
        yield Finding("python", "problem", f"{named} cannot run the engine: {error}", reinstall)
        return
    if (wanted := addon.installed_version(project)) not in (None, version):
        message = f"{named} has rectphys {version}, but the addon is {wanted}."
        yield Finding("python", "problem", message, reinstall)
        return
    yield Finding("python", "ok", f"{named} has rectphys {version}.")
    if compiled:
        yield Finding("engine", "ok", "It is compiled, and it ran a tick.")
    else:
        message = "It is not compiled yet, so the first play will wait for that."
        yield Finding("engine", "note", message, f'Run: "{choice.python}" -m rectphys compile')


def _carried(archive: Path) -> Finding:
    with contextlib.suppress(zipfile.BadZipFile, zlib.error), zipfile.ZipFile(archive) as files:
        if files.testzip() is None:
            return Finding("python", "ok", f"Godot will use the addon's own, from {archive}.")
    return Finding("python", "problem", f"{archive} is damaged.", "Unzip the addon again.")


def _probe(python: str) -> tuple[str, bool]:
    """The version of rectphys in that interpreter, and whether its kernels are compiled."""
    answer = _run(python, "-c", _PROBE)
    try:
        version, compiled = json.loads(answer.splitlines()[-1])
    except (ValueError, TypeError, IndexError):
        raise SetupError("it does not answer as Python does") from None
    return str(version), bool(compiled)


def _godot() -> Finding:
    remedy = "Get Godot 4.6 or later from https://godotengine.org/download"
    program = os.environ.get("GODOT") or shutil.which("godot") or shutil.which("godot4")
    if not program:
        return Finding("godot", "note", "Not on PATH, so not checked. It must be 4.6 or later.")
    try:
        found = re.search(r"^(\d+)\.(\d+)\S*", _run(program, "--headless", "--version"), re.M)
    except SetupError as error:
        return Finding("godot", "note", f"{program} does not start: {error}", remedy)
    if found is None or (int(found[1]), int(found[2])) < _OLDEST_GODOT:
        return Finding("godot", "note", f"{program} is not Godot 4.6 or later.", remedy)
    return Finding("godot", "ok", f"{program} is {found[0]}.")


def _run(*command: str) -> str:
    try:
        result = subprocess.run(
            command, capture_output=True, errors="replace", input="", timeout=_PROBE_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SetupError(str(error)) from None
    if result.returncode != 0:
        lines = result.stderr.strip().splitlines() or [f"exit code {result.returncode}"]
        raise SetupError(lines[-1])
    return result.stdout
