extends "../godot/suite.gd"
## Has Godot write scenes for the reader, and says what Godot itself makes of them.

const BEHAVIOUR := """from rectphys import Behaviour


class Echo(Behaviour):
    given = None
    points = []

    def tick(self):
        print("@@value given", '"' + repr([self.given, self.points]).encode().hex() + '"')
"""

var _folder := OS.get_cmdline_user_args()[0]


func test_a_body_below_every_class_of_node() -> void:
	var world := add_world({"position": Vector2(3, 5), "gravity": Vector2.ZERO})
	var kinds := {}
	for type in ClassDB.get_inheriters_from_class(&"Node"):
		if ClassDB.class_get_api_type(type) == ClassDB.API_CORE and ClassDB.can_instantiate(type):
			var is_control := ClassDB.is_parent_class(type, &"Control")
			var is_node_2d := ClassDB.is_parent_class(type, &"Node2D")
			kinds[type] = "Control" if is_control else "Node2D" if is_node_2d else "Node"
	stage.remove_child(world)
	for type: String in kinds:
		if kinds[type] != "Control" and type != "MissingNode" and not type.begins_with("OpenXR"):
			var holder := add(world, ClassDB.instantiate(type), {"name": type})
			if holder is Node2D or holder is Window:
				holder.position = Vector2(100, 0)
			add_body(holder, Vector2(7, 9), {"name": "Body", "sensor": true})
	check(_save(world, "classes") == OK)
	report("kinds", kinds)
	world.free()


func test_every_kind_of_key_and_value() -> void:
	var world := add_world()
	var machine := AnimationNodeStateMachine.new()
	var settings := ConfigFile.new()
	for code in range(32, 128) + [0xE9, 0x86D9]:
		for name: String in ["a%sb" % char(code), "%sb" % char(code)]:
			settings.set_value("input" if code != 93 else "a]b", name, {"deadzone": 0.5})
			if "/" not in name:
				machine.add_node(name, AnimationNodeAnimation.new())
	add(world, AnimationTree.new(), {"tree_root": machine, "active": false})
	var values := []
	for type in TYPE_MAX:
		world.set_meta("empty_%d" % type, [type_convert(null, type)])
		if type not in [TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID]:
			values.append(type_convert(null, type))
	var typed: Array[Vector2] = [Vector2(0.1, 2)]
	var keyed: Dictionary[StringName, PackedInt32Array] = {&"a": PackedInt32Array([1, -2])}
	world.set_meta("objects", [InputEventKey.new(), Array([], TYPE_OBJECT, &"Node2D", RectBody)])
	values += [typed, keyed, Rect2(0.1, 2, 3, 4), Rect2i(1, 2, 3, 4), Color(0.1, 0.2, 1), -INF]
	values += [Transform2D(0.5, Vector2(1, 2)), Basis(Vector3.UP, 0.5), Vector3i(1, 2, 3), 1e-7]
	values += [PackedVector3Array([Vector3(0.1, 2, 3)]), PackedColorArray([Color.RED]), 2.0]
	values += [PackedFloat32Array([0.1, 2]), PackedFloat64Array([0.1, 2]), PackedByteArray([1])]
	values += [PackedStringArray(['a"b', "\n"]), ^"../A:b", {Vector2i(1, 2): [null]}]
	var parameters := {"given": values, "points": PackedVector2Array([Vector2(1, 2.5)])}
	FileAccess.open(_folder + "/echo.py", FileAccess.WRITE).store_string(BEHAVIOUR)
	add_body(
		world, Vector2.ZERO, {"behaviour": _folder + "/echo.py", "behaviour_parameters": parameters}
	)
	for data: Variant in [true, "icy", 2, Vector2.ONE]:
		var layer := _layer(world, TileSet.TILE_SHAPE_SQUARE, 0, 0)
		layer.tile_set.add_custom_data_layer()
		layer.tile_set.set_custom_data_layer_name(0, "grip")
		layer.tile_set.set_custom_data_layer_type(0, typeof(data))
		layer.tile_set.get_source(0).get_tile_data(Vector2i.ZERO, 0).set_custom_data("grip", data)
	check(_save(world, "values") == OK and settings.save(_folder + "/override.cfg") == OK)
	world.step()
	report("values", world.state_hash())
	await frames(5)
	OS.delay_msec(100)


func test_every_shape_and_layout_of_tile_is_solid_where_it_is_painted() -> void:
	var world := add_world({"gravity": Vector2.ZERO})
	var centres := {}
	for shape in range(1, 4):
		for layout in 6:
			for axis in 2:
				var layer := _layer(world, shape, layout, axis)
				layer.name = "Layer%d%d%d" % [shape, layout, axis]
				layer.position = Vector2(1000 * layout, 1000 * (2 * shape + axis))
				layer.scale = Vector2(1.5, 1) if layout == 1 else Vector2.ONE
				centres[layer.name] = _probe(world, layer)
	check(_save(world, "tiles") == OK)
	report("centres", centres)
	var layer: TileMapLayer = world.get_node("Layer150")
	var ball := add_body(
		world, layer.to_global(layer.map_to_local(Vector2i(1, -2))) + Vector2(0, -40)
	)
	var cells := []
	ball.hit.connect(
		func(_other: Node, _normal: Vector2, cell: Vector2i) -> void: cells.append(cell)
	)
	ball.velocity = Vector2(0, 200)
	world.step(10)
	equal(cells.slice(0, 1), [Vector2i(1, -2)])
	layer.erase_cell(Vector2i(1, -2))
	equal(world.query_point(layer.to_global(layer.map_to_local(Vector2i(1, -2))), 1, [ball]), [])
	layer.scale = Vector2.ZERO
	world.step()


func test_the_old_tile_map_is_solid_in_a_game() -> void:
	var world := add_world()
	var tiles := _layer(stage, TileSet.TILE_SHAPE_SQUARE, 0, 0).tile_set
	var map: TileMap = add(world, TileMap.new(), {"tile_set": tiles, "position": Vector2(0, 100)})
	map.set_cell(0, Vector2i.ZERO, 0, Vector2i.ZERO)
	var crate := add_body(world, Vector2(20, 0))
	world.step(60)
	equal([crate.position.y, crate.get_floor_contact().body], [98.0, map])
	map.erase_cell(0, Vector2i.ZERO)
	world.step(30)
	check(crate.position.y > 150)


func _probe(world: RectWorld, layer: TileMapLayer) -> Array:
	var painted := []
	for x in range(-3, 4):
		for y in range(-3, 4):
			var cell := Vector2i(x, y)
			var centre := layer.map_to_local(cell)
			var is_painted := layer.get_cell_source_id(cell) == 0
			var found := world.query_point(layer.to_global(centre))
			equal(
				found.map(func(each: RectOverlap) -> Vector2i: return each.cell),
				[cell] if is_painted else []
			)
			if is_painted:
				var start := layer.to_global(centre + Vector2(0, -7))
				var hit := world.cast_ray(start, layer.to_global(centre))
				equal([hit.cell, hit.position], [cell, start + Vector2(0, 1)])
				equal(world.cast_rays([start], [layer.to_global(centre)]).get_cell(0), cell)
				painted.append([x, y, layer.to_global(centre).x, layer.to_global(centre).y])
	return painted


func _layer(parent: Node, shape: int, layout: int, axis: int) -> TileMapLayer:
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(40, 24)
	tiles.tile_shape = shape as TileSet.TileShape
	tiles.tile_layout = layout as TileSet.TileLayout
	tiles.tile_offset_axis = axis as TileSet.TileOffsetAxis
	tiles.add_physics_layer()
	var source := TileSetAtlasSource.new()
	source.texture = PlaceholderTexture2D.new()
	source.texture.size = Vector2(16, 16)
	tiles.add_source(source, 0)
	source.create_tile(Vector2i.ZERO)
	var tile := source.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, [Vector2(-6, -6), Vector2(6, -6), Vector2(0, 6)])
	var layer: TileMapLayer = add(parent, TileMapLayer.new(), {"tile_set": tiles})
	for cell: Vector2i in [Vector2i(1, -2), Vector2i(-3, 1), Vector2i(-2, 2), Vector2i(3, 3)]:
		layer.set_cell(cell, 0, Vector2i.ZERO)
	return layer


func _save(top: Node, name: String) -> Error:
	for node in top.find_children("*", "", true, false):
		if (
			node in node.get_parent().get_children()
			and (node.get_parent() == top or node.get_parent().owner == top)
		):
			node.name = node.name.validate_node_name()
			node.owner = top
	var packed := PackedScene.new()
	packed.pack(top)
	return ResourceSaver.save(packed, "%s/%s.tscn" % [_folder, name])
