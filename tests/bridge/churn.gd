extends "../godot/suite.gd"
## Seeded random edits to the scene tree. After each step, every node must be drawn where the engine
## has its body, and the engine must hold no other body.

const Describe := preload("res://addons/rectphys/sync/describe.gd")

var _random := RandomNumberGenerator.new()
var _worlds: Array[RectWorld] = []
var _log := []
var _saved := PackedByteArray()


func test_nodes_and_bodies_stay_together() -> void:
	var rounds := OS.get_environment("RECTPHYS_CHURN_ROUNDS").to_int()
	for seed_value in maxi(rounds, 12):
		_random.seed = seed_value
		_log.clear()
		_saved.clear()
		_worlds = [add_world(), add_world({"position": Vector2(40, 0), "gravity": Vector2.ZERO})]
		for _tick in 60:
			for _edit in _random.randi_range(0, 4):
				_edit_something()
			var faults := _step_and_compare()
			check(faults.is_empty(), [seed_value, faults, _log.slice(-6)])
			if not faults.is_empty():
				break
		for world in _worlds:
			world.free()


func _edit_something() -> void:
	var node := _pick()
	var other := _pick()
	var choice := _random.randi_range(0, 3 if node is RectWorld else 13)
	_log.append([choice, node.name, other.name])
	match choice:
		0, 1, 2:
			var properties := {"kind": _random.randi_range(0, 2), "sensor": _random.randf() < 0.2}
			add_body(node, _point(), properties.merged({"velocity": _point()}))
		3:
			add(
				node,
				Node2D.new(),
				{"position": _point() if _random.randf() < 0.5 else Vector2.ZERO}
			)
		4:
			node.free()
		5, 6:
			if node != other and not node.is_ancestor_of(other):
				node.reparent(other, _random.randf() < 0.5)
		7:
			node.position = _point()
		8:
			node.rotation = _random.randf_range(-3, 3)
		9:
			node.scale = (
				Vector2(-1 if _random.randf() < 0.5 else 1, 1) * _random.randf_range(0.8, 1.2)
			)
		10:
			_look_back()
		_:
			if node is RectBody:
				_edit_body(node, choice)


func _look_back() -> void:
	if _saved.is_empty() or _random.randf() < 0.5:
		_saved = _worlds[0].snapshot()
		return
	_worlds[0].restore(_saved)
	for body: Variant in Array(Describe.nodes_below(_worlds[0])):
		if is_instance_valid(body) and body.is_queued_for_deletion():
			body.free()


func _edit_body(body: RectBody, choice: int) -> void:
	match choice:
		11:
			body.kind = _random.randi_range(0, 2) as RectBody.Kind
		12:
			body.sensor = not body.sensor
		13:
			body.teleport(_point())


func _step_and_compare() -> Array:
	var faults := []
	for world in _worlds:
		world.step()
		var bodies := Describe.nodes_below(world)
		for body: RectBody in bodies:
			var placed := world.global_transform.affine_inverse() * body.global_transform
			var drawn := placed * Rect2(-body.size / 2, body.size)
			var held := body.bounds
			if drawn.position.distance_to(held.position) + drawn.end.distance_to(held.end) > 0.5:
				faults.append([world.get_path_to(body), body.kind, body.sensor, drawn, held])
		var everywhere := Rect2(-1e5, -1e5, 2e5, 2e5)
		if world.query_shape(everywhere, RectWorld.ALL_LAYERS, [], true).size() != bodies.size():
			faults.append("the engine has other bodies than the tree")
	return faults


func _pick() -> Node2D:
	var nodes := stage.find_children("*", "Node2D", true, false)
	return nodes[_random.randi_range(0, nodes.size() - 1)]


func _point() -> Vector2:
	return Vector2(_random.randi_range(-80, 80), _random.randi_range(-80, 80))
