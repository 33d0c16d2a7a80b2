extends "stage.gd"
## RayCast2D, ShapeCast2D and the space's queries.

const OWN_SCRIPT := """extends %s
signal looked
func _physics_process(_delta: float) -> void:
	looked.emit()
"""


func play_ray_is_a_frame_behind() -> void:
	solid("Wall", Vector2(50.5, 0), Vector2(16, 400))
	var node = hero(Vector2.ZERO, {"velocity": Vector2(240, 30)})
	var ray = _ray(Vector2.ZERO, Vector2(20, 5), {}, node)
	for index in 12:
		_note_ray(ray)
		await tick
		node.move_and_slide()
		if index == 9:
			ray.target_position *= -1


func play_ray_with_a_script() -> void:
	solid("Wall", Vector2(50.5, 0), Vector2(16, 400))
	var script := GDScript.new()
	script.source_code = OWN_SCRIPT % ("RectRayCast2D" if is_ours else "RayCast2D")
	script.reload()
	var ray = put(script.new(), "Ray", Vector2.ZERO, {"target_position": Vector2(20, 0)})
	ray.looked.connect(_note_ray.bind(ray))
	for _tick in 10:
		await tick
		ray.position.x += 4
	ray.free()


func play_ray_at_a_ledge() -> void:
	solid("Ledge", Vector2(0, 108), Vector2(100, 16))
	var node = hero(Vector2(0, 90))
	var ray = _ray(Vector2(10, 0), Vector2(0, 16), {}, node)
	var along = _ray(Vector2(0, 8), Vector2(20, 0), {}, node)
	var short = _ray(Vector2.ZERO, Vector2(0, 8), {}, node)
	var speed := 60.0
	await walk(node, 10)
	for _tick in 150:
		await walk(node, 1, speed, 0)
		if not ray.is_colliding():
			speed = -speed
			ray.position.x *= -1
			note(node.position, along.is_colliding(), short.is_colliding())


func play_ray_settings() -> void:
	var node = hero(Vector2.ZERO)
	var wall = solid("Wall", Vector2(3, 60), 10.0, {"collision_layer": 3})
	body("Area2D", "Zone", Vector2(0, 30), BOX)
	var ray = _ray(Vector2.ZERO, Vector2(0, 80), {}, node)
	await _try_settings(ray, wall, _note_ray)
	ray.exclude_parent = false
	ray.hit_from_inside = true
	ray.force_raycast_update()
	_note_ray(ray)
	note(ray.get_collider_rid() == node.get_rid())


func play_ray_through_tiles() -> void:
	tiles(["", " ==", "", " ###  /", " ###"])
	await wait(2)
	for line: Array in [[24, 40, 0, -40], [24, 56, 30, 0], [104, 30, 0, 40], [0, 70, 40, 0]]:
		var ray = _ray(Vector2(line[0], line[1]), Vector2(line[2], line[3]))
		await wait(2)
		_note_ray(ray)


func play_ray_at_a_wall_that_has_just_moved() -> void:
	var wall = solid("Wall", Vector2(0, 40), BOX)
	var ray = _ray(Vector2.ZERO, Vector2(0, 50))
	await wait(2)
	wall.position.y = 30
	ray.force_raycast_update()
	_note_ray(ray)
	wall.force_update_transform()
	ray.force_raycast_update()
	_note_ray(ray)


func play_ray_whose_collider_is_freed() -> void:
	var wall = solid("Wall", Vector2(0, 40), BOX)
	var ray = _ray(Vector2.ZERO, Vector2(0, 50))
	await wait(2)
	wall.free()
	for _tick in 3:
		_note_ray(ray)
		await tick


func play_cast_settings() -> void:
	var node = hero(Vector2.ZERO)
	var wall = solid("Wall", Vector2(3, 60), 10.0, {"collision_layer": 3})
	body("Area2D", "Zone", Vector2(0, 30), BOX)
	var cast = _cast(Vector2.ZERO, 4.0, Vector2(0, 80), {}, node)
	slack = 0.5  # Godot finds the place to a 256th of the way
	await _try_settings(cast, wall, _note_cast)
	cast.margin = 3.0
	cast.force_shapecast_update()
	_note_cast(cast)
	note(cast.get_collider_rid(0) == wall.get_rid(), cast.collision_result[0].linear_velocity)


func play_cast_that_overlaps() -> void:
	solid("Wall", Vector2(14, 0), Vector2(16, 400))
	solid("Floor", Vector2(-100, 13), Vector2(210, 16))
	var casts := [
		_cast(Vector2.ZERO, BOX, Vector2.ZERO),
		_cast(Vector2.ZERO, 8.0, Vector2.ZERO, {"max_results": 1}),
		_cast(Vector2(0, -30), BOX, Vector2(0, 10)),
		_cast(Vector2(-50, -30), capsule(4, 20), Vector2(0, 60), {"rotation": 0.3}),
	]
	slack = 0.5
	await wait(2)
	casts.map(_note_cast)


func play_cast_on_a_character() -> void:
	tiles(["", "     #", "######"])
	var node = hero(Vector2(24, 20))
	var casts := [Vector2(6, 0), Vector2(0, 4), Vector2.ZERO].map(
		func(way: Vector2) -> Node: return _cast(Vector2.ZERO, BOX, way, {}, node)
	)
	await walk(node, 15)
	for _tick in 20:
		await walk(node, 1, 170, 0)
		note(casts.map(func(cast: Node) -> bool: return cast.is_colliding()))


func play_space_rays_and_points() -> void:
	var node = hero(Vector2.ZERO, {}, 8.0)
	tiles(["", "", "##", "##"])
	await wait(2)
	var line := PhysicsRayQueryParameters2D.create(Vector2(3, -30), Vector2(3, 60))
	for excluded: Array in [[], [node.get_rid()]]:
		line.exclude = Array(excluded, TYPE_RID, &"", null)
		var found = space().intersect_ray(line)
		note(found.collider, found.position, found.normal * 10, found.shape)
	var point := PhysicsPointQueryParameters2D.new()
	for at: Vector2 in [Vector2(2, 2), Vector2(16, 48), Vector2(50, 50)]:
		point.position = at
		note(space().intersect_point(point).map(func(each): return each.collider))


func play_space_shapes() -> void:
	solid("Near", Vector2(30, 0), BOX)
	solid("Far", Vector2(70, 4), 6.0)
	await wait(2)
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = shape_of(5.0)
	for motion: Vector2 in [Vector2.ZERO, Vector2(40, 0), Vector2(100, 0)]:
		query.motion = motion
		var names = space().intersect_shape(query).map(func(each): return str(each.collider.name))
		names.sort()
		note(names, space().cast_motion(query)[0] * 20)
	query.motion = Vector2.ZERO
	query.transform.origin = Vector2(20, 2)
	var rest = space().get_rest_info(query)
	note(rest.point, rest.normal * 10, rest.linear_velocity, space().collide_shape(query))


func _try_settings(caster: Node, wall: Node, look: Callable) -> void:
	for change: Callable in [
		caster.set.bind("collide_with_areas", true),
		caster.set.bind("collide_with_bodies", false),
		caster.set.bind("collide_with_areas", false),
		caster.set.bind("collide_with_bodies", true),
		caster.add_exception.bind(wall),
		caster.remove_exception.bind(wall),
		caster.add_exception_rid.bind(wall.get_rid()),
		caster.remove_exception_rid.bind(wall.get_rid()),
		caster.add_exception.bind(wall),
		caster.clear_exceptions,
		caster.set.bind("collision_mask", 0),
		caster.set_collision_mask_value.bind(2, true),
		caster.set.bind("enabled", false),
		caster.set.bind("enabled", true),
	]:
		await wait(2)
		look.call(caster)
		change.call()
		note(caster.is_colliding(), caster.get_collision_mask_value(2))


func _ray(at: Vector2, to: Vector2, settings := {}, parent: Node = null) -> Variant:
	return put(make("RayCast2D"), "Ray", at, settings.merged({"target_position": to}), parent)


func _cast(
	at: Vector2, shape: Variant, to: Vector2, settings := {}, parent: Node = null
) -> Variant:
	settings = settings.merged({"shape": shape_of(shape), "target_position": to})
	return put(make("ShapeCast2D"), "Cast", at, settings, parent)


func _note_ray(ray: Node) -> void:
	note(ray.is_colliding(), ray.get_collision_point(), ray.get_collision_normal() * 10)
	note(ray.get_collider() if ray.is_colliding() and ray.get_collider() else "nothing")


func _note_cast(cast: Node) -> void:
	for index in cast.get_collision_count() if cast.is_colliding() else 0:
		note(cast.get_collider(index), cast.get_collision_point(index))
		note(cast.get_collision_normal(index) * 5)
	note(cast.get_closest_collision_safe_fraction() * 50)
	note(cast.get_closest_collision_unsafe_fraction() * 50)
