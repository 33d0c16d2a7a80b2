@tool
extends HBoxContainer
## The panel's tab for converting Godot's own physics nodes.

const Conversion := preload("../convert/conversion.gd")
const Scene := preload("../scene.gd")
const Widgets := preload("widgets.gd")

const _HELP := (
	"Converting turns Godot's physics nodes, and their scripts, into those of rectphys. You see a"
	+ " report before anything changes, and each file is backed up.\n"
	+ "You need not convert a game to explore it: select its exit, and press Explore."
)

var _convert: Button
var _put_back: Button
var _conversion := Conversion.new()


func _init() -> void:
	name = "Convert"
	var buttons := Widgets.column(self)
	var tooltip := "Convert all of Godot's physics nodes and their scripts."
	Widgets.button(buttons, "Convert Project", tooltip, _conversion.propose)
	tooltip = "Convert Godot's physics bodies and areas, in or under the selection."
	_convert = Widgets.button(buttons, "Convert to RectBody", tooltip, _convert_selection)
	tooltip = "Put back the files of the last conversion."
	_put_back = Widgets.button(buttons, "Undo Conversion", tooltip, _conversion.propose_undo)
	add_child(VSeparator.new())
	Widgets.message(self, "Help").text = _HELP
	add_child(_conversion)
	_conversion.finished.connect(_refresh)
	EditorInterface.get_selection().selection_changed.connect(_refresh)
	_refresh()


func _refresh() -> void:
	_put_back.disabled = not DirAccess.dir_exists_absolute("res://.rectphys-backups")
	_convert.disabled = _convertible().is_empty()


func _convertible() -> Array[Node]:
	return EditorInterface.get_selection().get_top_selected_nodes().filter(
		func(top: Node) -> bool: return Scene.subtree(top).any(Conversion.is_convertible)
	)


func _convert_selection() -> void:
	_conversion.propose(_convertible())
