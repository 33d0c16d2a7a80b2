"""Finds out whether a level can be finished: see docs/exploring.md."""
