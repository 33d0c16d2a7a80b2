@tool
# generated: Spring part
@icon("../icons/rect_spring.svg")
class_name RectSpring
extends RectPart
## Launches any dynamic body that touches it, whatever is pressed.

## How far it launches, from where it was touched.
@export_range(1, 600, 1, "or_greater", "suffix:px") var height := 96.0:
	set(value):
		height = value
		emit_changed()
## The way that it points. It turns with the body.
@export var direction := Vector2(0, -1):
	set(value):
		direction = value
		emit_changed()
## The sides that launch. With none, a solid's is the face that it points from, and a sensor has
## all.
@export_flags("Left", "Right", "Top", "Bottom") var sides := 0:
	set(value):
		sides = value
		emit_changed()
# end generated
