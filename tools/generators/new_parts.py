"""The places that a newly declared part lacks: its script, its docs and a piece in the palette."""

import json
import textwrap
from pathlib import Path

from rectphys._state import parts

_PIECES = "addons/rectphys/editor/parts/pieces.gd"
_PAGE, _AFTER_THE_PARTS = "docs/parts.md", "## Tiles\n"


def places(root: Path) -> dict[Path, str]:
    """The files that must be made or added to, with the new regions still empty."""
    found = {}
    for name, kind in parts.KINDS.items():
        if not (script := root / f"addons/rectphys/nodes/rect_{kind.snake_name}.gd").exists():
            found[script] = f"@tool\n# generated: {name} part\n# end generated\n"
        page = found.get(root / _PAGE) or (root / _PAGE).read_text("utf-8")
        if (start := f"<!-- generated: {name} settings -->") not in page:
            before, after = page.split(_AFTER_THE_PARTS)
            section = f"## {name}\n\n{start}\n<!-- end generated -->\n\n"
            found[root / _PAGE] = before + section + _AFTER_THE_PARTS + after
    return found


def plain_pieces(root: Path) -> list[str]:
    """A piece for each part that none of the palette's hand-written ones carries."""
    by_hand = (root / _PIECES).read_text("utf-8").partition("# generated: plain pieces")[0]
    lines = []
    for name, kind in parts.KINDS.items():
        if f'"Rect{name}"' not in by_hand:
            text = textwrap.wrap(kind.help.replace("`", ""), 80, drop_whitespace=False)
            entries = [
                json.dumps(kind.snake_name),
                "\n+ ".join(json.dumps(line, ensure_ascii=False) for line in text),
                "_ZONE" if kind.is_sensor else "_STATIC",
                f'{{"part": ["Rect{name}", {{}}]}}',
            ]
            inner = "\n".join(f"{entry}," for entry in entries).split("\n")
            lines += [f'"{name}":', "[", *(f"\t{line}" for line in inner), "],"]
    return lines
