"""What a search found."""

import copy
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._checks import Pair
from .._files import replacing
from .._nodes.scene import Skipped
from ..body import Body
from ..replay import Recorder
from ..world import World

#: The keywords of `Body.control`, for each tick.
Run = list[dict[str, Any]]

_MOST_LINES = 12


@dataclass(frozen=True, eq=False)
class Target:
    """A pickup, a checkpoint or a goal. One that is a whole body equals that body."""

    #: "pickup", "checkpoint" or "goal".
    kind: str
    body: Body
    #: Its cell, if the body is a tile map.
    cell: tuple[int, int] | None
    position: Pair
    #: Its node's path, or else the body's name.
    name: str

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Target):
            return (self.kind, self.body, self.cell) == (other.kind, other.body, other.cell)
        return self.cell is None and self.body is other

    def __hash__(self) -> int:
        return hash(self.body if self.cell is None else (self.body, self.cell))

    def __str__(self) -> str:
        cell = "" if self.cell is None else f", cell {self.cell},"
        return f"{self.kind} {self.name}{cell} at {_place(self.position)}"


class Press(NamedTuple):
    """A press of a button in a run, and how far it can be off and still lead on."""

    #: Such as "jump" or "dash".
    button: str
    #: Its index in the run.
    tick: int
    position: Pair
    #: In ticks. Together they are not tried past a sixth of a second.
    early: int
    late: int

    def __str__(self) -> str:
        where = f"the {self.button} at {_place(self.position)}, on tick {self.tick + 1}"
        if self.early + self.late == 0:
            return f"{where}, must be pressed on exactly that tick"
        return f"{where}, can be {self.early} ticks early or {self.late} late"


class Source(NamedTuple):
    """Where a world came from, as a recording names it."""

    scene: str
    world_path: str
    #: Each body's node path, by its id.
    names: dict[int, str]


@dataclass(eq=False)
class Exploration:
    """What `explore` found. Its text is the verdict."""

    #: The keywords of `control` for each tick of a way to the goal with no death, or None.
    run: Run | None
    #: Whether the search ran out of states, and not out of time.
    complete: bool
    #: The pickups, checkpoints and goals that it never got to.
    unreached: list[Target]
    #: A point in each place from which the hero can neither finish nor die.
    traps: list[Pair]
    #: The run's presses. `tightest` is the least forgiving.
    presses: list[Press]
    #: Where the hero is before the run, and after each of its ticks.
    path: NDArray[np.float64] = field(repr=False)
    #: The centre of each cell that the middle of the hero has been in.
    area: NDArray[np.float64] = field(repr=False)
    #: The side of such a cell, in pixels.
    resolution: float
    #: How many states the search went on from, and how long it all took.
    states: int
    seconds: float
    #: What the level has that does not run here, and so was not played.
    skipped: list[Skipped]
    #: Why the search ended early, or what else qualifies the verdict.
    notes: list[str]
    _world: World = field(repr=False)
    _hero: int = field(repr=False)
    _source: Source = field(repr=False)

    @property
    def tightest(self) -> Press | None:
        return min(self.presses, key=lambda press: press.early + press.late, default=None)

    @property
    def verdict(self) -> str:
        """One line. No run is no proof that there is none."""
        if self.run is not None:
            seconds = len(self.run) / self._world.tick_rate
            return f"Can be finished, in {seconds:.1f} s ({len(self.run):,} ticks)"
        extent = "all" if self.complete else "the first"
        return f"No way found in {extent} {self.states:,} states at {self.resolution:g} px"

    def __str__(self) -> str:
        lines = [self.verdict, *self.notes]
        if self.tightest is not None:
            lines.append(f"Tightest: {self.tightest}")
        for label, items in (
            ("Not reached", self.unreached),
            ("Trap near", [_place(place) for place in self.traps]),
            ("Not run here", self.skipped),
        ):
            lines += [f"{label}: {item}" for item in items[:_MOST_LINES]]
            if len(items) > _MOST_LINES:
                lines.append(f"{label}: {len(items) - _MOST_LINES:,} more")
        return "\n  ".join(lines)

    def save_picture(self, path: str | os.PathLike[str]) -> None:
        """Draw the level, with the area, the run, what is out of reach and the traps."""
        from ..drawing import _save
        from . import picture

        title = f"{Path(self._source.scene).name}: " if self._source.scene else ""
        hero, tightest = self._world._body(self._hero), self.tightest
        middle = np.subtract(hero.bounds.position, hero.position)
        marks = picture.Marks(
            self.area,
            self.resolution,
            self.path + middle,
            [each.position for each in self.unreached],
            self.traps,
            {}
            if tightest is None
            else {tightest.position: f"-{tightest.early} +{tightest.late} ticks"},
        )
        _save(picture.draw(self._world, marks, title + self.verdict), Path(path))

    def save_recording(self, path: str | os.PathLike[str]) -> None:
        """Play the run into a recording, which `rectphys replay` and the editor open."""
        if self.run is None:
            raise ValueError("no run was found, so there is nothing to record")
        world, source = copy.deepcopy(self._world), self._source
        hero = world._body(self._hero)
        bodies = {name: world._body(body_id) for body_id, name in source.names.items()}
        bodies = bodies or {hero.name or "hero": hero}
        with (
            replacing(Path(path)) as draft,
            Recorder(world, draft, bodies, scene=source.scene, world_path=source.world_path),
        ):
            for step in self.run:
                hero.control(**step)
                world.step()


def _place(position: Pair) -> str:
    return "({:.0f}, {:.0f})".format(*position)
