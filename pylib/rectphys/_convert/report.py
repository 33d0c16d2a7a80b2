"""What a conversion tells its user."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rectphys._words import count, printable

#: Kinds of entry: what the game is built on and cannot have, what keeps it from running, any other
#: line that needs a person, a thing that is not kept, and a difference.
NEED, STOP, EDIT, LOST, NOTE = "need", "stop", "edit", "lost", "note"

_TITLES = {
    NEED: "Needs torque or joints, which rectphys does not have",
    STOP: "Needs you, or the game will not run",
    EDIT: "Needs you",
    LOST: "Cannot be kept",
    NOTE: "Differs, or was changed for you",
}
_LISTS = {"needs": [NEED], "edits": [NEED, STOP, EDIT], "lost": [LOST], "notes": [NOTE]}
_PLACES_SHOWN = 3


class Entry(NamedTuple):
    kind: str
    #: As scenes write it. Lines count in the file as it was before the conversion.
    file: str
    line: int
    message: str
    #: The line of code, or the node's name.
    subject: str = ""


@dataclass
class Report:
    #: How many nodes of each of Godot's classes are converted.
    nodes: Counter[str] = field(default_factory=Counter)
    files: list[str] = field(default_factory=list)
    entries: dict[Entry, None] = field(default_factory=dict)

    def add(self, kind: str, file: str, line: int, message: str, subject: str = "") -> None:
        self.entries[Entry(kind, file, line, message, subject)] = None

    def of_kind(self, *kinds: str) -> list[Entry]:
        return sorted((entry for entry in self.entries if entry.kind in kinds), key=lambda e: e[1:])

    @property
    def will_run(self) -> bool:
        return not self.of_kind(NEED, STOP)

    def verdict(self, is_loaded: bool) -> str:
        """`is_loaded` says that Godot has tried the converted files."""
        if not self.will_run:
            cause = "It needs torque or joints. " * bool(self.of_kind(NEED))
            return f"The game will not run as it is. {cause}Mend {self._places(NEED, STOP)}."
        ground = "Godot loads its scripts" if is_loaded else "Going by its files alone"
        start = f"The game will run. {ground}." if is_loaded else f"{ground}, the game will run."
        if not self.of_kind(EDIT):
            return start
        return f"{start} It may not play as it did until you have seen to {self._places(EDIT)}."

    def _places(self, *kinds: str) -> str:
        places = list(dict.fromkeys(f"{each.file}:{each.line}" for each in self.of_kind(*kinds)))
        shown = printable(", ".join(places[:_PLACES_SHOWN]))
        more = len(places) - _PLACES_SHOWN
        return f"{shown} and {count(more, 'more line')}" if more > 0 else shown

    def to_json(self) -> dict[str, Any]:
        entries = {
            name: [each._asdict() for each in self.of_kind(*kinds)]
            for name, kinds in _LISTS.items()
        }
        return {"nodes": dict(sorted(self.nodes.items())), "files": self.files, **entries}

    def to_text(self) -> str:
        nodes = ", ".join(f"{number:,} {name}" for name, number in sorted(self.nodes.items()))
        parts = [f"Nodes: {nodes or 'none'}. Files to change: {len(self.files):,}."]
        parts += filter(None, map(self.section, _TITLES))
        return "\n\n".join(parts)

    def section(self, kind: str) -> str:
        """Entries with one message are grouped."""
        groups: dict[str, list[Entry]] = {}
        for entry in self.of_kind(kind):
            groups.setdefault(entry.message, []).append(entry)
        lines = [f"{_TITLES[kind]} ({sum(map(len, groups.values())):,}):"] if groups else []
        for message, entries in groups.items():
            lines.append(f"  {message}")
            lines += [f"    {e.file}:{e.line}: {e.subject}".rstrip(": ") for e in entries]
        return "\n".join(lines)
