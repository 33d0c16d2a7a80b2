"""Levels saved by Godot's editor, running with no Godot."""
