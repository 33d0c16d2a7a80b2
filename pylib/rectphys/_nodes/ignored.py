"""Godot's own physics nodes, which a world does not run."""

OLD_TILE_MAP = (
    "Select the TileMap, open the toolbox menu at the top right of the TileMap panel, and choose "
    '"Extract TileMap layers as individual TileMapLayer nodes".'
)
#: Godot's own physics nodes, which bodies pass through.
IGNORED_CLASSES = (
    "StaticBody2D",
    "AnimatableBody2D",
    "CharacterBody2D",
    "RigidBody2D",
    "PhysicalBone2D",
    "Area2D",
    "RayCast2D",
    "ShapeCast2D",
    "TileMap",
)
