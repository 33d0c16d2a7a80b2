@tool
# generated: Spring part
@icon("../icons/rect_spring.svg")
class_name RectSpring
extends RectPart
## Launches any dynamic body that touches it.

## How far it launches a body.
@export_range(1, 600, 1, "or_greater", "suffix:px") var height := 96.0:
	set(value):
		height = value
		emit_changed()
## The way that it points. It turns with the body.
@export var direction := Vector2(0, -1):
	set(value):
		direction = value
		emit_changed()
## The sides that launch. With none, a solid launches from the face that it points from, and a
## sensor from every side.
@export_flags("Left", "Right", "Top", "Bottom") var sides := 0:
	set(value):
		sides = value
		emit_changed()
# end generated
