"""The table of commands. Each lives in a module of its own."""

import typer

from rectphys._cli import (
    bundle,
    check,
    convert,
    doctor,
    explore,
    install,
    kernels,
    render,
    replay,
    run,
)

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def _overview() -> None:
    """Exact, deterministic arcade physics for Godot 4."""


app.command("run", rich_help_panel="Levels")(run.run)
app.command("check", rich_help_panel="Levels")(check.check)
app.command("explore", rich_help_panel="Levels")(explore.explore)
app.command("replay", rich_help_panel="Levels")(replay.replay)
app.command("render", rich_help_panel="Levels")(render.render)
app.command("install", rich_help_panel="Set-up")(install.install)
app.command("convert", rich_help_panel="Set-up")(convert.convert)
app.command("doctor", rich_help_panel="Set-up")(doctor.doctor)
app.command("compile", rich_help_panel="Set-up")(kernels.compile_kernels)
app.command("bundle", rich_help_panel="Set-up")(bundle.bundle)


def main() -> None:
    app(prog_name="rectphys")
