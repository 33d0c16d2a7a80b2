extends "../godot/suite.gd"
## The ways to lose, the restart and the menu. test_games.py checks the ways to win.


## test_games.py plays the same in Python.
func test_the_platformers_hero_dies_of_a_frog_the_pit_and_the_press() -> void:
	var plays := {
		"A frog got you": [Vector2(400, 217), 600],
		"You fell": [Vector2(520, 217), 600],
		"Flattened": [Vector2(1170, 217), 22],
	}
	var deaths := []
	for banner: String in plays:
		var game := await _open("platformer")
		var hero: RectBody = game.get_node("World/Hero")
		var start: Vector2 = plays[banner][0]
		await frames(100 - game.world.tick)
		hero.teleport(start)
		Input.action_press("ui_right")
		while hero.get_body_state() != "dead" and game.world.tick < 900:
			await game.world.stepped
			if game.world.tick == 100 + plays[banner][1]:
				Input.action_release("ui_right")
		Input.action_release("ui_right")
		deaths.append([start.x, start.y, plays[banner][1], game.world.tick, game.world.state_hash()])
		equal([game.get_node("Hud/Banner").text, hero.visible], [banner, false])
		await frames(62)
		equal([game.get_node("Hud/Banner").text, hero.visible], ["", true])
	report("deaths", deaths)


func test_a_frog_lands_waits_turns_and_jumps_again() -> void:
	var game := await _open("platformer")
	var frog: RectBody = game.get_node("World/Frog")
	var landings := []
	await frames(2)
	frog.hit.connect(func(_other, _normal, _cell): landings.append(frog.position.x))
	await frames(320)
	check(landings.size() == 3 and landings[0] > 460 and landings[1] < 450, landings)


func test_a_frog_can_be_jumped_on() -> void:
	var game := await _open("platformer")
	game.get_node("World/Hero").teleport(Vector2(440, 180))
	await frames(30)
	equal([game.get_node("World/Hero").visible, game.has_node("World/Frog")], [true, false])


func test_the_dungeon_is_lost_to_slimes() -> void:
	var game := await _open("dungeon")
	game.get_node("World/Hero").teleport(Vector2(88, 216))
	await _play_out(game)
	equal(game.outcome, "lost")


func test_the_battle_is_lost_to_shells() -> void:
	var game := await _open("tanks")
	game.get_node("World/Hero").teleport(Vector2(424, 80))
	await _play_out(game)
	equal(game.outcome, "lost")


func test_shells_break_bricks_and_ricochet_off_steel() -> void:
	var game := await _open("tanks")
	var hero: RectBody = game.get_node("World/Hero")
	hero.drive(0, 0, true, 1.0)
	await frames(20)
	equal(game.get_node("World/Bricks").get_cell_source_id(Vector2i(5, 8)), -1)
	hero.rotation = PI
	hero.drive(0, 0, true, 1.0)
	await frames(12)
	near(game.get_node("World/Shell").velocity, Vector2(220, 0))


func test_the_menu_starts_each_game_and_keys_restart_and_leave() -> void:
	await _open("menu")
	for name: String in ["Platformer", "Dungeon", "Tanks"]:
		current_scene.get_node("Games/" + name).pressed.emit()
		await frames(20)
		equal(current_scene.name, name)
		current_scene.end(false, "Over")
		await _press(KEY_R)
		check(current_scene.outcome == "" and current_scene.world.tick < 5)
		await _press(KEY_ESCAPE)
		equal(current_scene.name, "Menu")


func _open(name: String) -> Node:
	change_scene_to_file("res://scenes/%s.tscn" % name)
	await scene_changed
	return current_scene


func _play_out(game: Node) -> void:
	while game.outcome.is_empty() and game.world.tick < 2000:
		await frames(1)


func _press(key: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.pressed = true
	root.push_input(event)
	await frames(2)
