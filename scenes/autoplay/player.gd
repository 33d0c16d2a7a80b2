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


func nearest(group: String) -> RectBody:
	var best: RectBody
	for body: RectBody in get_tree().get_nodes_in_group(group):
		if best == null or _distance(body) < _distance(best):
			best = body
	return best


## The centre of the next cell on the way to a point, round the solids of these layers.
func next_stop(goal: Vector2, mask: int, exclude: Array = []) -> Vector2:
	var grid := AStarGrid2D.new()
	grid.region = Rect2i(0, 0, 30, 17)
	grid.cell_size = Vector2(16, 16)
	grid.offset = Vector2(8, 8)
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	grid.update()
	for found in world.query_shape(Rect2(0, 0, 480, 272), mask, exclude):
		var cell := found.cell if found.body is TileMapLayer else Vector2i(found.body.position / 16)
		grid.set_point_solid(cell)
	var from := Vector2i(hero.position / 16)
	grid.set_point_solid(from, false)
	var path := grid.get_point_path(from, Vector2i(goal / 16), true)
	return path[1] if path.size() > 1 else goal


func _distance(body: RectBody) -> float:
	return body.position.distance_to(hero.position)
