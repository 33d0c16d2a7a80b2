"""`rectphys doctor`: say what is wrong with the set-up, and how to mend it."""

import json
from pathlib import Path
from typing import Annotated

import typer

from rectphys._packaging.setup.diagnosis import Finding, examine
from rectphys._words import printable


def doctor(
    project: Annotated[Path, typer.Argument(help="The folder that holds project.godot.")] = Path(),
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False,
) -> None:
    """Check that a Godot project can run the engine. Exits with 1 if it cannot."""
    findings = list(examine(project))
    if as_json:
        typer.echo(json.dumps([finding._asdict() for finding in findings], indent=1))
    else:
        for finding in findings:
            _show(finding)
    raise typer.Exit(int(any(finding.state == "problem" for finding in findings)))


def _show(finding: Finding) -> None:
    colour = {"ok": "green", "note": "yellow", "problem": "red"}[finding.state]
    state = typer.style(f"{finding.state:8}", fg=colour)
    typer.echo(f"{state}{finding.subject:9}{_text(finding.message)}")
    if finding.remedy:
        typer.echo(f"{'':17}{_text(finding.remedy)}")


def _text(message: str) -> str:
    return "\n".join(map(printable, message.splitlines()))
