@tool
# generated: Door part
@icon("../icons/rect_door.svg")
class_name RectDoor
extends RectPart
## Is open while its channel has a count: it then blocks nothing, and its other parts do nothing. It
## never closes on a body.

## The channel that opens it.
@export var channel := "door":
	set(value):
		channel = value
		emit_changed()
## What [member channel] must have reached.
@export_range(1, 20, 1, "or_greater") var count := 1:
	set(value):
		count = value
		emit_changed()
## It is open until then, and closed after.
@export var inverted := false:
	set(value):
		inverted = value
		emit_changed()
## It is a lock: it opens for good when a hero touches it with [member count], and takes that.
@export var spend := false:
	set(value):
		spend = value
		emit_changed()
# end generated
