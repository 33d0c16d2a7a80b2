"""Exact, deterministic arcade physics."""
