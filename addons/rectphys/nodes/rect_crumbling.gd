@tool
# generated: Crumbling part
@icon("../icons/rect_crumbling.svg")
class_name RectCrumbling
extends RectPart
## Gives way some time after any dynamic body stands on it.

## How long it holds before it gives way.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var delay := 0.5:
	set(value):
		delay = value
		emit_changed()
## How long until it grows back. It waits for bodies to leave. 0 means never.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var regrow_time := 0.0:
	set(value):
		regrow_time = value
		emit_changed()
# end generated
