@tool
@abstract
extends "placed_binding.gd"
## The part of a body's binding that keeps its level parts in step, and shows what they do to it.

const RectAppearance := preload("appearance.gd")
const Resources := preload("resources.gd")

## An array of RectPart.
var parts: Variant = NONE
## Null until the engine has said how the body looks, which it does for few.
var appearance: RectAppearance
## Whether it is a goal that has ended the level.
var is_reached := false
var is_defeated := false
## Whether it has a sword or a gun.
var is_armed := false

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
		appearance = RectAppearance.new(body)
	var flags := link.flags[slot]
	if flags & Schema.TEMPLATE:
		_put_away()
		return
	appearance.show(flags, parts)
	if flags & Schema.HURT:
		sync.stung[self] = true
	if is_armed:
		sync.enlist(sync.attacking, self, flags & Schema.ATTACKING != 0)
	if body.show_shape:
		body.queue_redraw()


func show_blow() -> void:
	if appearance != null:
		appearance.note_blow()
		sync.stung[self] = true
		show_looks()


func set_health(health: int) -> void:
	if link == null:
		_do_later(set_health.bind(health))
	elif Resources.has_type(parts, "RectHealth"):
		if self in sync.unsent_parts:
			send_parts()
		push(Schema.Op.HEALTH, Vector2(health, 0))
		sync.news += 1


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
	is_armed = false
	for part: Resource in parts:
		var type := Resources.type_of(part) if part != null else ""
		is_armed = is_armed or type == "RectSword" or type == "RectGun"
		sync.has_rooms = sync.has_rooms or type == "RectRoom"
		sync.has_spawners = sync.has_spawners or type == "RectSpawner"
		if type == "RectPortal" or type == "RectSpawner":
			is_waiting = _note_link(part) or is_waiting
	sync.enlist(sync.waiting_links, self, is_waiting)
	return described


## Says whether a part names a node that is not there yet.
func _note_link(part: Resource) -> bool:
	var named: Variant = Resources.link_of(part)
	if named is PackedScene and not sync.templates.suits(named):
		complain("a spawner's template must have a RectBody for its root")
	sync.templates.want([part])
	return named is NodePath and named and not Resources.follow(body, named)


## Hides a template, and stops its scripts unless a body that is still in play lies below it.
func _put_away() -> void:
	RectAppearance.conceal(body)
	if attached and parent.get_looks() & Schema.TEMPLATE:
		return
	for below in Describe.nodes_below(body):
		if below is not RectBodyNode or below.rectphys_binding.get_looks() & Schema.TEMPLATE == 0:
			return
	body.process_mode = Node.PROCESS_MODE_DISABLED


func _correct_parts(described: Array) -> void:
	var corrected: Array = body.parts.slice(0, 0)  # which has its type
	for each: Array in described:
		corrected.append(Resources.matching(parts, RectMessages.RectSettings.read(each), body))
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
