"""Recording version 1. Its heading ends after the node path, and it stores no poses."""

from collections.abc import Sequence
from typing import Any

VERSION = 1
_PHYSICS_REVISION = 1


def rules(rest_of_heading: Sequence[Any]) -> tuple[None, int]:
    """What later headings end in: the tick rate, which only its snapshot has, and the revision."""
    if rest_of_heading:
        raise ValueError("it has no heading")
    return None, _PHYSICS_REVISION
