extends "stage.gd"
## CharacterBody2D among things that stand still.

const FLOATING := {"motion_mode": CharacterBody2D.MOTION_MODE_FLOATING}
const HILL := [Vector2(20, 100), Vector2(120, 50), Vector2(220, 100)]


func play_jump_and_land() -> void:
	ground()
	var node = hero(Vector2(0, 80))
	note(node.get_gravity())
	await walk(node, 20)
	node.velocity.y = -300
	await walk(node, 50, 100, 1)


func play_jump_that_ends_exactly_on_the_floor() -> void:
	ground()
	var node = hero(Vector2(0, 80))
	await walk(node, 20)
	node.velocity.y = -312.5
	for _tick in 60:
		await tick
		node.velocity.y += 12.5
		node.move_and_slide()
		note(node.position, node.is_on_floor())


func play_what_a_slide_reports() -> void:
	ground()
	solid("Wall", Vector2(60, 0), Vector2(16, 400))
	solid("Roof", Vector2(-40, 50), Vector2(100, 16))
	var node = hero(Vector2(0, 85))
	for index in 70:
		await tick
		note(run(node, 113.0 if index < 45 else -170.0, index in [2, 35, 55]))
		note(node.is_on_floor(), node.is_on_wall(), node.is_on_ceiling())
		note(node.is_on_floor_only(), node.is_on_wall_only(), node.is_on_ceiling_only())
		note(node.get_floor_normal() * 10, node.get_wall_normal() * 10, node.get_last_motion())
		note(node.get_position_delta(), node.get_real_velocity() / 60)


func play_slide_collisions() -> void:
	ground()
	solid("Wall", Vector2(29.5, 0), Vector2(16, 400))
	var node = hero(Vector2(0, 89), {}, 8.0)
	for _tick in 16:
		await tick
		node.velocity = Vector2(70, 50)
		node.move_and_slide()
		note(node.get_slide_collision_count())
		for index in node.get_slide_collision_count():
			note_collision(node.get_slide_collision(index))
	var last = node.get_last_slide_collision()
	note(last.get_collider_id() == last.get_collider().get_instance_id(), last.get_depth())
	note(last.get_collider_rid() == last.get_collider().get_rid())


func play_hill() -> void:
	await _cross_hill({})


func play_hill_at_constant_speed() -> void:
	await _cross_hill({"floor_constant_speed": true, "floor_snap_length": 8.0})


func play_hill_with_a_long_snap() -> void:
	await _cross_hill({"floor_snap_length": 8.0})


func play_hill_as_a_ball() -> void:
	await _cross_hill({}, 8.0)


func play_hill_as_a_capsule() -> void:
	await _cross_hill({"floor_snap_length": 4.0}, capsule(5, 16))


func play_hill_that_is_too_steep() -> void:
	await _cross_hill({"floor_max_angle": 0.3})


func play_hill_that_does_not_block() -> void:
	await _cross_hill({"floor_max_angle": 0.3, "floor_block_on_wall": false})


func play_hill_with_one_slide() -> void:
	await _cross_hill({"max_slides": 2})


func play_standing_on_a_slope() -> void:
	solid("Hill", Vector2.ZERO, HILL)
	var nodes := [true, false].map(
		func(stops: bool) -> Node:
			return hero(Vector2(80, 50), {"floor_stop_on_slope": stops, "collision_layer": 0})
	)
	slack = 0.5
	for _tick in 40:
		await tick
		for node in nodes:
			node.velocity.y += 16
			node.move_and_slide()
			note(node.position, node.get_floor_angle() * 10 if node.is_on_floor() else 0.0)


func play_pushing_into_a_steep_slope() -> void:
	solid("Cliff", Vector2.ZERO, [Vector2(-500, 1000), Vector2.ZERO, Vector2(0, 1000)])
	slack = 0.5
	await walk(hero(Vector2(-60, 90)), 60, 200)


func play_slanted_ceilings() -> void:
	solid("Roof", Vector2.ZERO, [Vector2(-100, -60), Vector2(100, -60), Vector2(-100, 0)])
	slack = 0.5
	for slides: bool in [true, false]:
		var node = hero(Vector2(0, 0), {"slide_on_ceiling": slides, "velocity": Vector2(0, -300)})
		for _tick in 12:
			await tick
			node.move_and_slide()
			note(node.position, node.velocity, node.is_on_ceiling())
		node.free()


func play_upside_down() -> void:
	solid("Roof", Vector2(0, -30), Vector2(400, 16))
	var node = hero(Vector2.ZERO, {"up_direction": Vector2.DOWN, "velocity": Vector2(50, -200)})
	for _tick in 8:
		await tick
		node.move_and_slide()
		note(node.position, node.velocity, node.is_on_floor(), node.is_on_ceiling())


func play_rolling_off_a_ledge() -> void:
	solid("Ledge", Vector2(0, 108), Vector2(40, 16))
	slack = 0.5
	for shape: Variant in [BOX, 5.0, capsule(6, 16)]:
		var node = hero(Vector2(10, 90), {}, shape)
		await walk(node, 10)
		await walk(node, 40, 37, 2)
		node.free()


func play_snapping_by_hand() -> void:
	ground()
	var node = hero(Vector2(0, 86), {"floor_snap_length": 4.0})
	await wait(2)
	for reach: float in [4.0, 10.0]:
		node.floor_snap_length = reach
		node.apply_floor_snap()
		note(node.position, node.is_on_floor(), node.get_floor_normal())
	await walk(node, 5, 60)


func play_wide_margin() -> void:
	ground()
	solid("Wall", Vector2(50, 0), Vector2(16, 400))
	slack = 0.5
	await walk(hero(Vector2(0, 80), {"safe_margin": 2.0}), 50, 60)


func play_floating_round_corners() -> void:
	solid("Wall", Vector2(50, 0), Vector2(16, 60))
	solid("Pillar", Vector2(20, 70), 20.0)
	slack = 0.5
	for shape: Variant in [BOX, 8.0]:
		for way: Vector2 in [Vector2(120, 20), Vector2(100, 70), Vector2(10, 120)]:
			var node = hero(Vector2.ZERO, FLOATING.merged({"velocity": way}), shape)
			for index in 50:
				await tick
				node.move_and_slide()
				if index % 10 == 9:
					note(node.position, node.velocity)
			node.free()


func play_floating_with_no_least_angle() -> void:
	solid("Wall", Vector2(30, 0), Vector2(16, 600))
	var node = hero(Vector2.ZERO, FLOATING.merged({"wall_min_slide_angle": 0.0}))
	node.velocity = Vector2(200, 10)
	for _tick in 12:
		await tick
		node.move_and_slide()
		note(node.position, node.is_on_wall(), node.is_on_floor())


func play_one_ways() -> void:
	ground()
	one_way(solid("Shelf", Vector2(0, 70), Vector2(100, 8)))
	var node = hero(Vector2(0, 90))
	await walk(node, 10)
	node.velocity.y = -300
	await walk(node, 50, 0, 2)
	node.position.y += 1
	await walk(node, 30)


func play_one_way_tiles() -> void:
	tiles(["", "", "", "  ======", "", "##########"])
	slack = 0.5
	for shape: Variant in [Vector2(10, 14), 5.0]:
		var node = hero(Vector2(12, 70), {}, shape)
		await walk(node, 10)
		node.velocity.y = -280
		await walk(node, 60, 70, 3)
		node.position.y += 1
		await walk(node, 20)
		node.free()


func play_tiles_that_are_painted_in_play() -> void:
	var source := GDScript.new()
	source.source_code = "extends TileMapLayer"
	source.reload()
	for script: GDScript in [null, source]:
		var layer := tiles(["", "#"], {"script": script} if script else {})
		var node = hero(Vector2(8, 7), {}, 4.0)
		await walk(node, 12)
		for is_in_physics: bool in [true, false]:
			if not is_in_physics:
				await get_tree().process_frame
			var cell: Vector2i = layer.get_used_cells()[0]
			layer.erase_cell(cell)
			layer.set_cell(cell + Vector2i.DOWN, 0, Vector2i.ZERO)
			await walk(node, 16, 0, 1)
		node.free()
		layer.free()


func play_born_inside_a_wall() -> void:
	solid("Rock", Vector2.ZERO, Vector2(64, 64))
	slack = 0.5
	for shape: Variant in [BOX, 6.0]:
		var node = hero(Vector2(-20, 5), FLOATING, shape)
		await wait(3)
		note(node.position)
		for _tick in 6:
			await tick
			node.move_and_slide()
			note(node.position)
		node.free()


func play_born_inside_tiles() -> void:
	tiles(["", "", "######", "######", "######"])
	slack = 0.5
	await wait(2)
	var node = hero(Vector2(47, 36), {}, Vector2(10, 12))
	await walk(node, 10, 0, 0)
	await walk(node, 5)


func play_growing_into_the_floor() -> void:
	ground()
	var node = hero(Vector2(0, 90))
	await walk(node, 10)
	node.get_node("Shape").shape.size = Vector2(16, 28)
	await walk(node, 5, 0, 1)


func play_without_a_shape() -> void:
	ground()
	var node = hero(Vector2(0, 90))
	await walk(node, 10)
	node.get_node("Shape").disabled = true
	node.velocity.y = -100
	await walk(node, 30, 20)
	note_collision(node.move_and_collide(Vector2(3, 4)))
	note(node.position)


func play_move_and_collide() -> void:
	solid("Left", Vector2(-50, 0), Vector2(16, 400))
	solid("Bumper", Vector2(50, 4), 20.0)
	var node = hero(Vector2.ZERO, {}, 4.0)
	var way := Vector2(5, 0.3)
	slack = 0.5
	for _tick in 30:
		await tick
		note(node.move_and_collide(way, true) != null)
		var met = node.move_and_collide(way)
		note_collision(met)
		way = way.bounce(met.get_normal()) if met else way


func play_test_move() -> void:
	ground()
	solid("Wall", Vector2(30, 0), Vector2(16, 400))
	var node = hero(Vector2(0, 90))
	await walk(node, 10)
	for motion: Vector2 in [Vector2.DOWN, Vector2.UP, Vector2(10, 0), Vector2(20, 0), Vector2.ZERO]:
		note(tests_move(node, node.global_transform, motion))
		note(tests_move(node, node.global_transform.translated(Vector2(28, -20)), motion))
	var met: Object = RectContact.new() if is_ours else KinematicCollision2D.new()
	tests_move(node, node.global_transform, Vector2(20, -2), met)
	note_collision(met)


func play_two_characters() -> void:
	ground()
	var first = hero(Vector2(0, 90), {"collision_mask": 3})
	var second = hero(Vector2(40, 90), {"collision_layer": 2}, BOX, "Other")
	for index in 60:
		await tick
		run(first)
		run(second, -60)
		if index % 10 == 9:
			note(first.position, second.position)


func play_shoving_a_chaser() -> void:
	slack = 0.5
	for settings: Dictionary in [FLOATING, {}]:
		var node = hero(Vector2.ZERO, FLOATING.merged({"velocity": Vector2(600, 0)}), BOX * 3)
		var mob = hero(Vector2(150, 9), settings.merged({"collision_layer": 2}), 40.0, "Mob")
		for _tick in 20:
			await tick
			node.move_and_slide()
			mob.velocity = mob.position.direction_to(node.position) * 200
			mob.move_and_slide()
			note(mob.position, mob.get_slide_collision_count() > 0)
		node.free()
		mob.free()


func play_meeting_head_on() -> void:
	var nodes := [hero(Vector2.ZERO, FLOATING), hero(Vector2(63, 3), FLOATING, BOX, "Other")]
	slack = 0.5
	for _tick in 12:
		await tick
		for index in 2:
			nodes[index].velocity = Vector2(300 - 540 * index, 0)
			note(nodes[index].move_and_slide(), nodes[index].position)


func play_found_where_the_last_tick_left_it() -> void:
	var ray = put(make("RayCast2D"), "Ray", Vector2(30, -40))
	var cast = put(make("ShapeCast2D"), "Cast", Vector2(30, -40), {"shape": shape_of(2.0)})
	var shot = hero(Vector2(30, 40), {"collision_layer": 0}, 2.0, "Shot")
	for shape: Variant in [BOX, 8.0]:
		var node = hero(Vector2(-13, 0), FLOATING.merged({"velocity": Vector2(780, 0)}), shape)
		for index in 6:
			await tick
			if index % 2 == 0:
				node.move_and_slide()
			else:
				node.move_and_collide(node.velocity / 60)
			ray.force_raycast_update()
			cast.force_shapecast_update()
			note(ray.is_colliding(), ray.get_collision_point(), cast.is_colliding())
			note(shot.move_and_collide(Vector2(0, -50), true) != null)
		node.free()


func play_exceptions_and_layers() -> void:
	var wall = solid("Wall", Vector2(30, 0), Vector2(16, 400), {"collision_priority": 1.0})
	var node = hero(Vector2.ZERO, FLOATING)
	await wait()
	for change: Callable in [
		node.add_collision_exception_with.bind(wall),
		node.remove_collision_exception_with.bind(wall),
		node.set_collision_mask_value.bind(1, false),
		node.set_collision_mask_value.bind(2, true),
		wall.set_collision_layer_value.bind(2, true),
	]:
		change.call()
		await wait()
		note(tests_move(node, node.global_transform, Vector2(40, 0)))
		note(node.get_collision_exceptions(), wall.get_collision_exceptions())
		note(node.get_collision_mask_value(2), wall.get_collision_layer_value(2))


func play_mirrored_by_scale() -> void:
	ground()
	var node = hero(Vector2(0, 90))
	var hand = area("Hand", Vector2(20, -4), 4.0, {}, node)
	for _flip in 3:
		node.scale.x = -1
		await walk(node, 5, 30)
		note(node.scale, node.rotation, hand.global_position)


func play_slow_motion() -> void:
	ground()
	var node = hero(Vector2(0, 90))
	area("Zone", Vector2(30.3, 80), BOX)
	await walk(node, 5, 60)
	Engine.time_scale = 0.25
	await walk(node, 100, 120, 10)


func _cross_hill(settings: Dictionary, shape: Variant = BOX) -> void:
	ground()
	solid("Hill", Vector2.ZERO, HILL)
	slack = 0.5
	await walk(hero(Vector2(0, 90), settings, shape), 110, 150)


func play_floor_and_wall_in_one_slide() -> void:
	ground()
	solid("Wall", Vector2(28, 0), Vector2(16, 400))
	var node = hero(Vector2(10, 92))
	await wait(2)
	for _tick in 3:
		node.velocity = Vector2(600, 60)
		note(node.move_and_slide(), node.position, node.velocity, node.is_on_wall())
		await tick
