extends TileMapLayer
## Tells a RectWorld which cells were painted, which a plain TileMapLayer does not signal.
##
## In play, a world gives this script to each layer that has none. Extend it in a layer's own script
## to spare the world from comparing all of that layer's cells on every tick.

## The cells that changed since the world last looked.
var _rect_dirty_cells := {}
var _rect_watched := false


func _update_cells(coords: Array[Vector2i], _forced_cleanup: bool) -> void:
	if _rect_watched:
		for cell in coords:
			_rect_dirty_cells[cell] = true
