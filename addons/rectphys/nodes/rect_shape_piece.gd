@tool
class_name RectShapePiece
extends RectBody
## A further shape of the body two nodes above it. Its shape node makes it and keeps it up to date.
##
## Signals and queries name that body, never the piece.


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		_rect.whole = get_parent().get_parent() as RectBody
		if _rect.whole != null and not Engine.is_editor_hint():
			_rect.whole.rectphys_binding.pieces = _rect.whole.rectphys_binding.pieces + [_rect]
		for property in _RectBinding.SHARED_WITH_PIECES if _rect.whole != null else []:
			if get(property) != _rect.whole.get(property):
				set(property, _rect.whole.get(property))
	elif what == NOTIFICATION_EXIT_TREE and _rect.whole != null and not Engine.is_editor_hint():
		_rect.whole.rectphys_binding.pieces.erase(_rect)
