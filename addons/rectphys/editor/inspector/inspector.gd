@tool
extends EditorInspectorPlugin
## Shows a piece's own settings first, in a designer's words, and hides what does not apply.

const RectEditorMessages := preload("../wire/messages.gd")
const EditorRequests := preload("../wire/requests.gd")
const RectEngineLink := preload("../status/engine_link.gd")
const OwnSettings := preload("own_settings.gd")
const ParameterFields := preload("parameter_fields.gd")
const PartMenu := preload("part_menu.gd")
const Relevance := preload("relevance.gd")
const Scene := preload("../scene.gd")
const RectSurvey := preload("../parts/survey.gd")

## The body's properties whose names are a programmer's: each one's label, hint and hint's text.
const _RENAMED := {
	"kind": ["Moves", PROPERTY_HINT_ENUM, "Never,On a Route,Freely"],
	"sensor": ["Pass Through", PROPERTY_HINT_NONE, ""],
	"collision_layer": ["Is on Layers", PROPERTY_HINT_LAYERS_2D_PHYSICS, ""],
	"collision_mask": ["Meets Layers", PROPERTY_HINT_LAYERS_2D_PHYSICS, ""],
}

var _engine: RectEngineLink
var _survey: RectSurvey


func _init(engine: RectEngineLink = null, survey: RectSurvey = null) -> void:
	_engine = engine
	_survey = survey


func _can_handle(object: Object) -> bool:
	var is_tile := object.get_class() == "AtlasTileProxyObject"
	return not _bodies_of(object).is_empty() or object is RectPart or is_tile


func _parse_begin(object: Object) -> void:
	if _bodies_of(object):
		add_custom_control(OwnSettings.new(object, _bodies_of(object), _make_field))
	if object is RectBody:
		add_custom_control(PartMenu.new(object))


func _parse_property(
	object: Object,
	type: Variant.Type,
	name: String,
	_hint: PropertyHint,
	_hint_text: String,
	_usage: int,
	_wide: bool
) -> bool:
	var bodies := _bodies_of(object)
	if (
		bodies
		and bodies.all(func(body: RectBody) -> bool: return Relevance.is_hidden(body, body, name))
	):
		return true
	if bodies and name in _RENAMED:
		_add_field(type, name, _RENAMED[name][1], _RENAMED[name][2], _RENAMED[name][0])
		return true
	if name == ("path_channel" if object is RectBody else "channel") and type == TYPE_STRING:
		_add_field(type, name, PROPERTY_HINT_ENUM_SUGGESTION, _channels())
		return true
	if type == TYPE_OBJECT and _is_parts_layer(name):
		_add_field(type, name, PROPERTY_HINT_RESOURCE_TYPE, "RectPart", "Part")
		return true
	return name == "behaviour_parameters" and object is RectBody and _add_parameters(object)


## Empty unless all that the inspector edits are bodies.
func _bodies_of(object: Object) -> Array[RectBody]:
	if object is RectBody:
		return [object]
	if object.get_class() != "MultiNodeEdit":
		return []
	var bodies := Scene.selected_bodies()
	if bodies.size() < EditorInterface.get_selection().get_selected_nodes().size():
		bodies.clear()
	return bodies


func _channels() -> String:
	# The hint's own separators cannot be in a name that it lists.
	var names := Array(_survey.channel_names()).filter(
		func(each: String) -> bool: return "," not in each and ":" not in each
	)
	return ",".join(names)


func _make_field(property: Dictionary) -> EditorProperty:
	var is_channel: bool = property.type == TYPE_STRING and property.name.ends_with("channel")
	var hint: PropertyHint = PROPERTY_HINT_ENUM_SUGGESTION if is_channel else property.hint
	var text: String = _channels() if is_channel else property.hint_string
	return EditorInspector.instantiate_property_editor(
		self, property.type, property.name, hint, text, PROPERTY_USAGE_DEFAULT
	)


## It is made for this plugin, since for its real object Godot would ask every plugin again.
func _add_field(
	type: Variant.Type, name: String, hint: PropertyHint, text: String, label := ""
) -> void:
	var field := EditorInspector.instantiate_property_editor(
		self, type, name, hint, text, PROPERTY_USAGE_DEFAULT
	)
	add_property_editor(name, field, false, label)


## Godot would offer every kind of resource for a tile's custom data.
func _is_parts_layer(property: String) -> bool:
	var edited := EditorInterface.get_inspector().get_edited_object()
	var tile_set: TileSet = edited.tile_set if edited is TileMapLayer else edited as TileSet
	if tile_set == null:
		return false
	return property == "custom_data_%d" % tile_set.get_custom_data_layer_by_name("parts")


## Returns whether the fields stand for the whole dictionary.
func _add_parameters(body: RectBody) -> bool:
	if body.behaviour.is_empty() or not _engine.is_ready():
		return false
	var answer := _engine.request(
		EditorRequests.parameters(ResourceUID.ensure_path(body.behaviour))
	)
	if not answer.ok or answer.value.is_empty():
		return false
	var fields := ParameterFields.new(answer.value.map(RectEditorMessages.RectParameterField.read))
	add_property_editor("behaviour_parameters", fields, false, "Parameters")
	return body.behaviour_parameters.keys().all(fields.shows) and fields.shows_all()
