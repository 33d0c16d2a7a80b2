"""Which bodies are near a place, and which are awake."""
