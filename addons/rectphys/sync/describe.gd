@tool
extends RefCounted
## Describes nodes to the engine (nodes.py reads the result). It only reads properties, so it also
## works in the editor on nodes whose own script is not a tool.

const RectBodyNode := preload("body_node.gd")
const RectMessages := preload("../wire/messages.gd")
const Resources := preload("resources.gd")
const Schema := preload("../wire/schema.gd")
const StandIns := preload("stand_ins.gd")
const RectWorldNode := preload("world_node.gd")

const BEHAVIOUR_PROPERTIES: Array[StringName] = [&"behaviour", &"behaviour_parameters"]
## The size of each in the result of `cells`.
const CELL_BYTES := 16
## The cells that `tile_map_data` can hold. Any other wraps round.
const SAVED_CELLS := Rect2i(-32768, -32768, 65536, 65536)

static var _defaults := {}


## A world and everything in it, in tree order. Each node's key is its instance id.
## `Templates.describe_level` adds the scenes that its spawners copy.
static func level(world: Node2D) -> RectMessages.RectLevelDescription:
	var nodes := []
	var is_stand_in := world == RectWorldNode.rectphys_default and Engine.is_editor_hint()
	var top: Node = world.get_tree().edited_scene_root if is_stand_in else world
	for node in nodes_below(top) if top == world or top is not RectWorldNode else []:
		nodes.append(body_or_layer(world, node))
	return RectMessages.RectLevelDescription.new(world_properties(world), nodes, [])


## The bodies and tile layers below a node, in tree order, without those of an inner world.
static func nodes_below(node: Node, found: Array[Node2D] = []) -> Array[Node2D]:
	for child in node.get_children(node is TileMap):  # whose layers are hidden children
		if child is RectBodyNode or child is TileMapLayer:
			found.append(child)
		if child is not RectWorldNode:
			nodes_below(child, found)
	return found


static func world_of(node: Node) -> RectWorldNode:
	var above := node.get_parent()
	while above != null and above is not RectWorldNode:
		above = above.get_parent()
	return RectWorldNode.rectphys_default if above == null and node.is_inside_tree() else above


static func world_properties(world: Node2D) -> Dictionary:
	return {
		"gravity": world.get(&"gravity"),
		"max_floor_angle": world.get(&"max_floor_angle"),
		"respawn_time": world.get(&"respawn_time"),
		"starting_hero_lives": world.get(&"starting_hero_lives"),
		"wandering_seed": world.get(&"wandering_seed"),
		"active_region": world.get(&"active_region"),
		"tick_rate": ProjectSettings.get_setting("physics/common/physics_ticks_per_second"),
	}


## One body or tile layer, keyed by instance id.
static func body_or_layer(world: Node2D, node: Node2D) -> RectMessages.RectNodeDescription:
	var above := ancestors(world, node)
	var place := placement(world, node, above)
	if node is TileMapLayer:
		return RectMessages.RectNodeDescription.new(
			node.get_instance_id(), null, tile_layer(node, place, 0)
		)
	if _defaults.is_empty():
		var plain := Resources.make("RectBody")
		for name: StringName in Schema.BODY_PROPERTIES + BEHAVIOUR_PROPERTIES:
			_defaults[name] = plain.get(name)
		plain.free()
	var properties := {}
	for name: StringName in _defaults:
		var value: Variant = node.get(name)
		if value != null and value != _defaults[name]:
			properties[name] = property(name, value)
	properties.merge(StandIns.describe(node))
	if not parts_of(node).is_empty():
		properties[&"parts"] = Resources.write_all(parts_of(node), node)
	var description := body(node, place, properties)
	if parent_body(above) != null:
		description.parent = parent_body(above).get_instance_id()
	return RectMessages.RectNodeDescription.new(node.get_instance_id(), description, null)


## Without its parent and its path.
static func body(
	node: Node2D, place: RectMessages.RectPlacement, properties: Dictionary
) -> RectMessages.RectBodyDescription:
	var links := {}
	var parameters: Dictionary = node.get(&"behaviour_parameters")
	for name: Variant in parameters:
		if parameters[name] is NodePath and Resources.follow(node, parameters[name]) != null:
			links[name] = Resources.follow(node, parameters[name]).get_instance_id()
	var identity := node.get_instance_id()
	return RectMessages.RectBodyDescription.new(
		node.name, place, properties, null, identity, links, ""
	)


## A body's parts, or those in a tile's custom data.
static func parts_of(holder: Object, tile_set: TileSet = null) -> Array:
	var values := [holder.get(&"parts")] if tile_set == null else []
	for layer in tile_set.get_custom_data_layers_count() if tile_set != null else 0:
		values.append(holder.get_custom_data_by_layer_id(layer))
	var parts := []
	for value: Variant in values:
		for each: Variant in value if value is Array else [value]:
			if Resources.is_part(each):
				parts.append(each)
	return parts


## The nodes whose transforms apply to this one, outermost first, from just below the world.
static func ancestors(world: Node, node: CanvasItem) -> Array[CanvasItem]:
	var found: Array[CanvasItem] = []
	while not node.top_level and node.get_parent() != world and node.get_parent() is CanvasItem:
		node = node.get_parent()
		found.push_front(node)
	return found


## False below a plain Node or a `top_level` one, where transforms start again from the canvas.
static func inherits_world(world: Node, node: CanvasItem, above: Array[CanvasItem]) -> bool:
	var outermost := node if above.is_empty() else above[0]
	if outermost.get_parent() == world and not outermost.top_level:
		return true
	return (
		world == RectWorldNode.rectphys_default and world.global_transform == Transform2D.IDENTITY
	)


## From the space of a node's parent to the world's, given the two answers above.
static func frame(world: Node2D, above: Array[CanvasItem], inherits: bool) -> Transform2D:
	var composed := Transform2D.IDENTITY if inherits else world.global_transform.affine_inverse()
	for item in above:
		composed *= item.get_transform()
	return composed


static func parent_body(above: Array[CanvasItem]) -> RectBodyNode:
	for index in range(above.size() - 1, -1, -1):
		if above[index] is RectBodyNode:
			return above[index]
	return null


static func placement(
	world: Node2D, node: Node2D, above: Array[CanvasItem]
) -> RectMessages.RectPlacement:
	var origin := PackedFloat32Array()
	if not inherits_world(world, node, above):
		origin = chain(world, ancestors(null, world))
	return RectMessages.RectPlacement.new(chain(node, above), origin)


static func chain(node: Node2D, above: Array[CanvasItem]) -> PackedFloat32Array:
	var numbers := PackedFloat32Array()
	for item in above:
		numbers.append_array(_link(item))
	numbers.append_array(_link(node))
	return numbers


## A negative mask such as `~2` as its 32 bits, which is how Godot's own nodes take it.
static func bits(mask: int) -> int:
	return mask & 0xFFFFFFFF if mask < 0 else mask


## A body property's value as it travels.
static func property(name: StringName, value: Variant) -> Variant:
	if name == &"behaviour_parameters":
		return var_to_bytes(value)
	if name == &"behaviour" and value.begins_with("uid://"):
		return ResourceUID.ensure_path(value)
	if name == &"controller" and value != null:
		return Resources.describe(value).write()
	return value.duplicate() if value is PackedVector2Array else value


static func tile_layer(
	layer: TileMapLayer, place: RectMessages.RectPlacement, revision: int
) -> RectMessages.RectLayerDescription:
	var tile_set := layer.tile_set if layer.tile_set != null else TileSet.new()
	var tiles := _tiles(tile_set)
	var solid := layer.enabled and layer.collision_enabled and not tiles.is_empty()
	return RectMessages.RectLayerDescription.new(
		layer.name,
		place,
		all_cells(layer) if solid else PackedByteArray(),
		tiles,
		tile_set.tile_size,
		tile_set.tile_shape,
		Vector2i(tile_set.tile_layout, tile_set.tile_offset_axis),
		solid,
		revision,
		layer.use_kinematic_bodies
	)


## The TileData of every tile, by its source, atlas x, atlas y and alternative.
static func tile_data(tile_set: TileSet) -> Dictionary:
	var tiles := {}
	for source_index in tile_set.get_source_count():
		var source_id := tile_set.get_source_id(source_index)
		var source := tile_set.get_source(source_id) as TileSetAtlasSource
		for tile_index in source.get_tiles_count() if source != null else 0:
			var atlas := source.get_tile_id(tile_index)
			for index in source.get_alternative_tiles_count(atlas):
				var alternative := source.get_alternative_tile_id(atlas, index)
				var id := Vector4i(source_id, atlas.x, atlas.y, alternative)
				tiles[id] = source.get_tile_data(atlas, alternative)
	return tiles


static func all_cells(layer: TileMapLayer) -> PackedByteArray:
	if SAVED_CELLS.encloses(layer.get_used_rect()):
		return layer.tile_map_data
	return cells(layer, layer.get_used_cells())


## Some cells, as `tile_map_data` but with 32-bit coordinates. An empty one's tile is all ones.
static func cells(layer: TileMapLayer, chosen: Array) -> PackedByteArray:
	var data := StreamPeerBuffer.new()
	data.put_16(-1)
	for cell: Vector2i in chosen:
		var atlas := layer.get_cell_atlas_coords(cell)
		data.put_32(cell.x)
		data.put_32(cell.y)
		data.put_16(layer.get_cell_source_id(cell))
		data.put_16(atlas.x)
		data.put_16(atlas.y)
		data.put_16(layer.get_cell_alternative_tile(cell))
	return data.data_array


static func _link(item: CanvasItem) -> PackedFloat32Array:
	var node := item as Node2D
	if node != null:
		return [
			node.position.x, node.position.y, node.rotation, node.scale.x, node.scale.y, node.skew
		]
	var local := item.get_transform()
	var scale := local.get_scale()
	return [
		local.origin.x, local.origin.y, local.get_rotation(), scale.x, scale.y, local.get_skew()
	]


static func _tiles(tile_set: TileSet) -> Dictionary:
	var tiles := {}
	var has_data := tile_set.get_physics_layers_count() + tile_set.get_custom_data_layers_count()
	var all := tile_data(tile_set) if has_data else {}
	for id: Vector4i in all:
		var shapes := _shapes(tile_set, all[id])
		if not shapes.is_empty():
			tiles[id] = shapes
	return tiles


static func _shapes(tile_set: TileSet, tile: TileData) -> Array:
	var shapes := []
	var parts := Resources.describe_all(parts_of(tile, tile_set))
	for layer in tile_set.get_physics_layers_count():
		for index in tile.get_collision_polygons_count(layer):
			var shape := _whole_cell(tile, parts)
			shape.points = tile.get_collision_polygon_points(layer, index)
			shape.one_way = tile.is_collision_polygon_one_way(layer, index)
			shape.collision_layer = tile_set.get_physics_layer_collision_layer(layer)
			shape.linear_velocity = tile.get_constant_linear_velocity(layer)
			if not shape.points.is_empty():
				shapes.append(shape)
	return [_whole_cell(tile, parts)] if shapes.is_empty() and parts else shapes


## With what the tile's custom data says.
static func _whole_cell(tile: TileData, parts: Array) -> RectMessages.RectTileOutline:
	var grip: float = _custom(tile, "grip", 0.0) + _custom(tile, "grip", 0)
	var sensor: bool = _custom(tile, "sensor", false)
	var side: Vector2 = _custom(tile, "one_way_direction", Vector2.ZERO)
	return RectMessages.RectTileOutline.new([], false, 1, Vector2.ZERO, grip, parts, sensor, side)


## A layer of another type than its default does not count.
static func _custom(tile: TileData, name: String, default: Variant) -> Variant:
	var value: Variant = tile.get_custom_data(name) if tile.has_custom_data(name) else null
	return value if typeof(value) == typeof(default) else default
