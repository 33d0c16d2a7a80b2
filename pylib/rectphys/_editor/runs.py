"""A run as it travels to Godot and back: a list of holds, each `[x, y, *buttons, ticks]`."""

import itertools

from rectphys._editor.protocol import Holds
from rectphys._exploring.findings import Run
from rectphys._state.buttons import BUTTONS


def write_run(run: Run) -> Holds:
    return [
        [*step["move"], *(step[name] for name in BUTTONS), len(list(same))]
        for step, same in itertools.groupby(run)
    ]


def read_run(holds: Holds) -> Run:
    run: Run = []
    for x, y, *held, ticks in holds:
        run += [{"move": (x, y), **dict(zip(BUTTONS, held, strict=True))}] * ticks
    return run
