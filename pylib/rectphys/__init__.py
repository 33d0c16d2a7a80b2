"""Exact, deterministic arcade physics."""

from .bodies import Bodies
from .body import Body, Touch
from .controllers import Platformer, TopDown
from .events import Event, Events, Hit, Overlap
from .shapes import Penetration, Polygon, Rect, Relation, penetration, relation
from .tiles import Tile, TileMap
from .world import World

__all__ = [
    "Bodies",
    "Body",
    "Event",
    "Events",
    "Hit",
    "Overlap",
    "Penetration",
    "Platformer",
    "Polygon",
    "Rect",
    "Relation",
    "Tile",
    "TileMap",
    "TopDown",
    "Touch",
    "World",
    "penetration",
    "relation",
]
