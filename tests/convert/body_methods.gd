extends "../godot/suite.gd"
## The nodes and methods that stand for Godot's own, often beside the real thing.

## Travel is measured as Godot measures it, from where its own body would hover.
const GODOTS_MARGIN := 0.08
const TEMPLATE := """extends %s
var jumps := false
func _physics_process(delta: float) -> void:
	if not is_on_floor():
		velocity += get_gravity() * delta
	if jumps and is_on_floor():
		velocity.y = -400.0
		jumps = false
	velocity.x = 300.0
	move_and_slide()
"""


func test_the_template_jumps_and_runs_as_in_godot_with_only_its_base_changed() -> void:
	var world := add_world({"auto_step": true})
	add_floor(world)
	_godot(StaticBody2D.new(), Vector2(0, 108), Vector2(2000, 16))
	var heroes := [_godot(_scripted("CharacterBody2D"), Vector2(0, 80), Vector2(16, 16))]
	for base: String in ["RectBody", "RectCharacterBody2D"]:
		heroes.append(
			add(world, _scripted(base), {"position": Vector2(0, 80), "collision_layer": 0})
		)
	await frames(30)
	var tops := [INF, INF, INF]
	for hero: Node in heroes:
		hero.jumps = true
	for _tick in 60:
		await physics_frame
		for index in 3:
			tops[index] = minf(tops[index], heroes[index].position.y)
	check(tops[0] < 12, tops)
	for index: int in [1, 2]:
		near(tops[index], tops[0], 0.2)
		near(heroes[index].position, heroes[0].position, 0.2)


func test_slopes_and_walls_set_the_same_pace_as_in_godot() -> void:
	var world := add_world({"auto_step": true})
	var ramp: PackedVector2Array = [Vector2(-400, 200), Vector2(400, -200), Vector2(400, 200)]
	add_body(world, Vector2.ZERO, {"kind": RectBody.Kind.STATIC, "polygon": ramp})
	add(add(stage, StaticBody2D.new()), CollisionPolygon2D.new(), {"polygon": ramp})
	var pairs := []
	for settings: Dictionary in [{}, {"floor_constant_speed": true}, {"motion_mode": 1}]:
		for speed: float in [100.0, -100.0]:
			var place := {"position": Vector2(-8, -8.1), "collision_layer": 0}
			var own := add(world, RectCharacterBody2D.new(), settings.merged(place))
			var godots := _godot(CharacterBody2D.new(), place.position, Vector2(16, 16), settings)
			pairs.append([own, godots, speed])
	for tick in 70:
		await physics_frame
		for pair: Array in pairs:
			for body: Node2D in pair.slice(0, 2):
				body.velocity = Vector2(pair[2] if tick >= 10 else 0.0, 16.0)
				body.move_and_slide()
	for pair: Array in pairs.slice(0, 5):
		# Godot's safe margin walks a body a fiftieth of a pixel downhill on each tick.
		near(pair[0].position, pair[1].position, 1.5)
		equal(pair[0].is_on_floor(), pair[1].is_on_floor())


func test_a_slide_can_be_read_on_the_next_line() -> void:
	var world := add_world()
	var ground := add_floor(world)
	var wall := add_solid(world, Vector2(28, 0), Vector2(16, 400))
	var holder := add(world, Node2D.new(), {"position": Vector2(5, 2)})
	var hero: RectCharacterBody2D = add(holder, RectCharacterBody2D.new())
	hero.global_position = Vector2(10, 92)
	hero.velocity = Vector2(600, 60)
	check(hero.move_and_slide())
	equal([hero.global_position, hero.velocity.y], [Vector2(12, 92), 0.0])
	equal([hero.is_on_floor(), hero.get_wall_normal()], [true, Vector2.LEFT])
	equal(hero.get_floor_contact().body, ground)
	var met := range(hero.get_slide_collision_count()).map(hero.get_slide_collision)
	check(met.any(func(each: RectContact) -> bool: return each.get_collider() == wall))
	near(hero.get_real_velocity(), Vector2(120, 0), GODOTS_MARGIN * 60)
	world.step()
	hero.move_and_slide()
	equal(hero.global_position, Vector2(12, 92))
	equal(hero.move_and_collide(Vector2(-10, 0)), null)
	var contact := hero.move_and_collide(Vector2(30, 0))
	near(contact.get_travel(), Vector2(10, 0), GODOTS_MARGIN)
	equal([contact.get_collider(), contact.get_position().x], [wall, 20.0])
	check(hero.test_move_from(hero.global_transform.translated(Vector2(0, -9)), Vector2.RIGHT))


func test_an_area_tells_bodies_from_areas_and_obeys_its_switches() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var area: RectArea2D = add(world, RectArea2D.new())
	var other: RectArea2D = add(world, RectArea2D.new(), {"name": "Other"})
	var crate := add_body(world, Vector2.ZERO, {"name": "Crate"})
	var heard := _listen(area)
	var saved := world.snapshot()
	world.step()
	equal(heard, ["body_entered Crate", "area_entered Other"])
	var areas: Array[RectArea2D] = area.get_overlapping_areas()
	equal([area.get_overlapping_bodies(), areas], [[crate], [other]])
	heard.clear()
	area.monitoring = false
	other.monitorable = false
	world.step()
	area.monitoring = true
	world.step()
	equal(heard, ["body_exited Crate", "area_exited Other", "body_entered Crate"])
	world.restore(saved)
	check(not area.has_overlapping_bodies())
	world.step()
	heard.clear()
	crate.free()
	equal([heard, area.overlaps_area(other)], [["body_exited Crate"], false])


func test_a_restore_brings_back_what_a_character_was_on() -> void:
	var world := add_world()
	add_floor(world)
	add_body(world, Vector2(24, 0), {"kind": RectBody.Kind.STATIC, "size": Vector2(16, 400)})
	var hero: RectCharacterBody2D = add(
		world, RectCharacterBody2D.new(), {"position": Vector2(0, 90)}
	)
	var saves := []
	var states := []
	var look := func() -> Array:
		return [
			hero.is_on_floor(), hero.is_on_wall(), hero.get_floor_normal(), hero.get_wall_normal()
		]
	for velocity: Vector2 in [Vector2(0, -60), Vector2(1200, 600), Vector2(-600, -600)]:
		hero.velocity = velocity
		hero.move_and_slide()
		world.step()
		saves.append(world.snapshot())
		states.append(look.call())
	equal(states[1], [true, true, Vector2.UP, Vector2.LEFT])
	for index: int in [1, 0, 2]:
		world.restore(saves[index])
		equal(look.call(), states[index])


func test_a_snapshot_between_two_slides_keeps_where_the_first_is_met() -> void:
	var world := add_world()
	var first: RectCharacterBody2D = add(world, RectCharacterBody2D.new())
	var second: RectCharacterBody2D = add(
		world, RectCharacterBody2D.new(), {"position": Vector2(-20, 0)}
	)
	world.step()
	first.velocity = Vector2(2400, 0)
	first.move_and_slide()
	var saved := world.snapshot()
	for _attempt in 2:
		second.velocity = Vector2(600, 0)
		second.move_and_slide()
		check(absf(second.position.x + 16) < 0.1, str(second.position))
		world.step()
		world.restore(saved)


func test_shape_nodes_stay_live_and_several_are_one_body() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var area := RectArea2D.new()
	var shapes := []
	for x: float in [0.0, 30.0]:
		var settings := {"shape": RectangleShape2D.new(), "position": Vector2(x, 0)}
		shapes.append(add(area, RectCollisionShape2D.new(), settings))
	world.add_child(area)
	var heard := _listen(area)
	var crate := add_body(world, Vector2(15, 0), {"name": "Crate"})
	world.step()
	equal(world.query_point(Vector2(35, 0), 1, [], true)[0].body, area)
	shapes[0].disabled = true
	world.step()
	equal(heard, ["body_entered Crate"])
	shapes[1].shape.size = Vector2(4, 4)
	world.step()
	equal(heard, ["body_entered Crate", "body_exited Crate"])
	shapes[1].position = crate.position
	world.step()
	area.collision_mask = 2
	world.step()
	equal(heard.size(), 4)


func test_exceptions_and_layer_bits() -> void:
	var world := add_world()
	var ground := add_floor(world)
	var ghost := RectBody.new()
	ghost.add_collision_exception_with(ground)
	world.add_child(ghost)
	equal(ground.get_collision_exceptions(), [ghost])
	world.step(60)
	check(ghost.position.y > 200)
	ground.remove_collision_exception_with(ghost)
	ghost.teleport(Vector2.ZERO)
	ghost.set_collision_layer_value(3, true)
	world.step(60)
	equal(
		[ghost.position.y, ghost.collision_layer, ghost.get_collision_mask_value(2)],
		[92.0, 5, false]
	)
	expect_error("layer_number")
	ghost.set_collision_mask_value(33, true)


func test_rays_answer_after_a_tick_and_agree_with_godots() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var hero := add_body(world, Vector2(3, 4), {"scale": Vector2(2, 1)})
	var ray: RectRayCast2D = add(hero, RectRayCast2D.new(), {"position": Vector2(0, -20)})
	check(not ray.is_colliding())
	var crate := add_solid(world, Vector2(0, 30), Vector2(40, 20))
	world.step()
	equal([ray.get_collider(), ray.get_collision_point()], [crate, Vector2(3, 20)])
	ray.target_position = Vector2(0, 10)
	world.step()
	check(not ray.is_colliding())
	ray.exclude_parent = false
	ray.target_position = Vector2(5, 50)
	world.step()
	equal(ray.get_collider(), hero)
	ray.add_exception(hero)
	_godot(StaticBody2D.new(), crate.position, crate.size)
	var settings := {"position": ray.global_position, "target_position": Vector2(10, 50)}
	var godots: RayCast2D = add(stage, RayCast2D.new(), settings)
	await frames(2)
	near(ray.get_collision_point(), godots.get_collision_point())
	near(ray.get_collision_normal(), godots.get_collision_normal())
	crate.position.x = 100
	ray.force_raycast_update()
	check(not ray.is_colliding())
	ray.enabled = false
	crate.position.x = 0
	check(not ray.is_colliding())
	ray.force_raycast_update()
	equal(ray.get_collider(), crate)


func test_many_rays_shape_casts_and_query_objects() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var ground := add_floor(world)
	var hero: RectCharacterBody2D = add(world, RectCharacterBody2D.new())
	var starts: PackedVector2Array = [Vector2(0, -50), Vector2(50, 0), Vector2(0, -50)]
	var hits := world.cast_rays(
		starts, [Vector2(0, 150), Vector2(50, 50), Vector2(9, 250)], -1, [hero]
	)
	equal([hits.get_body(0), hits.is_hit(1), hits.fractions[2]], [ground, false, 0.5])
	var settings := {"shape": CircleShape2D.new(), "target_position": Vector2(0, 180)}
	var cast: RectShapeCast2D = add(hero, RectShapeCast2D.new(), settings)
	world.step()
	equal([cast.get_collider(0), cast.get_closest_collision_safe_fraction()], [ground, 0.5])
	near(cast.get_collision_point(0), Vector2(0, 100))
	cast.exclude_parent = false
	cast.target_position = Vector2.ZERO
	cast.force_shapecast_update()
	equal(cast.collision_result[0].collider, hero)
	var query := PhysicsRayQueryParameters2D.create(Vector2(0, -50), Vector2(0, 150))
	equal(RectSpace.of(hero).intersect_ray(query).collider, hero)
	query.exclude = [hero]
	equal(RectSpace.of(hero).intersect_ray(query).position, Vector2(0, 100))


func test_the_default_world_runs_what_has_no_other() -> void:
	var early := add_body(stage, Vector2(50, 0))
	var world: RectWorld = add(root, RectWorld.new(), {"is_default": true, "auto_step": false})
	var level := add(add(stage, Node.new()), Node2D.new(), {"position": Vector2(0, 10)})
	add_floor(level)
	var ball: RectRigidBody2D = add(
		level, RectRigidBody2D.new(), {"contact_monitor": true, "max_contacts_reported": 1}
	)
	var heard := []
	ball.body_entered.connect(heard.append)
	world.step(60)
	equal(
		[early.position.y, ball.position.y, ball.get_world(), heard.size()], [102.0, 92.0, world, 1]
	)
	level.process_mode = Node.PROCESS_MODE_DISABLED
	equal(world.query_point(ball.global_position), [])
	level.process_mode = Node.PROCESS_MODE_INHERIT
	equal(world.query_point(ball.global_position).size(), 1)
	level.free()
	world.step(30)
	check(early.position.y > 110)
	world.free()


func test_strays_and_repeated_mistakes_are_told_once() -> void:
	for index in 20:
		add_body(stage, Vector2.ZERO, {"name": "Stray%d" % index})
	var body := add_body(add_world(), Vector2.ZERO)
	for _time in 3:
		expect_error("bounds is read-only")
	for _time in 50:
		body.bounds = Rect2()
	await frames(320)


func test_a_scale_tweened_to_zero_and_back_is_no_error() -> void:
	var world := add_world({"auto_step": true, "gravity": Vector2.ZERO})
	var holder := add(world, Node2D.new())
	var triangle: PackedVector2Array = [Vector2(0, 0), Vector2(20, 0), Vector2(0, 20)]
	var bodies := [
		add_body(holder, Vector2(0, 0), {"corner_radius": 8.0, "shape_offset": Vector2(0, 3)}),
		add_body(world, Vector2(50, 0), {"polygon": triangle}),
		add_body(world, Vector2(100, 0), {"sensor": true, "rotation": 0.3}),
	]
	add_body(bodies[1], Vector2(4, 4), {"sensor": true})
	var before := bodies.map(func(body: RectBody) -> Vector2: return body.bounds.size)
	for goal: Vector2 in [Vector2.ZERO, Vector2.ONE, Vector2(0, 1), Vector2.ONE]:
		for node: Node2D in [holder, bodies[1], bodies[2]]:
			node.create_tween().tween_property(node, "scale", goal, 0.2)
		await frames(16)
	for index in 3:
		near(bodies[index].bounds.size, before[index])


func test_points_that_are_changed_in_place_reach_the_engine() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var triangle: PackedVector2Array = [Vector2(0, 0), Vector2(20, 0), Vector2(0, 20)]
	var body := add_body(world, Vector2.ZERO, {"polygon": triangle})
	var lift := add_body(world, Vector2(100, 0), {"kind": RectBody.Kind.KINEMATIC})
	world.step()
	body.polygon.set(1, Vector2(40, 0))  # what `body.polygon[1] = ...` does from Godot 4.7
	lift.waypoints.append(Vector2(0, 50))
	equal(body.bounds.size, Vector2(40, 20))
	world.step(10)
	near(lift.position, Vector2(100, 10))


func test_parts_act_on_a_body_that_slides() -> void:
	var world := add_world()
	var spring := RectSpring.new()
	add_floor(world).parts = [spring]
	var coin := add_body(world, Vector2(0, 60), {"kind": RectBody.Kind.STATIC, "sensor": true})
	coin.parts = [RectPickup.new()]
	var hero: RectCharacterBody2D = add(world, RectCharacterBody2D.new(), {"hero": true})
	hero.controller = RectPlatformer.new()
	var tops := []
	for _tick in 70:
		hero.velocity += hero.get_gravity() / 60
		hero.move_and_slide()
		world.step()
		tops.append(hero.position.y)
	near(tops.max() - tops.slice(30).min(), spring.height, 8.0)
	check(not is_instance_valid(coin) or coin.is_queued_for_deletion())


func test_the_mouse_picks_an_area() -> void:
	var area: RectArea2D = add(add_world(), RectArea2D.new(), {"position": Vector2(30, 30)})
	var heard := []
	area.mouse_entered.connect(heard.append.bind("entered"))
	area.input_event.connect(
		func(_view: Node, event: InputEvent, _shape: int) -> void: heard.append(event.position)
	)
	root.physics_object_picking = true
	root.notify_mouse_entered()
	await frames(2)
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.position = Vector2(33, 33)
	root.push_input(click, true)
	await frames(2)
	equal(heard, ["entered", Vector2(33, 33)])


func test_godot_knows_the_base_of_every_class() -> void:
	for entry in ProjectSettings.get_global_class_list():
		check(not entry.base.is_empty(), entry)


func _listen(area: RectArea2D) -> Array:
	var heard := []
	for name: String in ["body_entered", "body_exited", "area_entered", "area_exited"]:
		area.connect(name, func(node: Node) -> void: heard.append("%s %s" % [name, node.name]))
	return heard


func _scripted(base: String) -> Node2D:
	var script := GDScript.new()
	script.source_code = TEMPLATE % base
	script.reload()
	return script.new()


func _godot(body: CollisionObject2D, at: Vector2, size: Vector2, settings := {}) -> Node2D:
	var shape := RectangleShape2D.new()
	shape.size = size
	add(body, CollisionShape2D.new(), {"shape": shape})
	body.collision_layer = int(body is StaticBody2D)
	return add(stage, body, settings.merged({"position": at}))
