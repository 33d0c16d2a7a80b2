"""Levels saved by Godot's editor: reading them, building their worlds and checking them."""
