"""Changes bodies between ticks."""
