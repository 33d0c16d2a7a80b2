"""Puts rectphys into a Godot project, and the engine into its exports."""
