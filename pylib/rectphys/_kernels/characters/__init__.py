"""Moves what stands in for a CharacterBody2D, by Godot's rules.

Godot keeps a character a small margin clear of every surface, and its floors, walls and landings
follow from that. So the rules here work on that place, which is the body's position plus its
`hover`, and the position is then set down exactly on what it is near.
"""
