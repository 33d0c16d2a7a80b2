extends SceneTree
## Saves parts.tscn: every piece of the palette, mirrored and scaled ones, and painted parts.

const Pieces := preload("res://addons/rectphys/editor/parts/pieces.gd")

var _world := RectWorld.new()


func _init() -> void:
	_world.respawn_time = 0.1
	_add("Hero", Vector2(0, -8)).controller.crouch_height = 9.5
	_add("Ground", Vector2(0, 8)).size.x = 4000
	var x := 110
	for piece: String in Pieces.ALL:
		if piece not in ["Hero", "Walker", "Ground", "Pit"]:
			_add(piece, Vector2(x, -16))
			x += 30
	var portal := _add("Portal", Vector2(95, -16), "Way")
	portal.parts[0].to = ^"%Coin"
	portal.size.y = 200
	_world.get_node("Coin").unique_name_in_owner = true
	var mirrored := _add("Spring", Vector2(-40, -4), "Mirrored")
	mirrored.parts[0].direction = Vector2(1, -2)
	mirrored.parts.append(null)
	mirrored.scale = Vector2(-1.5, 1)
	mirrored.corner_radius = 3.3
	mirrored.shape_offset = Vector2(1.1, 0)
	_paint()
	var scene := PackedScene.new()
	scene.pack(_world)
	ResourceSaver.save(scene, "res://parts.tscn")
	_world.free()
	quit()


func _add(piece: String, position: Vector2, name := piece) -> RectBody:
	var body := Pieces.make(piece)
	body.name = name
	body.position = position
	_world.add_child(body)
	body.owner = _world
	return body


func _paint() -> void:
	var layer := TileMapLayer.new()
	var source := TileSetAtlasSource.new()
	source.texture = PlaceholderTexture2D.new()
	source.texture.size = Vector2(64, 16)
	layer.tile_set = TileSet.new()
	layer.tile_set.add_physics_layer()
	var types := {"parts": TYPE_OBJECT, "more": TYPE_ARRAY, "one_way_direction": TYPE_VECTOR2}
	for index in types.size():
		layer.tile_set.add_custom_data_layer()
		layer.tile_set.set_custom_data_layer_name(index, types.keys()[index])
		layer.tile_set.set_custom_data_layer_type(index, types.values()[index])
	layer.tile_set.add_source(source)
	ResourceSaver.save(_world.get_node("Key").parts[0], "res://key.tres")
	var data := [
		{"parts": load("res://key.tres")},
		{"more": [RectDoor.new(), null, RectCrumbling.new()]},
		{"parts": RectWind.new(), "more": [7, Gradient.new()]},
		{"one_way_direction": Vector2.RIGHT},
	]
	for index in data.size():
		source.create_tile(Vector2i(index, 0))
		var tile := source.get_tile_data(Vector2i(index, 0), 0)
		for name: String in data[index]:
			tile.set_custom_data(name, data[index][name])
		if index == 3:
			tile.add_collision_polygon(0)
			tile.set_collision_polygon_points(
				0, 0, [Vector2(-8, -8), Vector2(8, 0), Vector2(-8, 8)]
			)
			tile.set_collision_polygon_one_way(0, 0, true)
		for row in 2:
			layer.set_cell(Vector2i(index + 1, -1 - row), 0, Vector2i(index, 0), row << 14)
	_world.add_child(layer)
	layer.owner = _world
