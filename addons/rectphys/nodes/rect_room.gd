@tool
# generated: Room part
@icon("../icons/rect_room.svg")
class_name RectRoom
extends RectPart
## One screen or chamber of a level. What moves or attacks in it waits for a hero.

## The camera keeps to it while it is the hero's room.
@export var camera := true:
	set(value):
		camera = value
		emit_changed()
## When the hero dies in it or comes back to it, its crates and movers are home again and its floors
## whole.
@export var reset := true:
	set(value):
		reset = value
		emit_changed()
# end generated
