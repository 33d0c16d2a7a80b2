@tool
# generated: Door part
@icon("../icons/rect_door.svg")
class_name RectDoor
extends RectPart
## Is open while its channel is at [member count] or above. It never closes on a body.

## The channel that opens it.
@export var channel := "door":
	set(value):
		channel = value
		emit_changed()
## The number that [member channel] must reach.
@export_range(1, 20, 1, "or_greater") var count := 1:
	set(value):
		count = value
		emit_changed()
## It starts open, and closes when [member channel] reaches [member count].
@export var inverted := false:
	set(value):
		inverted = value
		emit_changed()
## Makes it a lock. A hero's touch takes [member count] from [member channel], and opens it for
## good.
@export var spend := false:
	set(value):
		spend = value
		emit_changed()
# end generated
