@tool
# generated: Pickup part
@icon("../icons/rect_pickup.svg")
class_name RectPickup
extends RectPart
## Disappears when a hero takes it, as a coin or a key does.

## The channel that it adds 1 to.
@export var channel := "":
	set(value):
		channel = value
		emit_changed()
## How much health it gives back, up to the hero's full health.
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
