"""Seeded scenes that are judged as a player would judge them, by shapely and the public API.

python -m tests.engine.judge 1000000      runs that many ticks, and counts the faults
"""
