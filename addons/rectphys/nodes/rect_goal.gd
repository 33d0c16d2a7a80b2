@tool
# generated: Goal part
@icon("../icons/rect_goal.svg")
class_name RectGoal
extends RectPart
## Ends the level when a hero reaches it.

## If set, the goal works only once this channel has reached [member count].
@export var channel := "":
	set(value):
		channel = value
		emit_changed()
## The number that [member channel] must reach.
@export_range(1, 20, 1, "or_greater") var count := 1:
	set(value):
		count = value
		emit_changed()
## If off, the level ends as soon as [member channel] reaches [member count], wherever the hero is.
@export var touch := true:
	set(value):
		touch = value
		emit_changed()
# end generated

@export_group("Next Scene")
## The scene that takes the current one's place once a hero has reached this goal.
@export_file("*.tscn", "*.scn") var next_scene := "":
	set(value):
		next_scene = value
		emit_changed()
## How long the level goes on before that.
@export_range(0, 5, 0.01, "or_greater", "suffix:s") var next_scene_delay := 0.5
## The channels whose counts go on to [member next_scene]. If there are any, the lives go too.
@export var keep_channels := PackedStringArray()
