@tool
# generated: Spawner part
@icon("../icons/rect_spawner.svg")
class_name RectSpawner
extends RectPart
## Copies a body, with its parts and what is attached to it, whenever there is room.

## The body to copy. That body itself never takes part in play.
@export_storage var template: Variant = ^"":
	set(value):
		template = value
		emit_changed()
## The time from one copy to the next.
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var every := 2.0:
	set(value):
		every = value
		emit_changed()
## How many of its copies may be alive at once.
@export_range(1, 20, 1, "or_greater") var limit := 3:
	set(value):
		limit = value
		emit_changed()
## How many copies it makes in all. 0 means no limit.
@export_range(0, 50, 1, "or_greater") var total := 0:
	set(value):
		total = value
		emit_changed()
## If set, it works only while this channel is on.
@export var channel := "":
	set(value):
		channel = value
		emit_changed()
# end generated

@export_group("Template")
## Sets [member template] to a body of this scene.
@export_custom(PROPERTY_HINT_NODE_PATH_VALID_TYPES, "RectBody", PROPERTY_USAGE_EDITOR)
var template_node: NodePath:
	get:
		return template if template is NodePath else ^""
	set(value):
		if value or template is NodePath:
			template = value
## Sets [member template] to a scene, whose root must be a [RectBody].
@export_custom(PROPERTY_HINT_RESOURCE_TYPE, "PackedScene", PROPERTY_USAGE_EDITOR)
var template_scene: PackedScene:
	get:
		return template if template is PackedScene else null
	set(value):
		if value != null:
			template = value
		elif template is PackedScene:
			template = ^""
