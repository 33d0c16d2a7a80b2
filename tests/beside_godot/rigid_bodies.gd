extends "stage.gd"
## RigidBody2D. Godot's sink into what they hit for a tick, so a slack is about one tick's move.

const UPRIGHT := {"lock_rotation": true}
const ADRIFT := {"gravity_scale": 0.0}
const MONITOR := {"contact_monitor": true, "max_contacts_reported": 4}


func play_falling_and_damping() -> void:
	var nodes := [{}, {"linear_damp": 2.0}, {"linear_damp_mode": 1}, {"gravity_scale": -0.5}].map(
		func(settings: Dictionary) -> Node:
			return rigid("Crate", Vector2.ZERO, settings.merged({"collision_mask": 0}))
	)
	await _watch(nodes, 60)


func play_impulses_and_forces() -> void:
	var node = rigid("Crate", Vector2.ZERO, ADRIFT.merged({"mass": 2.0}))
	for change: Callable in [
		node.apply_central_impulse.bind(Vector2(100, 0)),
		node.apply_impulse.bind(Vector2(0, 50)),
		node.apply_central_force.bind(Vector2(-600, 0)),
		node.apply_force.bind(Vector2(0, 600)),
		node.add_constant_central_force.bind(Vector2(40, 0)),
		node.add_constant_force.bind(Vector2(0, -90)),
		node.set.bind("constant_force", Vector2.ZERO),
		node.set_axis_velocity.bind(Vector2(0, -100)),
	]:
		await _watch([node], 5)
		change.call()
		note(node.linear_velocity)


func play_freezing() -> void:
	var node = rigid("Crate", Vector2.ZERO, {"freeze_mode": 0, "continuous_cd": 0})
	await _watch([node], 10)
	node.freeze = true
	node.apply_central_impulse(Vector2(100, 0))
	await _watch([node], 5)
	node.global_position += Vector2(50, 0)
	await _watch([node], 5)
	node.set_freeze_enabled(false)
	await _watch([node], 10)


func play_falling_asleep() -> void:
	var nodes := [true, false].map(
		func(may: bool) -> Node:
			return rigid(
				"Crate",
				Vector2(0, 50 * int(may)),
				ADRIFT.merged({"can_sleep": may, "linear_velocity": Vector2(1.5, 0)})
			)
	)
	nodes[0].sleeping_state_changed.connect(func() -> void: note(nodes[0].sleeping))
	await wait(60)
	note(nodes[0].position, nodes[1].position, nodes[1].sleeping)
	nodes[0].apply_central_impulse(Vector2(50, 0))
	await wait(5)


func play_put_to_sleep() -> void:
	var node = rigid("Crate", Vector2.ZERO)
	await wait(10)
	node.sleeping = true
	await wait(10)
	note(node.position, node.sleeping)
	node.apply_central_impulse(Vector2(50, 0))
	await _watch([node], 10)


func play_sliding_to_a_stop() -> void:
	slack = 1.5
	for pair: Array in [
		[1.0, {}], [0.2, {"friction": 0.6}], [0.2, {"friction": 0.6, "rough": true}]
	]:
		var floor_node = ground(material_of(pair[1]))
		var settings := UPRIGHT.merged(material_of({"friction": pair[0]}))
		var node = rigid(
			"Crate", Vector2(0, 92), settings.merged({"linear_velocity": Vector2(200, 0)})
		)
		await wait(70)
		note(node.position)
		floor_node.free()
		node.free()


func play_slopes() -> void:
	solid("Hill", Vector2.ZERO, [Vector2(-400, 300), Vector2(100, 50), Vector2(100, 300)])
	var nodes := [
		rigid("Ball", Vector2(0, 88), {"collision_layer": 0}, 8.0),
		rigid("Locked", Vector2(0, 88), UPRIGHT.merged({"collision_layer": 0}), 8.0),
		rigid(
			"Ice",
			Vector2(0, 88),
			material_of({"friction": 0.0}).merged({"collision_layer": 0}),
			8.0
		),
	]
	slack = 2.5
	await wait(15)
	await _watch(nodes, 30)


func play_rolling() -> void:
	ground()
	slack = 3.0
	var node = rigid("Ball", Vector2(0, 92), {"linear_velocity": Vector2(200, 0)}, 8.0)
	await wait(20)
	await _watch([node], 60)


func play_bouncing() -> void:
	slack = 3.5
	for pair: Array in [
		[0.5, {}], [0.0, {"bounce": 0.8}], [0.9, {"bounce": 0.4, "absorbent": true}]
	]:
		var wall = solid("Wall", Vector2(50, 0), Vector2(16, 400), material_of(pair[1]))
		var settings := ADRIFT.merged(material_of({"bounce": pair[0], "friction": 0.0}))
		var node = rigid(
			"Ball", Vector2.ZERO, settings.merged({"linear_velocity": Vector2(200, 50)}), 8.0
		)
		await wait(20)
		await _watch([node], 10)
		wall.free()
		node.free()


func play_material_changed_in_place() -> void:
	ground()
	var node = rigid("Ball", Vector2(0, 60), material_of({}), 8.0)
	node.physics_material_override.bounce = 0.8
	var top := INF
	await wait(20)
	for _tick in 20:
		await tick
		top = minf(top, node.position.y)
	slack = 2.5
	note(top)


func play_passing_on_speed() -> void:
	slack = 3.5
	for pair: Array in [[1.0, 0.0], [1.0, 1.0], [4.0, 0.25]]:
		var settings := ADRIFT.merged(material_of({"bounce": pair[1]}))
		var first = rigid(
			"A", Vector2.ZERO, settings.merged({"linear_velocity": Vector2(200, 0)}), 8.0
		)
		var second = rigid("B", Vector2(50, 0), settings.merged({"mass": pair[0]}), 8.0)
		await wait(20)
		await _watch([first, second], 10)
		first.free()
		second.free()


func play_stack() -> void:
	ground()
	var nodes := range(3).map(
		func(level: int) -> Node: return rigid("Crate", Vector2(0, 90 - 20 * level), UPRIGHT)
	)
	slack = 1.5
	await wait(90)
	await _watch(nodes, 5)
	note(nodes[2].sleeping)


func play_carried() -> void:
	solid("Belt", Vector2(0, 120), Vector2(600, 8), {"constant_linear_velocity": Vector2(60, 0)})
	var deck = lift(Vector2(0, 20), Vector2(200, 8))
	var nodes := [rigid("A", Vector2(0, 8), UPRIGHT), rigid("B", Vector2(0, 108), UPRIGHT)]
	slack = 2.5
	for _tick in 40:
		await tick
		deck.position += Vector2(1, -1)
	for node in nodes:
		note(node.position, node.linear_velocity)


func play_batted() -> void:
	var bat = lift(Vector2(-30, 0), Vector2(8, 60))
	var node = rigid("Ball", Vector2.ZERO, ADRIFT.merged(material_of({"bounce": 0.5})), 4.0)
	slack = 3.5
	for _tick in 20:
		await tick
		bat.position.x += 2
	await _watch([node], 10)


func play_walked_into() -> void:
	ground({"collision_layer": 3})
	slack = 2.0
	for mask: int in [3, 1]:
		var settings := {"collision_layer": 2, "collision_mask": 6}
		var crate = rigid("Crate", Vector2(30, 92), UPRIGHT.merged(settings))
		var node = hero(Vector2(0, 90), {"collision_mask": mask, "collision_layer": 4})
		await walk(node, 40, 60, 0)
		note(node.position, crate.position)
		crate.free()
		node.free()


func play_contacts() -> void:
	ground()
	var node = listen(rigid("Crate", Vector2(0, 60), UPRIGHT.merged(MONITOR)))
	await wait(30)
	note(node.get_contact_count(), node.get_colliding_bodies())
	node.apply_central_impulse(Vector2(0, -200))
	await wait(8)
	note(node.get_contact_count(), node.get_colliding_bodies())


func play_contacts_of_a_bounce() -> void:
	solid("Wall", Vector2(50, 0), Vector2(16, 400))
	var settings := MONITOR.merged(ADRIFT).merged(material_of({"bounce": 1.0}))
	var node = listen(
		rigid("Ball", Vector2.ZERO, settings.merged({"linear_velocity": Vector2(200, 0)}), 4.0)
	)
	node.body_shape_entered.connect(func(...given: Array) -> void: note(given.slice(1)))
	node.body_shape_exited.connect(func(...given: Array) -> void: note(given.slice(1)))
	await wait(25)


func play_one_contact_at_most() -> void:
	ground()
	solid("Wall", Vector2(50, 0), Vector2(16, 400))
	var settings := MONITOR.merged({"max_contacts_reported": 1}, true)
	settings.merge({"linear_velocity": Vector2(300, 0)})
	var node = rigid("Ball", Vector2(0, 96), settings.merged(material_of({"friction": 0.0})), 4.0)
	await wait(5)
	listen(node)
	for _tick in 5:
		await tick
		note(node.get_colliding_bodies())
	node.queue_free()


func play_contacts_that_are_not_asked_for() -> void:
	ground()
	var node = listen(rigid("Crate", Vector2(0, 80), {"contact_monitor": true}))
	await wait(20)
	note(node.get_contact_count())


func play_contacts_by_the_other_mask() -> void:
	solid("Barrel", Vector2(40.5, 0), BOX, {"collision_layer": 0, "collision_mask": 4})
	var settings := {"collision_layer": 4, "linear_velocity": Vector2(200, 0)}
	listen(rigid("Ink", Vector2.ZERO, MONITOR.merged(ADRIFT).merged(settings), 4.0))
	await wait(30)


func play_contact_is_freed() -> void:
	var floor_node = ground()
	listen(rigid("Crate", Vector2(0, 85), UPRIGHT.merged(MONITOR)))
	await wait(20)
	floor_node.queue_free()
	await wait(5)


func play_one_way_and_no_shape() -> void:
	one_way(solid("Shelf", Vector2(0, -20), Vector2(100, 8)))
	var node = rigid("Crate", Vector2.ZERO, UPRIGHT.merged({"linear_velocity": Vector2(0, -350)}))
	slack = 1.0
	await wait(60)
	await _watch([node], 5)
	node.get_node("Shape").disabled = true
	await _watch([node], 10)


func play_disabled() -> void:
	for mode in 3:
		var node = rigid("Crate", Vector2.ZERO, {"disable_mode": mode})
		await wait(5)
		node.process_mode = PROCESS_MODE_DISABLED
		await wait(5)
		note(node.position)
		node.process_mode = PROCESS_MODE_INHERIT
		await _watch([node], 5)
		node.free()


func play_slow_fall() -> void:
	var node = rigid("Crate", Vector2.ZERO)
	await wait(5)
	Engine.time_scale = 0.25
	await _watch([node], 20)


func _watch(nodes: Array, ticks: int) -> void:
	for index in ticks:
		await tick
		for node in nodes if index % 5 == 4 else []:
			note(node.position, node.linear_velocity)


## Our node does not turn, which the manual lists.
func play_given_spin() -> void:
	var ball = rigid("Ball", Vector2.ZERO, {"gravity_scale": 0.0, "angular_velocity": 2.0}, 6.0)
	if not is_ours:
		ball.angular_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
	await wait(30)
	note(ball.position, ball.angular_velocity)
