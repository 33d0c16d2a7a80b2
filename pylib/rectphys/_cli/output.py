"""What the commands share: exit codes, JSON and progress."""

import io
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from rectphys._packaging.setup import SetupError
from rectphys._words import printable

FOUND_PROBLEMS, BAD_INPUT = 1, 2

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
ProjectFolder = Annotated[
    Path | None,
    typer.Option(
        "--project",
        help="The folder that res:// stands for. By default, the nearest with a project.godot.",
        show_default=False,
    ),
]

# Work that ends sooner than this shows no progress in a log.
_LOG_SECONDS = 2.0
_SHOWN = 3

_Item = TypeVar("_Item")


@contextmanager
def working(as_json: bool) -> Iterator[None]:
    """Turn bad input into a message and an exit code, and keep a behaviour's prints off stdout."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe on Windows cannot take any name
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (ValueError, OSError) as error:
        if as_json:
            file = getattr(error, "file", None)
            print_json({"error": str(error), "file": file, "line": getattr(error, "line", None)})
        say(f"error: {error}", is_error=True)
        raise typer.Exit(BAD_INPUT) from None


@contextmanager
def reporting_errors() -> Iterator[None]:
    """End the command with a plain message and exit code 1, in place of a traceback."""
    try:
        yield
    except SetupError as error:
        say(f"Error: {error}", is_error=True)
        raise typer.Exit(1) from None
    except OSError as error:
        say(f"Error: {error}. Mend that and run the command again.", is_error=True)
        raise typer.Exit(1) from None


def say(text: object, is_error: bool = False) -> None:
    """Print lines that may hold names from users' files, which a terminal must not obey."""
    lines = str(text).replace("\r\n", "\n").expandtabs().split("\n")
    stream = sys.stderr if is_error else sys.stdout
    stream.write("\n".join(map(printable, lines)) + "\n")
    stream.flush()


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, indent=2, default=str))


def grouped(items: Iterable[_Item], key: Callable[[_Item], object]) -> Iterator[str]:
    """Items as lines. Of those with one key, the first few stand for the rest."""
    groups: dict[object, list[_Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    for group in groups.values():
        shown = group if len(group) <= _SHOWN + 1 else group[:_SHOWN]
        yield from map(printable, shown)
        if len(shown) < len(group):
            yield f"... and {len(group) - len(shown):,} more of that kind, which --json lists"


@contextmanager
def progress(title: str) -> Iterator[Callable[[float], None]]:
    """Gives a function that takes the fraction done. It writes to standard error only."""
    console, title = Console(stderr=True), printable(title)
    if console.is_terminal:
        label = TextColumn("{task.description}", markup=False)
        columns = label, BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
        with Progress(*columns, console=console, transient=True) as bar:
            task = bar.add_task(title, total=1.0)
            yield lambda fraction: bar.update(task, completed=fraction)
        return
    shown = console.get_time()

    def log(fraction: float) -> None:
        nonlocal shown
        if console.get_time() - shown >= _LOG_SECONDS:
            shown = console.get_time()
            print(f"{title}: {fraction:.0%}", file=sys.stderr)

    yield log
