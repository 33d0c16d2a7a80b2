"""`rectphys compile`, and the progress display of a first compile for every other command."""

import functools
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from rectphys import _native
from rectphys._native import extension, targets

_TITLE = "Compiling the engine"


def compile_kernels() -> None:
    """Compile the engine now, if this is a checkout. An installed one is compiled already."""
    with compiling() as report:
        _native.load(report)
        extension.files(targets.host())
    print("The engine is compiled.")


def load_kernels() -> None:
    """Load the kernels, with progress on standard error if they must be compiled first."""
    with compiling() as report:
        _native.load(report)


@contextmanager
def compiling() -> Iterator[Callable[[float, str], None]]:
    """Gives a function for a compile to report to. Nothing is shown unless it is called."""
    console = Console(stderr=True)
    with ExitStack() as stack:
        display = _bar if console.is_terminal else _lines
        opened = functools.cache(lambda: stack.enter_context(display(console)))
        try:
            yield lambda fraction, label: opened()(fraction, label)
        except _native.LibraryError as error:
            console.out(f"Error: {error}", highlight=False)
            raise typer.Exit(1) from None


@contextmanager
def _bar(console: Console) -> Iterator[Callable[[float, str], None]]:
    columns = TextColumn(_TITLE), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(
        *columns, TextColumn("{task.description}", markup=False), console=console
    ) as progress:
        task = progress.add_task("", total=1.0)
        yield lambda fraction, label: progress.update(task, completed=fraction, description=label)
        progress.update(task, completed=1.0, description="")


@contextmanager
def _lines(console: Console) -> Iterator[Callable[[float, str], None]]:
    """A line for every few percent, for logs and for the editor's dock."""
    shown = -1.0

    def report(fraction: float, label: str) -> None:
        nonlocal shown
        if fraction - shown >= 0.05:
            shown = fraction
            console.out(f"{_TITLE}: {fraction:.0%} {label}", highlight=False)

    yield report
