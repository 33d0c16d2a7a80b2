@tool
# generated: Pickup part
@icon("../icons/rect_pickup.svg")
class_name RectPickup
extends RectPart
## A hero takes it, which removes it.

## The channel that it adds 1 to.
@export var channel := "":
	set(value):
		channel = value
		emit_changed()
# end generated
