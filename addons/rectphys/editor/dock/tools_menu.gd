@tool
extends MenuButton
## The one-click edits of the selected nodes, and of a simulation.

const Scene := preload("../scene.gd")
const ShapeTools := preload("../gizmos/shape_tools.gd")
const RectSimulation := preload("../preview/simulation.gd")
const Widgets := preload("widgets.gd")

## For each item, what it does, and whether it can.
var _actions: Array[Callable] = []
var _conditions: Array[Callable] = []


func _init(simulation: RectSimulation) -> void:
	name = "Tools"
	text = "Tools"
	icon = Widgets.icon(&"Tools")
	alignment = HORIZONTAL_ALIGNMENT_LEFT
	flat = false
	theme_type_variation = &"Button"
	_add(
		"Fit to Sprite",
		"Size the selected body to its child sprites.",
		_on_bodies.bind(ShapeTools.fit_to_sprite),
		func() -> bool: return Scene.selected_bodies().any(ShapeTools.has_sprite)
	)
	var help := "Switch the selected body between the two kinds of shape."
	_add("Rectangle or Polygon", help, _on_bodies.bind(ShapeTools.toggle_polygon), _has_bodies)
	help = "Make the selected body a platform that follows a route."
	_add("Add Waypoint", help, _on_bodies.bind(ShapeTools.add_waypoint), _has_bodies)
	_add(
		"Add Parts to Tiles",
		"Let the selected layer's tiles have parts, to paint spikes or coins.",
		_add_parts_layer,
		func() -> bool: return not _plain_layers().is_empty()
	)
	_add(
		"Keep Positions",
		"Move the crates and other loose bodies to where Simulate shows them.",
		simulation.keep_positions,
		func() -> bool: return simulation.is_open
	)
	about_to_popup.connect(_refresh)
	get_popup().index_pressed.connect(func(index: int) -> void: _actions[index].call())


func _add(label: String, help: String, action: Callable, condition: Callable) -> void:
	get_popup().add_item(label)
	get_popup().set_item_tooltip(-1, help)
	_actions.append(action)
	_conditions.append(condition)


func _refresh() -> void:
	for index in _conditions.size():
		get_popup().set_item_disabled(index, not _conditions[index].call())


func _has_bodies() -> bool:
	return not Scene.selected_bodies().is_empty()


func _on_bodies(action: Callable) -> void:
	action.call(Scene.selected_bodies())


func _plain_layers() -> Array[Node]:
	return EditorInterface.get_selection().get_selected_nodes().filter(ShapeTools.lacks_parts_layer)


func _add_parts_layer() -> void:
	for layer in _plain_layers():
		if ShapeTools.lacks_parts_layer(layer):
			ShapeTools.add_parts_layer(layer)
