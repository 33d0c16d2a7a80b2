extends "tank.gd"
## A red tank. It patrols until it sees the hero, then takes aim.

const LOOK_AHEAD := 14.0
const GOOD_AIM := 0.05

var _prey: RectBody


func _physics_process(delta: float) -> void:
	if _prey == null or not get_world().is_running():
		return
	if get_world().cast_ray(position, _prey.position, WALL_LAYER) == null:
		var off := angle_difference(rotation, position.angle_to_point(_prey.position))
		drive(0.0, clampf(off * 10.0, -1.0, 1.0), absf(off) < GOOD_AIM, delta)
	elif test_move(transform.x * LOOK_AHEAD) != null:
		drive(0.0, 1.0, false, delta)
	else:
		drive(1.0, 0.0, false, delta)


func hunt(prey: RectBody) -> void:
	_prey = prey


func take_hit() -> void:
	super()
	if armour <= 0:
		queue_free()
