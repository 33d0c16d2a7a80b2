"""Putting rectphys into a Godot project, and into its exports."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer


class SetupError(Exception):
    """Something that the user can mend. The message names the cause and the remedy."""


@contextmanager
def reporting_errors() -> Iterator[None]:
    """End the command with a plain message and exit code 1, in place of a traceback."""
    try:
        yield
    except SetupError as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None
    except OSError as error:
        typer.echo(f"Error: {error}. Mend that and run the command again.", err=True)
        raise typer.Exit(1) from None
