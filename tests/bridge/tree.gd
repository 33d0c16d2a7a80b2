# gdlint: disable=max-public-methods
extends "../godot/suite.gd"
## What the scene tree does to worlds and bodies.

const WEIGHTLESS := {"gravity": Vector2.ZERO}


class Steered:
	extends RectBody

	func _ready() -> void:
		process_physics_priority = 1000

	func _physics_process(_delta: float) -> void:
		velocity.x = 60


func test_a_world_steps_once_a_tick_after_the_scripts() -> void:
	var world := add_world(WEIGHTLESS.merged({"auto_step": true}))
	var body: RectBody = add(world, Steered.new())
	await frames(10)
	equal([world.tick, body.position.x], [10, 10.0])


func test_pausing_stops_a_world() -> void:
	var world := add_world({"auto_step": true})
	var always := add_world({"auto_step": true, "process_mode": Node.PROCESS_MODE_ALWAYS})
	await frames(3)
	paused = true
	await frames(5)
	equal([world.tick, always.tick], [3, 8])


func test_the_projects_tick_rate_is_followed() -> void:
	var world := add_world(WEIGHTLESS)
	var body := add_body(world, Vector2.ZERO, {"velocity": Vector2(60, 0)})
	world.step()
	Engine.physics_ticks_per_second = 30
	world.step()
	Engine.physics_ticks_per_second = 60
	equal(body.position.x, 3.0)


func test_time_scale_changes_how_many_ticks_run() -> void:
	var world := add_world({"auto_step": true})
	var ticks := []
	for time_scale in [0.0, 0.5, 2.0]:
		Engine.time_scale = time_scale
		await frames(4)
		ticks.append(world.tick)
	Engine.time_scale = 1.0
	equal(ticks, [0, 2, 10])


func test_thousands_of_bodies_join_at_once() -> void:
	var world := add_world()
	for index in 2500:
		add_solid(world, Vector2(index * 16, 0), Vector2(16, 16))
	equal(world.query_point(Vector2(2499 * 16, 0))[0].body, world.get_child(-1))


func test_a_restore_puts_an_attached_body_back() -> void:
	var world := add_world(WEIGHTLESS)
	var sword := add_body(add_body(world, Vector2(5, 0)), Vector2(20, 0), {"sensor": true})
	world.step()
	var saved := world.snapshot()
	sword.move_to(Vector2(5, 30))
	sword.rotation = 1.0
	world.step()
	equal([sword.position, sword.bounds.get_center()], [Vector2(0, 30), Vector2(5, 30)])
	world.restore(saved)
	equal([sword.position, sword.rotation], [Vector2(20, 0), 0.0])


func test_queue_free_removes_a_body() -> void:
	var world := add_world({"auto_step": true})
	var ground := add_floor(world)
	var body := add_body(world, Vector2(0, 92))
	await frames(5)
	ground.queue_free()
	await frames(20)
	check(body.position.y > 120, body.position)


func test_many_spawns_and_frees_reuse_slots() -> void:
	var world := add_world(WEIGHTLESS)
	var alive := []
	for tick in 50:
		alive.append(add_body(world, Vector2(0, tick * 20), {"velocity": Vector2(60, 0)}))
		add_body(world, Vector2.ZERO).free()
		if alive.size() > 3:
			alive.pop_front().free()
		world.step()
	equal(alive.map(func(body): return body.position.x), [3.0, 2.0, 1.0])
	equal(world.query_shape(Rect2(-100, -100, 200, 2000)).size(), 3)


func test_worlds_are_apart_and_a_body_can_move_between_them() -> void:
	var outer := add_world(WEIGHTLESS)
	var inner: RectWorld = add(outer, RectWorld.new(), WEIGHTLESS.merged({"auto_step": false}))
	add_solid(outer, Vector2(28, 0), Vector2(16, 16))
	var body := add_body(inner, Vector2.ZERO, {"velocity": Vector2(600, 0)})
	inner.step(6)
	equal(body.position.x, 60.0)
	body.reparent(outer)
	outer.step()
	equal([body.position.x, body.get_world()], [70.0, outer])
	equal(inner.query_point(Vector2(60, 0)), [])


func test_a_world_keeps_its_state_out_of_the_tree() -> void:
	var world := add_world()
	add_body(world, Vector2(0.3, 0), {"velocity": Vector2(7, 0)})
	world.step(7)
	var before := world.state_hash()
	stage.remove_child(world)
	stage.add_child(world)
	equal(world.state_hash(), before)


func test_reparenting_keeps_the_body_and_its_motion() -> void:
	var world := add_world(WEIGHTLESS)
	var group: Node2D = add(world, Node2D.new(), {"position": Vector2(100, 50)})
	var body := add_body(world, Vector2.ZERO, {"acceleration": Vector2(3600, 0)})
	world.step()
	var before := world.state_hash()
	body.reparent(group)
	equal(world.state_hash(), before)
	world.step()
	equal([body.global_position, body.position], [Vector2(3, 0), Vector2(-97, -50)])


func test_the_engines_space_is_the_worlds() -> void:
	var world := add_world({"position": Vector2(7, 9), "rotation": 1.0, "scale": Vector2(3, 3)})
	add_floor(world)
	var body := add_body(world, Vector2.ZERO)
	world.step(60)
	equal(body.position, Vector2(0, 92))


func test_a_body_under_a_turned_and_scaled_parent() -> void:
	var world := add_world()
	add_floor(world)
	var turned := {"position": Vector2(10, 0), "rotation": PI / 2, "scale": Vector2(2, 2)}
	var body := add_body(add(world, Node2D.new(), turned), Vector2(5, 0), {"size": Vector2(10, 4)})
	world.step(60)
	equal(body.bounds, Rect2(6, 80, 8, 20))
	near(body.global_position, Vector2(10, 90))
	near(body.rotation, 0.0, 1e-5)
	body.position.y -= 10
	world.step()
	near(body.global_position, Vector2(30, 90))


func test_scaling_in_play_scales_the_shape() -> void:
	var world := add_world()
	add_floor(world)
	var body := add_body(world, Vector2(0, 92))
	world.step()
	body.scale = Vector2(-1, 0.5)
	world.step(30)
	equal([body.position.y, body.scale], [96.0, Vector2(-1, 0.5)])


func test_moving_a_plain_parent_moves_its_bodies() -> void:
	var world := add_world()
	var group: Node2D = add(world, Node2D.new())
	var lift := add_body(group, Vector2(0, 108), {"kind": RectBody.Kind.KINEMATIC})
	var wall := add_solid(group, Vector2(200, 0), Vector2(8, 8))
	var rider := add_body(world, Vector2(0, 92))
	world.step()
	group.position.x = 30
	equal(world.query_point(Vector2(230, 0))[0].body, wall)
	world.step()
	equal([lift.position, rider.position], [Vector2(0, 108), Vector2(30, 92)])


func test_a_body_below_a_plain_node_is_where_it_is_drawn() -> void:
	var world := add_world({"position": Vector2(100, 0)})
	add_floor(world)
	var body := add_body(add(world, Node.new()), Vector2(130, 0))
	world.step(60)
	equal([body.global_position, body.bounds.get_center()], [Vector2(130, 92), Vector2(30, 92)])


func test_a_sword_follows_its_hero_and_flips_with_it() -> void:
	var world := add_world(WEIGHTLESS)
	var hero := add_body(world, Vector2.ZERO, {"velocity": Vector2(600, 0)})
	var sword := add_body(hero, Vector2(20, 0), {"sensor": true})
	var target := add_solid(world, Vector2(45, 0), Vector2(16, 16))
	var struck := []
	sword.entered.connect(func(other): struck.append([other, world.tick]))
	world.step()
	equal(struck, [[target, 1]])
	hero.velocity = Vector2.ZERO
	hero.scale.x = -1
	world.step()
	equal([sword.position, sword.bounds.get_center()], [Vector2(20, 0), Vector2(-10, 0)])
	sword.position.x = 30
	world.step()
	equal(sword.bounds.get_center(), Vector2(-20, 0))
	sword.reparent(world)
	sword.kind = RectBody.Kind.STATIC
	hero.velocity = Vector2(0, 600)
	world.step()
	near(sword.bounds.get_center(), Vector2(-20, 0))


func test_a_pivot_swings_an_attached_sensor() -> void:
	var world := add_world(WEIGHTLESS)
	var pivot: Node2D = add(add_body(world, Vector2(5, 5)), Node2D.new())
	var sword := add_body(pivot, Vector2(20, 0), {"sensor": true, "size": Vector2(10, 2)})
	world.step()
	pivot.rotation = PI / 2
	world.step()
	equal(sword.bounds, Rect2(4, 20, 2, 10))


func test_a_dynamic_child_moves_on_its_own_and_a_static_one_is_carried() -> void:
	var world := add_world(WEIGHTLESS)
	var carrier := add_body(world, Vector2.ZERO, {"kind": RectBody.Kind.KINEMATIC})
	carrier.velocity = Vector2(60, 0)
	var loose := add_body(carrier, Vector2(0, 50))
	var fixed := add_solid(carrier, Vector2(0, -50), Vector2(8, 8))
	world.step(10)
	equal([loose.global_position, fixed.bounds.get_center()], [Vector2(0, 50), Vector2(10, -50)])
	loose.kind = RectBody.Kind.KINEMATIC
	world.step(10)
	equal([loose.global_position, loose.bounds.get_center()], [Vector2(10, 50), Vector2(10, 50)])
	carrier.free()
	equal(world.query_shape(Rect2(-99, -99, 200, 200)), [])


func test_the_active_region_follows_the_camera() -> void:
	var world := add_world({"auto_step": true, "follow_camera": true, "debug_draw": true})
	var camera: Camera2D = add(world, Camera2D.new(), {"process_callback": 0})
	var seen := add_body(world, Vector2.ZERO)
	var far := add_body(world, Vector2(5000, 0))
	await frames(5)
	check(seen.position.y > 0 and far.position.y == 0, far.position)
	camera.position.x = 5000
	await frames(5)
	check(far.position.y > 0 and world.active_region.has_point(far.position), world.active_region)


func test_a_duplicate_is_a_body_of_its_own() -> void:
	var world := add_world(WEIGHTLESS)
	var body := add_body(world, Vector2.ZERO, {"velocity": Vector2(60, 0), "size": Vector2(4, 4)})
	world.step()
	var copy: RectBody = add(world, body.duplicate(), {"position": Vector2(0, 50)})
	world.step()
	equal([body.position, copy.bounds], [Vector2(2, 0), Rect2(-1, 48, 4, 4)])


func test_warnings_for_a_body_outside_a_world_and_for_skew() -> void:
	var world := add_world()
	var stray := add_body(stage, Vector2.ZERO)
	stray.owner = stage
	check("outside" in stray._get_configuration_warnings()[0])
	var body := add_body(world, Vector2.ZERO)
	equal(body._get_configuration_warnings().size(), 0)
	body.skew = 0.5
	check("skew" in body._get_configuration_warnings()[0])
	near(body.bounds.size.y, 16 * cos(0.5))
