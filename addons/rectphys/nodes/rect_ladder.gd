@tool
# generated: Ladder part
@icon("../icons/rect_ladder.svg")
class_name RectLadder
extends RectPart
## Up and down climb it, and jump leaves it. For a hero, its top is a one-way floor.

## How fast a hero climbs.
@export_range(0, 400, 1, "or_greater", "suffix:px/s") var speed := 80.0:
	set(value):
		speed = value
		emit_changed()
# end generated
