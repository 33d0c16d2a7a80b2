@tool
extends MenuButton
## The inspector's Add Part button.

const Pieces := preload("../parts/pieces.gd")
const Resources := preload("../../sync/resources.gd")
const Scene := preload("../scene.gd")
const Schema := preload("../../wire/schema.gd")

var _body: RectBody
var _types: Array[String] = []


func _init(body: RectBody = null) -> void:
	_body = body
	name = "AddPart"
	text = "Add Part"
	icon = Pieces.icon_of("rect_part")
	flat = false
	theme_type_variation = &"InspectorActionButton"
	size_flags_horizontal = SIZE_SHRINK_CENTER
	for type: String in Schema.RESOURCES:
		if "help" in Schema.RESOURCES[type]:
			get_popup().add_icon_item(
				Pieces.icon_of(type.to_snake_case()), type.trim_prefix("Rect")
			)
			get_popup().set_item_tooltip(_types.size(), Schema.RESOURCES[type].help)
			_types.append(type)
	about_to_popup.connect(_disable_those_in_use)
	get_popup().index_pressed.connect(_add)


func _disable_those_in_use() -> void:
	var used := _parts().map(Resources.type_of)
	for index in _types.size():
		get_popup().set_item_disabled(index, _types[index] in used)


func _parts() -> Array[RectPart]:
	return _body.parts.filter(func(part: RectPart) -> bool: return part != null)


## A plain new body would fall, so its first part also makes it what that part is usually on.
func _add(index: int) -> void:
	var parts := _parts()
	var changes := {&"parts": parts}
	if parts.is_empty() and _body.controller == null and _body.kind == RectBody.Kind.DYNAMIC:
		if not _body.pushable and not _body.sensor:
			changes[&"kind"] = RectBody.Kind.STATIC
	if parts.is_empty() and Schema.RESOURCES[_types[index]].sensor:
		changes[&"sensor"] = true
	parts.append(Resources.make(_types[index]))
	Scene.edit("Add Part", {_body: changes})
	_body.notify_property_list_changed()
