"""Plays a scripted hero in real Godot, and fits a controller to what it does."""
