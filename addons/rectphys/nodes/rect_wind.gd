@tool
# generated: Wind part
@icon("../icons/rect_wind.svg")
class_name RectWind
extends RectPart
## Pushes any dynamic body that is in it.

## How fast it blows, and which way. It turns with the body. A hero drifts as if on a conveyor this
## fast.
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s") var velocity := Vector2(80, 0):
	set(value):
		velocity = value
		emit_changed()
## How hard it pushes. To lift a body, this must be more than the body's gravity.
@export_range(0, 8000, 1, "or_greater", "suffix:px/s²") var strength := 2400.0:
	set(value):
		strength = value
		emit_changed()
# end generated
