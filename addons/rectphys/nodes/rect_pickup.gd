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
## The health that it gives back, up to the hero's [code]points[/code].
@export_range(0, 20, 1, "or_greater") var heal := 0:
	set(value):
		heal = value
		emit_changed()
## The sides from which it is taken. They turn with the body.
@export_flags("Left", "Right", "Top", "Bottom") var sides := 15:
	set(value):
		sides = value
		emit_changed()
# end generated
