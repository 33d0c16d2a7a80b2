extends RectBody
## A kinematic solid that a Tween slides out of the way.


func open() -> void:
	var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(self, "position:y", -size.y, 0.8).as_relative()
