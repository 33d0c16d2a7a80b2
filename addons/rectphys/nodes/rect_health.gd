@tool
# generated: Health part
@icon("../icons/rect_health.svg")
class_name RectHealth
extends RectPart
## Lets a body or a tile be hurt. At 0 health, a hero dies and anything else is removed.

## Its full health.
@export_range(1, 20, 1, "or_greater") var points := 3:
	set(value):
		points = value
		emit_changed()
## How long a hero cannot be hurt after a blow. It applies only to heroes.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var safe_time := 1.0:
	set(value):
		safe_time = value
		emit_changed()
## The channel that gains 1 when it is defeated.
@export var channel := "":
	set(value):
		channel = value
		emit_changed()
## The level is lost if it dies or is defeated.
@export var vital := false:
	set(value):
		vital = value
		emit_changed()
# end generated
