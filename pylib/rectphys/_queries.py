"""Checks the arguments of queries, and turns their answers into named tuples."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _checks
from ._engine import asking
from ._state import constants as c
from .events import Hit, Overlap

if TYPE_CHECKING:
    from .body import Body
    from .world import World

ALL_LAYERS = 2**32 - 1


def steps(name: str, point: Any, limit: float = c.MAX_COORDINATE) -> tuple[int, int]:
    x, y = _checks.pair(name, point, -limit, limit)
    return round(x * c.GRID), round(y * c.GRID)


def run(
    world: "World",
    question: int,
    subject: asking.Probe | int,
    motion: tuple[int, int],
    mask: int,
    exclude: "Iterable[Body] | Body",
    sensors: bool = False,
) -> list[Any]:
    mask = _checks.whole("mask", mask, 0, ALL_LAYERS)
    groups = c.SOLIDS | (c.SENSORS if _checks.switch("sensors", sensors) else 0)
    bodies = exclude if isinstance(exclude, Iterable) else [exclude]
    ids = [world._id_of("exclude", body) for body in bodies]
    hidden = [each & c.SLOT_MASK for each in ids if world._engine.is_alive(each)]
    return asking.ask(world._engine, question, subject, motion, groups, mask, hidden)


def overlaps(world: "World", answers: list[Any]) -> list[Overlap]:
    return [
        Overlap(world._body(body), (x, y) if has_cell else None)
        for body, x, y, has_cell, *_ in answers
    ]


def first_hit(world: "World", answers: list[Any]) -> Hit | None:
    if not answers:
        return None
    x, y, normal_x, normal_y, fraction = answers[0][4:]
    return Hit(*overlaps(world, answers)[0], (x, y), (normal_x, normal_y), fraction)
