"""Brings a Godot project over from Godot's own physics.

Scenes and scripts are edited as text, so all that is not named here stays byte for byte. `plan`
works out the new text of each file and the report, and `backups` writes and takes back.
"""
