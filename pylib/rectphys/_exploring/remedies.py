"""What stands in the hero's way, and the edits that are worth trying for it."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .._checks import Pair
from ..body import Body
from ..tiles import TileMap
from . import edits
from .edits import Edit
from .inventory import Box, Piece, box_of, box_round, middle_of
from .proof import Actions
from .search_problem import SearchProblem

# What edits count as, beside a move of so many px.
_BLOCK, _SETTING, _REMOVAL, _TUNING = 32, 8, 200, 10_000
_KINDS = "Door", "Goal", "Switch", "Pickup", "Hazard"
_NOUNS = dict(zip(_KINDS, ("door", "goal", "switch", "key", "hazard"), strict=True))


class Remedy(NamedTuple):
    edit: Edit
    #: Runs from whose ends the search should go on, as well as from the start.
    lead_ins: Sequence[Actions] = ()
    #: Edits without which the first is no use.
    companions: Sequence[Edit] = ()

    @classmethod
    def of(cls, together: Iterable[Edit]) -> "Remedy":
        first, *rest = together
        return cls(first, companions=rest)

    @property
    def edits(self) -> list[Edit]:
        return [self.edit, *self.companions]


class Obstacle(NamedTuple):
    position: Pair
    reason: str
    #: The likeliest first. Each may take a search to make.
    remedies: Iterable[Remedy] = ()


def name_of(problem: SearchProblem, piece: Piece, noun: str = "wall") -> str:
    kinds = [type(part).__name__ for part in (piece.part, *piece.group.parts)]
    if "Hazard" in kinds and piece.body.controller is not None:
        return problem.called(piece.body, "enemy")
    return problem.called(piece.body, next((_NOUNS[k] for k in kinds if k in _NOUNS), noun))


def add_block(problem: SearchProblem, box: Box) -> Edit:
    mask, (x, y) = problem.hero.collision_mask, middle_of(box)
    size = f"{box[2] - box[0]:g} by {box[3] - box[1]:g} px"
    text = f"add a block of {size} at ({x:g}, {y:g})"
    return Edit(edits.ADD_BLOCK, text, _BLOCK, box, value=mask & -mask or 1)


def move(problem: SearchProblem, piece: Piece, offset: Pair, noun: str = "ledge") -> Edit:
    """A cell goes by whole cells, and at least that far."""
    x, y = offset
    if isinstance(piece.body, TileMap):
        x, y = (
            math.copysign(math.ceil(abs(n) / side - 1e-9) * side, n)
            for n, side in zip(offset, piece.body.cell_size, strict=True)
        )
    text = f"move {_located(problem, piece, noun)} {_steps(x, y)}"
    return _edit(problem, edits.MOVE, text, math.hypot(x, y), [piece])._replace(offset=(x, y))


def move_crate(problem: SearchProblem, crate: Body, offset: Pair) -> Edit:
    text = f"move {_placed(problem, crate, problem.called(crate, 'crate'), crate.position)}"
    edit = Edit(edits.MOVE, f"{text} {_steps(*offset)}", math.hypot(*offset), box_of(crate))
    return edit._replace(body=crate._id, path=problem.path_of(crate), offset=offset)


def remove(problem: SearchProblem, pieces: Sequence[Piece]) -> Edit:
    """They are one body, or cells of one map."""
    text = f"remove {_located(problem, pieces[0], 'wall')}"
    if pieces[0].cell is not None:
        x, y = middle_of(box_round(pieces))
        tiles = "the tile" if len(pieces) == 1 else f"the {len(pieces)} tiles"
        text = f"erase {tiles} at ({x:g}, {y:g})"
    return _edit(problem, edits.REMOVE, text, _REMOVAL, pieces)


def set_part(
    problem: SearchProblem, pieces: Sequence[Piece], setting: str, value: float | str
) -> Edit:
    """They are one body, or cells of one map."""
    piece = pieces[0]
    old, name = getattr(piece.part, setting), name_of(problem, piece)
    if isinstance(value, str):
        text, extent = f'change the {setting} of {name} from "{old}" to "{value}"', 8.0 * _SETTING
    else:
        verb = "lower" if value < old else "raise"
        text = f"{verb} the {setting} of {name} from {old:g} to {value:g}"
        extent = _SETTING * abs(value - old)
    text += "" if piece.cell is None else " in the tile set"
    edit = _edit(problem, edits.SET, text, extent, pieces)
    return edit._replace(holder=type(piece.part).__name__, setting=setting, value=value)


def tune(problem: SearchProblem, setting: str, value: float) -> Edit:
    hero, old = problem.hero, getattr(problem.controller, setting)
    text = f"raise the {setting} of {problem.called(hero, 'hero')} from {old:g} to {value:g}"
    (x, y), (width, height) = hero.bounds.position, hero.bounds.size
    box = x - width / 2, y - height / 2, x + width / 2, y + height / 2
    edit = Edit(edits.SET, text, _TUNING + value / old, box, hero._id, problem.path_of(hero))
    return edit._replace(holder=edits.CONTROLLER, setting=setting, value=value)


def _steps(x: float, y: float) -> str:
    ways = (x, "left", "right"), (y, "up", "down")
    return " and ".join(f"{abs(n):g} px {names[n > 0]}" for n, *names in ways if n)


def _located(problem: SearchProblem, piece: Piece, noun: str) -> str:
    return _placed(problem, piece.body, name_of(problem, piece, noun), piece.position)


def _placed(problem: SearchProblem, body: Body, name: str, position: Pair) -> str:
    is_named = not problem.called(body, "").startswith("the ")
    return name if is_named else "{} at ({:g}, {:g})".format(name, *position)


def _edit(
    problem: SearchProblem, action: str, text: str, extent: float, pieces: Sequence[Piece]
) -> Edit:
    body, cells = pieces[0].body, tuple(p.cell for p in pieces if p.cell is not None)
    return Edit(action, text, extent, box_round(pieces), body._id, problem.path_of(body), cells)
