"""Findings in a designer's words: no ticks, no coordinates, and settings by their labels."""

import re

from rectphys._exploring.findings import Exploration
from rectphys._words import count

_MOST_MOVES = 4
_NUMBER = r"-?\d[\d.e+]*"
_PLACE = rf"\({_NUMBER}, {_NUMBER}\)"
_SETTING = re.compile(r"\b((?:[Ll]ower|[Rr]aise|[Cc]hange) the )([a-z_]+)(?= of )")
_REWORDED = {
    rf" at {_PLACE}": " here",
    rf" near {_PLACE}": " out of the level",
    r"used up its budget of [\d,]+ states": "used up its budget",
    r"the layers in its collision_mask": "the layers that it meets",
    r"None of its layers is in the collision_mask of (.*?), so": r"\1 meets none of its layers, so",
    r"Its collision_mask has none": "It meets none",
    r"Make it a sensor\.": "Turn on Collision > Pass Through.",
    r"Put it on a sensor\.": "Use the Room piece.",
    r"\bslide_mode\b": "Slide Mode",
    r"Set `to` to another body": "Join it to another body",
    r"Give a Pickup or a Switch that channel\.": "Join a key or a switch to it.",
}


def plain(text: str) -> str:
    """A sentence of the search or of the checks, which the command line gives with its figures."""
    for pattern, replacement in _REWORDED.items():
        text = re.sub(pattern, replacement, text)
    return _SETTING.sub(lambda found: found[1] + found[2].replace("_", " ").title(), text)


def finished_in(seconds: float, is_guess: bool = False) -> str:
    return f"Can {'probably ' * is_guess}be finished, in {seconds:.1f} s"


def verdict(found: Exploration) -> str:
    played = f", playing {found.hero.rpartition('/')[2]}" if found._has_other_heroes else ""
    estimate = "; the hero is an estimate" * (found.is_estimate and not found.confirmed)
    if found.run is None:
        text = f"No way found{played}"
        if not found.complete:
            text = f"No way found yet{played}, but the search ended early, so there may be one"
        moves = ", ".join(found.not_fitted[:_MOST_MOVES])
        unfitted = f", and may have a move that was not fitted ({moves})" if moves else ""
        return text + estimate + unfitted
    rate = found._world.tick_rate
    if found.parted is not None:
        seconds = found.parted.tick / rate
        return f"Not confirmed: after {seconds:.1f} s in the real game, {found.parted.reason}"
    text = finished_in(len(found.run) / rate, bool(estimate)) + played
    text += f", by a run with {count(found.deaths, 'death')}" if found.deaths else ""
    text += ", confirmed in Godot" if found.confirmed else ""
    text += f", but has {count(len(found.soft_locks), 'soft lock')}" if found.soft_locks else ""
    return text + estimate
