@tool
@abstract class_name RectController
extends Resource
## What [RectPlatformer] and [RectTopDown] share: reading input actions for a [RectBody].
##
## The engine does the moving. Several bodies can share one controller, and a change to it in play
## reaches all of them.

const _RectSchema := preload("../bridge/schema.gd")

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


## A controller with the engine's settings: `current` if it has them, else a changed copy.
static func _matching(current: RectController, described: Variant) -> RectController:
	if described == null:
		return null
	var platformer: bool = described.type == "RectPlatformer"
	if current == null or (current is RectPlatformer) != platformer:
		current = RectPlatformer.new() if platformer else RectTopDown.new()
	var matching := current
	for name: String in described.properties:
		if not is_equal_approx(current.get(name), described.properties[name]):
			if matching == current:
				matching = current.duplicate()
			matching.set(name, described.properties[name])
	return matching


## The move's x and y, and the buttons as bits.
@abstract func _read_input() -> Vector3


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
