@tool
extends EditorProperty
## One of Godot's own fields for each parameter of a behaviour. Together they edit the dictionary.

const RectEditorMessages := preload("../wire/messages.gd")

const _TYPES := {
	"bool": TYPE_BOOL,
	"int": TYPE_INT,
	"float": TYPE_FLOAT,
	"str": TYPE_STRING,
	"pair": TYPE_VECTOR2,
	"body": TYPE_NODE_PATH,
}

var _values := RectValues.new()
var _fields: Dictionary[String, EditorProperty] = {}
var _count := 0


## What the fields take for the edited object.
class RectValues:
	extends RefCounted

	var _rect_given := {}
	var _rect_defaults := {}

	func _get(name: StringName) -> Variant:
		var default: Variant = _rect_defaults.get(String(name))
		if default == null:
			return null
		return type_convert(_rect_given.get(String(name), default), typeof(default))

	func _property_can_revert(name: StringName) -> bool:
		return String(name) in _rect_defaults

	func _property_get_revert(name: StringName) -> Variant:
		return _rect_defaults.get(String(name))


func _init(parameters: Array = []) -> void:
	var rows := VBoxContainer.new()
	_count = parameters.size()
	for parameter: RectEditorMessages.RectParameterField in parameters:
		if parameter.kind not in _TYPES:
			continue
		var name := parameter.name
		var type: Variant.Type = _TYPES[parameter.kind]
		var is_node := type == TYPE_NODE_PATH
		var default: Variant = "" if parameter.default == null else parameter.default
		_values._rect_defaults[name] = type_convert(default, type)
		var hint := PROPERTY_HINT_NODE_PATH_VALID_TYPES if is_node else PROPERTY_HINT_NONE
		var field := EditorInspector.instantiate_property_editor(
			_values, type, name, hint, "RectBody" if is_node else "", PROPERTY_USAGE_DEFAULT
		)
		field.set_object_and_property(_values, name)
		field.label = name.capitalize()
		field.tooltip_text = parameter.help
		field.selectable = false
		field.property_changed.connect(_on_field_changed)
		rows.add_child(field)
		_fields[name] = field
	add_child(rows)
	set_bottom_editor(rows)


func shows(parameter: Variant) -> bool:
	return (parameter is String or parameter is StringName) and String(parameter) in _fields


func shows_all() -> bool:
	return _fields.size() == _count


func _update_property() -> void:
	_values._rect_given = get_edited_object().get(get_edited_property())
	for field: EditorProperty in _fields.values():
		field.update_property()


## One that is back at its default is left out, so that it follows the file again.
func _on_field_changed(
	parameter: StringName, value: Variant, _part: StringName = &"", changing := false
) -> void:
	var given := _values._rect_given.duplicate()
	given.erase(String(parameter))
	if value != _values._rect_defaults[String(parameter)]:
		given[String(parameter)] = value
	_values._rect_given = given
	emit_changed(get_edited_property(), given, &"", changing)
	if not changing:
		_update_property()
