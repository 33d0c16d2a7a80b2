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
@export var disable_mode := DISABLE_MODE_REMOVE
## Kept for scripts. It does nothing, since bodies never overlap.
@export_storage var collision_priority := 1.0

## Whether it is out of play because its node's processing is disabled. Games have no use for it.
var rectphys_is_halted := false

## While it is halted, the bodies and the switches that were turned off.
var _rect_switched := []


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	match what:
		NOTIFICATION_READY when get(&"input_pickable"):
			_RectPicker.serve.call_deferred(get_instance_id())
		NOTIFICATION_DISABLED when disable_mode != DISABLE_MODE_KEEP_ACTIVE:
			_rect_halt()
		NOTIFICATION_ENABLED:
			rectphys_is_halted = false
			for each: Array in _rect_switched:
				if is_instance_valid(each[0]):
					each[0].set(each[1], true)
			_rect_switched.clear()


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


func _rect_halt() -> void:
	rectphys_is_halted = disable_mode == DISABLE_MODE_REMOVE
	var switch := &"enabled" if rectphys_is_halted else &"simulated"
	for body: RectBody in [self] + find_children("Piece*", "RectShapePiece", true, false):
		if body.get(switch) and (body == self or body.get_parent().get_parent() == self):
			body.set(switch, false)
			_rect_switched.append([body, switch])


## Sets what a class has by default. An initialiser calls it, since a script's `_init` would replace
## one of the class. The scene reader takes the same values from that line.
func _rect_preset(values: Dictionary) -> bool:
	for property: String in values:
		set(property, values[property])
	return true
