extends "stage.gd"
## CharacterBody2D on and against things that move.

const DECK := Vector2(200, 8)


func play_lift_sideways() -> void:
	await _ride(Vector2(2, 0))


func play_lift_up() -> void:
	await _ride(Vector2(0, -1.5))


func play_lift_down() -> void:
	await _ride(Vector2(0.5, 2))


func play_lift_that_gives_only_its_rise() -> void:
	await _ride(Vector2(1, 1), {"platform_on_leave": 1})


func play_lift_that_gives_nothing() -> void:
	await _ride(Vector2(1, -1), {"platform_on_leave": 2})


func play_lift_on_a_layer_that_does_not_carry() -> void:
	await _ride(Vector2(1, 0), {"platform_floor_layers": 2})


func play_one_way_lift_up() -> void:
	await _ride(Vector2(0, -2), {}, one_way(lift(Vector2(0, 20), DECK)))


func play_lift_that_is_not_synced() -> void:
	await _ride(Vector2(1, -1), {}, lift(Vector2(0, 20), DECK, {"sync_to_physics": false}))


func play_static_body_moved_by_hand() -> void:
	await _ride(Vector2(1, -0.5), {}, solid("Deck", Vector2(0, 20), DECK))


func play_character_as_a_lift() -> void:
	await _ride(Vector2(1, 0), {}, hero(Vector2(0, 20), {"collision_mask": 0}, DECK, "Deck"))


func play_tile_layer_as_a_lift() -> void:
	var settings := {"use_kinematic_bodies": true, "position": Vector2(-48, 16)}
	await _ride(Vector2(1, 0), {}, tiles(["######"], settings))


func play_tile_layer_that_does_not_carry() -> void:
	await _ride(Vector2(0.5, 0), {}, tiles(["######"], {"position": Vector2(-48, 16)}))


func play_conveyor() -> void:
	var settings := {"constant_linear_velocity": Vector2(60, 0)}
	await _ride(Vector2.ZERO, {}, solid("Belt", Vector2(0, 20), DECK, settings))


func play_lift_moved_by_a_tween() -> void:
	var deck = lift(Vector2(0, 20), DECK)
	var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(deck, "position", Vector2(60, -10), 0.5).set_trans(Tween.TRANS_SINE)
	slack = 0.5
	await walk(hero(Vector2(0, 7)), 45)


func play_lift_that_turns() -> void:
	var deck = lift(Vector2(0, 20), DECK)
	var node = hero(Vector2(50, 7), {}, 8.0)
	slack = 1.0
	for _tick in 40:
		await tick
		deck.rotation -= 0.01
		run(node)
	note(node.position, node.is_on_floor(), deck.rotation * 10)


func play_wall_that_pushes() -> void:
	ground()
	var wall = lift(Vector2(-30, 50), Vector2(16, 100))
	var node = hero(Vector2(0, 90))
	for index in 40:
		await tick
		wall.position.x += 1
		run(node)
		if index % 5 == 4:
			note(node.position, node.is_on_floor())


func play_wall_that_carries() -> void:
	var wall = lift(Vector2(20, 0), Vector2(16, 400))
	var node = hero(Vector2.ZERO, {"platform_wall_layers": 1})
	for _tick in 20:
		await tick
		wall.position.y -= 1
		node.velocity = Vector2(100, 0)
		node.move_and_slide()
		note(node.position, node.get_platform_velocity())


func play_ceiling_that_comes_down() -> void:
	var roof = lift(Vector2(0, -30), DECK)
	var node = hero(Vector2.ZERO, {"velocity": Vector2(0, -60)})
	slack = 0.5
	for _tick in 20:
		await tick
		roof.position.y += 2
		node.move_and_slide()
		note(node.position, node.velocity)


func play_squeezed_into_the_floor() -> void:
	ground()
	var roof = lift(Vector2(0, 70), Vector2(100, 8))
	var node = hero(Vector2(0, 90))
	slack = 1.0
	for _tick in 30:
		await tick
		roof.position.y += 1
		node.velocity.y += 16
		node.move_and_slide()
		note(node.position, node.is_on_floor(), node.is_on_ceiling())


func play_lift_that_jumps_past() -> void:
	var deck = lift(Vector2(0, -100), DECK)
	var node = hero(Vector2.ZERO)
	var crate = rigid("Crate", Vector2(40, 0), {"gravity_scale": 0.0})
	await wait(3)
	deck.position.y = 200
	note(deck.position)
	await wait(3)
	node.move_and_slide()
	note(deck.position, node.position, crate.position)


func play_rider_that_does_not_slide() -> void:
	var deck = lift(Vector2(0, 20), DECK)
	var node = hero(Vector2(0, 7))
	await walk(node, 10)
	for _tick in 10:
		await tick
		deck.position += Vector2(2, -1)
	note(node.position)


func play_lift_that_is_freed() -> void:
	var deck = lift(Vector2(0, 20), DECK)
	var node = hero(Vector2(0, 7))
	for _tick in 10:
		await tick
		deck.position.x += 2
		run(node)
	deck.queue_free()
	await walk(node, 6, 0, 1)


func play_child_of_a_plain_node() -> void:
	var ship = put(Node2D.new(), "Ship", Vector2.ZERO)
	body("StaticBody2D", "Deck", Vector2(0, 20), DECK, {}, ship)
	await _travel_with(ship)


func play_child_of_a_body() -> void:
	await _travel_with(
		solid("Deck", Vector2.ZERO, [Vector2(-99, 16), Vector2(99, 16), Vector2(0, 30)])
	)


func play_child_of_a_character() -> void:
	var carrier = hero(Vector2.ZERO, {"velocity": Vector2(60, 0)}, BOX, "Carrier")
	var node = body("CharacterBody2D", "Hero", Vector2(0, -40), BOX, {}, carrier)
	node.velocity = Vector2(0, -30)
	for index in 12:
		await tick
		carrier.move_and_slide()
		if index >= 6:
			node.move_and_slide()
		note(node.position, node.global_position)


func play_disabled_walls() -> void:
	var node = hero(Vector2.ZERO)
	for mode in 3:
		var settings := {"disable_mode": mode, "process_mode": PROCESS_MODE_DISABLED}
		var wall = solid("Wall", Vector2(30, 0), BOX, settings)
		for _turn in 3:
			await wait(2)
			note(tests_move(node, node.global_transform, Vector2(40, 0)))
			wall.process_mode = PROCESS_MODE_DISABLED - wall.process_mode
		wall.free()


func _ride(step: Vector2, settings := {}, deck: Node2D = null) -> void:
	deck = deck if deck != null else lift(Vector2(0, 20), DECK)
	var node = hero(Vector2(0, 7), settings)
	await walk(node, 10)
	for index in 40:
		await tick
		deck.position += step
		run(node, 0.0, index == 30)
		if index % 3 == 0:
			note(deck.position, node.position, node.velocity, node.is_on_floor())
			note(node.get_platform_velocity())


func _travel_with(parent: Node2D) -> void:
	var node = body("CharacterBody2D", "Hero", Vector2(0, 7), BOX, {}, parent)
	await walk(node, 10)
	for _tick in 20:
		await tick
		parent.position.x += 2
		run(node, 30)
	note(node.position, node.global_position)


func play_one_way_margin() -> void:
	ground()
	for sunk: float in [0.4, 3.0]:
		var shelf = one_way(solid("Shelf", Vector2(sunk * 100, 50), Vector2(64, 8)))
		shelf.get_node("Shape").one_way_collision_margin = 0.8
		await walk(hero(Vector2(sunk * 100, 38 + sunk)), 40, 0, 10)
