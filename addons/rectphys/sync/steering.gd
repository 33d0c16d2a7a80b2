@tool
extends RefCounted
## Decides when a controller's input actions overwrite what [method RectBody.control] last said.

const Schema := preload("../wire/schema.gd")

## What the actions last said: x, y and the buttons. Infinite if the engine may hold another.
var input := Vector3.ZERO

var _reading := true
var _scripted_ever := false
var _scripted_this_step := false


static func bits_of(buttons: Array) -> int:
	var bits := 0
	for button: Variant in buttons:
		if button not in Schema.BUTTONS:
			var known := ", ".join(Schema.BUTTONS.keys())
			push_error('rectphys: there is no button "%s". The buttons are %s.' % [button, known])
		bits |= Schema.BUTTONS.get(button, 0)
	return bits


func note_script() -> void:
	_scripted_ever = true
	_scripted_this_step = true


## A snapshot holds the keys that were down when it was taken, and those are not down now.
func note_restore(controller: Resource) -> void:
	if input or (controller.read_input and not _scripted_ever):
		input = Vector3.INF


## Reads the actions, and returns whether the engine must be told.
func poll(controller: Resource) -> bool:
	var now: Vector3 = controller.rectphys_read_input()
	var news := now != input
	if controller.read_input:
		news = news or not _reading
	elif _scripted_this_step:
		news = false
	input = now
	_reading = controller.read_input
	_scripted_this_step = false
	return news
