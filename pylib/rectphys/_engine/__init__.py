"""The world without handles or names for things: checked commands on ids and arrays."""

from .core import Engine
from .errors import EditError
from .store import Store

__all__ = ["EditError", "Engine", "Store"]
