@tool
# generated: Portal part
@icon("../icons/rect_portal.svg")
class_name RectPortal
extends RectPart
## Teleports a hero, who must then step out of all portals before the next one works.

## The body at whose position the hero comes out.
@export_node_path("RectBody") var to := ^"":
	set(value):
		to = value
		emit_changed()
## It waits for a fresh press of up or down, as a pipe or a doorway does.
@export var needs_press := false:
	set(value):
		needs_press = value
		emit_changed()
# end generated
