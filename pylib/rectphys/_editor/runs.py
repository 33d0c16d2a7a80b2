"""A run as it travels to Godot and back: a list of holds, each `[x, y, jump, dash, ticks]`."""

import itertools
from typing import Any

from rectphys._exploring.findings import Run


def write_run(run: Run) -> list[list[Any]]:
    return [
        [*step["move"], step["jump"], step["dash"], len(list(same))]
        for step, same in itertools.groupby(run)
    ]


def read_run(holds: list[Any]) -> Run:
    run: Run = []
    for x, y, jump, dash, ticks in holds:
        run += [{"move": (x, y), "jump": jump, "dash": dash}] * ticks
    return run
