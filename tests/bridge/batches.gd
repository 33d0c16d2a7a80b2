extends "../godot/suite.gd"
## Bodies that are added in batches, and the quick ways in which their nodes are moved.

const ZONE := {"kind": RectBody.Kind.STATIC, "sensor": true, "collision_layer": 2}


## A body with a collision exception, even one with a node that is gone, is added by a single call.
func test_a_batch_makes_the_world_that_single_calls_make() -> void:
	var runs := []
	for is_single: bool in [false, true]:
		var world := _add_mixture(is_single)
		var hashes := [world.state_hash()]
		for _second in 3:
			world.step(20)
			hashes.append(world.state_hash())
		runs.append([hashes, world.snapshot()])
	equal(runs[0], runs[1])


func test_a_refused_body_of_a_batch_takes_no_other_with_it() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var bodies := []
	for index in 5:
		bodies.append(add_body(world, Vector2(index * 50, 0), {"name": "Body%d" % index}))
	bodies[1].velocity = Vector2(2e6, 0)
	bodies[3].drag = -1
	var eye := add_body(bodies[3], Vector2(0, 40), ZONE)
	expect_error("Body1: velocity")
	expect_error("Body3: drag")
	equal(world.query_shape(Rect2(-20, -20, 400, 40)).size(), 3)
	equal(world.query_point(Vector2(150, 40), 2, [], true)[0].body, eye)
	bodies[3].drag = 1
	equal(world.query_point(Vector2(150, 0))[0].body, bodies[3])


func test_nodes_follow_their_bodies_under_any_parent() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var frames := [{"position": Vector2(3.5, 300)}, {"rotation": 0.5, "scale": Vector2(2, 2)}]
	for frame: Dictionary in frames:
		var holder: Node2D = add(world, Node2D.new(), frame)
		var body := add_body(holder, Vector2(10, 0), {"velocity": Vector2(60, 0)})
		var eye := add_body(body, Vector2(0, 20), ZONE)
		var arm := add_body(
			body, Vector2(0, -40), ZONE.merged({"kind": RectBody.Kind.KINEMATIC}, true)
		)
		arm.waypoints = [Vector2(0, -30)]
		var edits := [
			func(): pass,
			func(): body.position.y += 5,
			func(): body.rotation += 0.5,
			func(): holder.position.x -= 40,
			func(): eye.position.x = 9,
			world.restore.bind(world.snapshot()),
		]
		for edit: Callable in edits:
			edit.call()
			var before := body.global_position
			for _tick in 3:
				world.step()
			near(body.global_position, before + Vector2(3, 0))
			for each: RectBody in [body, eye, arm]:
				near(each.global_position, each.bounds.get_center(), 0.05)


func test_a_crowd_is_shown_and_heard_as_a_few_bodies_are() -> void:
	var world := add_world()
	add_floor(world).size.x = 12000
	var crowd := []
	for index in 300:
		crowd.append(add_body(world, Vector2(index * 18, 92), {"friction": 1.0}))
	var still := add_body(world, Vector2(-50, 92))
	var eye := add_body(crowd[0], Vector2(0, -20), ZONE)
	var heard := []
	eye.on_moved = func(_body): heard.append("moved")
	for listens: bool in [false, true]:
		world.step(3)
		heard.clear()
		if listens:
			crowd[7].hit.connect(func(_other, normal, _cell): heard.append(normal))
		for body: RectBody in crowd:
			body.velocity = Vector2(120, -60)
		world.step()
		near(crowd[299].velocity, Vector2(120 - 980 / 60.0, -60 + 980 / 60.0))  # friction and gravity
		for _tick in 20:
			world.step()
			equal([still.is_on_floor(), still.velocity], [true, Vector2.ZERO])
		for body: RectBody in [crowd[0], crowd[299], still, eye]:
			near(body.global_position, body.bounds.get_center())
		equal([heard.count(Vector2.UP), "moved" in heard], [int(listens), true])


func _add_mixture(is_single: bool) -> RectWorld:
	var world := add_world()
	var dice := RandomNumberGenerator.new()
	dice.seed = 3
	var holders := [world, add(world, Node2D.new(), {"position": Vector2(0.3, -7.7)})]
	var kinds := [
		{},
		{"corner_radius": 8.0, "pushable": true, "scale": Vector2(-0.7, 0.7)},
		{"controller": RectPatrol.new(), "size": Vector2(9, 21), "shape_offset": Vector2(1, 2)},
		{"parts": Array([RectSwitch.new()], TYPE_OBJECT, "Resource", RectPart), "sensor": true},
		{"kind": RectBody.Kind.KINEMATIC, "angular_velocity": 1.0},
		{"polygon": PackedVector2Array([Vector2(0, -9), Vector2(9, 9), Vector2(-9, 9)])},
	]
	add_floor(world).name = "Floor"
	for index in 60:
		var place := Vector2(dice.randf_range(-300, 300), dice.randf_range(-200, 90))
		var body := add_body(holders[dice.randi() % 2], place, kinds[dice.randi() % kinds.size()])
		body.name = "Body%d" % index
		body.rotation = dice.randf() * (index % 2)
		body.velocity = Vector2(dice.randf_range(-50, 50), 0) * (index % 3)
		body.add_velocity(Vector2(0, -index))
		if index % 4 == 1:
			add_body(body, Vector2(dice.randf() * 9, 3), ZONE.merged({"name": "Eye"}))
	for body in world.find_children("*", "RectBody", true, false) if is_single else []:
		body.rectphys_binding.exceptions = [0]
	return world
