"""Pictures and films of play, as files. `drawing` paints each frame."""
