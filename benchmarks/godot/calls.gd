extends SceneTree
## Times what a script's calls cost, on rectphys and on Godot's own physics.
##
## Each time is in microseconds for one call. It is of whole frames less an idle frame, so it has
## the work that a call leaves for the tick. The two take turns, and the least round counts.

const COUNT := 300
const FRAMES := 20
const ROUNDS := 5

var _box := RectangleShape2D.new()
var _heading := 1.0
var _misses := 0


func _initialize() -> void:
	physics_interpolation = false
	await physics_frame
	_box.size = Vector2(16, 16)
	var sides := {"": RectWorld.new(), "built-in ": Node2D.new()}
	for level: Node2D in sides.values():
		level.add_child(_tiles())
		root.add_child(level)
	var times := {}
	for _round in ROUNDS:
		_heading = -_heading
		for case: Callable in [_walkers, _floaters, _ray, _shape_cast, _ray_nodes, _batch]:
			for prefix: String in sides:
				var name := prefix + case.get_method().substr(1)
				times[name] = minf(times.get(name, INF), await _cost(case, sides[prefix]))
	print("@@result ", JSON.stringify({"us": times, "right": _misses == 0}))
	quit()


## `case` adds its nodes to a holder, and returns a frame's work.
func _cost(case: Callable, level: Node2D) -> float:
	var idle := await _time(func() -> void: pass)
	var holder := Node2D.new()
	level.add_child(holder)
	var busy := await _time(case.call(holder, level is RectWorld))
	holder.free()
	return (busy - idle) / COUNT


func _time(work: Callable) -> float:
	var began := 0
	for frame in FRAMES + 4:
		await physics_frame
		began = Time.get_ticks_usec() if frame == 4 else began
		if frame > 0:
			work.call()
	await physics_frame
	return float(Time.get_ticks_usec() - began) / FRAMES


func _walkers(holder: Node2D, is_ours: bool) -> Callable:
	return _slide.bind(_characters(holder, is_ours, 24.0, 0), 16.0)


func _floaters(holder: Node2D, is_ours: bool) -> Callable:
	return _slide.bind(_characters(holder, is_ours, -3000.0, 1), 0.0)


func _slide(bodies: Array, gravity: float) -> void:
	for body: Node in bodies:
		body.velocity = Vector2(50 * _heading, body.velocity.y + gravity)
		body.move_and_slide()


func _ray(holder: Node2D, is_ours: bool) -> Callable:
	var space: Object = (
		RectSpace.of(holder) if is_ours else holder.get_world_2d().direct_space_state
	)
	return func() -> void:
		for index in COUNT:
			var from := Vector2(20 + index, 0)
			if not space.intersect_ray(
				PhysicsRayQueryParameters2D.create(from, from + Vector2(200, 60))
			):
				_misses += 1


func _batch(holder: Node2D, is_ours: bool) -> Callable:
	if not is_ours:
		return _ray(holder, false)
	var starts := PackedVector2Array(
		range(COUNT).map(func(x: int) -> Vector2: return Vector2(20 + x, 0))
	)
	var ends := Transform2D(0.0, Vector2(200, 60)) * starts
	return func() -> void: _misses += int(not holder.get_parent().cast_rays(starts, ends).is_hit(0))


func _shape_cast(holder: Node2D, is_ours: bool) -> Callable:
	var cast: Node2D = RectShapeCast2D.new() if is_ours else ShapeCast2D.new()
	cast.shape = _box
	cast.enabled = false
	holder.add_child(cast)
	return func() -> void:
		for index in COUNT:
			cast.position.x = 100 + index
			cast.force_shapecast_update()
			_misses += int(not cast.is_colliding())


func _ray_nodes(holder: Node2D, is_ours: bool) -> Callable:
	for index in COUNT:
		var ray: Node2D = RectRayCast2D.new() if is_ours else RayCast2D.new()
		ray.position.x = 20 + index
		ray.target_position = Vector2(200, 60)
		holder.add_child(ray)
	var rays := holder.get_children()
	return func() -> void:
		for ray in rays:
			if not ray.is_colliding():
				_misses += 1


func _characters(holder: Node2D, is_ours: bool, top: float, motion_mode: int) -> Array:
	for index in COUNT:
		var body: Node2D = RectCharacterBody2D.new() if is_ours else CharacterBody2D.new()
		var outline: Node2D = RectCollisionShape2D.new() if is_ours else CollisionShape2D.new()
		outline.shape = _box
		body.add_child(outline)
		body.motion_mode = motion_mode
		body.position = Vector2(800 + index % 15 * 100, top + floori(index / 15.0) * 64)
		holder.add_child(body)
	return holder.get_children()


## Twenty floors of 200 tiles each.
func _tiles() -> TileMapLayer:
	var source := TileSetAtlasSource.new()
	source.texture = PlaceholderTexture2D.new()
	source.texture.size = Vector2(16, 16)
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.add_physics_layer()
	layer.tile_set.add_source(source)
	source.create_tile(Vector2i.ZERO)
	var tile := source.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(
		0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	)
	for cell in 4000:
		layer.set_cell(Vector2i(cell % 200, floori(cell / 200.0) * 4 + 2), 0, Vector2i.ZERO)
	return layer
