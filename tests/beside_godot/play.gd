extends "../godot/suite.gd"
## Plays each scenario on Godot's nodes and on the stand-ins at once, and reports the notes of both.
##
## Each side has a viewport, and so a physics space, of its own. RECTPHYS_SCENARIOS narrows them to
## those whose names begin so, and RECTPHYS_LEVELS sets how many random levels there are.

const FILES := ["characters", "platforms", "areas", "casts", "rigid_bodies"]
const RandomLevel := preload("random_level.gd")

var _playing := 0


func test_scenarios() -> void:
	add_world().free()
	var only := OS.get_environment("RECTPHYS_SCENARIOS")
	for file: String in FILES:
		var script: GDScript = load("res://tests/beside_godot/%s.gd" % file)
		for method in script.get_script_method_list():
			if method.name.begins_with("play_") and method.name.trim_prefix("play_").begins_with(only):
				await _compare(script, method.name, method.name.trim_prefix("play_"), [])
	for level in int(OS.get_environment("RECTPHYS_LEVELS")):
		await _compare(RandomLevel, "play_level", "level_%d" % level, [level])


func _compare(script: GDScript, method: String, title: String, arguments: Array) -> void:
	var sides := []
	for is_ours: bool in [false, true]:
		var view := add(stage, SubViewport.new())
		var parent := add(view, RectWorld.new()) if is_ours else view
		sides.append(add(parent, script.new(), {"is_ours": is_ours}))
	await physics_frame
	for side: Node in sides:
		_play(side, method, arguments)
	while _playing > 0:
		await process_frame
	check(not sides[0].notes.is_empty(), title)
	report(title, {"godot": sides[0].notes, "ours": sides[1].notes})
	paused = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = 60
	for view in stage.get_children():
		view.free()


func _play(side: Node, method: String, arguments: Array) -> void:
	_playing += 1
	side.first_frame = Engine.get_physics_frames()
	await side.callv(method, arguments)
	side.is_over = true
	_playing -= 1
