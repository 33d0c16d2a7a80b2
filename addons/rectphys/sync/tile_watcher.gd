extends TileMapLayer
## Notes which cells were painted, which a plain TileMapLayer does not signal.

## The cells that changed since the world last looked.
var rectphys_painted := {}
var rectphys_is_watched := false


func _update_cells(coords: Array[Vector2i], _forced_cleanup: bool) -> void:
	if rectphys_is_watched:
		for cell in coords:
			rectphys_painted[cell] = true
