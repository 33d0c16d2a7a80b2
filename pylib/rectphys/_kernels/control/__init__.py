"""Turns inputs and routes into motion."""
