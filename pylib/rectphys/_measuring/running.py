"""Fits how a hero sets off, stops and turns on the ground."""

import numpy as np

from rectphys._measuring.actions import UnmeasurableError
from rectphys._measuring.bench import Bench, Form
from rectphys._measuring.trials import FLOOR, OPEN, STILL, Stage, Trace, Trial
from rectphys.controllers import Platformer

#: The second is for a hero that is still gaining speed at the end of the first.
_RUN_SECONDS = 1.2, 5.0


def fit_running(stage: Stage, bench: Bench) -> float:
    """Gives the top speed."""
    is_platformer, rate, ticks = (
        isinstance(bench.controller, Platformer),
        stage.tick_rate,
        stage.ticks,
    )
    ground = FLOOR if is_platformer else OPEN
    for run in map(ticks, _RUN_SECONDS):
        whole = stage.play(Trial("run and stop", [("right", run), ("", ticks(1))], ground))
        if whole.mishap:
            raise UnmeasurableError(f"as it ran, {whole.mishap}")
        steps = whole.steps(0)
        if steps[run - 1] - steps[run - ticks(0.2)] < STILL:
            break
    start = Trace(Trial("run", [("right", run)], ground), whole.path[: run + 1])
    # A machine of states often takes a tick to leave its idle one, and none to go back.
    delay = whole.delay(0)
    heeding = int(np.append(steps[run : run + delay] < steps[run - 1] - STILL, True).argmax())
    bench.delays |= {"move": heeding, "start": delay - heeding}
    speeds = steps[delay:] * rate
    top, name = float(speeds[: run - delay][-10:].mean()), "run_speed" if is_platformer else "speed"
    first, gain = float(speeds[0]), float(speeds[1] - speeds[0]) * rate
    if first > top - STILL * rate:
        bench.fit([start], Form({"acceleration": float(f"{2.1 * top * rate:.2g}")}, {name: top}))
    else:
        forms = [Form({}, {name: top, "acceleration": first * rate})]
        forms.append(Form({"acceleration": 0.0}, {name: top, "easing": first / top * rate}))
        if is_platformer:
            forms.append(
                Form({}, {name: top, "acceleration": gain, "start_speed": first - gain / rate})
            )
        bench.fit([start], *forms)
    slowing = steps[run + heeding - 1 :] * rate
    loss = float(max(np.diff(-slowing[:4]).max(initial=0), 1e-3)) * rate
    taps = stage.play(Trial("short steps", [("left", ticks(0.1)), ("", ticks(0.3))] * 2, ground))
    bench.fit(
        [whole, taps],
        Form({}, {"deceleration": loss * (1.001 if loss < top * rate * 0.99 else 2)}),
        Form({"deceleration": 0.0}, {"stop_easing": loss / top}),
    )
    turn = stage.play(Trial("turn round", [("right", ticks(0.8)), ("left", ticks(0.8))], ground))
    forms = [Form({}, {})]
    if is_platformer:
        braking = float(np.diff(-turn.steps(0)).max(initial=0)) * rate * rate
        forms.append(Form({}, {"turn_acceleration": braking}))
    bench.fit([turn], *forms)
    return top


def fit_top_down(stage: Stage, bench: Bench) -> None:
    fit_running(stage, bench)
    half = stage.ticks(0.5)
    upright = Trial("up and down", [("up", half), ("", half), ("down", half)], OPEN)
    corner = Trial("turn a corner", [("right", half), ("down", half)], OPEN)
    bench.fit([stage.play(upright), stage.play(corner)], Form({}, {}))
    diagonal = stage.play(Trial("diagonal", [("right+down", half), ("", half)], OPEN))
    kinds = ("even", "fast", "across", "upright")
    bench.fit([diagonal], *(Form({"diagonals": each}, {}) for each in kinds))
