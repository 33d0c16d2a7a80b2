extends SceneTree
## Times what games do all the time, each beside its yardstick. Argument: the number of bodies.
##
## The two take turns, and each time is the least of its rounds, in ms.

const ROUNDS := 9
const FRAMES := 30

var _world := RectWorld.new()
var _plain := Node2D.new()
var _shape := RectangleShape2D.new()
var _count := 0
var _times := {}
var _right := true


func _initialize() -> void:
	physics_interpolation = false
	_count = OS.get_cmdline_user_args()[0].to_int()
	_world.gravity = Vector2.ZERO
	root.add_child(_world)
	root.add_child(_plain)
	await process_frame
	_world.state_hash()
	for _round in ROUNDS:
		await _spawn("", _world)
		await _spawn("built-in ", _plain)
		await _move("at the origin", Vector2.ZERO, false)
		await _move("offset parent", Vector2(3, 3), false)
		await _move("sensor under each", Vector2.ZERO, true)
	print("@@result ", JSON.stringify({"ms": _times, "right": _right}))
	quit()


## Each includes the next two frames, in which an engine takes the bodies on.
func _spawn(prefix: String, holder: Node2D) -> void:
	var made: Array[Node2D] = []
	var began := Time.get_ticks_usec()
	for index in _count:
		made.append(_make(index, holder == _world))
		holder.add_child(made[-1])
	await _frames(2)
	_note(prefix + "spawning", began, 1)
	for node in made:
		holder.remove_child(node)
	await _frames(2)
	began = Time.get_ticks_usec()
	for node in made:
		holder.add_child(node)
	await _frames(2)
	_note(prefix + "pool", began, 1)
	if holder == _world:
		_right = _right and _world.query_shape(Rect2(-99, -99, 9999, 99999)).size() == _count
	for node in made:
		node.free()
	await _frames(2)


func _move(name: String, offset: Vector2, has_sensors: bool) -> void:
	var holder := Node2D.new()
	holder.position = offset
	for index in _count:
		holder.add_child(_make(index, true))
		if has_sensors:
			var sensor := RectBody.new()
			sensor.kind = RectBody.Kind.STATIC
			sensor.sensor = true
			sensor.collision_layer = 4
			holder.get_child(index).add_child(sensor)
	_world.add_child(holder)
	await _frames(5)
	var began := Time.get_ticks_usec()
	await _frames(FRAMES)
	_note(name, began, FRAMES)
	var last: RectBody = holder.find_children("*", "", true, false)[-1]
	var is_shown := last.bounds.get_center().distance_to(last.global_position) < 0.01
	_right = _right and is_shown and holder.get_child(0).position.x > 5
	holder.free()
	await _frames(2)


func _make(index: int, is_ours: bool) -> Node2D:
	var body: Node2D = RectBody.new() if is_ours else CharacterBody2D.new()
	if not is_ours:
		var collision := CollisionShape2D.new()
		collision.shape = _shape
		body.add_child(collision)
	body.collision_layer = 2
	body.position = Vector2(index % 40, floorf(index / 40.0)) * 40
	body.velocity = Vector2(10, 0)
	return body


func _frames(count: int) -> void:
	for _frame in count:
		await process_frame


func _note(name: String, began: int, frames: int) -> void:
	_times[name] = minf(_times.get(name, INF), (Time.get_ticks_usec() - began) / 1000.0 / frames)
