@tool
class_name RectShapePiece
extends RectBody
## A further shape of the body two nodes above it. Its shape node makes it and keeps it up to date.
##
## Signals and queries name that body, never the piece.


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		var whole := get_parent().get_parent() as RectBody
		_rect.whole = whole
		if whole != null:
			if not Engine.is_editor_hint():
				whole.rectphys_binding.pieces = whole.rectphys_binding.pieces + [_rect]
			_rect.take_from_whole()
	elif what == NOTIFICATION_EXIT_TREE and _rect.whole != null and not Engine.is_editor_hint():
		_rect.whole.rectphys_binding.pieces.erase(_rect)
