"""What happened in one recording: where its players went, died and ended."""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rectphys._checks import Pair
from rectphys._state import event_kinds
from rectphys._words import printable
from rectphys.parts import Goal
from rectphys.replay._recording import Player, Recording
from rectphys.tiles import TileMap
from rectphys.trails import Trail
from rectphys.world import World

_MOST_PLAYERS, _MOST_POINTS, _MOST_DEATHS = 8, 20_000, 2000
_PLAYERS_NAME = re.compile(r"(?i)(hero|player)[^/]*$")
# A script may report a death on every tick of a fall, or a tick after a hazard gave it.
_SAME_DEATH_TICKS = 2
# A player who moves for longer than this after a script's death has played on.
_DYING_SECONDS = 3

Outcome = Literal["finished", "died", "gave up", "unknown"]
OTHER_PHYSICS = "today's physics plays it another way"
CUT_SHORT = "the recording is cut short"
NO_WAY_TO_WIN = "no Goal, and no call of RectPlayTest.report_win"


class Play(NamedTuple):
    """One attempt at one level."""

    label: str
    world_path: str
    ticks: int
    paths: list[NDArray[np.float64]]
    deaths: list[Pair]
    outcome: Outcome
    #: Where each player finished, or was last.
    ends: list[Pair]
    #: Why the outcome is "unknown".
    doubt: str = ""


class _Moment(NamedTuple):
    frame: int
    #: The body's, or "" for whoever the player is.
    name: str
    place: Pair | None


class _Watcher:
    """Hears each tick of a replay."""

    def __init__(self) -> None:
        self.deaths: list[_Moment] = []
        self.wins: list[_Moment] = []
        self.world: World | None = None
        self.began_with_goal = False
        self.lost_on: int | None = None

    def __call__(self, player: Player) -> None:
        if self.world is None:
            self.world, self.began_with_goal = player.world, _has_goal(player.world)
        if (rows := player.events) is None:
            return
        if (rows["kind"] == event_kinds.LOSE).any():
            self.lost_on = player.ticks
        for kind, moments in ((event_kinds.DEATH, self.deaths), (event_kinds.FINISH, self.wins)):
            for identifier in rows["body"][rows["kind"] == kind].tolist():
                body = player.world._body(identifier)
                name = player.names.get(identifier) or body.name or f"body {identifier}"
                is_there = body.alive and (kind == event_kinds.FINISH or body.state == "dead")
                moments.append(_Moment(player.ticks, name, body.position if is_there else None))

    def saw_goal(self) -> bool:
        return self.began_with_goal or (self.world is not None and _has_goal(self.world))


def read_play(
    recording: Recording, label: str, progress: Callable[[float], None] | None = None
) -> Play:
    watcher = _Watcher()
    trace = recording._trace(progress, watcher)
    reports, names = recording._reports()
    for frame, is_win, body, place in reports:
        (watcher.wins if is_win else watcher.deaths).append(
            _Moment(frame, names.get(body, ""), place)
        )
    steered = {each.body for each in recording.inputs()[0]}
    players = _players(
        trace.trails, steered | {each.name for each in watcher.deaths + watcher.wins}
    )
    others = {trail.name for trail in trace.trails} - {trail.name for trail in players}
    wins = _distinct([each for each in watcher.wins if each.name not in others])[:_MOST_PLAYERS]
    deaths = _distinct([each for each in watcher.deaths if each.name not in others])
    if not deaths and not wins:
        # A script that frees the player, in a game that then goes on, has killed them.
        freed = [trail for trail in players if trail.end is not None and trail.end < trace.ticks]
        deaths = _distinct([_Moment(each.end or 0, each.name, _last(each)) for each in freed])
    if watcher.lost_on is not None:  # it counts as a death, if only a base was destroyed
        deaths = _distinct([*deaths, _Moment(watcher.lost_on, "", None)])
    latest = {trail.name: trail for trail in sorted(players, key=lambda each: each.frames[-1])}

    outcome: Outcome = "unknown"
    doubt = ""
    if wins:
        outcome = "finished"
    elif trace.first_difference is not None:
        doubt = OTHER_PHYSICS
    elif watcher.lost_on is not None:
        outcome = "died"
    elif not recording.is_complete:
        doubt = CUT_SHORT
    elif deaths and _stayed_dead(deaths[-1], latest, recording.tick_rate):
        outcome = "died"
    elif watcher.saw_goal():
        outcome = "gave up"
    else:
        doubt = NO_WAY_TO_WIN
    return Play(
        label,
        printable(recording.world_path, 400),
        trace.ticks,
        [path for trail in players for path in _paths(trail, _MOST_POINTS // len(players))],
        _places(deaths[:_MOST_DEATHS], players),
        outcome,
        _places(wins, players) or [_last(trail) for trail in latest.values()],
        doubt,
    )


def _has_goal(world: World) -> bool:
    for body in world.bodies:
        parts = list(body.parts)
        if isinstance(body, TileMap):
            tiles = body._tiles(np.array(list(body._grid().palette), np.int64))
            parts += [part for each in tiles.values() for tile in each for part in tile.parts]
        if any(isinstance(part, Goal) for part in parts):
            return True
    return False


def _players(trails: list[Trail], heroes: set[str]) -> list[Trail]:
    """A recording does not say who the player is, and scripts steer enemies in the same way."""
    known = [t for t in trails if t.name in heroes] or [t for t in trails if t.controlled]
    named = [trail for trail in known or trails if _PLAYERS_NAME.search(trail.name[-200:])]
    chosen = named or known or sorted(trails, key=lambda trail: -len(trail.frames))[:1]
    names = list(dict.fromkeys(trail.name for trail in chosen))[:_MOST_PLAYERS]
    return [trail for trail in chosen if trail.name in names][:_MOST_DEATHS]


def _distinct(moments: list[_Moment]) -> list[_Moment]:
    """In order, without those that only repeat the one before."""
    kept, last = [], dict[str, int]()
    for each in sorted(moments, key=lambda each: each.frame):
        earlier = [last.get(each.name), last.get("")] if each.name else last.values()
        if all(frame is None or each.frame - frame > _SAME_DEATH_TICKS for frame in earlier):
            kept.append(each)
        last[each.name] = each.frame
    return kept


def _stayed_dead(death: _Moment, latest: dict[str, Trail], tick_rate: int) -> bool:
    for trail in [latest[death.name]] if death.name in latest else latest.values():
        leaps = trail.frames[1:][np.diff(trail.frames) == 0]
        came_back = max([trail.frames[0], *leaps[-1:]]) > death.frame
        if came_back or trail.frames[-1] > death.frame + _DYING_SECONDS * tick_rate:
            return False
    return True


def _last(trail: Trail) -> Pair:
    x, y = trail.positions[-1].tolist()
    return x, y


def _places(moments: list[_Moment], players: list[Trail]) -> list[Pair]:
    places = []
    for frame, name, place in moments:
        trails = [trail for trail in players if name in (trail.name, "")]
        there = (at[:2] for trail in trails if (at := trail.at(frame) or trail.at(frame - 1)))
        if found := place or next(there, None) or (trails and _last(trails[-1])):
            places.append(found)
    return places


def _paths(trail: Trail, most: int) -> Iterator[NDArray[np.float64]]:
    stride = len(trail.positions) // most + 1
    for part in trail.paths()[: most // 4]:
        if len(part) > 1:
            yield np.concatenate([part[:-1:stride], part[-1:]])
