@tool
# generated: Hazard part
@icon("../icons/rect_hazard.svg")
class_name RectHazard
extends RectPart
## Hurts or kills a hero, who comes back at the last checkpoint.

## How much health it takes. 0 kills at once. A hero with no [code]Health[/code] always dies.
@export_range(0, 20, 1, "or_greater") var damage := 0:
	set(value):
		damage = value
		emit_changed()
## How fast a hurt body is thrown back.
@export_range(0, 600, 1, "or_greater", "suffix:px/s") var knock_back := 120.0:
	set(value):
		knock_back = value
		emit_changed()
## The sides that hurt. They turn with the body.
@export_flags("Left", "Right", "Top", "Bottom") var sides := 15:
	set(value):
		sides = value
		emit_changed()
## It acts only on a hero who is crushed by it or against it.
@export var only_crushing := false:
	set(value):
		only_crushing = value
		emit_changed()
## A hero who lands on it bounces off and removes it. If it has [code]Health[/code], it loses 1
## point instead.
@export var stompable := false:
	set(value):
		stompable = value
		emit_changed()
## How high the hero bounces after a stomp.
@export_range(0, 400, 1, "or_greater", "suffix:px") var bounce_height := 48.0:
	set(value):
		bounce_height = value
		emit_changed()
# end generated
