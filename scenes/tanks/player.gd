extends "tank.gd"
## The blue tank, driven from the keyboard.


func _physics_process(delta: float) -> void:
	var throttle := Input.get_axis("ui_down", "ui_up")
	var turn := Input.get_axis("ui_left", "ui_right")
	drive(throttle, turn, Input.is_action_pressed("ui_accept"), delta)
