"""Simulation in the viewport: fresh worlds, stepped on demand and remembered for scrubbing."""

import bisect
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rectphys._bridge.dispatch import Session, request
from rectphys._bridge.nodes import build_world
from rectphys._bridge.protocol import LevelDescription
from rectphys._editor.findings import read_edit
from rectphys._editor.protocol import Frame, GoneCell, Holds, LevelEdit, SimulatedWorld
from rectphys._editor.runs import read_run
from rectphys._engine import Engine
from rectphys._exploring.findings import Run
from rectphys._properties import column
from rectphys._state import constants as c
from rectphys._state.event_kinds import HIT
from rectphys.events import Events
from rectphys.trails import leapers, leaps_in

_LONGEST_SECONDS = 60
_MEMORY_BYTES = 128 * 2**20
_MOST_TRAILS = 64
_TRAIL_POINTS = 240
_MOST_BOXES = 512  # of copies, and of shots, on one tick
_NO_BOXES = np.zeros((0, 2), np.float32)
#: Whether each leaves its tile gone.
_CELL_EVENTS = dict.fromkeys(("pickup", "defeat", "open", "crumble"), True)
_CELL_EVENTS |= dict.fromkeys(("close", "regrow"), False)


class Simulation:
    """One world, and the pose of each body that can move, on every tick so far."""

    def __init__(self, level: LevelDescription, session: Session) -> None:
        self._builder, self.refusals = build_world(level, session)
        keys = [node.key for node in level.nodes]
        bodies = {key: self._builder[key] for key in keys if key in self._builder}
        # A behaviour may move anything, static bodies too.
        self._bodies = {
            key: body
            for key, body in bodies.items()
            if key not in self._builder.layers
            and (body.kind != "static" or body.parent or body.parts or self._builder.behaviours)
        }
        self.keys = np.array(list(self._bodies), np.int64)
        ids = np.array([body._id for body in self._bodies.values()], np.int64)
        self._by_id = np.argsort(ids)
        self._sorted_ids = ids[self._by_id]
        start = [(*body.position, body.rotation) for body in self._bodies.values()]
        first = np.array(start, np.float32).reshape(-1, 3)
        self._most_ticks = _MEMORY_BYTES // max(first.nbytes, 1)
        longest = round(_LONGEST_SECONDS * self._builder.world.tick_rate)
        self.last_tick = min(longest, self._most_ticks)
        self._runs: dict[int, Run] = {}
        self._poses = [first]
        self._boxes = [(_NO_BOXES, _NO_BOXES)]
        #: By row, the ticks of its respawns and portals.
        self._leaps: dict[int, list[int]] = {}
        self._population = self._builder.world._engine.population
        #: From each tick on which they changed: the cells that are gone, and the channels' counts.
        self._gone: list[tuple[int, frozenset[tuple[int, int, int]]]] = [(0, frozenset())]
        self._counts: list[tuple[int, dict[str, int]]] = [(0, dict(self._builder.world.channels))]

    def steer(self, key: int, run: Run, edits: list[LevelEdit]) -> None:
        """Last as long as a run, which that body plays after some edits if it is in this world."""
        self.last_tick = min(len(run), self._most_ticks)
        if key in self._bodies:
            self._runs[key] = run
            for edit in edits:
                read_edit(edit, self._builder[edit.key]._id if edit.key else 0).apply(
                    self._builder.world
                )

    def frame(self, session: Session, tick: int, favourites: list[int]) -> Frame:
        """Poses on that tick, NaN for a body that is out of play, and the trails to there."""
        tick = min(max(tick, 0), self.last_tick)
        while len(self._poses) <= tick:
            self._step()
            session.keep_alive()
        poses = self._poses[tick]
        return Frame(
            positions=poses[:, :2],
            rotations=poses[:, 2].copy(),
            trails=self._trails(tick, favourites),
            cells=[GoneCell(*cell) for cell in sorted(_on_tick(self._gone, tick))],
            channels=_on_tick(self._counts, tick),
            copies=self._boxes[tick][0],
            shots=self._boxes[tick][1],
        )

    def _step(self) -> None:
        world = self._builder.world
        for key, run in self._runs.items():
            if self._bodies[key].alive:
                self._bodies[key].control(**run[len(self._poses) - 1])
        self._note_cells(world.step())
        if (counts := dict(world.channels)) != self._counts[-1][1]:
            self._counts.append((len(self._poses), counts))
        poses = self._poses[-1].copy()
        for body_id in np.intersect1d(leapers(world), self._sorted_ids).tolist():
            row = self._by_id[np.searchsorted(self._sorted_ids, body_id)]
            self._leaps.setdefault(int(row), []).append(len(self._poses))
        ids, values = world._engine.changes()
        known = np.isin(ids, self._sorted_ids)
        rows = self._by_id[np.searchsorted(self._sorted_ids, ids[known])]
        poses[rows] = values[known][:, (0, 1, 4)]
        poses[rows[values[known][:, 5].astype(np.int64) & c.REPORT_GONE != 0]] = np.nan
        if self._population != world._engine.population:
            self._population = world._engine.population
            poses[[not body.alive for body in self._bodies.values()]] = np.nan
        self._poses.append(poses)
        self._boxes.append((_boxes_of_copies(world._engine), _boxes_of_shots(world._engine)))

    def _note_cells(self, events: Events) -> None:
        """Each is a layer's key, an x and a y."""
        gone = set(self._gone[-1][1])
        for index in np.flatnonzero(events._rows["has_cell"] & (events._rows["kind"] != HIT)):
            event = events[int(index)]
            for key, layer in self._builder.layers.items():
                if not event.cell or layer.map not in event[2 : 3 if event.kind == "defeat" else 4]:
                    continue
                is_stomped = event.kind == "stomp" and not layer.map.get_cell_health(event.cell)
                if is_stomped or _CELL_EVENTS.get(event.kind):
                    gone.add((key, *event.cell))
                elif event.kind in _CELL_EVENTS:
                    gone.discard((key, *event.cell))
        if gone != self._gone[-1][1]:
            self._gone.append((len(self._poses), frozenset(gone)))

    def _trails(self, tick: int, favourites: list[int]) -> list[Any]:
        ticks = [*range(0, tick, tick // _TRAIL_POINTS + 1), tick]
        moved = np.zeros(len(self.keys), bool)
        for sample in (*ticks[:: len(ticks) // 8 + 1], tick):
            moved |= (np.abs(self._poses[sample][:, :2] - self._poses[0][:, :2]) > 0).any(axis=1)
        rows = np.flatnonzero(moved)
        rows = rows[np.argsort(~np.isin(self.keys[rows], favourites), kind="stable")][:_MOST_TRAILS]
        trails = np.stack([self._poses[sample][rows, :2] for sample in ticks], axis=1)
        paths = []
        for row, trail in zip(rows.tolist(), trails, strict=True):
            leaps = np.union1d(np.searchsorted(ticks, self._leaps.get(row, [])), leaps_in(trail))
            paths += [path[~np.isnan(path[:, 0])] for path in np.split(trail, leaps)]
        return [path for path in paths if len(path)]


def _boxes_of_copies(engine: Engine) -> NDArray[np.float32]:
    if not engine.has_templates:
        return _NO_BOXES
    slots = engine.ids() & c.SLOT_MASK
    is_in_play = engine.store.bodies["flags"][slots] & c.GONE == 0
    slots = slots[(column(engine.store, "parts", "original", slots) != 0) & is_in_play]
    nodes = engine.store.nodes[slots[:_MOST_BOXES]]
    return _corners(nodes["x0"], nodes["y0"], nodes["x1"], nodes["y1"])


def _boxes_of_shots(engine: Engine) -> NDArray[np.float32]:
    if not engine.store.count("shots"):
        return _NO_BOXES
    shots = engine.store.in_use("shots")[:_MOST_BOXES]
    x, y, half = shots["x"], shots["y"], shots["half"]
    return _corners(x - half, y - half, x + half, y + half)


def _corners(*sides: NDArray[Any]) -> NDArray[np.float32]:
    return np.array(np.stack(sides, axis=1).reshape(-1, 2) / c.GRID, np.float32)


def _on_tick(history: list[tuple[int, Any]], tick: int) -> Any:
    return history[bisect.bisect(history, tick, key=lambda entry: entry[0]) - 1][1]


class _Simulations(list[Simulation]):
    """One for each world of the edited scene."""


@request("editor_simulate")
def simulate(session: Session, levels: list[LevelDescription]) -> list[SimulatedWorld]:
    """Start over with these worlds. With none, this frees the last ones."""
    simulations = session.service(_Simulations)
    simulations.clear()
    simulations += [Simulation(level, session) for level in levels]
    return [SimulatedWorld(each.keys, each.last_tick, each.refusals) for each in simulations]


@request("editor_steer")
def steer(session: Session, hero: int, holds: Holds, edits: list[LevelEdit]) -> int:
    """Have the hero of a new simulation play a run. Gives the last tick."""
    simulations = session.service(_Simulations)
    for each in simulations:
        each.steer(hero, read_run(holds), edits)
    return min(each.last_tick for each in simulations)


@request("editor_frame")
def frame(session: Session, tick: int, favourites: list[int]) -> list[Frame]:
    """Each simulated world on that tick. The `favourites` come first for trails."""
    simulations = session.service(_Simulations)
    return [each.frame(session, tick, favourites) for each in simulations]
