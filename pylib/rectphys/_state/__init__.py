"""Every array of the engine, declared once."""

from .ops import RULES, Op
from .store import Store

__all__ = ["RULES", "Op", "Store"]
