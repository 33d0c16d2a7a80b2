extends Node2D
## What a scenario builds with: Godot's own classes, or the stand-ins. It notes what it sees.

signal tick

const BOX := Vector2(16, 16)
const GRAVITY := 980.0
const SIGNALS := ["body_entered", "body_exited", "area_entered", "area_exited"]

var is_ours := false
var is_over := false
var first_frame := 0
## How far a length or a speed in the next notes may be from Godot's. It keeps 0.08 px from walls.
var slack := 0.2
## Each is a physics frame, a slack and some values.
var notes := []


func _physics_process(_delta: float) -> void:
	tick.emit()


func wait(ticks := 1) -> void:
	for _tick in ticks:
		await tick


func note(...values: Array) -> void:
	if not is_over:
		notes.append([Engine.get_physics_frames() - first_frame, slack, _plain(values)])


func make(type: String) -> Object:
	if not is_ours:
		return ClassDB.instantiate(type)
	var file := type.to_snake_case().replace("_2d", "") + "_2d"
	return load("res://addons/rectphys/nodes/rect_%s.gd" % file).new()


## `shape` is a size, a radius, a Shape2D or a polygon.
func give_shape(body: Node, shape: Variant, settings := {}) -> Node2D:
	var holder: Node2D
	if shape is Array:
		holder = make("CollisionPolygon2D")
		holder.polygon = PackedVector2Array(shape)
	else:
		holder = make("CollisionShape2D")
		holder.shape = shape_of(shape)
	return put(holder, "Shape", Vector2.ZERO, settings, body)


func shape_of(shape: Variant) -> Shape2D:
	if shape is Shape2D:
		return shape
	var made: Shape2D = RectangleShape2D.new() if shape is Vector2 else CircleShape2D.new()
	made.set("size" if shape is Vector2 else "radius", shape)
	return made


func capsule(radius: float, height: float) -> CapsuleShape2D:
	var made := CapsuleShape2D.new()
	made.radius = radius
	made.height = height
	return made


func material_of(settings: Dictionary) -> Dictionary:
	var made := PhysicsMaterial.new()
	for property: String in settings:
		made.set(property, settings[property])
	return {"physics_material_override": made}


func put(node: Node2D, title: String, at: Vector2, settings := {}, parent: Node = null) -> Variant:
	node.name = title
	node.position = at
	for property: String in settings:
		assert(property in node, property)
		node.set(property, settings[property])
	(parent if parent != null else self).add_child(node)
	return node


func body(
	type: String, title: String, at: Vector2, shape: Variant, settings := {}, parent: Node = null
) -> Variant:
	var node: Node2D = make(type)
	give_shape(node, shape)
	return put(node, title, at, settings, parent)


func hero(at: Vector2, settings := {}, shape: Variant = BOX, title := "Hero") -> Variant:
	return body("CharacterBody2D", title, at, shape, settings)


func solid(title: String, at: Vector2, shape: Variant, settings := {}) -> Variant:
	return body("StaticBody2D", title, at, shape, settings)


func lift(at: Vector2, shape: Variant, settings := {}) -> Variant:
	return body("AnimatableBody2D", "Lift", at, shape, settings)


func rigid(title: String, at: Vector2, settings := {}, shape: Variant = BOX) -> Variant:
	return body("RigidBody2D", title, at, shape, settings)


## One whose signals are noted.
func area(
	title: String, at: Vector2, shape: Variant, settings := {}, parent: Node = null
) -> Variant:
	return listen(body("Area2D", title, at, shape, settings, parent))


func listen(node: Node) -> Node:
	for event: String in SIGNALS:
		if node.has_signal(event):
			node.connect(event, func(other: Node) -> void: note(node, event, other))
	return node


## Its top is at y = 100.
func ground(settings := {}) -> Variant:
	return solid("Ground", Vector2(0, 108), Vector2(4000, 16), settings)


func one_way(node: Node) -> Variant:
	node.get_node("Shape").one_way_collision = true
	return node


## `#` is a whole tile of 16 px, `=` a one-way, and `/` and `\` are slopes.
func tiles(rows: Array, settings := {}) -> TileMapLayer:
	var corners := [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	var outlines := {"#": corners, "/": corners.slice(1), "\\": [corners[0]] + corners.slice(2)}
	outlines["="] = corners.slice(0, 2) + [Vector2(8, -2), Vector2(-8, -2)]
	var atlas := TileSetAtlasSource.new()
	atlas.texture = PlaceholderTexture2D.new()
	atlas.texture.size = Vector2(64, 16)
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.add_physics_layer()
	layer.tile_set.add_source(atlas, 0)
	for index in outlines.size():
		atlas.create_tile(Vector2i(index, 0))
		var data := atlas.get_tile_data(Vector2i(index, 0), 0)
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(0, 0, outlines.values()[index])
		data.set_collision_polygon_one_way(0, 0, outlines.keys()[index] == "=")
	for y in rows.size():
		for x: int in rows[y].length():
			if rows[y][x] in outlines:
				layer.set_cell(Vector2i(x, y), 0, Vector2i(outlines.keys().find(rows[y][x]), 0))
	return put(layer, "Tiles", Vector2.ZERO, settings)


## One frame of Godot's script template.
func run(node: Node2D, speed := 0.0, jumps := false) -> bool:
	if not node.is_on_floor():
		node.velocity += node.get_gravity() * get_physics_process_delta_time()
	elif jumps:
		node.velocity.y = -300.0
	node.velocity.x = speed
	return node.move_and_slide()


## Runs for some ticks, and notes the state on every `every`th.
func walk(node: Node2D, ticks: int, speed := 0.0, every := 5) -> void:
	for index in ticks:
		await tick
		run(node, speed)
		if every > 0 and (index + 1) % every == 0:
			note(node.position, node.velocity, node.is_on_floor())


func note_collision(met: Object) -> void:
	if met == null:
		note(null)
	else:
		note(met.get_collider(), met.get_position(), met.get_normal() * 10, met.get_angle() * 10)
		note(met.get_travel(), met.get_remainder(), met.get_collider_velocity())


func space() -> Object:
	return RectSpace.of(self) if is_ours else get_world_2d().direct_space_state


func tests_move(node: Node2D, from: Transform2D, motion: Vector2, met: Object = null) -> bool:
	return node.call("test_move_from" if is_ours else "test_move", from, motion, met)


## JSON has one kind of number, so whole ones, which must be equal, go as text.
func _plain(value: Variant) -> Variant:
	if value is Array or value is PackedFloat32Array:
		return Array(value).map(_plain)
	if value is Vector2:
		return [value.x, value.y]
	if value is Node:
		return str(value.name)
	return value if value is float else str(value)
