"""Version 1 of a snapshot's behaviours. It holds no user data, and no variables of their files."""

from typing import Any

VERSION = 1


def migrate(rest: list[Any]) -> tuple[Any, list[Any], list[Any]]:
    """What follows the version, as version 2 has it."""
    (attached,) = rest
    return attached, [], []
