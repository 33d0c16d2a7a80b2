"""Simulation in the viewport: fresh worlds, stepped on demand and remembered for scrubbing."""

from typing import Any

import numpy as np

from rectphys._bridge.dispatch import Session, request
from rectphys._bridge.nodes import build_world, field

_LONGEST_SECONDS = 60
_MEMORY_BYTES = 128 * 2**20
_MOST_TRAILS = 64
_TRAIL_POINTS = 240


class Simulation:
    """One world, and the pose of each body that can move, on every tick so far."""

    def __init__(self, level: Any, session: Session) -> None:
        self._builder, self.refusals = build_world(level, session)
        keys = [field(node, "key", int) for node in level["nodes"]]
        bodies = {key: self._builder[key] for key in keys if key in self._builder}
        # A behaviour may move anything, static bodies too.
        self._bodies = {
            key: body
            for key, body in bodies.items()
            if key not in self._builder.layers
            and (body.kind != "static" or body.parent is not None or self._builder.behaviours)
        }
        self.keys = np.array(list(self._bodies), np.int64)
        ids = np.array([body._id for body in self._bodies.values()], np.int64)
        self._by_id = np.argsort(ids)
        self._sorted_ids = ids[self._by_id]
        start = [(*body.position, body.rotation) for body in self._bodies.values()]
        first = np.array(start, np.float32).reshape(-1, 3)
        longest = round(_LONGEST_SECONDS * self._builder.world.tick_rate)
        self.last_tick = min(longest, _MEMORY_BYTES // max(first.nbytes, 1))
        self._poses = [first]

    def frame(self, session: Session, tick: int, favourites: list[Any]) -> dict[str, Any]:
        """Poses on that tick, NaN for a removed body, and the trails that lead there."""
        tick = min(max(tick, 0), self.last_tick)
        while len(self._poses) <= tick:
            self._step()
            session.keep_alive()
        poses = self._poses[tick]
        return {
            "positions": poses[:, :2],
            "rotations": poses[:, 2].copy(),
            "trails": self._trails(tick, favourites),
        }

    def _step(self) -> None:
        self._builder.world.step()
        poses = self._poses[-1].copy()
        ids, values = self._builder.world._engine.changes()
        known = np.isin(ids, self._sorted_ids)
        rows = self._by_id[np.searchsorted(self._sorted_ids, ids[known])]
        poses[rows] = values[known][:, (0, 1, 4)]
        if self._builder.behaviours:
            poses[[not body.alive for body in self._bodies.values()]] = np.nan
        self._poses.append(poses)

    def _trails(self, tick: int, favourites: list[Any]) -> list[Any]:
        ticks = [*range(0, tick, tick // _TRAIL_POINTS + 1), tick]
        moved = np.zeros(len(self.keys), bool)
        for sample in (*ticks[:: len(ticks) // 8 + 1], tick):
            moved |= (self._poses[sample][:, :2] != self._poses[0][:, :2]).any(axis=1)
        rows = np.flatnonzero(moved)
        rows = rows[np.argsort(~np.isin(self.keys[rows], favourites), kind="stable")][:_MOST_TRAILS]
        trails = np.stack([self._poses[sample][rows, :2] for sample in ticks], axis=1)
        return [trail[~np.isnan(trail[:, 0])] for trail in trails]


class _Simulations(list[Simulation]):
    """One for each world of the edited scene."""


@request("editor_simulate")
def simulate(session: Session, levels: list[Any]) -> list[Any]:
    """Start over with these worlds. With none, this frees the last ones."""
    simulations = session.service(_Simulations)
    simulations.clear()
    simulations += [Simulation(level, session) for level in levels]
    return [
        {"keys": each.keys, "last_tick": each.last_tick, "refusals": each.refusals}
        for each in simulations
    ]


@request("editor_frame")
def frame(session: Session, tick: int, favourites: list[Any]) -> list[Any]:
    """Each simulated world on that tick. The `favourites` come first for trails."""
    simulations = session.service(_Simulations)
    return [each.frame(session, tick, favourites) for each in simulations]
