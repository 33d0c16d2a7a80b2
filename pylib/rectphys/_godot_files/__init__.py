"""Godot's text files as Godot reads them. Nothing here knows about physics or runs any code."""
