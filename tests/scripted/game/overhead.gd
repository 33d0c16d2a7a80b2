extends CharacterBody2D
## Is seen from above, and is faster on a diagonal.


func _physics_process(delta: float) -> void:
	var way := Vector2(
		Input.get_axis("move_left", "move_right"), Input.get_axis("move_up", "move_down")
	)
	velocity = velocity.move_toward(way * 90.0, (700.0 if way else 1000.0) * delta)
	move_and_slide()
