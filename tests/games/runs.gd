extends "../godot/suite.gd"
## Plays the stored runs by input actions, in the scenes as they are shipped.

const RunPlayer := preload("res://scenes/autoplay/run_player.gd")


func test_lamplighter_leads_from_the_menu_to_its_ending() -> void:
	change_scene_to_file("res://scenes/menu.tscn")
	await scene_changed
	current_scene.get_node("Games/Lamplighter").pressed.emit()
	await scene_changed
	for level: String in ["Cliffs", "Sound", "Lighthouse"]:
		equal(current_scene.name, level)
		if not await _play(current_scene):
			return
		await scene_changed
	equal(current_scene.name, "Ending")
	for is_down: bool in [true, false]:
		var enter := InputEventKey.new()
		enter.keycode = KEY_ENTER
		enter.pressed = is_down
		root.push_input(enter)
	await frames(2)
	equal(current_scene.name, "Menu")


func test_the_other_games_and_the_tutorials_level_are_finished() -> void:
	for path: String in [
		"scenes/platformer", "scenes/dungeon", "scenes/tanks", "examples/tutorial"
	]:
		change_scene_to_file("res://%s.tscn" % path)
		await scene_changed
		await _play(current_scene)


## Reports each tick's hash and the hero's animation, and returns whether the level was finished.
func _play(level: Node) -> bool:
	var world: RectWorld = level.get_node("World")
	var hero: RectBody = world.get_node("Hero")
	var sprite := hero.get_node_or_null("Sprite") as AnimatedSprite2D
	var hashes := []
	var animations := []
	level.add_child(RunPlayer.new())
	while not world.is_finished() and world.tick < 7200:
		await world.stepped
		hashes.append(world.state_hash())
		animations.append(sprite.animation if sprite else &"")
	var view := root.get_visible_rect()
	check(view.has_point(hero.get_global_transform_with_canvas().origin), "the camera follows")
	check(world.is_finished(), level.scene_file_path)
	report(level.scene_file_path.get_file().get_basename(), [hashes, animations])
	return world.is_finished()
