@tool
class_name RectCollisionObject2D
extends RectBody
## A [RectBody] that also has the names of [CollisionObject2D]. Converted nodes extend it.

## An input event over the shape, if [code]input_pickable[/code] is on.
signal input_event(viewport: Node, event: InputEvent, shape_idx: int)
## The mouse came over the shape.
signal mouse_entered
## The mouse left the shape.
signal mouse_exited

## What becomes of the body while its node's processing is disabled.
enum DisableMode {
	DISABLE_MODE_REMOVE,
	DISABLE_MODE_MAKE_STATIC,
	DISABLE_MODE_KEEP_ACTIVE,
}

const DISABLE_MODE_REMOVE := DisableMode.DISABLE_MODE_REMOVE
const DISABLE_MODE_MAKE_STATIC := DisableMode.DISABLE_MODE_MAKE_STATIC
const DISABLE_MODE_KEEP_ACTIVE := DisableMode.DISABLE_MODE_KEEP_ACTIVE

const _RectPicker := preload("support/picker.gd")
const _RectCollisionObject := preload("rect_collision_object_2d.gd")

## What becomes of the body while its node's processing is disabled.
@export var disable_mode := DISABLE_MODE_REMOVE:
	set(value):
		disable_mode = value
		_rect_note_disabling()
## Kept for scripts. It does nothing.
@export_storage var collision_priority := 1.0


func _rect_notice(what: int) -> void:
	if Engine.is_editor_hint():
		return
	match what:
		NOTIFICATION_READY when get(&"input_pickable"):
			_RectPicker.serve.call_deferred(get_instance_id())
		NOTIFICATION_DISABLED, NOTIFICATION_ENABLED:
			_rect_note_disabling()


## What stands for this body in the lists of a query or a cast. Godot's servers do not know it.
func get_rid() -> RID:
	return rid_from_int64(get_instance_id())


## The gravity where this body is, the world's or a zone's, times its scale.
func get_gravity() -> Vector2:
	return super()


## Whether Godot's class or the game's own script has this method. Only a call on a value with no
## type comes here, so [method RectDuck.can_call] is the sure way to ask.
@warning_ignore("native_method_override")
func has_method(method: StringName) -> bool:
	return RectDuck.can_call(self, method)


func _input_event(_viewport: Viewport, _event: InputEvent, _shape_idx: int) -> void:
	pass


func _mouse_enter() -> void:
	pass


func _mouse_exit() -> void:
	pass


func _rect_note_disabling() -> void:
	if not Engine.is_editor_hint():
		for binding: _RectBinding in [_rect] + _rect.pieces:
			binding.note_processing()


## Sets what a class has by default. An initialiser calls it, since a script's `_init` would replace
## one of the class. The scene reader takes the same values from that line.
func _rect_preset(values: Dictionary) -> bool:
	for property: String in values:
		set(property, values[property])
	return true
