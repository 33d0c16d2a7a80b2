"""`step()` against pymunk and Box2D, on the same scenes in the same run."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import engines, scenes
from benchmarks.timing import medians, require

TARGETS: dict[int, dict[str, float]] = {
    1000: {"walkers": 4, "crowd": 1, "pile": 1},
    10_000: {"walkers": 5, "crowd": 2, "pile": 1.5},
}
HEADING = ["Scene, ms a tick", "rectphys", "One thread", "pymunk", "Box2D", "Ratio (target)"]


class Result(NamedTuple):
    label: str
    target: float | None
    times: dict[str, float]
    #: What was wrong at the end, by peer.
    faults: dict[str, str]


def _run(label: str, scene: scenes.Scene, we_rest: bool, they_sleep: bool) -> Result:
    rivals = {
        "rectphys": engines.in_rectphys(scene, we_rest),
        "one thread": engines.in_rectphys(scene, we_rest, threads=1),
        "pymunk": engines.in_pymunk(scene, they_sleep),
        "Box2D": engines.in_box2d(scene, they_sleep),
    }
    ticks = [(built.step, built.steer) for built in rivals.values()]
    times, faults = dict(zip(rivals, medians(*ticks), strict=True)), {}
    for name, built in rivals.items():
        if fault := scenes.fault(scene, *built.state(), built.slack):
            require(built.slack > 0, f"{label}: {fault}")
            faults[name] = fault
    is_standard = we_rest and not they_sleep
    return Result(label, TARGETS[len(scene.positions)][scene.name] if is_standard else None,
                  times, faults)  # fmt: skip


def measure() -> Iterator[Result]:
    for name, make in scenes.SCENES.items():
        for count in TARGETS:
            yield _run(f"{name}, {count:,}", make(count), True, False)
    for count in TARGETS:
        yield _run(f"pile, {count:,}, all sleep", scenes.pile(count), True, True)
        yield _run(f"pile, {count:,}, none sleeps", scenes.pile(count), False, False)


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

    names = {"rectphys": "#2a7f62", "one thread": "#7cc4a8", "pymunk": "#999", "Box2D": "#555"}
    labels = ["walkers, 10,000", "crowd, 10,000", "pile, 10,000", "pile, 10,000, none sleeps"]
    times = {result.label: result.times for result in results}
    figure = Figure(figsize=(10, 2.6), layout="constrained")
    for axes, label in zip(figure.subplots(1, len(labels), sharey=True), labels, strict=True):
        bars = axes.barh(list(names), [times[label][n] for n in names], color=list(names.values()))
        axes.bar_label(bars, fmt="%.3g", padding=3)
        axes.set(title=label, xlabel="ms a tick; shorter is faster", ylim=(3.6, -0.6))
        axes.margins(x=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=100)
