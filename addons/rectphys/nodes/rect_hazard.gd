@tool
# generated: Hazard part
@icon("../icons/rect_hazard.svg")
class_name RectHazard
extends RectPart
## Hurts or kills a hero, who comes back at the last checkpoint.

## The health that it takes. 0 kills outright, and any kills a hero with no [code]Health[/code].
@export_range(0, 20, 1, "or_greater") var damage := 0:
	set(value):
		damage = value
		emit_changed()
## How fast it throws back a dynamic body that it hurts.
@export_range(0, 600, 1, "or_greater", "suffix:px/s") var knock_back := 120.0:
	set(value):
		knock_back = value
		emit_changed()
## The sides that hurt. They turn with the body.
@export_flags("Left", "Right", "Top", "Bottom") var sides := 15:
	set(value):
		sides = value
		emit_changed()
## Kills only a hero who is crushed by it or against it.
@export var only_crushing := false:
	set(value):
		only_crushing = value
		emit_changed()
## A hero who lands on it bounces, and removes it or takes 1 of its [code]Health[/code].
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
