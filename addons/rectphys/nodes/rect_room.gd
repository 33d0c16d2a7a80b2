@tool
# generated: Room part
@icon("../icons/rect_room.svg")
class_name RectRoom
extends RectPart
## One screen or chamber of a level. Its enemies and movers wait until a hero enters.

## Keeps the camera inside the room while the hero is there.
@export var camera := true:
	set(value):
		camera = value
		emit_changed()
## Puts back its crates, movers and crumbled floors when the hero dies in it or returns to it.
@export var reset := true:
	set(value):
		reset = value
		emit_changed()
# end generated
