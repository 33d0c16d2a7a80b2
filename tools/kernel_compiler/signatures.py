"""What the annotations of kernels say, without Numba."""

import typing
from collections.abc import Callable
from typing import Any, NamedTuple

from rectphys._kernels import language


class Kernel(NamedTuple):
    function: Callable[..., Any]
    role: str
    #: By name: int, float, bool, "state", "box", a record's dtype or a `language.Table`.
    parameters: dict[str, Any]
    #: One of those, None, or a list for a tuple.
    result: Any


def _plain(annotation: Any) -> Any:
    if typing.get_origin(annotation) is tuple:
        return [_plain(item) for item in typing.get_args(annotation)]
    if annotation is type(None):
        return None
    return annotation if annotation in (int, float, bool) else annotation.__metadata__[0]


def symbol_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__.removeprefix('rectphys._kernels.')}.{function.__name__}"


def _describe(function: Callable[..., Any], role: str) -> Kernel:
    hints = typing.get_type_hints(function, include_extras=True)
    result = _plain(hints.pop("return"))
    return Kernel(function, role, {name: _plain(hint) for name, hint in hints.items()}, result)


KERNELS = dict(
    sorted((symbol_of(each), _describe(each, role)) for each, role in language.DECLARED.items())
)
