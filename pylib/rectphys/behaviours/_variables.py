"""The globals and class attributes of a behaviour's file, which may be state as well."""

import contextlib
from collections.abc import Iterator
from typing import Any

from rectphys._plain_data import Decoder, Encoder
from rectphys.behaviours._loading import Code

_REFUSED = object()


class Variables:
    """Only those that have changed are saved, so that a constant can be tuned under an old save."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._first = {name: self._encoded(value) for name, value in self._values()}

    def have_changed(self) -> bool:
        first = self._first
        return any(
            self._encoded(value) != first.get(name, _REFUSED) for name, value in self._values()
        )

    def save(self, encoder: Encoder) -> Iterator[tuple[str, Any]]:
        for name, value in self._values():
            if self._encoded(value) != self._first.get(name, _REFUSED) or encoder.has_seen(value):
                try:
                    yield name, encoder.encode(value, self._code.names)
                except TypeError as error:
                    raise TypeError(f"{self._code.file}: {name}: {error}") from None

    def restore(self, saved: dict[str, Any]) -> None:
        values, names = dict(self._values()), self._code.names
        for name, value in values.items():
            first = self._first.get(name, _REFUSED)
            if name not in saved and first is not _REFUSED and self._encoded(value) != first:
                self._set(name, Decoder(int, int).decode(first, names))
        for name, value in saved.items():
            if self._first.get(name) is not _REFUSED and "__" not in name:
                self._set(name, value)

    def _values(self) -> Iterator[tuple[str, Any]]:
        cls = self._code.cls
        for prefix, names in (("", self._code.names), (f"{cls.__name__}.", vars(cls))):
            for name, value in names.items():
                if not name.startswith("__") and not callable(value):
                    yield prefix + name, value

    def _encoded(self, value: Any) -> Any:
        if type(value) in (bool, int, float, str):
            return value
        with contextlib.suppress(TypeError):
            return Encoder().encode(value, self._code.names)
        return _REFUSED

    def _set(self, name: str, value: Any) -> None:
        """A snapshot may give a variable a value, but replace no function or class."""
        holder, _, own = name.rpartition(".")
        names: Any = self._code.names
        if holder and not callable(getattr(self._code.cls, own, None)):
            setattr(self._code.cls, own, value)
        elif not holder and not callable(names.get(own)):
            names[own] = value
