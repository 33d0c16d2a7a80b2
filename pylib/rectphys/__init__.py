"""Exact, deterministic arcade physics."""

import importlib
from typing import TYPE_CHECKING, Any

from .bodies import Bodies
from .body import Body, Contact, Hit, Overlap, Touch
from .controllers import Patrol, Platformer, TopDown
from .events import Event, Events
from .parts import (
    Checkpoint,
    Crumbling,
    Door,
    Goal,
    Hazard,
    Ladder,
    Part,
    Pickup,
    Portal,
    Raft,
    Spring,
    Switch,
    Water,
    Wind,
)
from .shapes import Penetration, Polygon, Rect, Relation, penetration, relation
from .tiles import Tile, TileMap
from .world import World

if TYPE_CHECKING:
    from .behaviours import Behaviour, BehaviourError, Behaviours
    from .levels._godot.source import LevelError
    from .levels.level import Level, load_level
    from .playtest import Playtest

__version__ = "0.2.0"

__all__ = [
    "Behaviour",
    "BehaviourError",
    "Behaviours",
    "Bodies",
    "Body",
    "Checkpoint",
    "Contact",
    "Crumbling",
    "Door",
    "Event",
    "Events",
    "Goal",
    "Hazard",
    "Hit",
    "Ladder",
    "Level",
    "LevelError",
    "Overlap",
    "Part",
    "Patrol",
    "Penetration",
    "Pickup",
    "Platformer",
    "Playtest",
    "Polygon",
    "Portal",
    "Raft",
    "Rect",
    "Relation",
    "Spring",
    "Switch",
    "Tile",
    "TileMap",
    "TopDown",
    "Touch",
    "Water",
    "Wind",
    "World",
    "load_level",
    "penetration",
    "relation",
]

# Loaded on first use, so that a game pays for neither the scene reader nor Pillow.
_LAZY = {
    **dict.fromkeys(["Behaviour", "BehaviourError", "Behaviours"], ".behaviours"),
    **dict.fromkeys(["Level", "LevelError", "load_level"], ".levels.level"),
    "Playtest": ".playtest",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module 'rectphys' has no attribute {name!r}")
        return getattr(importlib.import_module(_LAZY[name], __name__), name)
