"""Enable the plugin in `project.godot`, leaving every other byte as it is."""

import re
from pathlib import Path

from rectphys._packaging.setup import SetupError

NAME = "project.godot"
_PLUGIN = b'"res://addons/rectphys/plugin.cfg"'
_STRING_OR_COMMENT = re.compile(rb'"(?:[^"\\]|\\.)*"|;[^\r\n]*', re.DOTALL)
_SECTION = re.compile(rb"^[ \t]*\[([\w./-]+)\][ \t\r]*$", re.MULTILINE)
_LIST = re.compile(rb'\s*(?:PackedStringArray\s*\(([\s,"]*)\)|\[([\s,"]*)\])')
_GODOT_4_FORMAT = 5


def find_project(path: Path) -> Path:
    """The folder of the Godot 4 project at `path`, which may also name its project file."""
    folder = (path.parent if path.name == NAME else path).resolve()
    if not (folder / NAME).is_file():
        raise SetupError(
            f"{folder} has no {NAME}. Name the folder of a Godot project, or create the project "
            "in Godot first."
        )
    outline = _outline((folder / NAME).read_bytes())
    if marker := re.search(rb"^<{7}", outline, re.MULTILINE):
        line = outline.count(b"\n", 0, marker.start()) + 1
        raise SetupError(f"{folder / NAME}:{line}: a merge conflict. Resolve it first.")
    found = re.search(rb"^\s*config_version\s*=\s*(\d{1,9})", outline, re.MULTILINE)
    if found and int(found[1]) < _GODOT_4_FORMAT:
        raise SetupError(f"{folder} is a Godot 3 project. Convert it with Godot 4.6 or later.")
    return folder


def with_plugin_enabled(text: bytes) -> bytes:
    newline = b"\r\n" if b"\r\n" in text else b"\n"
    setting = b"enabled=PackedStringArray(" + _PLUGIN + b")" + newline
    outline = _outline(text)
    sections = _plugin_sections(outline)
    key = re.compile(rb"^[ \t]*enabled[ \t]*=", re.MULTILINE)
    # Of a repeated key, Godot takes the last.
    keys = [found for start, end in sections for found in key.finditer(outline, start, end)]
    if keys:
        return _add_to_list(text, outline, keys[-1].end())
    if text and not text.endswith(b"\n"):
        text += newline
    if sections:
        after_header = text.index(b"\n", sections[-1][0]) + 1
        return text[:after_header] + newline + setting + text[after_header:]
    return text + newline + b"[editor_plugins]" + newline * 2 + setting


def _outline(text: bytes) -> bytes:
    """The text with comments blanked and strings filled with quotes, at the same offsets."""

    def hide(found: re.Match[bytes]) -> bytes:
        return re.sub(rb"[^\n]", b'"' if found[0].startswith(b'"') else b" ", found[0])

    return re.sub(rb"\A\xef\xbb\xbf", b"   ", _STRING_OR_COMMENT.sub(hide, text))


def _plugin_sections(outline: bytes) -> list[tuple[int, int]]:
    headers = list(_SECTION.finditer(outline))
    ends = [header.start() for header in headers[1:]] + [len(outline)]
    return [
        (header.end(), end)
        for header, end in zip(headers, ends, strict=False)
        if header[1] == b"editor_plugins"
    ]


def _add_to_list(text: bytes, outline: bytes, start: int) -> bytes:
    value = _LIST.match(outline, start)
    if value is None:
        line = text.count(b"\n", 0, start) + 1
        raise SetupError(f"{NAME}:{line}: `enabled` is not a list of plugins. Mend or delete it.")
    first, last = value.span(value.lastindex or 1)
    if _PLUGIN in _STRING_OR_COMMENT.findall(text, first, last):
        return text
    after_items = outline.rfind(b'"', first, last) + 1
    if after_items:
        return text[:after_items] + b", " + _PLUGIN + text[after_items:]
    return text[:first] + _PLUGIN + text[first:]
