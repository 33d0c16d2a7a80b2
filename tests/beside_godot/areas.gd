extends "stage.gd"
## Area2D: what it sees, and in which frame it says so.


func play_character_walks_through() -> void:
	ground()
	area("Coin", Vector2(30.4, 88), 5.0)
	area("Flush", Vector2(60.4, 108), BOX, {"collision_mask": 2})
	await walk(hero(Vector2(0, 90), {"collision_layer": 3}, 6.0), 60, 90, 0)


func play_other_bodies_pass_through() -> void:
	var zone = area("Zone", Vector2(30.3, 0), Vector2(16, 200))
	var deck = lift(Vector2(0, -50), BOX)
	var wall = solid("Wall", Vector2(0, 50), BOX)
	rigid("Crate", Vector2.ZERO, {"gravity_scale": 0.0, "linear_velocity": Vector2(100, 0)})
	for _tick in 60:
		await tick
		deck.position.x += 1.1
		wall.position.x += 0.9
	note(zone.get_overlapping_bodies())


func play_moving_area() -> void:
	var shot = area("Shot", Vector2(-20.3, 8), 3.0)
	tiles(["##   #"])
	solid("Wall", Vector2(130, 8), BOX)
	hero(Vector2(170, 8))
	body("Area2D", "Other", Vector2(210, 8), BOX)
	for _tick in 90:
		await tick
		shot.position.x += 2.9


func play_fast_area_misses() -> void:
	var shot = area("Shot", Vector2.ZERO, 2.0)
	solid("Wall", Vector2(50, 0), Vector2(8, 8))
	for _tick in 6:
		await tick
		shot.position.x += 20
	note(shot.position)


func play_keeps_its_own_speed() -> void:
	var shot = area("Shot", Vector2.ZERO, 2.0)
	slack = 0.01
	for _tick in 200:
		await tick
		shot.position.x += 0.0332
	note(shot.position)


func play_hitboxes() -> void:
	ground({"collision_layer": 1})
	var node = hero(Vector2(0, 90), {"collision_layer": 2, "collision_mask": 5})
	area("Skin", Vector2.ZERO, BOX, {"collision_mask": 7, "collision_layer": 8}, node)
	await wait(3)
	area(
		"Sword", Vector2(14, -2), Vector2(16, 4), {"collision_mask": 12, "collision_layer": 0}, node
	)
	hero(Vector2(60.5, 92), {"collision_layer": 4}, BOX, "Enemy")
	await walk(node, 50, 80, 0)


func play_overlap_lists() -> void:
	var zone = area("Zone", Vector2.ZERO, BOX)
	var node = hero(Vector2.ZERO)
	var other = body("Area2D", "Other", Vector2.ZERO, 4.0)
	for index in 8:
		note(zone.get_overlapping_bodies(), zone.get_overlapping_areas())
		note(zone.has_overlapping_bodies(), zone.has_overlapping_areas())
		note(zone.overlaps_body(node), zone.overlaps_area(other))
		if index == 3:
			node.position.x = 100
			other.position.x = 100
		await tick


func play_switches() -> void:
	var zone = area("Zone", Vector2.ZERO, BOX)
	var other = body("Area2D", "Other", Vector2.ZERO, 4.0)
	hero(Vector2.ZERO)
	for change: Array in [
		[zone, "monitoring", false],
		[zone, "monitoring", true],
		[other, "monitorable", false],
		[other, "monitorable", true],
		[zone.get_node("Shape"), "disabled", true],
		[zone.get_node("Shape"), "disabled", false],
		[other, "collision_layer", 2],
		[zone, "collision_mask", 2],
		[zone, "process_mode", PROCESS_MODE_DISABLED],
		[zone, "process_mode", PROCESS_MODE_INHERIT],
		[other, "process_mode", PROCESS_MODE_DISABLED],
	]:
		for _tick in 3:
			await tick
			other.position.x += 0.1
		change[0].set(change[1], change[2])
		note(change[1])
	await wait(3)


func play_made_monitorable_while_inside() -> void:
	area("Zone", Vector2.ZERO, BOX)
	var other = body("Area2D", "Other", Vector2.ZERO, 4.0, {"monitorable": false})
	for index in 20:
		await tick
		other.monitorable = index > 3
		other.position.x = 100.0 if index in [10, 11, 12] else index / 10.0


func play_shapes_lost_between_ticks() -> void:
	var zone = area("Zone", Vector2.ZERO, BOX)
	var node = hero(Vector2.ZERO)
	for is_off: bool in [true, false]:
		await wait(3)
		await get_tree().process_frame
		zone.get_node("Shape").disabled = is_off
	await wait(3)
	node.get_node("Shape").queue_free()
	await wait(3)


func play_switched_off_and_on_at_once() -> void:
	var zone = area("Zone", Vector2.ZERO, BOX)
	hero(Vector2.ZERO)
	await wait(3)
	zone.monitoring = false
	zone.monitoring = true
	await wait(3)


func play_not_monitorable() -> void:
	var shot = area("Shot", Vector2(-20.3, 8), 3.0, {"monitorable": false})
	tiles(["#"])
	solid("Wall", Vector2(50, 8), BOX)
	lift(Vector2(90, 8), BOX)
	body("Area2D", "Other", Vector2(130, 8), BOX)
	for _tick in 60:
		await tick
		shot.position.x += 2.9


func play_static_body_arrives_late() -> void:
	var zone = area("Zone", Vector2.ZERO, BOX)
	await wait(3)
	solid("Wall", Vector2.ZERO, BOX)
	await wait(3)
	zone.position.x += 1
	await wait(3)


func play_leaving_the_tree() -> void:
	var zone = area("Zone", Vector2.ZERO, BOX)
	var node = hero(Vector2.ZERO)
	var other = body("Area2D", "Other", Vector2.ZERO, 4.0)
	await wait(3)
	node.reparent(put(Node2D.new(), "Bag", Vector2.ZERO))
	await wait(3)
	remove_child(other)
	await wait(3)
	add_child(other)
	await wait(3)
	remove_child(zone)
	add_child(zone)
	await wait(3)
	other.queue_free()
	await wait(3)
	zone.queue_free()
	await wait(3)


func play_freed_by_its_handler() -> void:
	var coin = area("Coin", Vector2(20.5, 0), 4.0)
	coin.body_entered.connect(coin.queue_free.unbind(1))
	coin.tree_exited.connect(note.bind("gone"))
	var node = hero(Vector2.ZERO, {"velocity": Vector2(120, 0)})
	for _tick in 12:
		await tick
		node.move_and_slide()
		note(is_instance_valid(coin))


func play_several_shapes() -> void:
	var zone = area("Zone", Vector2(30.5, 0), BOX)
	give_shape(zone, [Vector2(8, -9), Vector2(40, 0), Vector2(8, 9)], {"build_mode": 0})
	var node = hero(Vector2.ZERO, {"velocity": Vector2(180, 0)}, 4.0)
	for _tick in 35:
		await tick
		node.move_and_slide()


func play_shape_signals() -> void:
	var zone = body("Area2D", "Zone", Vector2.ZERO, BOX)
	for event in [
		"body_shape_entered", "body_shape_exited", "area_shape_entered", "area_shape_exited"
	]:
		zone.connect(event, func(...given: Array) -> void: note(event, given.slice(1)))
	hero(Vector2.ZERO)
	body("Area2D", "Other", Vector2.ZERO, 4.0)
	await wait(3)
	zone.position.x = 100
	await wait(3)


func play_turning_sword() -> void:
	var hand = put(Node2D.new(), "Hand", Vector2.ZERO)
	area("Sword", Vector2(30, 0), capsule(3, 30), {"rotation": PI / 2}, hand)
	hero(Vector2(0, 40), {}, 6.0)
	for _tick in 30:
		await tick
		hand.rotation += 0.1


func play_weapons_that_turn_on_a_runner() -> void:
	var foes := range(6).map(
		func(index: int) -> Node:
			return hero(Vector2(15 * index, 37.3 if index % 2 else -34.6), {}, 5.0, "Foe")
	)
	for has_hand: bool in [true, false]:
		var node = hero(Vector2.ZERO, {"velocity": Vector2(60, 0), "collision_layer": 0})
		node.scale = Vector2(1.5, 1.5)
		var hand = put(Node2D.new(), "Hand", Vector2(4, 2), {}, node)
		var holder: Node2D = hand if has_hand else node
		var sword = body("Area2D", "Sword", Vector2(3, 0), Vector2(70, 2), {}, holder)
		var turning: Node2D = hand if has_hand else sword
		for index in 90:
			await tick
			note(foes.map(sword.overlaps_body))
			node.move_and_slide()
			turning.rotation += 0.11
			turning.position.x += 0.1
			if index % 30 == 29:
				turning.scale = Vector2(1.2, 1.2 if turning.scale.y < 0 else -1.2)
		node.free()


func play_hitbox_on_a_plain_bullet() -> void:
	var bullet := put(Node2D.new(), "Bullet", Vector2.ZERO) as Node2D
	var box = area("Hitbox", Vector2(1.001, 0), 3.0, {}, bullet)
	solid("Wall", Vector2(30, 0), BOX)
	hero(Vector2(80, 10))
	slack = 0.004
	for index in 60:
		await tick
		bullet.position.x += 1.37
		bullet.rotation = 0.0 if index < 30 or index > 45 else 1.0
		box.position.y += 0.2 if index % 3 == 0 else 0.0
		note(box.position)


func play_in_the_pause() -> void:
	area("Zone", Vector2(20.5, 0), BOX)
	var node = hero(Vector2.ZERO, {"velocity": Vector2(120, 0)})
	process_mode = PROCESS_MODE_ALWAYS
	await wait(2)
	get_tree().set_deferred("paused", true)
	await wait(2)
	for _tick in 10:
		await tick
		node.move_and_slide()
	note(node.position)


func play_gravity() -> void:
	var settings := {"gravity_space_override": Area2D.SPACE_OVERRIDE_REPLACE, "gravity": 500.0}
	body(
		"Area2D", "Wind", Vector2.ZERO, 100.0, settings.merged({"gravity_direction": Vector2.LEFT})
	)
	settings.merge({"gravity_point": true, "gravity_point_center": Vector2(0, -50), "priority": 1})
	body("Area2D", "Planet", Vector2(50, 0), 20.0, settings)
	for at: float in [0.0, 50.0, 300.0]:
		var node = hero(Vector2(at, 0))
		for _tick in 4:
			await tick
			node.move_and_slide()
		note(node.get_gravity())


func play_new_character_is_seen_where_it_came_in() -> void:
	area("Start", Vector2.ZERO, BOX)
	area("End", Vector2(100, 0), BOX)
	await wait(2)
	hero(Vector2.ZERO).position = Vector2(100, 0)
	await wait(4)
	var runner = hero(Vector2(80, 0), {"velocity": Vector2(600, 0)}, BOX, "Runner")
	runner.add_collision_exception_with($Hero)
	runner.move_and_slide()
	await wait(4)


func play_lost_shape_leaves_before_others_enter() -> void:
	var coin = area("Coin", Vector2.ZERO, BOX)
	area("Next", Vector2(20, 0), BOX, {"collision_mask": 2})
	var node = hero(Vector2.ZERO, {"collision_layer": 3})
	await wait(3)
	node.position.x = 10
	await wait(1)
	await wait(1)
	coin.get_node("Shape").disabled = true
	await wait(4)


func play_mouse() -> void:
	var view := get_viewport()
	view.physics_object_picking = true
	view.notify_mouse_entered()
	var source := GDScript.new()
	source.source_code = (
		"""extends %sArea2D
signal heard(what: String)
func _input_event(_view, event, _shape): heard.emit(event.get_class())
func _mouse_enter(): heard.emit("in")
func _mouse_exit(): heard.emit("out")
"""
		% ("Rect" if is_ours else "")
	)
	source.reload()
	var scripted: Node2D = source.new()
	give_shape(scripted, BOX, {"debug_color": Color.RED})
	put(scripted, "Scripted", Vector2(20, 20)).heard.connect(note)
	note(scripted.get_node("Shape").debug_color)
	for node: Node in [
		body("Area2D", "Button", Vector2(60, 20), 8.0),
		solid("Wall", Vector2(100, 20), BOX),
		solid("Lever", Vector2(140, 20), BOX, {"input_pickable": true}),
	]:
		node.mouse_entered.connect(note.bind(node, "in"))
		node.mouse_exited.connect(note.bind(node, "out"))
		node.input_event.connect(
			func(_view: Node, event: InputEvent, shape: int) -> void:
				note(node, event.get_class(), shape)
		)
	await wait(3)
	for x in range(0, 180, 20):
		for event: InputEventMouse in [InputEventMouseMotion.new(), InputEventMouseButton.new()]:
			event.position = Vector2(x, 20)
			event.set("button_index", MOUSE_BUTTON_LEFT)
			view.push_input(event)
			await wait(2)


func play_monitoring_again_looks_at_monitorable_again() -> void:
	var zone = area("Zone", Vector2.ZERO, BOX)
	var other = body("Area2D", "Other", Vector2(4, 0), BOX)
	for is_monitorable: bool in [false, true]:
		await wait(3)
		zone.monitoring = false
		await wait(2)
		other.monitorable = is_monitorable
		await wait(2)
		zone.monitoring = true
	await wait(3)
