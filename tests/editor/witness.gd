extends Node
## In a game that the editor started: writes down how the level is as play begins, and just after.

const FILE := "res://witness.json"

var _taken := 0

@onready var _world: RectWorld = $"../World"


func _ready() -> void:
	_world.pickup_taken.connect(_count)
	await _world.get_tree().physics_frame
	while _world.auto_step and _world.tick == 0:
		await get_tree().physics_frame
	for _frame in 5:
		await get_tree().physics_frame
	var before := _look()
	var key := InputEventKey.new()
	key.keycode = KEY_LEFT
	key.pressed = true
	Input.parse_input_event(key)
	for _frame in 30:
		await _world.stepped
	FileAccess.open(FILE, FileAccess.WRITE).store_string(var_to_str([before, _look()]))
	get_tree().quit()


func _count(..._details: Array) -> void:
	_taken += 1


func _look() -> Dictionary:
	return {
		"tick": _world.tick,
		"hero": _world.get_node("Hero").position,
		"lift": _world.get_node("Lift").position,
		"has_key": _world.has_node("Key"),
		"door_shown": _world.get_node("Door").visible,
		"taken": _taken,
	}
