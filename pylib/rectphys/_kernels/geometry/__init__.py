"""Shapes, and tests between two of them."""
