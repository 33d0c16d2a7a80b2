@tool
# generated: Hazard part
@icon("../icons/rect_hazard.svg")
class_name RectHazard
extends RectPart
## Kills a hero, who comes back at the last checkpoint.

## The sides that kill. They turn with the body.
@export_flags("Left", "Right", "Top", "Bottom") var sides := 15:
	set(value):
		sides = value
		emit_changed()
## Kills only a hero who is crushed by it or against it.
@export var only_crushing := false:
	set(value):
		only_crushing = value
		emit_changed()
## A hero who lands on it removes it, and bounces.
@export var stompable := false:
	set(value):
		stompable = value
		emit_changed()
## How high that bounce rises.
@export_range(0, 400, 1, "or_greater", "suffix:px") var bounce_height := 48.0:
	set(value):
		bounce_height = value
		emit_changed()
# end generated
