"""`rectphys check`."""

from pathlib import Path
from typing import Annotated

import typer

from rectphys._cli.kernels import load_kernels
from rectphys._cli.output import (
    BAD_INPUT,
    FOUND_PROBLEMS,
    AsJson,
    ProjectFolder,
    grouped,
    print_json,
    progress,
    say,
    working,
)
from rectphys._words import count


def check(
    paths: Annotated[list[Path], typer.Argument(help="Scenes, or folders to search for them.")],
    ticks: Annotated[int, typer.Option(min=0, help="How long to watch each level.")] = 600,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    project: ProjectFolder = None,
    as_json: AsJson = False,
) -> None:
    """Find bodies that start in solids, are crushed or fall out. Runs none of a level's code.

    Exits 1 if it finds an error, and 2 if a file cannot be read.
    """
    from rectphys._checking.check import UNREADABLE, Checker
    from rectphys._godot_files.project import find_scenes

    with working(as_json):
        scenes = find_scenes(paths)
        checker = Checker(project, ticks, load_kernels)
        with progress("Checking") as report:
            checker.check_all(scenes, report)
    problems = checker.problems()
    errors = sum(problem.severity == "error" for problem in problems)
    if as_json:
        print_json(
            {
                "scenes": scenes,
                "problems": [problem._asdict() for problem in problems],
                "skipped": [skipped._asdict() for skipped in checker.skipped],
            }
        )
    else:
        for line in grouped(problems, lambda each: each if each.severity == "error" else each[3:]):
            say(line)
        found = f"{count(errors, 'error')}, {count(len(problems) - errors, 'warning')}"
        say(f"Checked {count(len(scenes), 'scene')}: {found}.")
        if checker.skipped:
            say(f"Scripts, animations and the like were not run: {len(checker.skipped):,}, "
                "which --json lists.")  # fmt: skip
    if any(problem.rule == UNREADABLE for problem in problems):
        raise typer.Exit(BAD_INPUT)
    raise typer.Exit(FOUND_PROBLEMS if errors or (strict and problems) else 0)
