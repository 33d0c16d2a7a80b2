"""Refuses a level with too many bodies at once, and not after a minute of reading it."""

import re
from collections.abc import Callable

from rectphys._godot_files.document import Document, Section
from rectphys._godot_files.source import Source
from rectphys._godot_files.tree import MAX_NODES, TreeBuilder
from rectphys._state.constants import MAX_BODIES

_TOO_MANY = f"the level has more than {MAX_BODIES:,} bodies; split it, or use tiles"
_BODY_SCRIPT = re.compile(r'nodes/rect_body\.gd" id=("[^"\n]{1,80}")')


def check_text(source: Source) -> None:
    """Count in the text as Godot writes it. What this misses is counted after parsing."""
    if source.text.count("\n[node ") > MAX_NODES:
        raise source.error(0, f"the scene has more than {MAX_NODES:,} nodes; split it")
    script = _BODY_SCRIPT.search(source.text)
    if script and source.text.count(f"\nscript = ExtResource({script[1]})") > MAX_BODIES:
        raise source.error(script.start(), _TOO_MANY)


def check_bodies(
    builder: TreeBuilder, document: Document, is_body: Callable[[Section], bool]
) -> None:
    """Count through instances, which must be known to have no circle."""
    counts: dict[Section, int] = {}

    def count(scene: Document) -> int:
        if scene.heading not in counts:
            total = 0
            for section in scene.nodes:
                inner = builder.instanced(section)
                total += count(inner) if inner else is_body(section)
                if total > MAX_BODIES:
                    raise section.place.error(_TOO_MANY)
            counts[scene.heading] = total
        return counts[scene.heading]

    count(document)
