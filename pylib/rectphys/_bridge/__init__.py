"""The engine's end of the pipe to Godot. Godot starts it as `python -m rectphys.bridge`."""
