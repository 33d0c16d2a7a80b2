"""Fits a platformer's jumps, its falls and its steering in the air."""

from typing import Any

import numpy as np

from rectphys._measuring.actions import UnmeasurableError
from rectphys._measuring.bench import Bench, Form
from rectphys._measuring.trials import AIR, NO_FLOOR, ONE_WAY, STILL, WALL, Stage, Trace, Trial

#: A controller with none of the help that a script does not have.
PLAIN: dict[str, Any] = {"coyote_time": 0, "jump_buffer": 0, "corner_correction": 0}
PLAIN |= {"exact_apex": True, "jump_cut": "none", "can_drop_through": False}
PLAIN |= {"air_control": 1, "max_fall_speed": 100_000}
_LONGEST_JUMP, _FALL_SECONDS, _MOST_GRACE = 4.0, 1.5, 0.35
_LANDED = 0.25  # px: Godot does not keep a body at quite the same height above a floor
_AIR_PRESSES, _ENDLESS = 5, 1000


class JumpFitter:
    def __init__(self, stage: Stage, bench: Bench) -> None:
        self._stage, self._bench, self._rate = stage, bench, stage.tick_rate
        #: The ticks from a full jump's press to its top and to its landing, and its first step.
        self._apex = self._flight = 0
        self._take_off = 0.0

    def fit(self, top_speed: float) -> None:
        self._fit_full_jump()
        self._fit_cut()
        self._fit_steering(top_speed)
        self._fit_air_jumps()
        self._fit_walls()
        self._count_grace()
        trial = Trial("drop through", [("down", 2), ("down+jump", 3), ("", self._apex)], ONE_WAY)
        path = self._stage.play(trial).path
        self._bench.set(can_drop_through=bool(path[-1, 1] > 2 and path[:, 1].min() > -_LANDED))

    def _play(self, name: str, *holds: tuple[str, int]) -> Trace:
        return self._stage.play(Trial(name, holds))

    def _fit_full_jump(self) -> None:
        stage, bench, rate = self._stage, self._bench, self._rate
        held = self._play("held jump", ("jump", stage.ticks(_LONGEST_JUMP)))
        delay = bench.delays["jump"] = bench.delays["release"] = held.delay(1)
        rises, heights = held.steps(1)[delay:], -held.path[delay + 1 :, 1]
        up = int((rises <= 0).argmax())
        if up < 2 or not (heights[up:] < _LANDED).any():
            raise UnmeasurableError("while jump is held it does not come down again, as if it flew")
        self._apex, self._take_off = up + 1, float(rises[0])
        self._flight = delay + up + int((heights[up:] < _LANDED).argmax()) + 1
        pull = max(float(rises[0] - rises[up - 1]) / (up - 1), 1e-3)  # px a tick, each tick
        stage.height = pull * stage.ticks(_FALL_SECONDS) ** 2
        fall = stage.play(Trial("long fall", [("", stage.ticks(_FALL_SECONDS))], AIR))
        drops = -fall.steps(1)
        full = self._play("full jump", ("jump", self._apex), ("", 2 * self._flight))
        arc = {"jump_height": float(heights[:up].max())}
        arc["time_to_apex"] = (self._take_off / pull + 0.5) / rate
        limit = {}
        if len(drops) > 8 and drops[-1] - drops[-5] < pull:
            limit["max_fall_speed"] = float(drops[-1]) * rate
        scale = float(np.diff(drops[:4]).max(initial=pull / 8)) / pull
        bench.fit(
            [full, fall],
            Form({}, arc | limit),
            Form({}, arc | limit | {"fall_gravity_scale": scale}),
        )
        bench.traces.append(held._replace(path=held.path[: self._flight + 1]))

    def _fit_cut(self) -> None:
        lengths = {"short jump": 0.15, "half jump": 0.4, "long jump": 0.7}
        taps = [
            self._play(name, ("jump", max(round(self._apex * share), 1)), ("", 2 * self._flight))
            for name, share in lengths.items()
        ]
        rises = taps[0].steps(1)[self._bench.delays["jump"] :]
        cut = int(np.diff(rises[: self._apex]).argmin())
        delays, held = self._bench.delays, taps[0].trial.holds[0][1]
        if rises[cut] - rises[cut + 1] > 1.5 * (rises[0] - rises[1]) and cut + 1 < held:
            delays["release"] = max(delays["jump"] + cut + 1 - held, 0)
        before, after = float(rises[cut]), float(rises[cut + 1])
        by_speed, least = {"jump_cut": "speed"}, float(-taps[0].path[:, 1].min())
        self._bench.fit(
            taps,
            Form({}, {}),
            Form(by_speed, {"cut_share": max(after / before, 0.01), "cut_speed": 0.0}),
            Form(by_speed | {"cut_share": 0.0}, {"cut_speed": after * self._rate}),
            Form({"jump_cut": "gravity"}, {"cut_gravity_scale": 2.0}),
            Form({"jump_cut": "height"}, {"min_jump_height": least}),
        )

    def _fit_steering(self, top_speed: float) -> None:
        """Each trial ends in the air."""
        bench, run, up = self._bench, self._stage.ticks(0.8), self._apex
        early, rest = max(up // 4, 3), max(self._flight - up - 2, 1)

        def jump(name: str, before: str, after: str) -> Trace:
            holds = (f"{before}+jump", early), (f"{after}+jump", up - early), (after, rest)
            return self._play(name, (before, run), *holds)

        steer = jump("steer in the air", "", "right")
        usual: Any = bench.controller
        first = float(np.abs(steer.steps(0)[steer.delay(0) :][:2]).min()) * self._rate
        on_ground = min(usual.acceleration + usual.easing * top_speed, 2 * top_speed * self._rate)
        share = first * self._rate / max(on_ground, 1e-9)
        bench.fit([steer], Form({}, {}), Form({}, {"air_control": share}))
        usual = bench.controller
        brake = jump("let go in the air", "right", "")
        loss = float(np.diff(-brake.steps(0)[run + early - 1 :]).max(initial=0)) * self._rate**2
        stopping = (usual.deceleration + usual.stop_easing * top_speed) * usual.air_control
        bench.fit([brake], Form({}, {}), Form({}, {"air_braking": loss / max(stopping, 1e-9)}))
        turn = jump("turn in the air", "right", "left")
        running = self._play(
            "running jump", ("right", run), ("right+jump", up), ("right", rest + up)
        )
        bench.fit([turn, running], Form({}, {}))

    def _take_offs(self, trace: Trace) -> list[int]:
        """The ticks on which it was sent up."""
        rises = np.append(0, trace.steps(1))
        is_sent = (np.diff(rises) > self._take_off / 4) & (rises[1:] > self._take_off / 8)
        return [
            tick for tick in np.flatnonzero(is_sent).tolist() if not (tick and is_sent[tick - 1])
        ]

    def _fit_air_jumps(self) -> None:
        bench, up = self._bench, self._apex
        pause = max(self._stage.ticks(0.03), 2)
        trace = self._play("jumps in the air", *[("jump", up), ("", pause)] * (_AIR_PRESSES + 1))
        start = bench.delays["jump"] + 1
        landing = start + int(np.append(trace.path[start:, 1] > -_LANDED, True).argmax())
        ticks = [tick for tick in self._take_offs(trace) if tick < landing][1:]
        if not ticks:
            return
        bench.set(air_jumps=_ENDLESS if len(ticks) == _AIR_PRESSES else len(ticks))
        holds = ("jump", up), ("", pause), ("jump", up), ("", 2 * self._flight)
        share = (float(trace.steps(1)[ticks[0]]) / self._take_off) ** 2
        double = self._play("double jump", *holds)
        bench.fit([double], Form({}, {}), Form({}, {"air_jump_share": share}))
        run = ("right", self._stage.ticks(0.8))
        running = self._play("running double jump", run, *((f"right+{w}", n) for w, n in holds))
        boost = float(running.steps(0).max() / max(running.steps(0)[run[1] - 1], STILL))
        bench.fit([running], Form({}, {}), Form({}, {"air_jump_boost": boost}))

    def _fit_walls(self) -> None:
        stage, bench, press = self._stage, self._bench, ("right", self._stage.ticks(0.6))
        slide = stage.play(Trial("slide down a wall", [press], WALL))
        if slide.mishap:
            return
        speed = max(float(-slide.steps(1)[-1]) * self._rate, 0.01)
        bench.fit([slide], Form({}, {}), Form({}, {"wall_slide_speed": speed}))
        holds = [press, ("right+jump", 2), ("left+jump", self._apex)]
        leap = stage.play(Trial("wall jump", holds, WALL))
        alone = stage.play(Trial("", [press, ("jump", 2 + self._apex)], WALL))
        away = float(-alone.steps(0)[press[1] :].min(initial=0)) * self._rate
        if leap.mishap or not self._take_offs(leap):
            return
        if away > 1:
            bench.fit([leap], Form({}, {"wall_jump_speed": away}))
        else:
            bench.fit([leap], Form({}, {}), Form({"wall_jump_speed": 0.01}, {}))

    def _count_grace(self) -> None:
        """The most ticks late, and early, that a press still works."""
        stage, bench, up = self._stage, self._bench, self._apex
        in_air = getattr(bench.controller, "air_jumps", 0)
        if in_air == _ENDLESS:
            return
        presses = [("jump", up), ("", 2)] * (in_air + 1)

        def is_late_enough(ticks: int) -> bool:
            trace = stage.play(Trial("", [("", ticks), *presses], NO_FLOOR))
            return len(self._take_offs(trace)) > in_air

        def is_early_enough(ticks: int) -> bool:
            wait = self._flight - up - ticks
            return (
                len(self._take_offs(self._play("", ("jump", up), ("", wait), ("jump", ticks + 4))))
                > 1
            )

        most = stage.ticks(_MOST_GRACE)
        late = _last_that_holds(is_late_enough, most)
        bench.set(coyote_time=(late if late < most else 0) / self._rate)
        if not in_air:
            most = min(most, self._flight - up - 1)
            bench.set(jump_buffer=_last_that_holds(is_early_enough, most) / self._rate)


def _last_that_holds(holds: Any, most: int) -> int:
    low, high = 0, most + 1
    while high - low > 1:
        middle = 1 if low == 0 else (low + high) // 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low
