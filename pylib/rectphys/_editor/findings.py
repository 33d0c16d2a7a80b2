"""What a search found, as the lines of the editor's list. The gravest come first."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from rectphys._bridge.messages import Rect2, Vector2, Vector2i
from rectphys._checks import Pair
from rectphys._editor.protocol import Finding, LevelEdit
from rectphys._editor.runs import write_run
from rectphys._exploring.edits import Edit
from rectphys._exploring.findings import TIGHT_TICKS, Exploration, Run, Target
from rectphys._exploring.inventory import middle_of
from rectphys._exploring.proof import as_run

_MOST_LINES = 6  # of one kind; a last line stands for the rest
_RUN_UP = 1.0  # seconds before a place from which its run is played
_NOTABLE = 0.05  # the least risk that is pointed at


def listed(found: Exploration, keys: dict[int, int]) -> list[Finding]:
    """`keys` has the key of each body's node, by its id."""
    lines = [
        _line("soft_lock", lock.cause, [lock.position], lock.run, path=lock.path)
        for lock in found.soft_locks
    ]
    if found.parted is not None:
        text, place = f"In Godot, {found.parted.reason}", found.parted.position
        lines.append(
            _line(
                "parted",
                text,
                [place],
                found.run,
                _tick_before(found, found.path, place) if found.run else 0,
            )
        )
    if found.blocked is not None:
        label = "Blocked" if found.complete else "Perhaps blocked"
        lines.append(_line("blocked", f"{label}: {found.blocked.reason}", [found.blocked.position]))
    for fix in found.fixes:
        places = [middle_of(edit.box_after) for edit in fix.edits]
        tick = _tick_before(found, fix.path, places[0])
        line = _line("fix", f"Fix: {fix.description}", places, fix.run, tick, fix.path)
        lines.append(line._replace(edits=[_write_edit(edit, keys) for edit in fix.edits]))
    lines += _of_targets(found, "unreached", "{} was not reached", found.unreached)
    lines += _of_targets(found, "unknown", "{} may or may not be in reach", found.unknown)
    lines += _of_difficulty(found)
    lines += _of_targets(found, "bypassed", "{} can be skipped", found.bypassed)
    lines += [_line("unknown", f"It is not known {each}") for each in found.open_questions]
    lines += [_line("unknown", f"Not fitted: {each}") for each in found.not_fitted]
    where = " in the estimate" * found.is_estimate
    return lines + [_line("fine", f"There is no soft lock{where}")] * found.has_no_soft_lock


def read_edit(edit: LevelEdit, body_id: int) -> Edit:
    x, y, width, height = edit.box
    cells = tuple((column, row) for column, row in edit.cells)
    box, offset = (x, y, x + width, y + height), (edit.offset.x, edit.offset.y)
    return Edit(edit.action, "", 0, box, body_id, "", cells, offset, *edit[-3:])


def _write_edit(edit: Edit, keys: dict[int, int]) -> LevelEdit:
    left, top, right, bottom = edit.box
    cells, box = (
        [Vector2i(*cell) for cell in edit.cells],
        Rect2(left, top, right - left, bottom - top),
    )
    return LevelEdit(
        edit.action, keys.get(edit.body, 0), cells, box, Vector2(*edit.offset), *edit[-3:]
    )


def _line(
    kind: str,
    text: str,
    places: Sequence[Pair] = (),
    run: Run | None = None,
    tick: int = 0,
    path: Any = (),
) -> Finding:
    points, trail = (np.array(each, np.float64).reshape(-1, 2) for each in (places, path))
    return Finding(kind, f"{text}.", points, write_run(run or []), tick, trail, [])


def _tick_before(found: Exploration, path: Any, place: Pair) -> int:
    nearest = int(np.abs(path - place).sum(axis=1).argmin())
    return max(nearest - round(_RUN_UP * found._world.tick_rate), 0)


def _of_targets(
    found: Exploration, kind: str, pattern: str, targets: list[Target]
) -> Iterator[Finding]:
    shown = targets if len(targets) <= _MOST_LINES else targets[: _MOST_LINES - 1]
    for each in shown:
        name = each.name if each.cell is None else f"A {each.kind} of {each.name}"
        if kind != "bypassed":
            yield _line(kind, pattern.format(name), [each.position])
            continue
        actions, path = found._bypasses[each]
        tick = _tick_before(found, path, each.position)
        yield _line(kind, pattern.format(name), [each.position], as_run(actions), tick, path)
    if rest := targets[len(shown) :]:
        text = pattern.format(f"Each of {len(rest):,} more")
        yield _line(kind, text, [each.position for each in rest])


def _of_difficulty(found: Exploration) -> Iterator[Finding]:
    if found.difficulty is None:
        return
    text = f"Difficulty {found.difficulty:.2f}: a player whose timing is a little off fails"
    text += f" {round(100 * found.difficulty)} of 100 tries"
    if found.hardest is None or found.risks.max() < _NOTABLE:
        yield _line("fine", text, run=found.run)
    else:
        tick = _tick_before(found, found.path, found.hardest)
        yield _line("hard", f"{text}, most often here", [found.hardest], found.run, tick)
    tight = [press for press in found.presses if press.early + press.late < TIGHT_TICKS]
    for press in sorted(tight, key=lambda each: each.early + each.late)[:_MOST_LINES]:
        seconds = (press.early + press.late + 1) / found._world.tick_rate
        text = f"This {press.button} must be timed to within {seconds:.2f} s"
        tick = max(press.tick - round(_RUN_UP * found._world.tick_rate), 0)
        yield _line("tight", text, [press.position], found.run, tick)
