@tool
@icon("../icons/rect_chase.svg")
class_name RectChase
extends RectController
## Goes for the nearest hero that it sees, as a [member RectBody.controller]. Its body is no hero.

# generated: Chase settings
## How fast it goes.
@export_range(0, 400, 1, "or_greater", "suffix:px/s") var speed := 60.0:
	set(value):
		speed = value
		emit_changed()
## How far it sees, from its centre to a hero's.
@export_range(0, 1000, 1, "or_greater", "suffix:px") var sight := 160.0:
	set(value):
		sight = value
		emit_changed()
## It ignores gravity, and goes straight for the hero.
@export var flies := false:
	set(value):
		flies = value
		emit_changed()
## It does not walk off a ledge.
@export var stops_at_ledges := false:
	set(value):
		stops_at_ledges = value
		emit_changed()
# end generated


func rectphys_takes_input() -> bool:
	return false


func rectphys_read_input() -> Vector3:
	return Vector3.ZERO
