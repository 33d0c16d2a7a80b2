"""The table of commands. Each lives in a module of its own."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import typer

from rectphys._cli import (
    bundle,
    check,
    convert,
    doctor,
    explore,
    install,
    kernels,
    measure,
    render,
    replay,
    run,
)
from rectphys._cli.output import working

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def _overview() -> None:
    """Exact, deterministic arcade physics for Godot 4."""


def _add(name: str, panel: str, command: Callable[..., None]) -> None:
    """Any path of a command may begin with res://."""

    @functools.wraps(command)
    def with_paths(**options: Any) -> None:
        with working(options.get("as_json", False)):
            project = _on_disk(options.get("project"), None)
            options = {key: _on_disk(value, project) for key, value in options.items()}
        command(**options)

    app.command(name, rich_help_panel=panel)(with_paths)


def _on_disk(value: Any, project: Path | None) -> Any:
    if isinstance(value, list):
        return [_on_disk(each, project) for each in value]
    if not isinstance(value, Path) or value.parts[:1] != ("res:",):
        return value
    from rectphys._godot_files.project import on_disk

    return on_disk(value, project)


_add("run", "Levels", run.run)
_add("check", "Levels", check.check)
_add("explore", "Levels", explore.explore)
_add("measure", "Levels", measure.measure)
_add("replay", "Levels", replay.replay)
_add("render", "Levels", render.render)
_add("install", "Set-up", install.install)
_add("convert", "Set-up", convert.convert)
_add("doctor", "Set-up", doctor.doctor)
_add("compile", "Set-up", kernels.compile_kernels)
_add("bundle", "Set-up", bundle.bundle)


def main() -> None:
    app(prog_name="rectphys")
