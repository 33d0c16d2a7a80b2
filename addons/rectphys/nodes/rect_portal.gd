@tool
# generated: Portal part
@icon("../icons/rect_portal.svg")
class_name RectPortal
extends RectPart
## Teleports a hero. The hero must step clear of all portals before using another.

## The body where the hero comes out.
@export_node_path("RectBody") var to := ^"":
	set(value):
		to = value
		emit_changed()
## The player must press up or down to use it, as with a pipe or a doorway.
@export var needs_press := false:
	set(value):
		needs_press = value
		emit_changed()
# end generated
