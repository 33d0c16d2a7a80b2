@tool
@abstract
extends "placed_binding.gd"
## The part of a body's binding that keeps its level parts in step, and shows what they do to it.

const Appearance := preload("appearance.gd")
const Resources := preload("resources.gd")

## An array of RectPart.
var parts: Variant = NONE
## Null until the engine has said how the body looks, which it does for few.
var appearance: Appearance
## Whether it is a goal that has ended the level.
var is_reached := false

var _watched_parts: Variant = NONE
## What the engine last heard of the parts.
var _sent_parts: Variant = NONE


func set_parts(value: Array) -> void:
	parts = value
	_on_parts_changed()


## A script may change the array that it reads, so it is compared at the next round trip. `blank` is
## the node's own, for one that was never given any.
func lend_parts(blank: Array) -> Array:
	if parts.is_read_only():
		parts = parts.duplicate() if parts else blank
	_suspect_parts()
	return parts


func send_parts() -> void:
	var described := _describe_parts()
	if described != _sent_parts:
		_sent_parts = described
		link.post(Requests.set_property(link.id, slot, "parts", described))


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


func _suspect_parts() -> void:
	if link != null:
		sync.unsent_parts[self] = true
		link.ready_frame = -1


func _describe_parts() -> Array:
	_watch_parts(parts)
	var described := Resources.write_all(parts, body)
	var is_waiting := false
	for part: Resource in parts:
		if part != null and Resources.type_of(part) == "RectPortal" and part.to:
			is_waiting = is_waiting or not Resources.follow(body, part.to)
	sync.enlist(sync.waiting_portals, self, is_waiting)
	return described


func _correct_parts(described: Array) -> void:
	var corrected: Array = body.parts.slice(0, 0)  # which has its type
	for each: Array in described:
		corrected.append(Resources.matching(parts, Messages.Settings.read(each), body))
	var kept: Array = parts.filter(func(part: Resource) -> bool: return part != null)
	if corrected.size() != kept.size() or not corrected.all(kept.has):
		parts = corrected
	_sent_parts = _describe_parts()


func _watch_parts(wanted: Array) -> void:
	if wanted == _watched_parts:
		return
	for part: Resource in _watched_parts:
		if part != null and part.changed.is_connected(_on_parts_changed):
			part.changed.disconnect(_on_parts_changed)
	_watched_parts = wanted.duplicate()
	for part: Resource in _watched_parts:
		if part != null and not part.changed.is_connected(_on_parts_changed):
			part.changed.connect(_on_parts_changed)


@abstract func _on_parts_changed() -> void
