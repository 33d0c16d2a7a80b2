extends CharacterBody2D
## Has its whole speed at once, and one height of jump. It jumps again while the button is down.

@export var pace := 150.0


func _physics_process(delta: float) -> void:
	velocity.x = pace * Input.get_axis("ui_left", "ui_right")
	if not is_on_floor():
		velocity.y += 750.0 * delta
	elif Input.is_action_pressed("ui_accept"):
		velocity.y = -300.0
	move_and_slide()
