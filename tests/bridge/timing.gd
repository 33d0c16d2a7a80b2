extends "../godot/suite.gd"
## When in a frame things happen: Tweens, queued frees, restores, input and interpolation.

const WEIGHTLESS := {"gravity": Vector2.ZERO}
const LIFT := {"kind": RectBody.Kind.KINEMATIC, "size": Vector2(64, 16)}
const ZONE := {"kind": RectBody.Kind.STATIC, "sensor": true, "collision_layer": 2}


func test_a_rider_is_never_a_tick_behind_a_physics_tween() -> void:
	var world := add_world({"auto_step": true})
	var lift := add_body(world, Vector2(0, 108), LIFT)
	var rider := add_body(world, Vector2(0, 92))
	await frames(2)
	var tween := lift.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(lift, "position", Vector2(120, 48), 0.5)
	for _frame in 30:
		await frames(1)
		near(rider.position - lift.position, Vector2(0, -16))
	check(rider.position.x > 110, rider.position)


func test_a_body_that_a_script_queues_for_freeing_misses_that_tick() -> void:
	var world := add_world(WEIGHTLESS.merged({"auto_step": true}))
	var wall := add_solid(world, Vector2(16, 0), Vector2(16, 64))
	var body := add_body(world, Vector2.ZERO)
	await frames(2)
	await physics_frame
	wall.queue_free()
	body.velocity = Vector2(60, 0)
	await process_frame
	equal(body.position, Vector2(1, 0))


func test_queue_free_counts_between_steps_of_one_frame() -> void:
	var world := add_world(WEIGHTLESS)
	var holders := [add(world, Node2D.new()), add(world, Node.new())]
	holders.append(add_solid(world, Vector2(0, -200), Vector2(16, 16)))
	for holder: Node in holders:
		add_solid(holder, Vector2.ZERO, Vector2(16, 64)).global_position = Vector2(60, 0)
	add_solid(world, Vector2(30, 0), Vector2(16, 64))
	var body := add_body(world, Vector2.ZERO)
	body.hit.connect(func(other, _normal, _cell): other.queue_free())
	for tick in 60:
		body.velocity = Vector2(120, 0)
		world.step()
		if tick == 0:
			holders.map(func(holder): holder.queue_free())
	equal(body.position, Vector2(120, 0))


func test_a_restore_announces_a_body_that_is_queued_for_freeing() -> void:
	var world := add_world()
	var body := add_body(world, Vector2.ZERO)
	var saved := world.snapshot()
	var before := world.state_hash()
	world.body_restored.connect(func(id, _name): world.claim(id, RectBody.new()))
	body.queue_free()
	world.restore(saved)
	await frames(2)
	equal(world.state_hash(), before)


func test_a_restore_outside_the_tree_keeps_later_bodies_out() -> void:
	var world := RectWorld.new()
	var saved := world.snapshot()
	add_body(world, Vector2.ZERO)
	world.step()
	world.restore(saved)
	equal(world.query_point(Vector2.ZERO), [])
	world.free()


func test_a_handler_may_change_the_scene() -> void:
	var scene := add(root, Node2D.new())
	current_scene = scene
	var world: RectWorld = add(scene, RectWorld.new())
	add_floor(world)
	var body := add_body(world, Vector2(0, 90))
	body.hit.connect(func(_other, _normal, _cell): change_scene_to_node(Node2D.new()))
	await frames(20)
	check(not is_instance_valid(world))
	unload_current_scene()


func test_a_restore_in_a_handler_drops_the_ticks_other_signals() -> void:
	var world := add_world(WEIGHTLESS)
	var body := add_body(world, Vector2.ZERO, {"velocity": Vector2(600, 0)})
	var spikes := [add_body(world, Vector2(50, 0), ZONE), add_body(world, Vector2(50, 0), ZONE)]
	var saved := world.snapshot()
	var deaths := []
	for spike: RectBody in spikes:
		spike.entered.connect(func(other): deaths.append(other.position))
		spike.entered.connect(func(_other): world.restore(saved))
	world.step(4)
	equal(deaths, [Vector2(40, 0)])
	equal(body.position, Vector2.ZERO)


func test_the_projects_tick_rate_outlasts_a_restore() -> void:
	var world := add_world(WEIGHTLESS)
	var body := add_body(world, Vector2.ZERO, {"velocity": Vector2(60, 0)})
	var saved := world.snapshot()
	var before := world.state_hash()
	Engine.physics_ticks_per_second = 30
	world.step()
	world.restore(saved)
	equal(world.state_hash(), before)
	world.step()
	Engine.physics_ticks_per_second = 60
	equal(body.position, Vector2(2, 0))


func test_a_restore_does_not_hold_the_keys_of_its_snapshot() -> void:
	var world := add_world(WEIGHTLESS)
	var hero := add_body(world, Vector2.ZERO, {"controller": RectTopDown.new()})
	Input.action_press("ui_right")
	world.step(30)
	var saved := world.snapshot()
	Input.action_release("ui_right")
	world.step(30)
	world.restore(saved)
	equal(hero.velocity, Vector2(120, 0))
	world.step(30)
	equal(hero.velocity, Vector2.ZERO)


func test_a_cut_scene_takes_the_controls_and_gives_them_back() -> void:
	var world := add_world(WEIGHTLESS)
	var hero := add_body(world, Vector2.ZERO, {"controller": RectTopDown.new()})
	Input.action_press("ui_right")
	world.step(30)
	hero.controller.read_input = false
	hero.control(Vector2.LEFT)
	world.step(30)
	Input.action_release("ui_right")
	world.step(30)
	equal(hero.velocity, Vector2(-120, 0))
	hero.controller.read_input = true
	world.step(30)
	equal(hero.velocity, Vector2.ZERO)


func test_a_pooled_kinematic_body_comes_back_without_a_sweep() -> void:
	var world := add_world(WEIGHTLESS)
	var bullet := add_body(world, Vector2.ZERO, LIFT.merged({"velocity": Vector2(60, 0)}))
	var bystander := add_body(world, Vector2(100, 0))
	for parent: Node in [world, add(world, Node2D.new())]:
		world.step()
		var there := Vector2(200 - bullet.position.x, 0)
		bullet.get_parent().remove_child(bullet)
		bullet.position = there
		parent.add_child(bullet)
		world.step()
		equal(bullet.position, there + Vector2(1, 0))
		equal(bystander.position, Vector2(100, 0))


func test_leaving_a_mirrored_parent_does_not_lift_a_body() -> void:
	var world := add_world()
	add_floor(world)
	var mirror := add(world, Node2D.new(), {"scale": Vector2(-1, 1)})
	var body := add_body(mirror, Vector2(10, 92))
	for parent: Node in [world, mirror]:
		world.step()
		body.reparent(parent)
		equal(body.bounds, Rect2(-18, 84, 16, 16))


func test_masks_and_rectangles_are_taken_as_godot_takes_them() -> void:
	var world := add_world()
	var ground := add_floor(world)
	var body := add_body(world, Vector2.ZERO, {"collision_mask": ~2})
	equal(body.collision_mask, 0xFFFFFFFD)
	equal(body.test_move(Vector2(0, 200), ~2).body, ground)
	equal(world.cast_ray(Vector2(50, 0), Vector2(50, 200), -1).body, ground)
	equal(world.cast_ray(Vector2(50, 0), Vector2(50, 200), ~1), null)
	equal(world.query_shape(Rect2(10, 120, -20, -40))[0].body, ground)


## A camera is the one interpolated thing that can be read without a screen.
func test_interpolation_fills_in_between_ticks_but_not_across_a_teleport() -> void:
	Engine.physics_ticks_per_second = 15
	var world := add_world(WEIGHTLESS.merged({"auto_step": true}))
	var body := add_body(world, Vector2.ZERO, {"velocity": Vector2(60, 0)})
	var camera := Camera2D.new()
	camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	add(body, camera, {"anchor_mode": Camera2D.ANCHOR_MODE_FIXED_TOP_LEFT})
	await frames(4)
	var saved := world.snapshot()
	var seen := await _watch(16)
	for index in range(1, seen.size()):
		near(seen[index] - seen[index - 1], 1.0, 0.1)
	await physics_frame
	body.teleport(Vector2(1000, 0))
	for x in await _watch(8):
		near(x, 1005.0, 6.0)
	await physics_frame
	world.restore(saved)
	var back := body.position.x
	for x in await _watch(8):
		near(x, back + 5.0, 6.0)
	Engine.physics_ticks_per_second = 60


## Where the camera is drawn in each of the next frames.
func _watch(count: int) -> Array[float]:
	var seen: Array[float] = []
	await process_frame
	for _frame in count:
		await process_frame
		seen.append(-root.canvas_transform.origin.x)
	return seen
