extends "../godot/suite.gd"
## Plays the meadow, frogs and all, with the run in the file that the command line names.

const Player := preload("res://scenes/autoplay/player.gd")


func test_the_run_wins() -> void:
	var run: Array = JSON.parse_string(FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]))
	change_scene_to_file("res://scenes/platformer.tscn")
	await scene_changed
	var world: RectWorld = current_scene.world
	var player := Player.new()
	current_scene.add_child(player)
	world.hero_died.connect(func(..._details: Array) -> void: check(false, "the hero died"))
	equal(world.tick, 0)
	for step: Dictionary in run:
		check(not world.is_finished())
		player.hold(step.move[0], step.move[1], step.jump, step.dash)
		await world.stepped
	check(world.is_finished())
	equal(current_scene.outcome, "won")
	report("end", [world.get_node("Hero").position.x, world.get_node("Hero").position.y])
