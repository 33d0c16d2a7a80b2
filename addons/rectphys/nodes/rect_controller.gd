@tool
@abstract class_name RectController
extends Resource
## What the controllers share: reading input actions for a [RectBody].
##
## The engine does the moving. Several bodies can share one controller, and a change to it in play
## reaches all of them.

const _RectPlayers := preload("support/players.gd")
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
## From 1 to 4, it reads keys and a gamepad of its own in place of the actions below, and the camera
## keeps all heroes in view. The four have WASD, the arrows, IJKL and the number pad.
@export_range(0, 4) var player := 0:
	set(value):
		player = clampi(value, 0, 4)
		emit_changed()
## The action that moves left.
@export var left_action := &"ui_left"
## The action that moves right.
@export var right_action := &"ui_right"
## The action that moves down.
@export var down_action := &"ui_down"

var _unknown_actions := {}

## The move's x and y, and the buttons as bits.
@abstract func rectphys_read_input() -> Vector3


func _validate_property(property: Dictionary) -> void:
	var name: String = property.name
	if (
		not rectphys_takes_input()
		and (name in ["read_input", "player"] or name.ends_with("_action"))
	):
		property.usage &= ~PROPERTY_USAGE_EDITOR


## Whether it makes a hero of its body.
func rectphys_takes_input() -> bool:
	return true


## The action for a role such as "left" or "jump", given the one that this has for it.
func rectphys_action(role: StringName, own: StringName) -> StringName:
	if player > 0:
		return _RectPlayers.action(player, role)
	if own in _RECT_ADDED_ACTIONS and not InputMap.has_action(own):
		_rect_add_action(own)
	return own


## The move, and these buttons.
func _rect_input(up_action: StringName, buttons: int) -> Vector3:
	var x := _rect_strength(&"right", right_action) - _rect_strength(&"left", left_action)
	var y := _rect_strength(&"down", down_action) - _rect_strength(&"up", up_action)
	return Vector3(x, y, buttons)


## A tap that begins and ends between two ticks is only ever "just pressed".
func _rect_holds(role: StringName, own: StringName) -> bool:
	# A player who cannot jump attacks with that key too, as it is the one at hand.
	if (
		role == &"attack"
		and player > 0
		and &"jump_action" not in self
		and _rect_holds(&"jump", own)
	):
		return true
	var action := rectphys_action(role, own)
	if _strength(action) > 0.0:
		return true
	return InputMap.has_action(action) and Input.is_action_just_pressed(action)


func _rect_strength(role: StringName, own: StringName) -> float:
	return _strength(own if player == 0 else _RectPlayers.action(player, role))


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
