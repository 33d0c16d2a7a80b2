extends CharacterBody2D
## A machine of states, with an entrance, a dash, a hook and a jump that comes a tick late.

enum State { ENTERING, FREE, CROUCHED, DASHING }

var _state := State.ENTERING
var _ticks := 0
var _wants_jump := false

@onready var _camera: Camera2D = get_parent().get_node("Camera")


func _ready() -> void:
	await get_tree().create_timer(1.2).timeout
	_state = State.FREE


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("a"):
		_wants_jump = is_on_floor()
	elif event.is_action_released("a"):
		velocity.y = maxf(velocity.y, -90.0)
	elif event.is_action_pressed("b") and _state == State.FREE and is_on_floor() and _ticks < -20:
		_state = State.DASHING
		_ticks = 8
	elif event.is_action_pressed("hook") and get_tree().has_group("rings"):
		position = get_tree().get_first_node_in_group("rings").position


func _physics_process(delta: float) -> void:
	_camera.position = position
	_ticks -= 1
	match _state:
		State.ENTERING:
			return
		State.DASHING:
			velocity = Vector2(360.0 * signf(velocity.x), 0)
			if _ticks < 0:
				velocity.x = Tuning.PACE * signf(velocity.x)
				_state = State.FREE
		_:
			_walk(delta)
	move_and_slide()


func _walk(delta: float) -> void:
	var way := Input.get_axis("west", "east")
	velocity.x = lerpf(velocity.x, way * Tuning.PACE, 0.2 if way else 0.3)
	velocity.y += 900.0 * delta
	if _state == State.CROUCHED:
		velocity.y = -320.0
	_state = State.CROUCHED if _wants_jump else State.FREE
	_wants_jump = false
