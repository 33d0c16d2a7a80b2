@tool
extends VBoxContainer
## The settings of a body's controller and parts, at the top of its inspector.
##
## Of several bodies, it shows what they all have, and an edit goes to them all.

const Relevance := preload("relevance.gd")
const RectResourceFields := preload("resource_fields.gd")

var _edited: Object
var _bodies: Array[RectBody]
var _shape: Array


## `make_field` takes a property's description, and gives its EditorProperty.
func _init(edited: Object, bodies: Array[RectBody], make_field: Callable) -> void:
	name = "OwnSettings"
	_edited = edited
	_bodies = bodies
	_shape = bodies.map(Relevance.shape_of)
	var first := bodies[0]
	for resource: Resource in (
		([first.controller] if first.kind == RectBody.Kind.DYNAMIC else []) + Array(first.parts)
	):
		if resource != null and bodies.all(_has.bind(resource.get_script())):
			add_child(RectResourceFields.new(bodies, resource.get_script(), make_field))


func _ready() -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.history_changed.connect(_refresh, CONNECT_DEFERRED)
	history.version_changed.connect(_refresh, CONNECT_DEFERRED)


func _has(body: RectBody, type: Script) -> bool:
	return RectResourceFields.held_by(body, type) != null


func _refresh() -> void:
	if not is_instance_valid(_edited) or not Array(_bodies).all(is_instance_valid):
		return
	if _bodies.map(Relevance.shape_of) != _shape:
		_edited.notify_property_list_changed()
		return
	for section: RectResourceFields in get_children():
		section.refresh()
