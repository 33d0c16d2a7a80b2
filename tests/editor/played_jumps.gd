extends "../godot/suite.gd"
## Plays the four jumps of the scene named on the command line, in the running game.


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


func _step_until_landed(world: RectWorld, hero: RectBody) -> void:
	for _tick in 200:
		world.step()
		if hero.is_on_floor():
			break
	check(hero.is_on_floor())
