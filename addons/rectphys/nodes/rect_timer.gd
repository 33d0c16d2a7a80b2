@tool
# generated: Timer part
@icon("../icons/rect_timer.svg")
class_name RectTimer
extends RectPart
## Turns on and off by itself. It adds 1 to a channel while it is on.

## The channel that it adds 1 to.
@export var channel := "timer":
	set(value):
		channel = value
		emit_changed()
## How long it stays on.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var on_time := 1.0:
	set(value):
		on_time = value
		emit_changed()
## How long it stays off. With 0, it stays on for good.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var off_time := 1.0:
	set(value):
		off_time = value
		emit_changed()
## How long it waits before it first goes on.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var delay := 0.0:
	set(value):
		delay = value
		emit_changed()
# end generated
