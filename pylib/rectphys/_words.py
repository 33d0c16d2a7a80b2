"""Wording that messages share."""

import re

# Control codes, what turns or breaks a line, and the halves of characters that no encoding takes.
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def count(number: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if re.search("[^aeiou]y$", noun) else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def printable(text: object, most: int | None = None) -> str:
    """A user's or a stranger's text as one line, which a terminal shows and does not obey."""
    return _NOT_TEXT.sub("?", str(text)[:most])
