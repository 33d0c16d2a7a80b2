@tool
class_name RectShapePiece
extends RectBody
## A further shape of the body two nodes above it. Its shape node makes it and keeps it up to date.
##
## Signals and queries name that body, never the piece.

## What a piece has in common with its body.
const _SHARED: Array[StringName] = [
	&"kind",
	&"sensor",
	&"collision_layer",
	&"collision_mask",
	&"grip",
	&"surface_velocity",
	&"gravity_zone",
	&"zone_gravity",
	&"zone_strength",
	&"zone_priority",
]


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		_rect.whole = get_parent().get_parent() as RectBody
		if _rect.whole != null and not Engine.is_editor_hint():
			_rect.whole._rect.pieces = _rect.whole._rect.pieces + [_rect]
		for property in _SHARED if _rect.whole != null else []:
			if get(property) != _rect.whole.get(property):
				set(property, _rect.whole.get(property))
	elif what == NOTIFICATION_EXIT_TREE and _rect.whole != null and not Engine.is_editor_hint():
		_rect.whole._rect.pieces.erase(_rect)
