"""What a conversion tells its user."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

#: Kinds of entry: a line that needs a person, a thing that is not kept, and a difference.
EDIT, LOST, NOTE = "edit", "lost", "note"

_TITLES = {
    EDIT: "Needs you",
    LOST: "Cannot be kept",
    NOTE: "Differs, or was changed for you",
}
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

    def of_kind(self, kind: str) -> list[Entry]:
        return sorted(entry for entry in self.entries if entry.kind == kind)

    def to_json(self) -> dict[str, Any]:
        listed = {f"{kind}s": self.of_kind(kind) for kind in (EDIT, NOTE)} | {
            LOST: self.of_kind(LOST)
        }
        entries = {name: [each._asdict() for each in found] for name, found in listed.items()}
        return {"nodes": dict(sorted(self.nodes.items())), "files": self.files, **entries}

    def to_text(self) -> str:
        nodes = ", ".join(f"{count:,} {name}" for name, count in sorted(self.nodes.items()))
        parts = [f"Nodes: {nodes or 'none'}. Files to change: {len(self.files):,}."]
        parts += filter(None, map(self.section, _TITLES))
        return "\n\n".join(parts)

    def section(self, kind: str) -> str:
        """Entries with one message are grouped. Only notes leave places out."""
        groups: dict[str, list[Entry]] = {}
        for entry in self.of_kind(kind):
            groups.setdefault(entry.message, []).append(entry)
        lines = [f"{_TITLES[kind]} ({sum(map(len, groups.values())):,}):"] if groups else []
        for message, entries in groups.items():
            shown = entries[:_PLACES_SHOWN] if kind == NOTE else entries
            lines.append(f"  {message}")
            lines += [f"    {e.file}:{e.line}: {e.subject}".rstrip(": ") for e in shown]
            if len(entries) > len(shown):
                lines.append(f"    and {len(entries) - len(shown):,} more")
        return "\n".join(lines)
