"""Assembles the engine, with a Python of its own, for any target on any desktop."""
