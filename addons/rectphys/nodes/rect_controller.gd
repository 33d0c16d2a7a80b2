@tool
@abstract class_name RectController
extends Resource
## What the controllers share: reading input actions for a [RectBody].
##
## The engine does the moving. Several bodies can share one controller, and a change to it in play
## reaches all of them.

const _RectSchema := preload("../wire/schema.gd")
# Godot has no actions of its own that suit these. Each has its keys, and its gamepad button.
# generated: added actions
const _RECT_ADDED_ACTIONS := {
	&"dash": {"keys": [KEY_SHIFT, KEY_X], "gamepad": JOY_BUTTON_X},
	&"attack": {"keys": [KEY_Z, KEY_C], "gamepad": JOY_BUTTON_B},
}
# end generated

@export_group("Input")
## Reads the actions below on every tick. Turn it off to steer with [method RectBody.control].
@export var read_input := true
## The action that moves left.
@export var left_action := &"ui_left"
## The action that moves right.
@export var right_action := &"ui_right"
## The action that moves down.
@export var down_action := &"ui_down"

var _unknown_actions := {}


## The move's x and y, and the buttons as bits.
@abstract func rectphys_read_input() -> Vector3


## A tap that begins and ends between two ticks is only ever "just pressed".
func _rect_is_down(action: StringName) -> bool:
	if action in _RECT_ADDED_ACTIONS and not InputMap.has_action(action):
		_rect_add_action(action)
	if _strength(action) > 0.0:
		return true
	return InputMap.has_action(action) and Input.is_action_just_pressed(action)


func _rect_add_action(action: StringName) -> void:
	InputMap.add_action(action)
	for code: Key in _RECT_ADDED_ACTIONS[action]["keys"]:
		var key := InputEventKey.new()
		key.physical_keycode = code
		InputMap.action_add_event(action, key)
	var button := InputEventJoypadButton.new()
	button.button_index = _RECT_ADDED_ACTIONS[action]["gamepad"]
	button.device = -1
	InputMap.action_add_event(action, button)


func _strength(action: StringName) -> float:
	if InputMap.has_action(action):
		return Input.get_action_strength(action)
	if not action.is_empty() and action not in _unknown_actions:
		_unknown_actions[action] = true
		push_error(
			(
				'rectphys: there is no input action "%s". Add it under Project Settings, Input Map.'
				% action
			)
		)
	return 0.0
