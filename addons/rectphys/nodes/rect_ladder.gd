@tool
# generated: Ladder part
@icon("../icons/rect_ladder.svg")
class_name RectLadder
extends RectPart
## A hero climbs it with up and down, and can jump off it or stand on its top.

## How fast a hero climbs.
@export_range(0, 400, 1, "or_greater", "suffix:px/s") var speed := 80.0:
	set(value):
		speed = value
		emit_changed()
# end generated
