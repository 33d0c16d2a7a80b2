extends SceneTree
## Processor time, of Godot and the engine together, for 300 rays among 1,000 bodies, and for 300
## characters that move themselves. Linux only. Run it with
## `godot --headless --fixed-fps 60 -s benchmarks/rays.gd`.

const COUNT := 300
const FRAMES := 40
const ROUNDS := 5

var _world := RectWorld.new()
var _space := Node2D.new()
var _shape := RectangleShape2D.new()
var _starts := PackedVector2Array()
var _ends := PackedVector2Array()
var _nodes := []


func _initialize() -> void:
	await physics_frame
	_world.gravity = Vector2.ZERO
	root.add_child(_world)
	root.add_child(_space)
	_shape.size = Vector2(16, 16)
	for index in 1000:
		var place := Vector2(index % 40, floori(index / 40.0)) * 40
		_add(_world, RectStaticBody2D.new(), place)
		_add(_space, StaticBody2D.new(), place)
	for index in COUNT:
		_starts.append(Vector2(20, index))
		_ends.append(Vector2(220, index + 60))
	var cases := {
		"nothing": [Callable(), func() -> void: pass],
		"cast_ray, 300 calls": [Callable(), _cast_singly],
		"cast_rays": [Callable(), func() -> void: _world.cast_rays(_starts, _ends)],
		"Godot's intersect_ray, 300 calls": [Callable(), _cast_built_in],
		"RectRayCast2D": [_add_rays.bind(_world, RectRayCast2D), _read_rays],
		"Godot's RayCast2D": [_add_rays.bind(_space, RayCast2D), _read_rays],
		"RectCharacterBody2D": [_add_walkers.bind(_world, RectCharacterBody2D), _walk],
		"Godot's CharacterBody2D": [_add_walkers.bind(_space, CharacterBody2D), _walk],
	}
	var best := {}
	for _round in ROUNDS:
		for name: String in cases:
			best[name] = minf(best.get(name, INF), await _measure(cases[name][0], cases[name][1]))
	for name: String in best.keys().slice(1):
		print("%s: %.2f ms a frame" % [name, best[name] - best.nothing])
	quit()


func _measure(set_up: Callable, work: Callable) -> float:
	if set_up.is_valid():
		set_up.call()
	var before := 0.0
	for frame in FRAMES + 3:
		await physics_frame
		before = _processor_msec() if frame == 3 else before
		work.call()
	await physics_frame
	var spent := (_processor_msec() - before) / FRAMES
	for node: Node in _nodes:
		node.free()
	_nodes.clear()
	return spent


func _processor_msec() -> float:
	OS.delay_usec(1)
	var total := 0.0
	for id: int in [OS.get_process_id(), _world._rect.link.bridge.engine_pid()]:
		var file := FileAccess.open("/proc/%d/schedstat" % id, FileAccess.READ)
		total += file.get_line().get_slice(" ", 0).to_int() / 1e6
	return total


func _add(parent: Node, node: Node2D, place: Vector2) -> Node2D:
	if node is CollisionObject2D:
		var shape := CollisionShape2D.new()
		shape.shape = _shape
		node.add_child(shape)
	node.position = place
	parent.add_child(node)
	return node


func _add_rays(parent: Node, type: Variant) -> void:
	for index in COUNT:
		_nodes.append(_add(parent, type.new(), _starts[index]))
		_nodes[-1].target_position = _ends[index] - _starts[index]


func _add_walkers(parent: Node, type: Variant) -> void:
	for index in COUNT:
		_nodes.append(
			_add(parent, type.new(), Vector2(index % 15 * 80, floori(index / 15.0) * 40 + 20))
		)
		_nodes[-1].motion_mode = CharacterBody2D.MOTION_MODE_FLOATING


func _cast_singly() -> void:
	for index in COUNT:
		_world.cast_ray(_starts[index], _ends[index])


func _cast_built_in() -> void:
	var space := _space.get_world_2d().direct_space_state
	for index in COUNT:
		space.intersect_ray(PhysicsRayQueryParameters2D.create(_starts[index], _ends[index]))


func _read_rays() -> void:
	for ray: Node in _nodes:
		ray.is_colliding()


func _walk() -> void:
	for body: Node in _nodes:
		body.velocity = Vector2(50, 20)
		body.move_and_slide()
