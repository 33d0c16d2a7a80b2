"""A behaviour's parameters, for the inspector. Its file is read and never run."""

from typing import Any

from rectphys._bridge.dispatch import Session, request
from rectphys._bridge.messages import Vector2
from rectphys._editor.protocol import ParameterField
from rectphys.behaviours._parameters import Parameter, describe

_PLAIN: dict[str, Any] = {"bool": bool, "int": int, "float": int | float, "str": str, "pair": tuple}


@request("editor_parameters")
def parameters(session: Session, path: str) -> list[ParameterField]:
    """A behaviour's parameters. A file that cannot be read gets a warning."""
    if session.project is None:
        return []
    try:
        return list(map(_field, describe(session.project / path.removeprefix("res://")).parameters))
    except ValueError:
        return []


def _field(parameter: Parameter) -> ParameterField:
    """A field would show a wrong value for a default that it cannot hold, so that gets none."""
    name, kind, default, text = parameter
    if kind == "body":
        return ParameterField(name, kind, None, text)
    numbers = default if isinstance(default, tuple) else [] if kind == "str" else [default]
    is_shown = isinstance(default, _PLAIN.get(kind, ())) and all(
        isinstance(n, int | float) and abs(n) < 2**63 for n in numbers
    )
    if not is_shown or (kind == "pair" and len(numbers) != 2):
        return ParameterField(name, "any", None, text)
    return ParameterField(name, kind, Vector2(*default) if kind == "pair" else default, text)
