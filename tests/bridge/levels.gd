extends "res://tests/godot/suite.gd"
## A level's beginning and end, its saves, its pauses and its slow motion.

const STATIC := RectBody.Kind.STATIC


func test_the_default_world_begins_afresh_with_each_scene() -> void:
	var world := add_world({"is_default": true, "auto_step": true})
	var pet := add_body(stage, Vector2(500, 0), {"gravity_scale": 0.0, "velocity": Vector2(6, 0)})
	var scene := _packed(_level())
	for _attempt in 2:
		change_scene_to_packed(scene)
		await frames(2)
		equal([world.channels["key"], world.is_finished(), world.tick <= 3], [0, false, true])
		var key: RectBody = current_scene.get_node("Key")
		current_scene.get_node("Hero").control(Vector2.RIGHT)
		await frames(90)
		equal([world.channels["key"], world.is_finished(), key.is_inside_tree()], [1, true, false])
		unload_current_scene()
		equal(world.channels["key"], 1)
		await frames(2)
		check(not is_instance_valid(key), "the taken key was kept")
	near(pet.position.x, 500 + 0.1 * 188, 0.5)


func test_a_switcher_that_adds_the_next_scene_first_keeps_its_counts() -> void:
	var world := add_world({"is_default": true, "auto_step": true})
	var scene := _packed(_level())
	change_scene_to_packed(scene)
	await frames(2)
	world.channels["old"] = 1
	var old := current_scene
	var next := scene.instantiate()
	root.add_child(next)
	world.channels["lives"] = 3
	current_scene = next
	old.queue_free()
	await frames(30)
	equal([world.channels["old"], world.channels["lives"]], [0, 3])
	equal(next.get_node("Hero").position.y, 92.0)
	unload_current_scene()


func test_a_scene_may_be_changed_from_a_handler() -> void:
	var world := add_world({"is_default": true, "auto_step": true})
	var scene := _packed(_level())
	var swap := func() -> void:
		var old := current_scene
		root.remove_child(old)
		old.queue_free()
		var next := scene.instantiate()
		root.add_child(next)
		current_scene = next
	world.pickup_taken.connect(swap.unbind(5))
	change_scene_to_packed(scene)
	await frames(2)
	current_scene.get_node("Hero").control(Vector2.RIGHT)
	await frames(60)
	equal([world.channels["key"], current_scene.get_node("Hero").position], [0, Vector2(0, 92)])
	unload_current_scene()


func test_a_level_that_is_swapped_below_a_world_takes_its_finish_along() -> void:
	var world := add_world()
	var scene := _packed(_level())
	for _attempt in 2:
		var level := add(world, scene.instantiate())
		check(not world.is_finished())
		level.get_node("Hero").control(Vector2.RIGHT)
		world.step(90)
		check(world.is_finished())
		level.free()


func test_a_save_fits_a_level_that_has_changed() -> void:
	var old := add_world()
	var level := add(old, _level())
	level.get_node("Hero").control(Vector2.RIGHT)
	old.step(20)
	var place: Vector2 = level.get_node("Hero").position
	var saved := old.snapshot()
	equal(old.channels["key"], 1)
	old.free()

	var world := add_world()
	level = _level()
	level.get_node("Rock").free()
	level.move_child(level.get_node("Hero"), 0)
	var lift := add_body(level, Vector2(-200, 0), {"kind": RectBody.Kind.KINEMATIC, "name": "Lift"})
	lift.waypoints = [Vector2(0, -100)]
	level.move_child(lift, 0)
	add(world, level)
	var lost := []
	world.body_restored.connect(func(_id: int, body_name: String) -> void: lost.append(body_name))
	world.step(30)
	check(world.restore(saved))
	var hero: RectBody = level.get_node("Hero")
	equal([hero.position, hero.controller != null, lost], [place, true, ["Rock"]])
	equal([lift.position, level.has_node("Key")], [Vector2(-200, 0), false])
	world.step(60)
	equal([lift.position, hero.is_on_floor()], [Vector2(-200, -60), true])


func test_a_save_of_another_level_is_refused() -> void:
	var old := add_world()
	add(old, _level())
	var saved := old.snapshot()
	var world := add_world()
	var crate := add_body(world, Vector2(3, 4), {"name": "Crate"})
	expect_error("of another level")
	equal([world.restore(saved), crate.position], [false, Vector2(3, 4)])


func test_a_quick_load_after_a_reload_keeps_the_level() -> void:
	var world := add_world({"is_default": true, "auto_step": true})
	var scene := _packed(_level())
	change_scene_to_packed(scene)
	await frames(2)
	current_scene.get_node("Hero").teleport(Vector2(-40, 92))
	var saved := world.snapshot()
	var state := world.state_hash()
	change_scene_to_packed(scene)
	await frames(5)
	check(world.restore(saved))
	equal([world.state_hash(), current_scene.get_node("Hero").position.x], [state, -40.0])
	await frames(2)
	equal(current_scene.get_child_count(), 5)
	unload_current_scene()


func test_a_disabled_or_paused_level_stands_still() -> void:
	var world := add_world({"is_default": true, "auto_step": true})
	world.process_mode = Node.PROCESS_MODE_ALWAYS
	var level := add(stage, Node2D.new(), {"process_mode": Node.PROCESS_MODE_DISABLED})
	var crate := add_body(level, Vector2.ZERO)
	await frames(5)
	var saved := world.snapshot()
	equal([crate.position.y, crate.simulated], [0.0, true])
	level.process_mode = Node.PROCESS_MODE_PAUSABLE
	await frames(5)
	var fallen := crate.position.y
	check(fallen > 1)
	paused = true
	await frames(5)
	equal(crate.position.y, fallen)
	paused = false
	world.restore(saved)
	await frames(5)
	equal(crate.position.y, fallen)


func test_a_hero_past_the_cameras_limit_comes_back() -> void:
	var world := add_world({"follow_camera": true, "auto_step": true})
	add_floor(world)
	var hero := add_body(world, Vector2(0, 92), {"controller": RectPlatformer.new()})
	add(hero, Camera2D.new(), {"limit_top": -500})
	hero.teleport(Vector2(0, -900))
	await frames(200)
	equal(hero.position.y, 92.0)


func test_slow_motion_is_smooth_and_changes_no_result() -> void:
	var world := add_world({"auto_step": true})
	var crate := add_body(world, Vector2.ZERO, {"gravity_scale": 0.0, "velocity": Vector2(240, 0)})
	await frames(2)
	Engine.time_scale = 0.3
	for _frame in 20:
		var before := crate.position.x
		await frames(1)
		near(crate.position.x - before, 1.2)
	Engine.time_scale = 1.0
	await frames(1)
	equal(crate.position.x, world.tick * 4.0)


func test_slow_motion_loses_no_tap() -> void:
	var world := add_world({"auto_step": true})
	add_floor(world)
	var controller := RectPlatformer.new()
	controller.air_jumps = 9
	var hero := add_body(world, Vector2(0, 92), {"controller": controller})
	var jumps := []
	hero.jumped.connect(func() -> void: jumps.append(true))
	await frames(2)
	Engine.time_scale = 0.1
	for tap in 6:
		if tap % 2:
			hero.control(Vector2.ZERO, true)
			await frames(1)
			hero.control(Vector2.ZERO, false)
		else:
			Input.action_press(&"ui_accept")
			await frames(1)
			Input.action_release(&"ui_accept")
		await frames(20 + tap)
	Engine.time_scale = 1.0
	equal(jumps.size(), 6)


func test_a_copy_of_what_is_out_of_play_shows() -> void:
	var world := add_world()
	var door := add_body(world, Vector2.ZERO, {"kind": STATIC})
	door.parts = [RectDoor.new()]
	world.channels["door"] = 1
	world.step(2)
	var copy: RectBody = add(world, door.duplicate(), {"position": Vector2(50, 0)})
	world.step(2)
	equal([door.visible, copy.visible], [false, false])
	world.channels["door"] = 0
	world.step(2)
	equal([door.visible, copy.visible], [true, true])


func _level() -> Node2D:
	var level := Node2D.new()
	level.name = "Level"
	add_floor(level)
	var controller := RectPlatformer.new()
	controller.read_input = false
	add_body(level, Vector2(0, 92), {"name": "Hero", "controller": controller})
	add_solid(level, Vector2(-100, 92), Vector2(16, 16)).name = "Rock"
	var key := RectPickup.new()
	key.channel = "key"
	add_body(level, Vector2(30, 92), {"name": "Key", "kind": STATIC, "sensor": true}).parts = [key]
	var goal := add_body(level, Vector2(120, 92), {"name": "Goal", "kind": STATIC, "sensor": true})
	goal.parts = [RectGoal.new()]
	return level


func _packed(level: Node2D) -> PackedScene:
	for child in level.get_children():
		child.owner = level
	var scene := PackedScene.new()
	scene.pack(level)
	level.free()
	return scene
