extends "../tests/editor/editor_suite.gd"
## Times a drag in the real editor, from each mouse move to the arrival of the new jump arcs.

const ROWS := 50
const COLUMNS := 100
const MOVES := 60


## A level of static blocks.
func test_static() -> void:
	for row in ROWS:
		for column in COLUMNS:
			var at := Vector2(column * 16 - 600, 308 + row * 96)
			solid("Block %d %d" % [row, column], at, Vector2(16, 16))
	await _time_drag("static")


## Floors full of walking bodies with a script of their own, which the preview has to step too.
func test_walkers() -> void:
	FileAccess.open("res://walker.gd", FileAccess.WRITE).store_string("extends RectBody\n")
	for row in ROWS:
		var top := 300 + (row - 10) * 96
		solid("Floor %d" % row, Vector2(200, top + 8), Vector2(2048, 16))
		for column in COLUMNS - 1:
			var properties := {"size": Vector2(12, 14), "collision_layer": 2}
			properties.velocity = Vector2(90 if column % 2 else -90, 0)
			properties.name = "Walker %d %d" % [row, column]
			properties.position = Vector2(column * 16 - 600, top - 7)
			var walker := Node2D.new()
			walker.set_script(load("res://walker.gd"))
			add(world, walker, properties)
	await _time_drag("walkers")


func _time_drag(title: String) -> void:
	var at := Vector2(200, 260)
	body("Hero", at, {"controller": RectPlatformer.new(), "size": Vector2(24, 24)})
	await open_level()
	press("Engine/Restart")
	await plugin.engine.became_ready
	var opened := Time.get_ticks_usec()
	await plugin.level_sync.updated
	var open_ms := (Time.get_ticks_usec() - opened) / 1000.0
	await until(plugin.warnings.is_up_to_date)
	await mouse_button(at, MOUSE_BUTTON_LEFT, true)
	for distance: int in [20, 30]:
		mouse_motion(at + Vector2(distance, 0))
		await idle()
	var times := []
	for move in MOVES:
		var start := Time.get_ticks_usec()
		mouse_motion(at + Vector2(40 + 3 * move, 0))
		await plugin.jumps.changed
		times.append((Time.get_ticks_usec() - start) / 1000.0)
		near(plugin.jumps.fall.points[0], at + Vector2(40 + 3 * move, 0))
		equal(plugin.jumps.arcs.size(), 4)
		await idle(1)
	var dropped := Time.get_ticks_usec()
	await mouse_button(at, MOUSE_BUTTON_LEFT, false)
	var drop_ms := (Time.get_ticks_usec() - dropped) / 1000.0
	report(title, {"drag_ms": times, "open_ms": open_ms, "drop_ms": drop_ms})
