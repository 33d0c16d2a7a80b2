extends "../godot/suite.gd"
## Plays Lamplighter from the menu to its ending, by input actions, as it is shipped.

const RunPlayer := preload("res://scenes/autoplay/run_player.gd")


func test_each_goal_leads_on_until_the_ending() -> void:
	change_scene_to_file("res://scenes/menu.tscn")
	await scene_changed
	current_scene.get_node("Games/Lamplighter").pressed.emit()
	await scene_changed
	for level: String in ["Cliffs", "Sound", "Lighthouse"]:
		equal(current_scene.name, level)
		await _play(current_scene)
		if not current_scene.world.is_finished():
			return check(false, level + " was not finished")
		await scene_changed
	equal(current_scene.name, "Ending")
	for is_down: bool in [true, false]:
		var enter := InputEventKey.new()
		enter.keycode = KEY_ENTER
		enter.pressed = is_down
		root.push_input(enter)
	await frames(2)
	equal(current_scene.name, "Menu")


func _play(level: Node) -> void:
	var world: RectWorld = level.world
	var sprite: AnimatedSprite2D = world.get_node("Hero/Sprite")
	var ticks := []
	level.add_child(RunPlayer.new())
	while not world.is_finished() and world.tick < 5000:
		await world.stepped
		ticks.append([world.state_hash(), sprite.animation])
	var camera := root.get_camera_2d().get_screen_center_position()
	check(Rect2(camera, Vector2.ZERO).grow(240).has_point(sprite.global_position), camera)
	report(level.name.to_lower(), ticks)
