"""A text file, and errors that point into it."""

import bisect
import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from rectphys._state.constants import MAX_FILE_BYTES, MAX_NESTING

MAX_DEPTH = MAX_NESTING

_CONFLICT = re.compile(r"^(?:<{7}|={7}|>{7}|\|{7})(?:[ \t].*)?$", re.MULTILINE)
_WHOLE_CONFLICT = re.compile(r"\n<{7}[ \n]")


class LevelError(ValueError):
    """A level cannot be read. It has the `file`, the `line` (or None) and the `reason`."""

    def __init__(self, file: Path, line: int | None, reason: str) -> None:
        super().__init__(file, line, reason)
        self.file = file
        self.line = line
        self.reason = reason

    def __str__(self) -> str:
        return f"{spot(self.file, self.line)}: {self.reason}"


def spot(file: Path, line: int | None) -> str:
    """`file:line`, from the working folder if the file is below it."""
    here = Path.cwd()
    shown = file.relative_to(here) if here in file.parents else file
    return f"{shown}" if line is None else f"{shown}:{line}"


class Source:
    """A file's text, with every line ending in a plain line feed."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text

    @cached_property
    def _line_ends(self) -> list[int]:
        return [match.start() for match in re.finditer("\n", self.text)]

    def line_at(self, offset: int) -> int:
        return bisect.bisect_left(self._line_ends, offset) + 1

    def error(self, offset: int, reason: str) -> LevelError:
        return LevelError(self.path, self.text.count("\n", 0, offset) + 1, reason)

    def syntax_error(self, offset: int, expected: str) -> LevelError:
        """Name the likeliest cause of text that makes no sense at `offset`."""
        conflict = _CONFLICT.search(self.text)
        if conflict:
            return self.conflict_error(conflict.start())
        rest = self.text[offset : offset + 200].strip()
        if not rest or (offset + 200 > len(self.text) and "\n" not in self.text[offset:]):
            return self.cut_error(min(offset, len(self.text.rstrip())), expected)
        found = rest.split("\n")[0][:40]
        if found.startswith(("#", "//")):
            reason = "is no comment to Godot, which would lose the next line; begin comments with ;"
            return self.error(offset, f"{found!r} {reason}")
        if "\xa0" in self.text[offset : offset + 200].lstrip(" \t\n").split("\n")[0]:
            return self.error(offset, "there is a no-break space here; use an ordinary one")
        if found.lower() in ("true", "false"):
            return self.error(offset, f"Godot cannot read {found}; write {found.lower()}")
        return self.error(offset, f"expected {expected}, found {found!r}")

    def cut_error(self, offset: int, expected: str) -> LevelError:
        reason = f"the file ends without {expected}; it may be cut short, so restore a whole copy"
        return self.error(offset, reason)

    def conflict_error(self, offset: int) -> LevelError:
        return self.error(offset, "a merge-conflict marker; finish the merge first")


class Place(NamedTuple):
    """A spot in a file. Its line is counted only when someone asks."""

    source: Source
    offset: int

    @property
    def file(self) -> Path:
        return self.source.path

    @property
    def line(self) -> int:
        return self.source.line_at(self.offset)

    def error(self, reason: str) -> LevelError:
        return LevelError(self.file, self.line, reason)


def is_file(path: Path) -> bool:
    """False for folders, pipes and devices, and for names that the system refuses."""
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False


def read_source(path: Path) -> Source:
    if not is_file(path):
        raise LevelError(path, None, "there is no such file")
    try:
        size = path.stat().st_size
        if size > MAX_FILE_BYTES:
            reason = f"the file has {size:,} bytes, past the limit of 256 MB; split it"
            raise LevelError(path, None, reason)
        return decode_source(path, path.read_bytes())
    except OSError as error:
        raise LevelError(path, None, f"cannot be read: {error.strerror}") from None


def decode_source(path: Path, data: bytes) -> Source:
    if data.startswith((b"RSRC", b"RSCC")):
        raise LevelError(path, 1, "this is a binary Godot file; save it as .tscn or .tres")
    if data.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" in data[:4]:
        raise LevelError(path, 1, "this is UTF-16 or binary, not UTF-8; save it as UTF-8")
    if data.startswith(b"version https://git-lfs"):
        raise LevelError(path, 1, "this is a Git LFS pointer; run `git lfs pull`")
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        if error.reason == "unexpected end of data":
            raise LevelError(path, line, "the file is cut short inside a letter") from None
        reason = f"byte {data[error.start]:#04x} is not UTF-8; save the file as UTF-8"
        raise LevelError(path, line, reason) from None
    if "\r" in text:
        text = re.sub(r"\r\r?\n?", "\n", text)
    source = Source(path, text)
    # A conflict inside a string of several lines, such as a built-in script, would parse.
    conflict = _WHOLE_CONFLICT.search(text)
    if conflict and text.find("\n>>>>>>>", conflict.end()) >= 0:
        raise source.conflict_error(conflict.start() + 1)
    return source
