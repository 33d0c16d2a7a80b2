"""Arithmetic and lists."""
