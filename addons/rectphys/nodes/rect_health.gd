@tool
# generated: Health part
@icon("../icons/rect_health.svg")
class_name RectHealth
extends RectPart
## Lets a body or a cell be hurt. With none left, a hero dies and comes back whole, and anything
## else is removed.

## How much health it has when it is whole.
@export_range(1, 20, 1, "or_greater") var points := 3:
	set(value):
		points = value
		emit_changed()
## How long a hero is safe after a blow. No other body ever is.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var safe_time := 1.0:
	set(value):
		safe_time = value
		emit_changed()
## The channel that its defeat adds 1 to.
@export var channel := "":
	set(value):
		channel = value
		emit_changed()
## Its end loses the level.
@export var vital := false:
	set(value):
		vital = value
		emit_changed()
# end generated
