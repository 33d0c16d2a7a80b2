extends RectBody
## Erases the brick that it hits. Its `bounce` makes it ricochet off anything else.

var _ricochets := 2


func _on_hit(other: Node2D, _normal: Vector2, cell: Vector2i) -> void:
	_ricochets -= 1
	if other.is_in_group("breakable"):
		(other as TileMapLayer).erase_cell(cell)
		queue_free()
	elif _ricochets < 0:
		queue_free()
