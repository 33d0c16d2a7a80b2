"""Moves bodies."""
