@tool
extends VBoxContainer
## The settings of a body's controller and parts, at the top of its inspector.

const Relevance := preload("relevance.gd")
const ResourceFields := preload("resource_fields.gd")

var _body: RectBody
var _shape: Array


## `make_field` takes a property's description, and gives its EditorProperty.
func _init(body: RectBody, make_field: Callable) -> void:
	name = "OwnSettings"
	_body = body
	_shape = Relevance.shape_of(body)
	var is_steered := body.controller != null and body.kind == RectBody.Kind.DYNAMIC
	for index in range(-1 if is_steered else 0, body.parts.size()):
		if index < 0 or body.parts[index] != null:
			add_child(ResourceFields.new(body, index, make_field))


func _ready() -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.history_changed.connect(_refresh, CONNECT_DEFERRED)
	history.version_changed.connect(_refresh, CONNECT_DEFERRED)


func _refresh() -> void:
	if not is_instance_valid(_body):
		return
	if Relevance.shape_of(_body) != _shape:
		_body.notify_property_list_changed()
		return
	for section: ResourceFields in get_children():
		section.refresh()
