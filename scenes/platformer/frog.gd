extends RectBody
## Turns the frog's picture the way it jumps. frog.py does the jumping.


func _process(_delta: float) -> void:
	if velocity.x != 0.0:
		$Sprite.flip_h = velocity.x < 0.0
