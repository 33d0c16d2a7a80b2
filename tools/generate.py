"""Writes what follows from the declarations in `rectphys/_state` and in the bridge.

It fills each region between `generated: NAME` and `end generated` in the library, the addon and the
docs, and first makes those that a new part lacks. With `--check`, it changes nothing, and fails if
any is stale.
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT / "pylib"), str(ROOT / "tools")]

from generators import gdscript, gdscript_input, markdown, new_parts, python, wire  # noqa: E402

_REGION = re.compile(
    r"^(([ \t]*)(?:#|//|<!--) generated: (.+?)(?: -->)?\n).*?(^[ \t]*(?:#|//|<!--) end generated)",
    re.MULTILINE | re.DOTALL,
)
_PIECES = {"plain pieces": new_parts.plain_pieces(ROOT)}
_PLACES = [
    ("pylib/rectphys", "*.py", python.REGIONS),
    ("addons/rectphys", "*.gd", gdscript.REGIONS | gdscript_input.REGIONS | _PIECES | wire.REGIONS),
    ("pylib/rectphys", "*.h", wire.HEADER_REGIONS),
    ("docs", "*.md", markdown.REGIONS),
]


def _filled(text: str, regions: dict[str, list[str]]) -> str:
    def fill(found: re.Match[str]) -> str:
        lines = (f"{found[2]}{line}".rstrip() + "\n" for line in regions[found[3]])
        return found[1] + "".join(lines) + found[4]

    return _REGION.sub(fill, text)


def stale() -> dict[Path, str]:
    """What each file that is out of date should hold."""
    found, begun = {}, new_parts.places(ROOT)
    for folder, pattern, regions in _PLACES:
        new = [path for path in begun if path.match(pattern)]
        for path in sorted({*(ROOT / folder).rglob(pattern), *new}):
            text = begun.get(path) or path.read_text("utf-8")
            if (fresh := _filled(text, regions)) != text or path in begun:
                found[path] = fresh
    return found


def main(arguments: list[str]) -> int:
    checks, files = arguments == ["--check"], stale()
    for path, text in files.items():
        print(f"{'Stale' if checks else 'Wrote'}: {path.relative_to(ROOT)}")
        if not checks:
            path.write_text(text, "utf-8", newline="\n")
    return int(checks and bool(files))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
