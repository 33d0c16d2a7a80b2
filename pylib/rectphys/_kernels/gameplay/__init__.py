"""What a tick reports once bodies have moved."""
