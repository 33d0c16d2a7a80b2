"""Finds what is wrong with a project's set-up, and how to mend it."""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from rectphys._godot_files.project import Project
from rectphys._godot_files.source import LevelError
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
# As the child process that a game starts, it is told the process that was launched.
_INSIDE_PROBE = """
import json
from rectphys._bridge import embedding
print(json.dumps(embedding.offer(int(input())).obstacle))
"""
#: Where a game leaves the reason that its extension or its Python would not load: see options.gd.
_FAILURE_NOTE = ".godot/rectphys/inside-failure.txt"
_MODE_SETTING = "rectphys/engine/mode"
_PROBE_SECONDS = 60
_OLDEST_GODOT = (4, 6)


class Finding(NamedTuple):
    subject: str
    state: Literal["ok", "note", "problem"]
    message: str
    remedy: str = ""


def examine(path: Path) -> Iterator[Finding]:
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
        yield _mode(project, None)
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
    yield _mode(project, choice.python)


def _mode(project: Path, python: str | None) -> Finding:
    """`python` is None for the addon's own, which has all that it takes."""
    name, wanted = _wanted_mode(project)
    slower = "process: a game's scripts will be slower than with the engine inside it, because"
    if wanted == "process":
        return Finding("mode", "ok", f"process: {name} asks for a child process.")
    if sys.platform == "darwin" and wanted != "inside":
        remedy = f"To try it, set {_MODE_SETTING} to inside."
        return Finding("mode", "note", f"{slower} that is untested on macOS.", remedy)
    try:
        obstacle = json.loads(_run(python, "-c", _INSIDE_PROBE).splitlines()[-1]) if python else ""
    except (SetupError, ValueError, IndexError) as error:
        obstacle = f"its Python could not be asked: {error}"
    if obstacle:
        remedy = "Use a Python that has a shared library, or the addon's zip, which brings one."
        return Finding("mode", "note", f"{slower} {obstacle}.", remedy)
    if (project / _FAILURE_NOTE).is_file():
        reason = " ".join((project / _FAILURE_NOTE).read_text("utf-8", "replace").split())
        remedy = "That was in the last play. The next tries again."
        return Finding("mode", "note", f"{slower} {reason}.", remedy)
    return Finding("mode", "ok", "inside: the engine runs in the game's own process.")


def _wanted_mode(project: Path) -> tuple[str, str]:
    """What chooses the mode, and its value."""
    if named := os.environ.get("RECTPHYS_ENGINE"):
        return "RECTPHYS_ENGINE", named.strip().lower()
    values: list[object] = ["auto"]
    with contextlib.suppress(LevelError):  # Godot will say what is wrong with its own file
        for settings in Project(project, lambda _: None).settings:
            values.append(settings.properties.get(_MODE_SETTING, values[-1]))
    return f"the setting {_MODE_SETTING}", str(values[-1]).strip().lower()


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
    """Its output. Its input is its own process id."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    try:
        with subprocess.Popen(command, errors="replace", **pipes) as program:  # type: ignore[call-overload]
            try:
                output, errors = program.communicate(f"{program.pid}\n", _PROBE_SECONDS)
            finally:
                program.kill()
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SetupError(str(error)) from None
    if program.returncode != 0:
        raise SetupError((errors.strip().splitlines() or [f"exit code {program.returncode}"])[-1])
    return str(output)
