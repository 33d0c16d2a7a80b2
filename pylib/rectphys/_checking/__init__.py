"""Finds what is wrong with a level, for `rectphys check` and the editor's warnings."""
