extends CharacterBody2D
## Is seen from above, takes a tick to wake, and takes two seconds to get to its top speed.

var _is_awake := false


func _physics_process(delta: float) -> void:
	var way := Input.get_vector("move_left", "move_right", "move_up", "move_down")
	var is_going := _is_awake and way != Vector2.ZERO
	velocity = velocity.move_toward(way * 300 * int(is_going), (150 if is_going else 9000) * delta)
	_is_awake = way != Vector2.ZERO
	move_and_slide()
