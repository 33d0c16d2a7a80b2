extends "editor_suite.gd"
## Converting Godot's own physics nodes.

const HOLDER := """extends Node2D
@export var anything: Node2D
@export var area: Area2D
@export var several: Array[Node2D]
"""


func test_each_kind_keeps_its_name_children_layers_and_shape() -> void:
	var types := ["StaticBody2D", "AnimatableBody2D", "Area2D", "CharacterBody2D", "RigidBody2D"]
	for type: String in types:
		var old := _old(type, type, _rectangle(Vector2(40, 20)))
		old.collision_layer = 6
		old.collision_mask = 9
		old.position = Vector2(100 * old.get_index(), 50)
		old.add_to_group("things", true)
		add(old, Sprite2D.new(), {"name": "Picture", "position": Vector2(3, 4)})
	await open_level()
	await _convert([world])
	await save_and_reload()
	var kinds := [0, 1, 0, 2, 2]
	for index in types.size():
		var new: RectBody = world.get_child(index)
		equal(
			[new.name, new.kind, new.sensor], [StringName(types[index]), kinds[index], index == 2]
		)
		equal([new.collision_layer, new.collision_mask, new.pushable], [6, 9, index == 4])
		equal([new.position, new.size], [Vector2(100 * index, 50), Vector2(40, 20)])
		equal([new.get_child_count(), new.get_node("Picture").position], [1, Vector2(3, 4)])
		check(new.polygon.is_empty() and new.is_in_group("things"))


func test_undo_brings_back_the_same_scene() -> void:
	var outer := _old("StaticBody2D", "Outer", _rectangle(Vector2(40, 20)))
	add(outer.get_child(0), Marker2D.new(), {"name": "Under a shape"})
	_shape(outer, CircleShape2D.new())
	var inner := _old("Area2D", "Inner", CapsuleShape2D.new())
	inner.reparent(outer, false)
	inner.body_entered.connect(level.set_name, CONNECT_PERSIST)
	await open_level()
	node("Outer").unique_name_in_owner = true
	var before := _saved_text()
	await _convert([node("Outer")])
	check(node("Outer/Inner") is RectBody and level.get_node("%Outer") is RectBody)
	check(node("Outer").get_child(0).has_node("Under a shape"))
	var after := _saved_text()
	await undo()
	equal(_saved_text(), before)
	await redo()
	equal(_saved_text(), after)


func test_offset_shapes_polygons_and_one_ways_keep_their_place() -> void:
	var old := _old("StaticBody2D", "Ledge", _rectangle(Vector2(40, 20)))
	old.get_child(0).position = Vector2(20, 10)
	old.get_child(0).one_way_collision = true
	var points: PackedVector2Array = [Vector2(0, 0), Vector2(30, 0), Vector2(30, -30)]
	add(
		old,
		CollisionPolygon2D.new(),
		{"name": "Ramp", "polygon": points, "position": Vector2(50, 0)}
	)
	await open_level()
	await _convert([node("Ledge")])
	var corners: PackedVector2Array = [
		Vector2(0, 0), Vector2(40, 0), Vector2(40, 20), Vector2(0, 20)
	]
	equal([node("Ledge").polygon, node("Ledge").one_way], [corners, true])
	var ramp: RectBody = node("Ledge/Ramp")
	equal([ramp.polygon, ramp.position, ramp.one_way], [points, Vector2(50, 0), false])


func test_the_report_lists_what_was_approximated_lost_and_left() -> void:
	_old("CharacterBody2D", "Hero", CapsuleShape2D.new()).floor_snap_length = 9
	_shape(_old("RigidBody2D", "Ball", CircleShape2D.new()), SegmentShape2D.new())
	node("Ball").mass = 4
	node("Ball").set_script(_script("res://ball.gd", "extends RigidBody2D\n"))
	_old("StaticBody2D", "Edge", WorldBoundaryShape2D.new())
	await open_level()
	var report_text := await _convert([world])
	for line: String in [
		"Hero: Shape0 (CapsuleShape2D) became a rectangle",
		"Ball: Shape0 (CircleShape2D) became a rectangle",
		"Hero: floor_snap_length",
		"Ball: the shape Shape1 (SegmentShape2D)",
		"Ball: mass",
		"Ball: its script res://ball.gd",
		"Edge: it has no rectangle",
	]:
		check(line in report_text, [line, report_text])
	equal([node("Hero").size, node("Edge").get_class()], [Vector2(20, 30), "StaticBody2D"])


func test_exported_references_follow_or_are_reported() -> void:
	var area := _old("Area2D", "Coin", CircleShape2D.new())
	level.set_script(_script("res://holder.gd", HOLDER))
	level.anything = area
	level.area = area
	level.several = [world, area] as Array[Node2D]
	await open_level()
	var report_text := await _convert([node("Coin")])
	equal([level.anything, level.area, level.several[1]], [node("Coin"), null, node("Coin")])
	check("the reference in Level.area" in report_text, report_text)
	await undo()
	equal(
		[level.anything, level.area, level.several[1]], [node("Coin"), node("Coin"), node("Coin")]
	)


func test_an_instance_is_left_and_its_own_scene_converts() -> void:
	var hero := _old("CharacterBody2D", "Hero", _rectangle(Vector2(12, 14)))
	world.remove_child(hero)
	pack(hero, "res://hero.tscn")
	add(world, load("res://hero.tscn").instantiate())
	await open_level()
	check("instanced scene" in await _convert([node("Hero")]))
	EditorInterface.close_scene()
	EditorInterface.open_scene_from_path("res://hero.tscn")
	await _take_open_level()
	await _convert([level])
	await undo()
	equal(EditorInterface.get_edited_scene_root().get_class(), "CharacterBody2D")
	await redo()
	level = EditorInterface.get_edited_scene_root()
	await save_and_reload()
	equal([level.name, level.size, level.get_child_count()], [&"Hero", Vector2(12, 14), 0])


func _convert(nodes: Array) -> String:
	await select(nodes)
	press("Selection/Convert to RectBody")
	await idle()
	var text: RichTextLabel = control("Selection").find_child("Report", true, false)
	text.get_window().hide()
	await idle()
	return text.text


func _old(type: String, name: String, shape: Shape2D) -> CollisionObject2D:
	var old := add(world, ClassDB.instantiate(type), {"name": name})
	_shape(old, shape)
	return old


func _shape(parent: Node, shape: Shape2D) -> void:
	add(
		parent,
		CollisionShape2D.new(),
		{"name": "Shape%d" % parent.get_child_count(), "shape": shape}
	)


func _rectangle(size: Vector2) -> RectangleShape2D:
	var shape := RectangleShape2D.new()
	shape.size = size
	return shape


func _script(path: String, source: String) -> GDScript:
	FileAccess.open(path, FileAccess.WRITE).store_string(source)
	return load(path)


func _saved_text() -> String:
	EditorInterface.save_scene_as(level.scene_file_path, false)
	return FileAccess.get_file_as_string(level.scene_file_path)
