"""`step()` against pymunk and Box2D, on the same scenes in the same run."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import engines, scenes
from benchmarks.timing import medians, require

_COUNTS = (1000, 10_000)
TARGETS = {
    "walkers, 10,000": 30,
    "crowd, 1,000": 2.5,
    "crowd, 10,000": 4,
    "round crowd, 10,000": 2,
    "pile, 10,000, none sleeps": 4,
}
HEADING = ["Scene, ms a tick", "rectphys", "pymunk", "Box2D", "Ratio (target)"]


class Result(NamedTuple):
    label: str
    target: float | None
    times: dict[str, float]
    #: What was wrong at the end, by peer.
    faults: dict[str, str]


def _run(label: str, scene: scenes.Scene, sleeps: bool) -> Result:
    we_rest = sleeps or scene.name != "pile"  # nothing rests in the others
    rivals = {
        "rectphys": engines.in_rectphys(scene, we_rest),
        "pymunk": engines.in_pymunk(scene, sleeps),
        "Box2D": engines.in_box2d(scene, sleeps),
    }
    ticks = [(built.step, built.steer) for built in rivals.values()]
    times, faults = dict(zip(rivals, medians(*ticks), strict=True)), {}
    for name, built in rivals.items():
        if fault := scenes.fault(scene, *built.state(), built.slack):
            require(built.slack > 0, f"{label}: {fault}")
            faults[name] = fault
    return Result(label, TARGETS.get(label), times, faults)


def measure() -> Iterator[Result]:
    for name, make in (("walkers", scenes.walkers), ("crowd", scenes.crowd)):
        for count in _COUNTS:
            yield _run(f"{name}, {count:,}", make(count), False)
    yield _run("round crowd, 10,000", scenes.round_crowd(10_000), False)
    for sleeps in (False, True):
        for count in _COUNTS:
            label = f"pile, {count:,}, {'all sleep' if sleeps else 'none sleeps'}"
            yield _run(label, scenes.pile(count), sleeps)


def table_row(result: Result) -> list[str]:
    times = result.times
    ratio = min(times["pymunk"], times["Box2D"]) / times["rectphys"]
    cells = [f"{time:.3g}{' *' * (name in result.faults)}" for name, time in times.items()]
    target = f" ({result.target}x)" if result.target else ""
    return [result.label, *cells, f"{ratio:,.{1 if ratio < 100 else 0}f}x{target}"]


def remarks(results: list[Result]) -> Iterator[str]:
    for result in results:
        for name, fault in result.faults.items():
            yield f"* {name}, {result.label}: {fault}"


def draw(results: list[Result], path: Path) -> None:
    from matplotlib.figure import Figure

    names = {"rectphys": "#2a7f62", "pymunk": "#999", "Box2D": "#555"}
    labels = [
        "walkers, 10,000",
        "crowd, 10,000",
        "round crowd, 10,000",
        "pile, 10,000, none sleeps",
    ]
    times = {result.label: result.times for result in results}
    figure = Figure(figsize=(10, 2.6), layout="constrained")
    for axes, label in zip(figure.subplots(1, len(labels), sharey=True), labels, strict=True):
        bars = axes.barh(list(names), [times[label][n] for n in names], color=list(names.values()))
        axes.bar_label(bars, fmt="%.3g", padding=3)
        axes.set(title=label, xlabel="ms a tick; shorter is faster", ylim=(2.6, -0.6))
        axes.margins(x=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=100)
