@tool
extends RefCounted
## Makes the edits of a fix in the edited scene, as one step of undo.

const RectEditorMessages := preload("../wire/messages.gd")
const Pieces := preload("../parts/pieces.gd")
const Resources := preload("../../sync/resources.gd")
const Scene := preload("../scene.gd")


## Why the edits cannot be made here, or "".
static func refusal(edits: Array) -> String:
	for edit: RectEditorMessages.RectLevelEdit in edits:
		if edit.action == "add_block":
			continue
		var node := instance_from_id(edit.key) as Node2D
		if node == null or not node.is_inside_tree():
			return "What this fix changes is no longer in the scene."
		if edit.holder == "controller" and node.get(&"controller") == null:
			return "A script moves %s. Make the change there." % node.name
		node = node.get_parent() if node.get_parent() is TileMap and node.owner == null else node
		var root := EditorInterface.get_edited_scene_root()
		var is_removed := edit.action == "remove" and edit.cells.is_empty()
		if not Scene.is_editable(node) or (is_removed and node.owner != root):
			return "%s belongs to another scene. Make the change there." % node.name
	return ""


## With no `world`, the level is one of Godot's own bodies.
static func apply(edits: Array, world: Node2D) -> void:
	var root := EditorInterface.get_edited_scene_root()
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Apply Fix", UndoRedo.MERGE_DISABLE, root, true)
	var planned := {}  # for each node or tile, and each of its properties, the value so far
	for edit: RectEditorMessages.RectLevelEdit in edits:
		var node := instance_from_id(edit.key) as Node2D
		if edit.action == "add_block":
			_add_block(history, edit, world)
		elif node is TileMapLayer:
			_edit_cells(history, edit, node, world, planned)
		elif edit.action == "remove":
			_remove(history, node)
		else:
			_edit_body(history, edit, node, world, planned)
	history.commit_action()
	for edit: RectEditorMessages.RectLevelEdit in edits:
		var layer := instance_from_id(edit.key) as TileMapLayer
		if layer:  # It keeps erased cells until then, and their going would count as a new edit.
			layer.update_internals()


static func _add_block(
	history: EditorUndoRedoManager, edit: RectEditorMessages.RectLevelEdit, world: Node2D
) -> void:
	var root := EditorInterface.get_edited_scene_root()
	var is_in_world := world != null and root.is_ancestor_of(world) and Scene.is_editable(world)
	var parent: Node = world if is_in_world else root
	var space: Transform2D = parent.global_transform if parent is Node2D else Transform2D.IDENTITY
	var block: Node2D
	if world != null or not Scene.subtree(root).any(_is_godots):
		block = Pieces.make("Ground")
		block.size = edit.box.size
	else:
		block = _godots_block(edit.box.size)
	block.name = "Block"
	block.collision_layer = edit.value
	block.position = space.affine_inverse() * _space_of(world) * edit.box.get_center()
	history.add_do_method(parent, &"add_child", block, true)
	for each in Scene.subtree(block):
		history.add_do_property(each, &"owner", root)
	history.add_do_reference(block)
	history.add_undo_method(parent, &"remove_child", block)


static func _is_godots(node: Node) -> bool:
	return node is PhysicsBody2D


static func _godots_block(size: Vector2) -> StaticBody2D:
	var block := StaticBody2D.new()
	var shape := CollisionShape2D.new()
	shape.name = "Shape"
	shape.shape = RectangleShape2D.new()
	shape.shape.size = size
	var picture := Polygon2D.new()
	picture.name = "Picture"
	picture.polygon = Scene.corners(Rect2(-size / 2, size))
	picture.color = Color.SLATE_GRAY
	block.add_child(shape)
	block.add_child(picture)
	return block


static func _space_of(world: Node2D) -> Transform2D:
	return world.global_transform if world != null else Transform2D.IDENTITY


## Undoing runs backward, so the steps that bring a node back are listed last to first.
static func _remove(history: EditorUndoRedoManager, node: Node) -> void:
	var parent := node.get_parent()
	history.add_do_method(parent, &"remove_child", node)
	for each in Scene.subtree(node):
		if each.owner == node.owner:
			history.add_undo_property(each, &"owner", node.owner)
	history.add_undo_method(parent, &"move_child", node, node.get_index())
	history.add_undo_method(parent, &"add_child", node)
	history.add_undo_reference(node)


static func _edit_body(
	history: EditorUndoRedoManager,
	edit: RectEditorMessages.RectLevelEdit,
	body: Node2D,
	world: Node2D,
	planned: Dictionary
) -> void:
	var property := &"controller" if edit.holder == "controller" else &"parts"
	property = &"position" if edit.action == "move" else property
	var before: Variant = planned.get([body, property], body.get(property))
	var after: Variant
	if edit.action == "move":
		var above := body.global_transform * body.transform.affine_inverse()
		after = before + above.affine_inverse().basis_xform(_global_offset(edit, world))
	else:
		after = _with_setting(before, edit)
	planned[[body, property]] = after
	history.add_do_property(body, property, after)
	history.add_undo_property(body, property, before)


static func _edit_cells(
	history: EditorUndoRedoManager,
	edit: RectEditorMessages.RectLevelEdit,
	layer: TileMapLayer,
	world: Node2D,
	planned: Dictionary
) -> void:
	if edit.action == "set":
		_set_on_tiles(history, edit, layer, planned)
		return
	var shift := layer.global_transform.affine_inverse().basis_xform(_global_offset(edit, world))
	for cell: Vector2i in edit.cells:
		var tile: Array = planned.get([layer, cell], _tile_at(layer, cell))
		_paint(history, layer, cell, [-1, Vector2i(-1, -1), -1], planned)
		if edit.action == "move":
			_paint(
				history, layer, layer.local_to_map(layer.map_to_local(cell) + shift), tile, planned
			)


static func _set_on_tiles(
	history: EditorUndoRedoManager,
	edit: RectEditorMessages.RectLevelEdit,
	layer: TileMapLayer,
	planned: Dictionary
) -> void:
	var tiles := {}
	for cell: Vector2i in edit.cells:
		tiles[layer.get_cell_tile_data(cell)] = true
	for tile: TileData in tiles:
		for index in layer.tile_set.get_custom_data_layers_count():
			var before: Variant = planned.get(
				[tile, index], tile.get_custom_data_by_layer_id(index)
			)
			planned[[tile, index]] = _with_setting(before, edit)
			history.add_do_method(
				tile, &"set_custom_data_by_layer_id", index, planned[[tile, index]]
			)
			history.add_undo_method(tile, &"set_custom_data_by_layer_id", index, before)
	# A TileSet that is a file of its own is saved with the scene only if it is marked.
	history.add_do_method(EditorInterface, &"set_object_edited", layer.tile_set, true)
	history.add_undo_method(EditorInterface, &"set_object_edited", layer.tile_set, true)


static func _paint(
	history: EditorUndoRedoManager,
	layer: TileMapLayer,
	cell: Vector2i,
	tile: Array,
	planned: Dictionary
) -> void:
	var before := _tile_at(layer, cell)
	planned[[layer, cell]] = tile
	history.add_do_method(layer, &"set_cell", cell, tile[0], tile[1], tile[2])
	history.add_undo_method(layer, &"set_cell", cell, before[0], before[1], before[2])


static func _tile_at(layer: TileMapLayer, cell: Vector2i) -> Array:
	return [
		layer.get_cell_source_id(cell),
		layer.get_cell_atlas_coords(cell),
		layer.get_cell_alternative_tile(cell)
	]


static func _global_offset(edit: RectEditorMessages.RectLevelEdit, world: Node2D) -> Vector2:
	return _space_of(world).basis_xform(edit.offset)


## A controller, a part or a list of parts. What changes is copied, since others may share it.
static func _with_setting(value: Variant, edit: RectEditorMessages.RectLevelEdit) -> Variant:
	if value is Array:
		var list: Array = value.duplicate()
		for index in list.size():
			list[index] = _with_setting(list[index], edit)
		return list
	var is_part: bool = (
		Resources.is_part(value) and Resources.type_of(value) == "Rect" + edit.holder
	)
	if not is_part and edit.holder != "controller":
		return value
	var changed: Resource = value.duplicate()
	changed.set(edit.setting, _choice(changed, edit) if edit.value is String else edit.value)
	return changed


## The number of a choice that Python names, such as a switch's "once".
static func _choice(part: Resource, edit: RectEditorMessages.RectLevelEdit) -> int:
	var script: Script = part.get_script()
	while edit.setting.to_pascal_case() not in script.get_script_constant_map():
		script = script.get_base_script()
	return script.get_script_constant_map()[edit.setting.to_pascal_case()][edit.value.to_upper()]
