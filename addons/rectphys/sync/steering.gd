@tool
extends RefCounted
## Decides when a controller's input actions overwrite what [method RectBody.control] last said.

const Schema := preload("../wire/schema.gd")

## What the actions last said: x, y and the buttons. Infinite if the engine may hold another.
var input := Vector3.ZERO
## The button that `control_attack` holds, whatever else is said.
var attack := 0
## Without a weapon, a key that attacks is no news.
var is_armed := false

## What the actions or a script said last, and whether the engine holds something else.
var _wanted := Vector3.ZERO
var _is_owed := false
## What came and may have gone since the last tick, in slow motion: buttons, and a move.
var _tapped := 0
var _leaned := Vector2.ZERO
## The buttons that were down in the last physics frame, and in the last tick.
var _seen := 0
var _ticked := 0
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


func note_script(given: Vector3) -> void:
	_wanted = given
	_scripted_ever = true
	_scripted_this_step = true


## Returns all that is now held.
func note_attack(is_down: bool) -> Vector3:
	attack = Schema.ATTACK_BUTTON if is_down else 0
	return Vector3(_wanted.x, _wanted.y, int(_wanted.z) | attack)


## A snapshot holds the keys that were down when it was taken, and those are not down now.
func note_restore(controller: Resource) -> void:
	if input or (controller.read_input and not _scripted_ever):
		input = Vector3.INF


func between_ticks(controller: Resource) -> void:
	_is_owed = _poll(controller) or _is_owed
	_note_taps()
	if _wanted.x or _wanted.y:
		_leaned = Vector2(_wanted.x, _wanted.y)


## What the engine must be told before a tick, or infinity if it knows.
func for_tick(controller: Resource) -> Vector3:
	var is_news := _poll(controller) or _is_owed
	_note_taps()
	# A button that was let go and pressed again is up for this tick, and down for the next.
	var again := _tapped & _ticked
	_ticked = (int(_wanted.z) | _tapped) & ~again
	_tapped = again
	var move := Vector2(_wanted.x, _wanted.y) if _wanted.x or _wanted.y else _leaned
	var held := Vector3(move.x, move.y, _ticked)
	_leaned = Vector2.ZERO
	_is_owed = held != _wanted
	return held if is_news or _is_owed else Vector3.INF


func _note_taps() -> void:
	_tapped |= int(_wanted.z) & ~_seen
	_seen = int(_wanted.z)


## Reads the actions, and returns whether they have news.
func _poll(controller: Resource) -> bool:
	var now: Vector3 = controller.rectphys_read_input()
	if not is_armed:
		now.z = int(now.z) & ~Schema.ATTACK_BUTTON
	var news := now != input
	if controller.read_input:
		news = news or not _reading
	elif _scripted_this_step:
		news = false
	input = now
	_wanted = now if news else _wanted
	_reading = controller.read_input
	_scripted_this_step = false
	return news
