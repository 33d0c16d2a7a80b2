@tool
@abstract
extends "placed_binding.gd"
## The part of a body's binding that keeps its level parts in step, and shows what they do to it.

const Appearance := preload("appearance.gd")
const Resources := preload("resources.gd")

const _NO_PARTS: Array[RectPart] = []

## An array of RectPart.
var parts: Variant = _NO_PARTS
## Null until the engine has said how the body looks, which it does for few.
var appearance: Appearance
## Whether it is a goal that has ended the level.
var is_reached := false

var _watched_parts: Variant = NONE
## What the engine last heard of the parts.
var _sent_parts: Variant = NONE


func set_parts(value: Array[RectPart]) -> void:
	parts = value
	_on_parts_changed()


## A script may change the array that it reads, so it is compared at the next round trip.
func lend_parts() -> Array[RectPart]:
	if parts.is_read_only():
		parts = parts.duplicate()
	if link != null:
		sync.unsent_parts[self] = true
	return parts


func send_parts() -> void:
	var described := _describe_parts()
	if described != _sent_parts:
		_sent_parts = described
		link.post("set", [slot, &"parts", described])


func show_looks() -> void:
	if appearance == null:
		appearance = Appearance.new(body)
	appearance.show(link.flags[slot], parts)
	if body.show_shape:
		body.queue_redraw()


func get_looks() -> int:
	return link.flags[slot] if link != null else 0


func get_state() -> String:
	return Schema.STATES[get_looks() >> Schema.STATE_SHIFT & 15]


func get_facing() -> int:
	return -1 if get_looks() & Schema.FACES_LEFT else 1


func _describe_parts() -> Array:
	_watch_parts(parts)
	var described := Resources.describe_all(parts, body)
	var is_waiting := false
	for part: RectPart in parts:
		var portal := part as RectPortal
		is_waiting = is_waiting or (portal and portal.to and not Resources.follow(body, portal.to))
	sync.enlist(sync.waiting_portals, self, is_waiting)
	return described


func _correct_parts(described: Array) -> void:
	var corrected: Array[RectPart] = []
	for each: Dictionary in described:
		corrected.append(Resources.matching(parts, each, body))
	var kept: Array = parts.filter(func(part: RectPart) -> bool: return part != null)
	if corrected.size() != kept.size() or not corrected.all(kept.has):
		parts = corrected
	_sent_parts = _describe_parts()


func _watch_parts(wanted: Array) -> void:
	if wanted == _watched_parts:
		return
	for part: RectPart in _watched_parts:
		if part != null and part.changed.is_connected(_on_parts_changed):
			part.changed.disconnect(_on_parts_changed)
	_watched_parts = wanted.duplicate()
	for part: RectPart in _watched_parts:
		if part != null and not part.changed.is_connected(_on_parts_changed):
			part.changed.connect(_on_parts_changed)


@abstract func _on_parts_changed() -> void
