@tool
extends RefCounted
## The few kinds of control that the panel is made of.


static func icon(name: StringName) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(name, &"EditorIcons")


static func heading(row: Control, text: String) -> void:
	var label := Label.new()
	label.text = text
	label.custom_minimum_size.x = 116 * EditorInterface.get_editor_scale()
	row.add_child(label)


static func button(row: Control, text: String, tooltip: String, action: Callable) -> Button:
	var control := Button.new()
	control.name = text
	control.text = text
	control.tooltip_text = tooltip
	control.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	control.pressed.connect(action)
	row.add_child(control)
	return control


static func icon_button(
	row: Control, name: String, picture: StringName, action: Callable
) -> Button:
	var control := button(row, name, name, action)
	control.text = ""
	control.icon = icon(picture)
	control.theme_type_variation = &"FlatButton"
	return control


## A label for text that can be long, and that the user may want to copy.
static func message(row: Control) -> RichTextLabel:
	var label := RichTextLabel.new()
	label.fit_content = true
	label.selection_enabled = true
	label.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	label.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	label.add_theme_stylebox_override(&"normal", StyleBoxEmpty.new())
	row.add_child(label)
	return label
