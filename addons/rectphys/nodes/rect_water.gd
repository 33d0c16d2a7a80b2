@tool
# generated: Water part
@icon("../icons/rect_water.svg")
class_name RectWater
extends RectPart
## Lifts and slows any dynamic body in it. A platformer swims.

## How strongly it lifts a body. Above 1 the body floats, and below 1 it sinks.
@export_range(0, 3, 0.01, "or_greater") var buoyancy := 1.4:
	set(value):
		buoyancy = value
		emit_changed()
## Slows a body, in proportion to its speed.
@export_range(0, 20, 0.1, "or_greater", "suffix:/s") var drag := 5.0:
	set(value):
		drag = value
		emit_changed()
## The top swimming speed.
@export_range(0, 400, 1, "or_greater", "suffix:px/s") var swim_speed := 90.0:
	set(value):
		swim_speed = value
		emit_changed()
# end generated
