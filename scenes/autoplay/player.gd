extends Node
## Plays the game that it is a child of, by pressing the same input actions as a person.

const ACTIONS: Array[String] = ["ui_left", "ui_right", "ui_up", "ui_down", "ui_accept", "dash"]

@onready var world: RectWorld = $"../World"
@onready var hero: RectBody = world.get_node("Hero")


func _exit_tree() -> void:
	hold(0)


## Holds these keys from now on. Each axis is -1, 0 or 1.
func hold(x: float, y := 0.0, accept := false, dash := false) -> void:
	var wanted: Array[bool] = [x < 0, x > 0, y < 0, y > 0, accept, dash]
	for index in ACTIONS.size():
		if wanted[index] and not Input.is_action_pressed(ACTIONS[index]):
			Input.action_press(ACTIONS[index])
		elif not wanted[index] and InputMap.has_action(ACTIONS[index]):
			Input.action_release(ACTIONS[index])
