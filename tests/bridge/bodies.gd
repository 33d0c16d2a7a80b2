# gdlint: disable=max-public-methods
extends "../godot/suite.gd"
## Bodies, their properties and their signals.


func test_a_body_lands_and_its_sprite_follows() -> void:
	var world := add_world()
	add_floor(world)
	var body := add_body(world, Vector2.ZERO)
	var sprite: Sprite2D = add(body, Sprite2D.new())
	world.step(60)
	equal(sprite.global_position, Vector2(0, 92))
	equal([body.touching, body.velocity, world.tick], [RectBody.Touch.BOTTOM, Vector2.ZERO, 60])
	equal([body.is_on_floor(), body.is_on_wall(), body.is_on_ceiling()], [true, false, false])
	equal([body.floor_normal, body.bounds], [Vector2.UP, Rect2(-8, 84, 16, 16)])


func test_a_static_body_knows_what_it_touches() -> void:
	var world := add_world()
	var ground := add_floor(world)
	add_body(world, Vector2(0, 92))
	world.step()
	equal(ground.touching, RectBody.Touch.TOP)


func test_the_ways_of_pushing_work_before_the_body_is_in_a_tree() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var body := RectBody.new()
	body.add_velocity(Vector2(60, 0))
	body.add_velocity(Vector2(60, 0))
	body.add_decaying_impulse(Vector2(0, 7200), Vector2(0, 216000))
	world.add_child(body)
	world.step(3)
	equal(body.velocity, Vector2(120, 180))
	body.acceleration = Vector2(600, 0)
	body.reset_velocity(null, -60)
	world.step()
	equal(body.velocity, Vector2(130, -60))


func test_both_bodies_signal_a_hit_once() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var wall := add_solid(world, Vector2(500, 0), Vector2(1, 100))
	var bullet := add_body(world, Vector2.ZERO, {"size": Vector2(2, 2)})
	bullet.velocity = Vector2(60000, 0)
	var heard := []
	for body: RectBody in [bullet, wall]:
		body.hit.connect(func(other, normal, _cell): heard.append([body, other, normal]))
	world.step(3)
	equal(bullet.position, Vector2(498.5, 0))
	equal(heard.size(), 2)
	check([bullet, wall, Vector2.LEFT] in heard and [wall, bullet, Vector2.RIGHT] in heard, heard)


func test_a_sensor_signals_on_the_tick() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var sensor := add_body(world, Vector2(27, 0), {"kind": RectBody.Kind.STATIC, "sensor": true})
	var body := add_body(world, Vector2.ZERO, {"velocity": Vector2(120, 0)})
	var heard := []
	sensor.entered.connect(func(other): heard.append(["enter", other, world.tick]))
	sensor.exited.connect(func(other): heard.append(["exit", other, world.tick]))
	for _tick in 30:
		world.step()
	equal(heard, [["enter", body, 6], ["exit", body, 22]])


func test_a_body_that_is_freed_or_removed_in_a_sensor_exits_once() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var sensor := add_solid(world, Vector2.ZERO, Vector2(200, 200))
	sensor.sensor = true
	var freed := add_body(world, Vector2(-20, 0), {"name": "Freed"})
	var removed := add_body(world, Vector2(20, 0), {"name": "Removed"})
	var names := []
	sensor.exited.connect(func(other): names.append(String(other.name)))
	world.step()
	freed.free()
	world.remove_child(removed)
	world.step(2)
	removed.free()
	equal(names, ["Freed", "Removed"])


func test_a_handler_may_free_what_was_hit() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	add_solid(world, Vector2(100, 0), Vector2(32, 32))
	var ticks := []
	for y in [-8, 8]:
		var shell := add_body(world, Vector2(70, y), {"size": Vector2(4, 4)})
		shell.velocity = Vector2(600, 0)
		shell.hit.connect(_free_other.bind(ticks, world))
	for _tick in 3:
		world.step()
	equal(ticks, [2, 2])
	equal(world.query_point(Vector2(110, 0)), [])


func test_a_press_signals_a_crush() -> void:
	var world := add_world({"gravity": Vector2(0, 900)})
	var ground := add_floor(world)
	var body := add_body(world, Vector2(0, 92))
	var press := add_body(
		world, Vector2(0, 61), {"kind": RectBody.Kind.KINEMATIC, "size": Vector2(64, 16)}
	)
	press.velocity = Vector2(0, 120)
	var heard := []
	body.crushed.connect(func(by, against): heard.append([by, against]))
	world.step(7)
	equal(heard, [])
	world.step()
	equal(heard, [[press, ground]])


func test_a_body_that_flies_off_the_edge_escapes() -> void:
	var world := add_world()
	var body := add_body(world, Vector2(3999990, 0), {"velocity": Vector2(6000, 0)})
	var heard := []
	body.escaped.connect(func(): heard.append(true))
	world.step(3)
	equal([heard, body.simulated], [[true], false])


func test_on_moved_is_called_only_after_a_move() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var seen := []
	var body := add_body(world, Vector2.ZERO, {"on_moved": func(b): seen.append(b.position.x)})
	world.step()
	body.velocity.x = 60
	world.step()
	body.velocity.x = 0
	world.step()
	equal(seen, [1.0])


func test_properties_change_in_play() -> void:
	var world := add_world()
	add_floor(world)
	var body := add_body(world, Vector2(0, 92))
	world.step()
	body.size = Vector2(8, 8)
	world.step(30)
	equal(body.position.y, 96.0)
	body.polygon = [Vector2(-4, -4), Vector2(4, -4), Vector2(0, 2)]
	world.step(30)
	near(body.position.y, 98.0)
	body.polygon = []
	body.simulated = false
	body.collision_mask = 2
	world.step(30)
	equal(body.bounds.size, Vector2(8, 8))
	check(body.position.y <= 98.01, body.position)
	body.simulated = true
	world.step(30)
	check(body.position.y > 150, body.position)


func test_a_refusal_names_the_node_and_changes_nothing() -> void:
	var world := add_world({"name": "World", "gravity": Vector2.ZERO})
	var body := add_body(world, Vector2(5, 5), {"name": "Crate"})
	var other := add_body(world, Vector2(50, 5))
	world.step()
	expect_error("/root/Stage/World/Crate: .*size")
	body.size = Vector2(-1, 4)
	expect_error("/root/Stage/World/Crate: .*velocity")
	body.velocity = Vector2(NAN, 0)
	expect_error("/root/Stage/World/Crate: .*position")
	body.position.x = 9e6
	expect_error("/root/Stage/World: .*gravity")
	world.gravity = Vector2(INF, 0)
	other.velocity = Vector2(60, 0)
	world.step()
	equal([body.size, body.velocity, body.position], [Vector2(16, 16), Vector2.ZERO, Vector2(5, 5)])
	equal([world.gravity, other.position], [Vector2.ZERO, Vector2(51, 5)])


func test_a_refused_body_joins_once_it_is_mended() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	expect_error("Bow: .*polygon")
	var crossing := PackedVector2Array([Vector2(0, 0), Vector2(9, 9), Vector2(9, 0), Vector2(0, 9)])
	var body := add_body(world, Vector2.ZERO, {"name": "Bow", "polygon": crossing})
	world.step(2)
	equal(world.query_point(Vector2(1, 4)), [])
	body.polygon = []
	equal(world.query_point(Vector2(1, 4)).size(), 1)


func test_waypoints_move_a_platform_and_its_rider() -> void:
	var world := add_world()
	var route := {
		"kind": RectBody.Kind.KINEMATIC, "waypoints": [Vector2(60, 0)], "size": Vector2(64, 8)
	}
	var platform := add_body(world, Vector2(0, 104), route)
	var rider := add_body(world, Vector2(0, 92))
	world.step(30)
	equal([platform.position, rider.position], [Vector2(30, 104), Vector2(30, 92)])


func test_a_tween_carries_a_rider() -> void:
	var world := add_world({"auto_step": true})
	var platform := add_body(world, Vector2(0, 108), {"kind": RectBody.Kind.KINEMATIC})
	var rider := add_body(world, Vector2(0, 92))
	await frames(2)
	var tween := platform.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(platform, "position", Vector2(120, 78), 0.5)
	await frames(40)
	near(rider.position, Vector2(120, 62))


func test_an_animation_carries_a_rider() -> void:
	var world := add_world({"auto_step": true})
	add_body(world, Vector2(0, 108), {"kind": RectBody.Kind.KINEMATIC, "name": "Platform"})
	var rider := add_body(world, Vector2(0, 92))
	var animation := Animation.new()
	var track := animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(track, "Platform:position")
	animation.track_insert_key(track, 0.0, Vector2(0, 108))
	animation.track_insert_key(track, 1.0, Vector2(90, 108))
	var library := AnimationLibrary.new()
	library.add_animation("slide", animation)
	var player: AnimationPlayer = add(world, AnimationPlayer.new(), {"callback_mode_process": 0})
	player.add_animation_library("", library)
	await frames(2)
	player.play("slide")
	await frames(70)
	near(rider.position, Vector2(90, 92))


func test_setting_a_kinematic_position_sweeps_and_teleport_does_not() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var pusher := add_body(world, Vector2.ZERO, {"kind": RectBody.Kind.KINEMATIC})
	var crate := add_body(world, Vector2(50, 0))
	world.step()
	pusher.position.x = 100
	world.query_point(Vector2.ZERO)
	equal(pusher.position.x, 100.0)
	world.step()
	equal(crate.position.x, 116.0)
	pusher.teleport(Vector2(300, 0))
	equal(pusher.position.x, 300.0)
	world.step()
	equal([pusher.position.x, crate.position.x], [300.0, 116.0])


func test_a_body_put_into_the_floor_comes_back_out() -> void:
	var world := add_world()
	add_floor(world)
	var body := add_body(world, Vector2(0, 92))
	world.step(5)
	body.position.y = 95
	world.step()
	equal(body.position, Vector2(0, 92))


func test_a_turning_hull_stays_out_of_a_wall() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	add_solid(world, Vector2(0, -25), Vector2(200, 20))
	add_solid(world, Vector2(0, 25), Vector2(200, 20))
	var hull := add_body(world, Vector2.ZERO, {"size": Vector2(40, 20)})
	world.step()
	hull.rotation = PI / 2
	world.step()
	check(hull.rotation < 0.28, hull.rotation)
	var shape := hull.transform * Rect2(-20, -10, 40, 20)
	near(shape.size, hull.bounds.size, 0.02)


func test_a_platformer_reads_input_and_jumps_its_height() -> void:
	var world := add_world({"auto_step": true})
	add_floor(world)
	var controller := RectPlatformer.new()
	var hero := add_body(world, Vector2(0, 92), {"controller": controller})
	var heights := [92.0]
	var jumps := []
	hero.jumped.connect(func(): jumps.append(true))
	world.stepped.connect(func(): heights.append(hero.position.y))
	await frames(2)
	Input.action_press("ui_accept")
	Input.action_press("ui_right")
	await frames(60)
	near(heights.min(), 28.0)
	equal([jumps.size(), hero.velocity.x], [1, 160.0])
	controller.run_speed = 50
	await frames(30)
	equal(hero.velocity.x, 50.0)
	controller.read_input = false
	await frames(30)
	equal(hero.velocity.x, 0.0)
	Input.action_release("ui_accept")
	Input.action_release("ui_right")


func test_a_top_down_body_is_controlled_and_knocked_back() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var hero := add_body(world, Vector2.ZERO, {"controller": RectTopDown.new()})
	hero.control(Vector2(1, 1))
	world.step(30)
	near(hero.velocity, Vector2(1, 1).normalized() * 120)
	hero.knock_back(Vector2(-300, 0))
	world.step(3)
	check(hero.velocity.x < -100, hero.velocity)


func test_a_missing_input_action_is_reported_once() -> void:
	var world := add_world()
	var controller := RectPlatformer.new()
	controller.jump_action = &"leap"
	add_body(world, Vector2.ZERO, {"controller": controller})
	expect_error('no input action "leap"')
	world.step()
	world.step()


func test_dropping_through_and_gravity_zones() -> void:
	var world := add_world()
	add_floor(world).one_way = true
	var body := add_body(world, Vector2(0, 92))
	var zone := add_solid(world, Vector2(0, 200), Vector2(100, 100))
	zone.sensor = true
	zone.gravity_zone = RectBody.GravityZone.DIRECTION
	zone.zone_gravity = Vector2(500, 0)
	world.step(2)
	body.drop_through()
	world.step(35)
	check(body.position.y > 150 and body.velocity.x > 0, body.position)


func test_a_behaviour_runs_prints_and_can_remove_its_node() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var parameters := {"push": Vector2(60, 0), "life": 5}
	var body := add_body(world, Vector2.ZERO, {"behaviour": "res://tests/bridge/mayfly.py"})
	body.behaviour_parameters = parameters
	world.step(4)
	equal(body.position.x, 4.0)
	world.step()
	check(body.is_queued_for_deletion())


func _free_other(other, _normal, _cell, ticks: Array, world: RectWorld) -> void:
	ticks.append(world.tick)
	if other != null:
		other.free()
