@tool
@icon("../icons/rect_part.svg")
@abstract class_name RectPart
extends Resource
## A rule of a level, such as a [RectHazard] or a [RectDoor], that needs no script.
##
## Put parts in [member RectBody.parts], or in a [TileSet]'s custom data. They run in the engine, so
## a level plays the same under pytest. A sensor's part acts on what enters it, and a solid's on
## what touches it. Bodies can share a part, and a change to it in play reaches all of them.

const _RectResources := preload("../sync/resources.gd")

var _rect_unused: Variant


func _init() -> void:
	if Engine.is_editor_hint():
		_rect_unused = _RectResources.unused(self)
		changed.connect(_rect_show_what_applies)


## The TileSet editor writes this on each tile.
func _to_string() -> String:
	return _RectResources.type_of(self).trim_prefix("Rect")


func _validate_property(property: Dictionary) -> void:
	if property.name in _RectResources.unused(self):
		property.usage &= ~PROPERTY_USAGE_EDITOR


## Rebuilding the inspector would end a drag, so it is done only if a field must come or go.
func _rect_show_what_applies() -> void:
	var unused := _RectResources.unused(self)
	if unused != _rect_unused:
		_rect_unused = unused
		notify_property_list_changed()
