extends "../godot/suite.gd"
## A hero that a script slides, kills and lets win. `samples/version-3.rprec` is a recording of it.


func test_a_menu_and_then_a_scripted_play() -> void:
	var menu := add_world()
	await frames(3)
	menu.free()
	var world := add_world({"name": "World", "auto_step": false})
	add_solid(world, Vector2(0, 108), Vector2(800, 16))
	var frog := add_body(
		world, Vector2(-200, 92), {"name": "Frog", "controller": RectPlatformer.new()}
	)
	var hero := RectCharacterBody2D.new()
	var shape := RectCollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	hero.add_child(shape)
	add(world, hero, {"name": "Player", "position": Vector2(0, 90)})
	frog.controller.read_input = false
	for tick in 40:
		if tick == 10:
			frog.control(Vector2.LEFT, true)
		if tick == 30:
			RectPlayTest.report_death(hero)
			hero.position = Vector2(0, 90)
		hero.velocity = Vector2(120, 0)
		hero.move_and_slide()
		world.step()
		await frames(1)
	RectPlayTest.report_win(stage)
	near(hero.position, Vector2(20, 90))
