extends RefCounted
## Shows bodies on their way from one tick to the next, when ticks are rarer than physics frames.

const RectBodyBinding := preload("body_binding.gd")
const RectRoster := preload("roster.gd")

var _positions := PackedVector2Array()
var _rotations := PackedFloat32Array()
## Those that scripts move, which are smooth already.
var _scripted := {}


## Call before a tick.
func note_places(roster: RectRoster) -> void:
	_positions = roster.link.positions.duplicate()
	_rotations = roster.link.rotations.duplicate()
	_scripted = roster.displaced.merged(roster.sent_ahead)


## Call after it, before its signals.
func choose_bodies(roster: RectRoster) -> void:
	for slot: int in roster.link.port.changed():
		var binding := roster.bindings[slot] as RectBodyBinding
		if binding == null or binding.attached or binding in _scripted or slot >= _positions.size():
			continue
		if binding.body.slide_mode == binding.body.SlideMode.OFF:
			roster.gliding[binding] = Vector3(
				_positions[slot].x, _positions[slot].y, _rotations[slot]
			)


## `share` is how much of the last tick's move to show. At 1, the nodes are where their bodies are.
static func show(roster: RectRoster, share: float) -> void:
	for binding: RectBodyBinding in roster.gliding:
		binding.show_between(roster.gliding[binding], share)
	if share >= 1.0:
		roster.gliding.clear()
