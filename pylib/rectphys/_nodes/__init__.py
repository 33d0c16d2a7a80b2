"""The rules by which Godot's nodes become bodies, for the bridge and the scene reader alike."""
