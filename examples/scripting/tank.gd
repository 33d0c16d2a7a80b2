extends RectBody
## Drives until a trial move says that a wall is ahead, fires at it, and turns away.

const SHELL := preload("shell.tscn")
const SPEED := 70.0
const TURN_SPEED := 2.0
const SHELL_SPEED := 220.0
const LOOK_AHEAD := 40.0
const RELOAD_SECONDS := 2.0

var _reloading := 0.0


func _physics_process(delta: float) -> void:
	if not get_world().is_running():
		return
	var is_blocked := test_move(transform.x * LOOK_AHEAD) != null
	_reloading -= delta
	if is_blocked and _reloading <= 0.0:
		_reloading = RELOAD_SECONDS
		fire()
	rotation += TURN_SPEED * delta if is_blocked else 0.0
	velocity = Vector2.ZERO if is_blocked else transform.x * SPEED


func fire() -> void:
	var shell: RectBody = SHELL.instantiate()
	shell.position = position
	shell.velocity = transform.x * SHELL_SPEED
	add_sibling(shell)
