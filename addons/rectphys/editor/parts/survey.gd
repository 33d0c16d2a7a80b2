@tool
extends Node
## Knows where the edited scene's parts are, and which channels they use.

signal changed

const Describe := preload("../../sync/describe.gd")
const Scene := preload("../scene.gd")

var _is_stale := true
var _root: Node
var _bodies: Array[RectBody] = []
var _channels: Array[RectChannel] = []


## A body or a cell that uses a channel.
class RectEnd:
	var node: Node2D
	var cell: Vector2i

	func _init(its_node: Node2D, its_cell := Vector2i.ZERO) -> void:
		node = its_node
		cell = its_cell

	func global_position() -> Vector2:
		return node.to_global(
			node.map_to_local(cell) if node is TileMapLayer else node.shape_offset
		)


class RectChannel:
	var name: String
	var world: Node
	## What counts in it, and what waits for it.
	var sources: Array[RectEnd] = []
	var targets: Array[RectEnd] = []


func _enter_tree() -> void:
	get_tree().node_added.connect(_on_tree_changed)
	get_tree().node_removed.connect(_on_tree_changed)
	var history := EditorInterface.get_editor_undo_redo()
	history.history_changed.connect(_mark_stale)
	history.version_changed.connect(_mark_stale)


## Those that have parts.
func bodies() -> Array[RectBody]:
	_refresh()
	return _bodies


## Each world has its own.
func channels() -> Array[RectChannel]:
	_refresh()
	return _channels


func channel_names() -> PackedStringArray:
	var names := PackedStringArray()
	for channel in channels():
		if channel.name not in names:
			names.append(channel.name)
	names.sort()
	return names


func _on_tree_changed(node: Node) -> void:
	if node is RectBody or node is TileMapLayer:
		_mark_stale()


func _mark_stale() -> void:
	if not _is_stale:
		_is_stale = true
		changed.emit()


func _refresh() -> void:
	var root := EditorInterface.get_edited_scene_root()
	if not _is_stale and root == _root:
		return
	_is_stale = false
	_root = root
	_bodies = []
	var found := {}
	for node in Scene.subtree(root):
		if node is RectBody:
			_note_body(found, node)
		elif node is TileMapLayer and node.tile_set != null:
			_note_layer(found, node)
	_channels.assign(found.values())


func _note_body(found: Dictionary, body: RectBody) -> void:
	var parts := Describe.parts_of(body) if body.parts else []
	if parts:
		_bodies.append(body)
	for part: RectPart in parts:
		_note_part(found, body, part, [RectEnd.new(body)])
	for ability: StringName in [&"dash_channel", &"air_jump_channel", &"wall_jump_channel"]:
		if body.controller != null and body.controller.get(ability):
			_channel(found, body, body.controller.get(ability)).targets.append(RectEnd.new(body))
	if body.path_channel and body.kind == RectBody.Kind.KINEMATIC:
		_channel(found, body, body.path_channel).targets.append(RectEnd.new(body))


func _note_layer(found: Dictionary, layer: TileMapLayer) -> void:
	var tile_set := layer.tile_set
	var tiles := Describe.tile_data(tile_set) if tile_set.get_custom_data_layers_count() else {}
	for id: Vector4i in tiles:
		for part: RectPart in Describe.parts_of(tiles[id], tile_set):
			if part.get(&"channel"):
				# Asking for an alternative would leave out the cells that are flipped.
				var cells := layer.get_used_cells_by_id(id.x, Vector2i(id.y, id.z))
				var ends := []
				for cell in cells:
					if layer.get_cell_tile_data(cell) == tiles[id]:
						ends.append(RectEnd.new(layer, cell))
				_note_part(found, layer, part, ends)


func _note_part(found: Dictionary, node: Node2D, part: RectPart, ends: Array) -> void:
	if part.get(&"channel"):
		var channel := _channel(found, node, part.channel)
		var is_source := part is RectPickup or part is RectSwitch
		is_source = is_source or part is RectHealth or part is RectTimer
		(channel.sources if is_source else channel.targets).append_array(ends)


func _channel(found: Dictionary, node: Node2D, channel_name: String) -> RectChannel:
	var key := [Describe.world_of(node), channel_name]
	if key not in found:
		found[key] = RectChannel.new()
		found[key].name = channel_name
		found[key].world = key[0]
	return found[key]
