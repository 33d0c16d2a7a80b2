"""What a search found."""

import copy
import itertools
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._checks import Pair
from .._files import replacing
from .._nodes.scene import Skipped
from .._state.buttons import BUTTONS
from .._words import count
from ..body import Body
from ..levels.level import Level
from ..replay import Recorder
from ..world import World
from .edits import Edit

#: The keywords of `Body.control`, for each tick.
Run = list[dict[str, Any]]

_MOST_LINES, _MOST_HOLDS, _MOST_MOVES = 12, 60, 4
#: A press is marked if no more ticks than these will do for it.
TIGHT_TICKS = 4


@dataclass(frozen=True, eq=False)
class Target:
    """A pickup, a checkpoint, a goal or a door. One that is a whole body equals that body."""

    #: "pickup", "checkpoint" or "goal"; among those bypassed, "key", "door" or "checkpoint".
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


@dataclass(frozen=True, eq=False)
class SoftLock:
    """A way to make the level impossible: after its run, no finish is left, even by dying."""

    position: Pair
    #: A sentence, such as "Crate can be pushed into this corner, and then Door never opens".
    cause: str
    run: Run = field(repr=False)
    #: Where the hero is before the run, and after each of its ticks.
    path: NDArray[np.float64] = field(repr=False)

    def __str__(self) -> str:
        return f"near {_place(self.position)}: {self.cause}"


class Blocked(NamedTuple):
    """Where the way to the goal ends, and why."""

    position: Pair
    #: Such as "the gap is 4 px too wide".
    reason: str

    def __str__(self) -> str:
        return f"near {_place(self.position)}: {self.reason}"


@dataclass(frozen=True, eq=False)
class Fix:
    """Edits after which its run finishes the level."""

    edits: tuple[Edit, ...]
    run: Run = field(repr=False)
    path: NDArray[np.float64] = field(repr=False)
    _world_path: str = field(repr=False)

    @property
    def description(self) -> str:
        *firsts, last = (edit.description for edit in self.edits)
        text = f"{', '.join(firsts)}, and {last}" if firsts else last
        return text[0].upper() + text[1:]

    def apply(self, level: Level | World) -> None:
        """Make the edits in the level that was explored, or in one that was built alike."""
        if not isinstance(level, Level | World):
            raise TypeError(f"apply takes a Level or a World, not {level!r}; see load_level")
        world, edits = level, self.edits
        if isinstance(level, Level):
            world = level.worlds.get(self._world_path, level.world)
            edits = tuple(
                edit._replace(body=level[edit.path]._id if edit.path in level else 0)
                if edit.path
                else edit
                for edit in edits
            )
        assert isinstance(world, World)
        for edit in edits:
            edit.check(world)
        for edit in edits:
            edit.apply(world)

    def __str__(self) -> str:
        return self.description


class Parting(NamedTuple):
    """Where the real game left the run, and why."""

    position: Pair
    tick: int
    reason: str

    def __str__(self) -> str:
        return f"near {_place(self.position)}, on tick {self.tick:,}: {self.reason}"


class Source(NamedTuple):
    """Where a world came from, as a recording names it."""

    scene: str
    world_path: str
    #: Each body's node path, by its id.
    names: dict[int, str]


@dataclass(eq=False)
class Exploration:
    """What `explore` found. Its text is the verdict."""

    #: The keywords of `control` for each tick of the safest way to the goal, or None.
    run: Run | None
    #: Whether the search ran out of states, and not out of time.
    complete: bool
    #: The pickups, checkpoints and goals that a complete search never got to.
    unreached: list[Target]
    #: The position of each soft lock.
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
    #: The node's path, or else the name, of the hero that was played.
    hero: str = ""
    #: How often the run dies. It does only if no way was found that does not.
    deaths: int = 0
    soft_locks: list[SoftLock] = field(default_factory=list)
    #: Whether the search for soft locks got to its end, and found none.
    has_no_soft_lock: bool = False
    #: With no run: what is in the way, and what to change, the smallest change first.
    blocked: Blocked | None = None
    fixes: list[Fix] = field(default_factory=list)
    #: The keys, doors and checkpoints that some run does without.
    bypassed: list[Target] = field(default_factory=list)
    #: From 0 to 1, how often a player whose presses are a little off fails the run.
    difficulty: float | None = None
    #: The same for the stretch that each tick of the run is in.
    risks: NDArray[np.float64] = field(default_factory=lambda: np.zeros(0), repr=False)
    #: The pickups, checkpoints and goals that the search ended without getting to.
    unknown: list[Target] = field(default_factory=list)
    #: What else it did not search to the end, each as the end of "It is not known".
    open_questions: list[str] = field(default_factory=list)
    #: Whether the hero is a controller that was fitted to a script, and what that left out.
    is_estimate: bool = False
    not_fitted: list[str] = field(default_factory=list)
    #: Whether the real game has won by `run`; or else where the two parted, if it was tried.
    confirmed: bool = False
    parted: Parting | None = None
    #: The inputs that won, each as the game's own actions and the ticks for which they are held.
    inputs: list[tuple[list[str], int]] = field(default_factory=list, repr=False)
    _has_other_heroes: bool = field(default=False, repr=False)
    #: For each that is bypassed, the actions and the path of a run that does without it.
    _bypasses: dict[Target, tuple[Any, Any]] = field(default_factory=dict, repr=False)
    #: The states that were spent on looking for a run.
    _surveyed: int = field(default=0, repr=False)

    @property
    def tightest(self) -> Press | None:
        return min(self.presses, key=lambda press: press.early + press.late, default=None)

    @property
    def verdict(self) -> str:
        """One line. No run is no proof that there is none."""
        played = f", playing {self.hero}" if self._has_other_heroes else ""
        if self.run is None:
            searched = f"{self._surveyed:,} states at {self.resolution:.3g} px{played}"
            text = f"No way found in the first {searched}; it is not known whether there is one"
            text = f"No way found in all {searched}" if self.complete else text
            text += "; the hero is an estimate" if self.is_estimate else ""
            moves = ", ".join(self.not_fitted[:_MOST_MOVES])
            return f"{text}, and may have a move that was not fitted ({moves})" if moves else text
        if self.parted is not None:
            return f"Not confirmed: the real game parted from the run {self.parted}"
        seconds = len(self.run) / self._world.tick_rate
        is_guess = self.is_estimate and not self.confirmed
        text = "Can probably be finished" if is_guess else "Can be finished"
        text += f", in {seconds:.1f} s ({len(self.run):,} ticks){played}"
        text += f", by a run with {count(self.deaths, 'death')}" if self.deaths else ""
        locks = count(len(self.soft_locks), "soft lock")
        text += ", confirmed in Godot" if self.confirmed else ""
        text += f", but has {locks}" if self.soft_locks else ""
        return f"{text}; the hero is an estimate" if is_guess else text

    def __str__(self) -> str:
        lines = [self.verdict, *self.notes]
        for lock in self.soft_locks:
            lines += [f"Soft lock {lock}", f"  Its run, in ticks: {in_words(lock.run)}"]
        lines += (
            ["No soft lock" + " in the estimate" * self.is_estimate]
            if self.has_no_soft_lock
            else []
        )
        if self.blocked is not None:
            lines.append(f"{'Blocked' if self.complete else 'Perhaps blocked'} {self.blocked}")
        lines += [f"Fix: {fix}" for fix in self.fixes]
        if self.difficulty is not None:
            lines.append(f"Difficulty: {self.difficulty:.2f}{self._hardest_place()}")
        if self.tightest is not None:
            lines.append(f"Tightest: {self.tightest}")
        for label, items in (
            ("Not reached", self.unreached),
            ("Not known if it can be reached", self.unknown),
            ("A run does without", self.bypassed),
            ("Not known", self.open_questions),
            ("Not run here", self.skipped),
        ):
            lines += [f"{label}: {item}" for item in items[:_MOST_LINES]]
            if len(items) > _MOST_LINES:
                lines.append(f"{label}: {len(items) - _MOST_LINES:,} more")
        return "\n  ".join(lines)

    @property
    def hardest(self) -> Pair | None:
        """The middle of the stretch of the run that a player fails most often, if any is failed."""
        if not self.risks.any():
            return None
        first = int(self.risks.argmax())
        ticks = int(np.append(self.risks[first:] == self.risks[first], False).argmin())
        x, y = self.path[first + ticks // 2].tolist()
        return x, y

    def _hardest_place(self) -> str:
        return "" if self.hardest is None else f", and hardest near {_place(self.hardest)}"

    def save_picture(self, path: str | os.PathLike[str]) -> None:
        """Draw the level, with the area, the run, and all else that was found."""
        from ..drawing import _save  # these two need Pillow, which an export may lack
        from . import picture

        title = f"{Path(self._source.scene).name}: " if self._source.scene else ""
        hero = self._world._body(self._hero)
        middle = np.subtract(hero.bounds.position, hero.position)
        marks = picture.Marks(self.area, self.resolution, self.path + middle, self.risks)
        for lock in self.soft_locks:
            marks.note(picture.SOFT_LOCK, f"Soft lock: {lock.cause}", [lock.position])
            marks.trail(picture.SOFT_LOCK, lock.path + middle)
        if self.blocked is not None:
            label = "Blocked" if self.complete else "Perhaps blocked"
            marks.note(picture.BLOCKED, f"{label}: {self.blocked.reason}", [self.blocked.position])
        for fix in self.fixes[:1]:
            marks.trail(picture.FIX, fix.path + middle)
        for fix in self.fixes:
            marks.note(picture.FIX, f"Fix: {fix}", boxes=[edit.box_after for edit in fix.edits])
        if self.difficulty is not None:
            text = f"Difficulty: {self.difficulty:.2f}. The redder the run, the harder it is there"
            marks.note(picture.HARD, text, [self.hardest] if self.hardest else [])
        if self.tightest is not None and self.tightest.early + self.tightest.late < TIGHT_TICKS:
            marks.note(picture.TIGHT, f"Tightest: {self.tightest}", [self.tightest.position])
        for colour, label, targets in (
            (picture.UNREACHED, "Not reached", self.unreached),
            (picture.UNKNOWN, "Not known if it can be reached", self.unknown),
            (picture.BYPASSED, "A run does without", self.bypassed),
        ):
            if targets:
                more = f", and {len(targets) - 3:,} more" if len(targets) > 3 else ""
                text = f"{label}: {', '.join(map(str, targets[:3]))}{more}"
                marks.note(colour, text, [each.position for each in targets])
        for question in self.open_questions:
            marks.note(picture.UNKNOWN, f"Not known: {question}")
        _save(picture.draw(self._world, marks, title + self.verdict), Path(path))

    def save_recording(self, path: str | os.PathLike[str], run: Run | None = None) -> None:
        """Play the run, or a soft lock's, into a recording for `rectphys replay` and the editor."""
        run = self.run if run is None else run
        if run is None:
            raise ValueError("no run was found, so there is nothing to record")
        world, source = copy.deepcopy(self._world), self._source
        hero = world._body(self._hero)
        bodies = {name: world._body(body_id) for body_id, name in source.names.items()}
        bodies = bodies or {hero.name or "hero": hero}
        with (
            replacing(Path(path)) as draft,
            Recorder(world, draft, bodies, scene=source.scene, world_path=source.world_path),
        ):
            for tick, step in enumerate(run, 1):
                hero.control(**step)
                world.step()
                is_real = self.confirmed and run is self.run and hero.alive
                if is_real and np.abs(self.path[tick] - hero.position).max() > 1:
                    hero.teleport(tuple(self.path[tick]))


def in_words(run: Run) -> str:
    """Such as "right 27, right+jump 12, wait 60"."""
    holds = []
    for step, same in itertools.groupby(run):
        x, y = step["move"]
        ways = {"left": x < 0, "right": x > 0, "up": y < 0, "down": y > 0}
        held = [name for name, is_held in (ways | {n: step[n] for n in BUTTONS}).items() if is_held]
        holds.append(f"{'+'.join(held) or 'wait'} {len(list(same))}")
    more = f", and {len(holds) - _MOST_HOLDS:,} more" if len(holds) > _MOST_HOLDS else ""
    return ", ".join(holds[:_MOST_HOLDS]) + more


def _place(position: Pair) -> str:
    return "({:.0f}, {:.0f})".format(*position)
