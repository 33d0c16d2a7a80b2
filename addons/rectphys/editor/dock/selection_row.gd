@tool
extends HBoxContainer
## The buttons that act on the selected nodes.

const Converter := preload("../convert/converter.gd")
const Scene := preload("../scene.gd")
const Settings := preload("../convert/settings.gd")
const ShapeTools := preload("../gizmos/shape_tools.gd")
const Widgets := preload("widgets.gd")

var _fit: Button
var _polygon: Button
var _waypoint: Button
var _tile_parts: Button
var _convert: Button
var _dialog := AcceptDialog.new()
var _report := RichTextLabel.new()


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
	_dialog.title = "Convert to RectBody"
	_report.name = "Report"
	_report.selection_enabled = true
	_dialog.add_child(_report)
	add_child(_dialog)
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
	_convert.disabled = _convertible().is_empty()


func _plain_layers() -> Array[Node]:
	return EditorInterface.get_selection().get_selected_nodes().filter(ShapeTools.lacks_parts_layer)


func _add_parts_layer() -> void:
	for layer in _plain_layers():
		if ShapeTools.lacks_parts_layer(layer):
			ShapeTools.add_parts_layer(layer)
	_refresh()


func _convertible() -> Array[Node]:
	var nodes: Array[Node] = []
	for top in EditorInterface.get_selection().get_top_selected_nodes():
		nodes.append_array(Scene.subtree(top).filter(Settings.is_convertible))
	return nodes


func _convert_selection() -> void:
	var converter := Converter.new()
	converter.convert_nodes(_convertible())
	_report.text = converter.report()
	print(_report.text)
	_dialog.popup_centered(Vector2(640, 320) * EditorInterface.get_editor_scale())
	_refresh()
