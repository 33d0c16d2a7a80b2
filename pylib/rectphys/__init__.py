"""Exact, deterministic arcade physics."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._exploring.any_hero import explore
    from ._exploring.findings import Exploration
    from ._godot_files.source import LevelError
    from .behaviours import Behaviour, BehaviourError, Behaviours
    from .bodies import Bodies
    from .body import Body, Contact, Hit, Overlap, Touch
    from .controllers import Chase, Patrol, Platformer, Tank, TopDown
    from .events import Event, Events
    from .levels.level import Level, load_level
    from .playtest import Playtest
    from .shapes import Penetration, Polygon, Rect, Relation, penetration, relation
    from .tiles import Tile, TileMap
    from .world import Shot, World

    # isort: split
    # generated: part imports
    from .parts import (
        Checkpoint,
        Crumbling,
        Door,
        Goal,
        Gun,
        Hazard,
        Health,
        Ladder,
        Part,
        Pickup,
        Portal,
        Raft,
        Room,
        Spawner,
        Spring,
        Switch,
        Sword,
        Timer,
        Water,
        Wind,
    )
    # end generated

__version__ = "0.3.0"

__all__ = [
    "Behaviour",
    "BehaviourError",
    "Behaviours",
    "Bodies",
    "Body",
    "Chase",
    "Contact",
    "Event",
    "Events",
    "Exploration",
    "Hit",
    "Level",
    "LevelError",
    "Overlap",
    "Part",
    "Patrol",
    "Penetration",
    "Platformer",
    "Playtest",
    "Polygon",
    "Rect",
    "Relation",
    "Shot",
    "Tank",
    "Tile",
    "TileMap",
    "TopDown",
    "Touch",
    "World",
    "explore",
    "load_level",
    "penetration",
    "relation",
]
# generated: part exports
__all__ += [
    "Checkpoint",
    "Crumbling",
    "Door",
    "Goal",
    "Gun",
    "Hazard",
    "Health",
    "Ladder",
    "Pickup",
    "Portal",
    "Raft",
    "Room",
    "Spawner",
    "Spring",
    "Switch",
    "Sword",
    "Timer",
    "Water",
    "Wind",
]
# end generated

# Every name is loaded on first use. So the bridge can greet Godot before NumPy loads, and a game
# pays for neither the scene reader nor Pillow.
_CORE = ("bodies", "body", "controllers", "events", "parts", "shapes", "tiles", "world")
_LAZY = {
    **dict.fromkeys(["Behaviour", "BehaviourError", "Behaviours"], ".behaviours"),
    **dict.fromkeys(["Level", "LevelError", "load_level"], ".levels.level"),
    "Playtest": ".playtest",
    "explore": "._exploring.any_hero",
    "Exploration": "._exploring.findings",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name in _CORE:
            return importlib.import_module(f".{name}", __name__)
        homes = [_LAZY[name]] if name in _LAZY else [f".{each}" for each in _CORE]
        for home in homes if name in __all__ else ():
            if value := getattr(importlib.import_module(home, __name__), name, None):
                return globals().setdefault(name, value)
        raise AttributeError(f"module 'rectphys' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
