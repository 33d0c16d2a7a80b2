extends "../godot/suite.gd"
## The ways to lose, the restart, the menu and the examples of scripts. test_games.py has the wins.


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
		while game.world.tick < 100:
			await frames(1)
		hero.teleport(start)
		Input.action_press("ui_right")
		while hero.get_body_state() != "dead" and game.world.tick < 900:
			await game.world.stepped
			if game.world.tick == 100 + plays[banner][1]:
				Input.action_release("ui_right")
		Input.action_release("ui_right")
		deaths.append(
			[start.x, start.y, plays[banner][1], game.world.tick, game.world.state_hash()]
		)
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
	game.world.set_hero_lives(1)
	game.get_node("World/Hero").teleport(Vector2(330, 216))
	await _play_out(game)
	equal([game.outcome, game.hud.get_outcome()], ["lost", "lost"])


func test_the_battle_is_lost_by_one_who_never_fires() -> void:
	var game := await _open("tanks")
	await _play_out(game)
	equal([game.outcome, game.hud.get_outcome()], ["lost", "lost"])


func test_the_view_of_two_players_on_one_screen_stays_still() -> void:
	await _open("tanks_for_two")
	await frames(2)
	await _press_action("player_2_up", 20)
	check(current_scene.get_node("World/Hero2").position.y < 225)
	equal(root.canvas_transform, Transform2D.IDENTITY)


func test_the_menu_starts_each_game_and_keys_restart_and_leave() -> void:
	await _open("menu")
	for name: String in ["Lamplighter", "Platformer", "Dungeon", "Tanks", "TanksForTwo"]:
		var button: Button = current_scene.get_node("Games/" + name)
		var path: String = button.get_meta(&"scene")
		button.pressed.emit()
		await frames(20)
		check(current_scene.world.tick > 10)
		await _press(KEY_R)
		check(current_scene.scene_file_path == path and current_scene.world.tick < 5, name)
		for key: Key in [KEY_ESCAPE, KEY_RIGHT, KEY_RIGHT, KEY_ENTER]:
			await _press(key)
		equal([str(current_scene.name), paused], ["Menu", false])


func test_the_example_of_a_scripted_sword() -> void:
	var world := await _open("../examples/scripting/sword")
	var slime: RectBody = world.get_node("Slime")
	await frames(30)
	equal(slime.position, Vector2(240, 88))
	world.get_node("Knight").teleport(Vector2(240, 136))
	await frames(50)
	check(slime.position.y > 110, "it comes once it sees the knight")
	Input.action_press("ui_up")
	await frames(2)
	Input.action_release("ui_up")
	var struck_at := slime.position.y
	await _press_action("ui_accept", 8)
	check(slime.get("health") == 1 and slime.position.y < struck_at - 4, "it is knocked back")
	await _press_action("ui_accept", 150)
	check(not is_instance_valid(slime))
	near(world.get_node("Gate").position, Vector2(320, 88))
	equal(world.cast_ray(Vector2(300, 136), Vector2(340, 136)), null)


func test_the_example_of_scripted_shells() -> void:
	var world := await _open("../examples/scripting/shells")
	var tank: RectBody = world.get_node("Tank")
	await frames(70)
	equal(world.get_node("Bricks").get_used_cells().size(), 4)
	check(tank.position.x > 220 and tank.rotation > 0.1, "it drives up to the bricks, and turns")
	tank.set_physics_process(false)
	tank.velocity = Vector2.ZERO
	tank.rotation = PI
	tank.call("fire")
	await frames(35)
	near(world.get_node("Shell").velocity, Vector2(220, 0))


func _open(name: String) -> Node:
	change_scene_to_file(("res://scenes/%s.tscn" % name).simplify_path())
	await scene_changed
	return current_scene


func _play_out(game: Node) -> void:
	await frames(2)
	while game.outcome.is_empty() and game.world.tick < 30000:
		game.world.step(60)
	await frames(2)


func _press(key: Key) -> void:
	for is_down: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.pressed = is_down
		root.push_input(event)
	await frames(2)


func _press_action(action: StringName, ticks: int) -> void:
	Input.action_press(action)
	await frames(ticks)
	Input.action_release(action)
