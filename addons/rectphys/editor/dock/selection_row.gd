@tool
extends HBoxContainer
## The buttons that act on the selected nodes.

const Conversion := preload("../convert/conversion.gd")
const Scene := preload("../scene.gd")
const ShapeTools := preload("../gizmos/shape_tools.gd")
const Widgets := preload("widgets.gd")

var _fit: Button
var _polygon: Button
var _waypoint: Button
var _tile_parts: Button
var _convert: Button
var _put_back: Button
var _conversion := Conversion.new()


func _init() -> void:
	name = "Selection"
	Widgets.heading(self, "Selection")
	_fit = _tool("Fit to Sprite", "Size the body to its child sprites.", ShapeTools.fit_to_sprite)
	_polygon = _tool(
		"Rectangle or Polygon", "Switch between the two kinds of shape.", ShapeTools.toggle_polygon
	)
	_waypoint = _tool(
		"Add Waypoint", "Make the body a platform that follows a route.", ShapeTools.add_waypoint
	)
	var help := "Give the TileSet a custom data layer for parts, to paint spikes or coins."
	_tile_parts = Widgets.button(self, "Add Parts to Tiles", help, _add_parts_layer)
	var tooltip := "Convert Godot's physics bodies and areas, in or under the selection."
	_convert = Widgets.button(self, "Convert to RectBody", tooltip, _convert_selection)
	tooltip = "Convert all of Godot's physics nodes and their scripts. It shows a report first."
	Widgets.button(self, "Convert Project", tooltip, _conversion.propose)
	tooltip = "Put back the files of the last conversion."
	_put_back = Widgets.button(self, "Undo Conversion", tooltip, _conversion.propose_undo)
	add_child(_conversion)
	_conversion.finished.connect(_refresh)
	EditorInterface.get_selection().selection_changed.connect(_refresh)
	_refresh()


func _tool(text: String, tooltip: String, action: Callable) -> Button:
	return Widgets.button(self, text, tooltip, func() -> void: action.call(Scene.selected_bodies()))


func _refresh() -> void:
	var bodies := Scene.selected_bodies()
	_fit.disabled = not bodies.any(ShapeTools.has_sprite)
	_polygon.disabled = bodies.is_empty()
	_waypoint.disabled = bodies.is_empty()
	_tile_parts.disabled = _plain_layers().is_empty()
	_put_back.visible = DirAccess.dir_exists_absolute("res://.rectphys-backups")
	_convert.disabled = _convertible().is_empty()


func _plain_layers() -> Array[Node]:
	return EditorInterface.get_selection().get_selected_nodes().filter(ShapeTools.lacks_parts_layer)


func _add_parts_layer() -> void:
	for layer in _plain_layers():
		if ShapeTools.lacks_parts_layer(layer):
			ShapeTools.add_parts_layer(layer)
	_refresh()


func _convertible() -> Array[Node]:
	return EditorInterface.get_selection().get_top_selected_nodes().filter(
		func(top: Node) -> bool: return Scene.subtree(top).any(Conversion.is_convertible)
	)


func _convert_selection() -> void:
	_conversion.propose(_convertible())
