"""Putting rectphys into a Godot project, and into its exports."""


class SetupError(Exception):
    """Something that the user can mend. The message names the cause and the remedy."""
