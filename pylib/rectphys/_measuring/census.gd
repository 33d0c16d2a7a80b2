extends RefCounted
## Writes what scripts have made of a level, as the text of a scene that inherits the saved one.

const Names := preload("names.gd")
const PLACING: Array[String] = ["position", "rotation", "scale", "top_level"]
const COLLIDING: Array[String] = [
	"collision_layer",
	"collision_mask",
	"collision_enabled",
	"constant_linear_velocity",
	"build_mode",
	"disabled",
	"enabled",
	"freeze",
	"one_way_collision",
	"polygon",
	"size",
	"tile_map_data",
]

var _names: Names
var _files := PackedStringArray()
var _shapes := PackedStringArray()
var _nodes := PackedStringArray()
var _references := {}
## The text of each tile set that has no file of its own, by a name for one.
var _tile_sets := {}


func _init(names: Names) -> void:
	_names = names


## `file` is the saved scene, as the new one is to name it.
func take(scene: Node, file: String) -> Dictionary:
	var saved: Node = load(scene.scene_file_path).instantiate()
	_visit(scene, saved, "instance=" + _refer(file, "PackedScene"))
	saved.free()
	var parts := PackedStringArray(["[gd_scene format=3]"]) + _files + _shapes + _nodes
	return {"scene": "\n".join(parts) + "\n", "resources": _tile_sets}


func _visit(node: Node, saved: Node, origin: String) -> void:
	var path := _names.path_of(node)
	var parent := "" if path == "." else _names.path_of(node.get_parent())
	var lines := _changes(node, saved)
	if origin or lines:
		var groups := node.get_groups().filter(_is_own_group) if origin else []
		var listed := " groups=" + JSON.stringify(groups) if groups else ""
		_add(_names.name_of(node), parent, origin + listed, lines)
	for child in saved.get_children().filter(_matters):
		if not node.has_node(str(child.name)):
			_add(child.name, path, 'type="Node"', [])
	for child in node.get_children().filter(_matters):
		var twin := saved.get_node_or_null(str(child.name))
		if twin and twin.get_class() == child.get_class():
			_visit(child, twin, "")
		else:
			_visit_new(child)


func _visit_new(node: Node) -> void:
	var file := node.scene_file_path
	var is_instance := file.ends_with(".tscn") and ResourceLoader.exists(file)
	var kind := node.get_class()
	var blank: Node = load(file).instantiate() if is_instance else ClassDB.instantiate(kind)
	var origin := "instance=" + _refer(file, "PackedScene") if is_instance else 'type="%s"' % kind
	_visit(node, blank, origin)
	blank.free()


func _add(title: String, parent: String, origin: String, lines: Array) -> void:
	var below := " parent=" + var_to_str(parent) if parent else ""
	_nodes.append("[node name=%s%s %s]" % [var_to_str(title), below, origin])
	_nodes.append_array(lines)


func _changes(node: Node, saved: Node) -> Array:
	var lines := []
	var script: Script = node.get_script()
	if script and script != saved.get_script() and _has_file(script):
		lines.append("script = " + _refer(script.resource_path, "Script"))
	var watched := PLACING.duplicate() if node is Node2D else []
	if _collides(node):
		watched += COLLIDING
	for layer: int in node.get_layers_count() if node is TileMap else 0:
		watched += ["layer_%d/tile_data" % layer, "layer_%d/enabled" % layer]
	for property: String in watched:
		var value: Variant = node.get(property)
		if value is not Object and var_to_str(value) != var_to_str(saved.get(property)):
			lines.append("%s = %s" % [property, var_to_str(value)])
	# A shape may have been changed in place, and so in the saved scene too.
	if node is CollisionShape2D and node.shape:
		lines.append("shape = " + _shape(node.shape))
	if (node is TileMapLayer or node is TileMap) and node.tile_set not in [null, saved.tile_set]:
		lines.append("tile_set = " + _tile_set(node.tile_set))
	return lines


func _refer(path: String, kind: String) -> String:
	if path not in _references:
		_references[path] = 'ExtResource("%d")' % _files.size()
		var values := [kind, var_to_str(path), _files.size()]
		_files.append('[ext_resource type="%s" path=%s id="%d"]' % values)
	return _references[path]


func _shape(shape: Shape2D) -> String:
	if shape not in _references:
		_references[shape] = 'SubResource("%d")' % _shapes.size()
		_shapes.append('[sub_resource type="%s" id="%d"]' % [shape.get_class(), _shapes.size()])
		for property in ClassDB.class_get_property_list(shape.get_class(), true):
			_shapes.append("%s = %s" % [property.name, var_to_str(shape.get(property.name))])
	return _references[shape]


func _tile_set(tiles: TileSet) -> String:
	if _has_file(tiles):
		return _refer(tiles.resource_path, "TileSet")
	var file := "tile set %d.tres" % absi(tiles.get_instance_id())
	if file not in _tile_sets:
		ResourceSaver.save(tiles, "user://" + file)
		_tile_sets[file] = FileAccess.get_file_as_string("user://" + file)
	return _refer(file, "TileSet")


func _has_file(resource: Resource) -> bool:
	return resource.resource_path.get_extension() in ["gd", "cs", "tres"]


func _is_own_group(group: StringName) -> bool:
	return not group.begins_with("_")


func _collides(node: Node) -> bool:
	var is_shape := node is CollisionShape2D or node is CollisionPolygon2D
	var is_body := node is Node2D and "collision_layer" in node
	return is_shape or is_body or node is TileMapLayer or node is TileMap


func _matters(node: Node) -> bool:
	return _collides(node) or node is Marker2D or node.get_children().any(_matters)
