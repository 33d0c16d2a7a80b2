extends RectBody
## A hull that turns, drives and fires. The engine keeps it out of walls as it turns.

const SHELL := preload("shell.tscn")
const WALL_LAYER := 1
const SHELL_SPEED := 220.0

## How many hits it takes.
@export var armour := 4
@export_custom(PROPERTY_HINT_NONE, "suffix:px/s") var speed := 70.0
@export_custom(PROPERTY_HINT_NONE, "suffix:rad/s") var turn_speed := 3.0
@export_custom(PROPERTY_HINT_NONE, "suffix:s") var reload := 0.5
## The layers of the tanks that its shells hit.
@export_flags_2d_physics var foes := 4

var _reloading := 0.0


## `throttle` and `turn` run from -1 to 1.
func drive(throttle: float, turn: float, fire: bool, delta: float) -> void:
	rotation += turn * turn_speed * delta
	velocity = transform.x * throttle * speed
	_reloading -= delta
	if fire and _reloading <= 0.0:
		_reloading = reload
		var shell: RectBody = SHELL.instantiate()
		shell.position = position + transform.x * 6.0
		shell.velocity = transform.x * SHELL_SPEED
		shell.collision_mask = WALL_LAYER | foes
		add_sibling(shell)


func take_hit() -> void:
	armour -= 1
	modulate = modulate.darkened(0.15)
