extends CharacterBody2D
## Gathers speed, flies on in the air, and has a late jump, a weaker second one and a run button.

var _late := 0
var _has_second := false


func _physics_process(delta: float) -> void:
	var way := Input.get_axis("move_left", "move_right")
	var top := 180.0 if Input.is_action_pressed("hurry") else 120.0
	var change := 2400.0 if way * velocity.x < 0 else 900.0 if way else 1300.0
	if not is_on_floor():
		change *= 0.5 if way else 0.0
	velocity.x = move_toward(velocity.x, way * top, change * delta)
	_late = 6 if is_on_floor() else _late - 1
	_has_second = _has_second or is_on_floor()
	var weight := 1.6 if velocity.y >= 0 else 1.0 if Input.is_action_pressed("jump") else 3.0
	velocity.y = minf(velocity.y + 1000.0 * weight * delta, 420.0)
	if Input.is_action_just_pressed("jump"):
		if _late > 0:
			velocity.y = -340.0
		elif _has_second:
			velocity.y = -250.0
			_has_second = false
		_late = 0
	move_and_slide()
