"""Weapons, spawners, timers, rooms and chasers: what acts with no body having met it."""
