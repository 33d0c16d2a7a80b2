"""Godot's own physics nodes, which a world does not run."""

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
)
