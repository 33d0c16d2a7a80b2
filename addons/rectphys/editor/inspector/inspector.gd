@tool
extends EditorInspectorPlugin
## Offers parts and the scene's channels by name, and shows a behaviour's parameters as fields.

const EditorMessages := preload("../wire/messages.gd")
const EditorRequests := preload("../wire/requests.gd")
const EngineLink := preload("../status/engine_link.gd")
const ParameterFields := preload("parameter_fields.gd")
const PartMenu := preload("part_menu.gd")
const Survey := preload("../parts/survey.gd")

var _engine: EngineLink
var _survey: Survey


func _init(engine: EngineLink = null, survey: Survey = null) -> void:
	_engine = engine
	_survey = survey


func _can_handle(object: Object) -> bool:
	var is_tile := object.get_class() == "AtlasTileProxyObject"
	return object is RectBody or object is RectPart or is_tile


func _parse_property(
	object: Object,
	type: Variant.Type,
	name: String,
	_hint: PropertyHint,
	_hint_text: String,
	_usage: int,
	_wide: bool
) -> bool:
	if name == "parts" and object is RectBody:
		add_custom_control(PartMenu.new(object))
	if name == ("path_channel" if object is RectBody else "channel") and type == TYPE_STRING:
		# The hint's own separators cannot be in a name that it lists.
		var names := Array(_survey.channel_names()).filter(
			func(each: String) -> bool: return "," not in each and ":" not in each
		)
		_add_field(type, name, PROPERTY_HINT_ENUM_SUGGESTION, ",".join(names))
		return true
	if type == TYPE_OBJECT and _is_parts_layer(name):
		_add_field(type, name, PROPERTY_HINT_RESOURCE_TYPE, "RectPart", "Part")
		return true
	return name == "behaviour_parameters" and object is RectBody and _add_parameters(object)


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
	var answer := _engine.request(EditorRequests.parameters(ResourceUID.ensure_path(body.behaviour)))
	if not answer.ok or answer.value.is_empty():
		return false
	var fields := ParameterFields.new(answer.value.map(EditorMessages.ParameterField.read))
	add_property_editor("behaviour_parameters", fields, false, "Parameters")
	return body.behaviour_parameters.keys().all(fields.shows) and fields.shows_all()
