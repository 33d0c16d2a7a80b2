"""What a rule finds wrong with a node."""

from typing import NamedTuple


class Finding(NamedTuple):
    rule: str
    message: str
    #: "error" if the level cannot play as it was drawn, and otherwise "warning".
    severity: str = "warning"
