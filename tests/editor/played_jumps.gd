extends "../godot/suite.gd"
## Plays, in the running game, the scenes named on the command line: the four jumps of the first,
## and the others to their end.


func test_jumps() -> void:
	var landings := []
	for direction: int in [-1, 1]:
		for running: bool in [false, true]:
			var level: Node = load(OS.get_cmdline_user_args()[0]).instantiate()
			var world: RectWorld = level.get_node("World")
			var hero: RectBody = world.get_node("Hero")
			world.auto_step = false
			hero.controller.read_input = false
			stage.add_child(level)
			_step_until_landed(world, hero)
			if running:
				hero.velocity = Vector2(direction * hero.controller.run_speed, 0)
			hero.control(Vector2(direction, 0), true)
			_step_until_landed(world, hero)
			landings.append([direction, running, hero.position.x, hero.position.y])
			level.free()
	report("landings", landings)


## The arrow to the right is held, and in the side view the hero jumps at the gap.
func test_new_levels() -> void:
	for path: String in Array(OS.get_cmdline_user_args()).slice(1):
		var level: Node = load(path).instantiate()
		var world: RectWorld = level.get_node("World")
		var hero: RectBody = world.get_child(-1)
		var is_finished := [false]
		hero.level_finished.connect(func(..._details: Array) -> void: is_finished[0] = true)
		stage.add_child(level)
		Input.action_press(&"ui_right")
		for _frame in 300:
			await physics_frame
			if hero.position.x > 145:
				Input.action_press(&"ui_accept")
		check(is_finished[0] and root.get_camera_2d() != null, [path, hero.position])
		Input.action_release(&"ui_accept")
		level.free()


func _step_until_landed(world: RectWorld, hero: RectBody) -> void:
	for _tick in 200:
		world.step()
		if hero.is_on_floor():
			break
	check(hero.is_on_floor())
