@tool
extends RefCounted
## The few kinds of control that the panel is made of.

const _BUTTON_TYPES: Array[StringName] = [
	&"Button", &"FlatButton", &"MenuButton", &"FlatMenuButton", &"CheckBox", &"LineEdit"
]


static func icon(name: StringName) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(name, &"EditorIcons")


## The editor's look with less padding, so that five rows of buttons are a low panel.
static func compact_theme() -> Theme:
	var editor := EditorInterface.get_editor_theme()
	var scale := EditorInterface.get_editor_scale()
	var theme := Theme.new()
	for type in _BUTTON_TYPES:
		for state in editor.get_stylebox_list(type):
			var box: StyleBox = editor.get_stylebox(state, type).duplicate()
			for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
				box.set_content_margin(side, (2 if side % 2 else 4) * scale)
			theme.set_stylebox(state, type, box)
	var size := editor.default_font_size - roundi(scale)
	for type: StringName in _BUTTON_TYPES + ([&"Label", &"Tree"] as Array[StringName]):
		theme.set_font_size(&"font_size", type, size)
	theme.set_font_size(&"normal_font_size", &"RichTextLabel", size)
	# The editor would tint the icon of a pressed piece, and of the light.
	for state: StringName in [&"icon_pressed_color", &"icon_hover_pressed_color"]:
		theme.set_color(state, &"FlatButton", Color.WHITE)
	theme.set_stylebox(&"normal", &"Label", StyleBoxEmpty.new())
	theme.set_stylebox(&"normal", &"RichTextLabel", StyleBoxEmpty.new())
	theme.set_constant(&"separation", &"VBoxContainer", roundi(scale))
	theme.set_constant(&"v_separation", &"GridContainer", roundi(scale))
	theme.set_constant(&"v_separation", &"HFlowContainer", roundi(scale))
	theme.set_constant(&"h_separation", &"HFlowContainer", 0)
	theme.set_constant(&"h_separation", &"FlatButton", roundi(3 * scale))
	for constant: StringName in [
		&"v_separation", &"inner_item_margin_top", &"inner_item_margin_bottom"
	]:
		theme.set_constant(constant, &"Tree", roundi(scale))
	return theme


static func column(parent: Control, fills := false) -> VBoxContainer:
	var box := VBoxContainer.new()
	box.size_flags_horizontal = Control.SIZE_EXPAND_FILL if fills else Control.SIZE_FILL
	parent.add_child(box)
	return box


static func button(parent: Control, text: String, tooltip: String, action: Callable) -> Button:
	var control := Button.new()
	control.name = text
	control.text = text
	control.tooltip_text = tooltip
	control.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	control.pressed.connect(action)
	parent.add_child(control)
	return control


static func icon_button(
	parent: Control, name: String, picture: StringName, action: Callable
) -> Button:
	var control := button(parent, name, name, action)
	control.text = ""
	control.icon = icon(picture)
	control.theme_type_variation = &"FlatButton"
	return control


## Text that scrolls in the room that it is given, and that the user may want to copy.
static func message(parent: Control, name: String) -> RichTextLabel:
	var label := RichTextLabel.new()
	label.name = name
	label.selection_enabled = true
	label.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	label.size_flags_vertical = Control.SIZE_EXPAND_FILL
	parent.add_child(label)
	return label


## Text that is cut short to fit. Its owner gives it the whole as a tooltip.
static func line(parent: Control, name: String) -> Label:
	var label := Label.new()
	label.name = name
	label.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	label.mouse_filter = Control.MOUSE_FILTER_PASS
	label.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	label.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	parent.add_child(label)
	return label
