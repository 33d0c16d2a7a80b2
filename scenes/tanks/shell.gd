extends RectBody
## Damages a tank, breaks a brick, or ricochets.

var _ricochets := 2


func _on_hit(other: Node2D, _normal: Vector2, cell: Vector2i) -> void:
	if is_queued_for_deletion():
		return
	if other.has_method("take_hit"):
		other.take_hit()
	elif other.is_in_group("breakable"):
		(other as TileMapLayer).erase_cell(cell)
	elif _ricochets > 0:
		_ricochets -= 1
		return
	queue_free()
