extends SceneTree
## Prints the hash of each tick of a game that frees nodes from handlers and follows a camera.
## test_nodes.py runs it at several frame rates.

const TICKS := 240

var _world := RectWorld.new()
var _hashes := PackedStringArray()


## Fires for as long as it lives, and aims by a query and by how many others are left.
class Gun:
	extends Node

	func _physics_process(_delta: float) -> void:
		var world: RectWorld = get_parent()
		var shot := RectBody.new()
		var others := get_tree().get_node_count_in_group(&"shots")
		shot.add_to_group(&"shots")
		shot.position = Vector2(0, world.tick % 7 * 20)
		shot.velocity = Vector2(900 + others + world.query_shape(Rect2(0, 0, 99, 200)).size(), 0)
		shot.collision_layer = 2
		shot.hit.connect(shot.queue_free.unbind(3))
		if world.tick == 101:
			shot.hit.connect(queue_free.unbind(3))
		world.add_child(shot)


func _initialize() -> void:
	_world.gravity = Vector2.ZERO
	_world.follow_camera = true
	_add_body(Vector2(100, 0), Vector2.ZERO, Vector2(16, 400)).kind = RectBody.Kind.STATIC
	var camera := Camera2D.new()
	camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	camera.zoom = Vector2(0.5, 0.5)
	_add_body(Vector2(0, -220), Vector2(120, 0), Vector2(8, 8)).add_child(camera)
	_world.add_child(Gun.new())
	_world.stepped.connect(_on_stepped)
	root.add_child(_world)


func _add_body(position: Vector2, velocity: Vector2, size: Vector2) -> RectBody:
	var body := RectBody.new()
	body.position = position
	body.velocity = velocity
	body.size = size
	_world.add_child(body)
	return body


func _on_stepped() -> void:
	if _world.tick % 20 == 0:
		_hashes.append(_world.state_hash())
	if _world.tick == TICKS:
		print("@@value hashes ", JSON.stringify(_hashes))
		print("@@value region ", _world.active_region.get_center().x)
		quit()
