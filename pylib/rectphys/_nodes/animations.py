"""The tracks of an Animation, and the curve of a Path2D, as functions."""

import bisect
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rectphys._nodes.placement import Pair

_NO_LOOP, _LOOP, _PING_PONG = range(3)
_NEAREST, _CUBIC, _DISCRETE = 0, 2, 1
_BEZIER_STEPS = 32


class Track(NamedTuple):
    """What changes one property in time."""

    #: Such as "position" or "position:x".
    name: str
    value_at: Callable[[float], Any]
    #: How long it takes to repeat, or else to end.
    seconds: float
    loops: bool


def tracks_of(animation: Mapping[str, Any], speed: float) -> Iterator[tuple[str, Track]]:
    """Those that change numbers or vectors, each with the path of its node."""
    length, mode = float(animation.get("length", 1.0)), animation.get("loop_mode", _NO_LOOP)
    for number in range(len(animation)) if length > 0 and speed > 0 else ():
        prefix = f"tracks/{number}/"
        own = {k.removeprefix(prefix): v for k, v in animation.items() if k.startswith(prefix)}
        path, _, name = str(own.get("path", "")).partition(":")
        read = {"value": _keyed, "bezier": _bezier}.get(own.get("type", ""))
        if read and own.get("enabled", True) and (curve := read(own, length, mode)):
            seconds = length / speed * (2 if mode == _PING_PONG else 1)
            yield path, Track(name, _played(curve, length, mode, speed), seconds, mode != _NO_LOOP)


def _played(
    curve: Callable[[float], Any], length: float, mode: int, speed: float
) -> Callable[[float], Any]:
    def value_at(seconds: float) -> Any:
        time = seconds * speed
        if mode == _PING_PONG:
            return curve(length - abs(time % (2 * length) - length))
        return curve(time % length if mode == _LOOP else min(time, length))

    return value_at


def _numbers(value: Any) -> list[float]:
    return [float(each) for each in getattr(value, "arguments", value)]


def _keyed(track: dict[str, Any], length: float, mode: int) -> Callable[[float], Any] | None:
    keys = track["keys"]
    if not all(type(each) in (int, float, tuple) for each in keys["values"]):
        return None
    rows = zip(_numbers(keys["times"]), _numbers(keys["transitions"]), keys["values"], strict=True)
    used = [
        (time, ease, np.array(value, float)) for time, ease, value in rows if time <= length + 1e-5
    ]
    if not used:
        return None
    if mode == _LOOP and track.get("loop_wrap", True):
        used = [(used[-1][0] - length, *used[-1][1:]), *used, (used[0][0] + length, *used[0][1:])]
    times, kind = [each[0] for each in used], track.get("interp", 1)
    is_stepped = kind == _NEAREST or keys.get("update") == _DISCRETE

    def curve(time: float) -> Any:
        index = max(bisect.bisect(times, time) - 1, 0)
        start, ease, value = used[index]
        if is_stepped or index + 1 == len(used) or time <= start:
            return value
        share = _eased((time - start) / (times[index + 1] - start), ease)
        before, after, beyond = (used[min(max(index + n, 0), len(used) - 1)][2] for n in (-1, 1, 2))
        if kind != _CUBIC:
            return value + (after - value) * share
        bend = 2 * before - 5 * value + 4 * after - beyond
        twist = 3 * (value - after) + beyond - before
        return value + share * (after - before + share * (bend + share * twist)) / 2

    return curve


def _eased(share: float, ease: float) -> float:
    if ease >= 1:
        return float(share**ease)
    if ease > 0:
        return float(1 - (1 - share) ** (1 / ease))
    if ease == 0:
        return 0.0
    half = float((2 * min(share, 1 - share)) ** -ease / 2)
    return half if share < 0.5 else 1 - half


def _bezier(track: dict[str, Any], _length: float, _mode: int) -> Callable[[float], Any] | None:
    """A key is a value, and the time and the value of the handle on each side."""
    keys = np.reshape(_numbers(track["keys"]["points"]), (-1, 5))
    if len(keys) == 0:
        return None
    places = np.column_stack([_numbers(track["keys"]["times"]), keys[:, 0]])
    line = _flattened(keys[:, 1:3], keys[:, 3:5], places)
    return lambda time: np.interp(time, line[:, 0], line[:, 1])


def _flattened(ins: Any, outs: Any, places: Any) -> NDArray[np.float64]:
    share = np.linspace(0, 1, _BEZIER_STEPS + 1)[1:, None]
    rest, line = 1 - share, [places[:1]]
    for start, out, way_in, end in zip(places, outs, ins[1:], places[1:], strict=False):
        handles = 3 * rest * share * (rest * (start + out) + share * (end + way_in))
        line.append(rest**3 * start + handles + share**3 * end)
    return np.vstack(line)


class Curve:
    """A Curve2D, by the distance along it."""

    def __init__(self, points: Sequence[Pair]) -> None:
        """Each stop has its two handles, and then its place."""
        stops = np.reshape(points, (-1, 3, 2))
        self._line = _flattened(stops[:, 0], stops[:, 1], stops[:, 2])
        self._distances = np.append(0, np.hypot(*np.diff(self._line, axis=0).T).cumsum())
        self.length = float(self._distances[-1])

    def place(self, distance: float) -> Pair:
        x, y = (float(np.interp(distance, self._distances, axis)) for axis in self._line.T)
        return x, y

    def heading(self, distance: float) -> float:
        (from_x, from_y), (to_x, to_y) = self.place(distance - 0.5), self.place(distance + 0.5)
        return math.atan2(to_y - from_y, to_x - from_x)
