@tool
class_name RectRigidBody2D
extends RectPhysicsBody2D
## A body that falls, bounces and can be pushed, with the names of [RigidBody2D]. It never spins.

## It began to touch a solid or a [TileMapLayer]. It needs [member contact_monitor], and
## [member max_contacts_reported] above 0.
signal body_entered(body: Node)
## It stopped touching one.
signal body_exited(body: Node)
## Follows [signal body_entered]. Both indexes are 0.
signal body_shape_entered(rid: RID, body: Node, body_shape_index: int, local_shape_index: int)
## Follows [signal body_exited]. Both indexes are 0.
signal body_shape_exited(rid: RID, body: Node, body_shape_index: int, local_shape_index: int)
## It fell asleep or woke. It must be connected by the end of the node's first frame.
signal sleeping_state_changed

## Kept for scripts. A frozen body is teleported by a change of position.
enum FreezeMode {
	FREEZE_MODE_STATIC,
	FREEZE_MODE_KINEMATIC,
}
## Whether the project's default damping is added to the body's.
enum DampMode {
	DAMP_MODE_COMBINE,
	DAMP_MODE_REPLACE,
}
## Kept for scripts. Every move is swept.
enum CCDMode {
	CCD_MODE_DISABLED,
	CCD_MODE_CAST_RAY,
	CCD_MODE_CAST_SHAPE,
}

const FREEZE_MODE_STATIC := FreezeMode.FREEZE_MODE_STATIC
const FREEZE_MODE_KINEMATIC := FreezeMode.FREEZE_MODE_KINEMATIC
const DAMP_MODE_COMBINE := DampMode.DAMP_MODE_COMBINE
const DAMP_MODE_REPLACE := DampMode.DAMP_MODE_REPLACE
const CCD_MODE_DISABLED := CCDMode.CCD_MODE_DISABLED
const CCD_MODE_CAST_RAY := CCDMode.CCD_MODE_CAST_RAY
const CCD_MODE_CAST_SHAPE := CCDMode.CCD_MODE_CAST_SHAPE
const _RectCompany := preload("support/company.gd")
const _RectRigidBody := preload("rect_rigid_body_2d.gd")

## Divides impulses and forces, and is its share in a collision with another rigid body.
@export var mass := 1.0:
	set(value):
		mass = value
		acceleration = constant_force / mass
		_rect.change(&"mass", mass)
## Gives the body its friction and bounce.
@export var physics_material_override: PhysicsMaterial:
	set(value):
		_rect_swap_material(physics_material_override, value)
		physics_material_override = value
## The reverse of [member RectBody.simulated]. It goes on from a standstill, and takes no impulses.
@export var freeze := false:
	set(value):
		if value and not freeze and rectphys_link:
			_rect_hide_change(-velocity)
		freeze = value
		simulated = not value
## Off, a ball moves as if it rolled. Its node never turns.
@export var lock_rotation := false:
	set(value):
		lock_rotation = value
		_rect.change(&"lock_rotation", lock_rotation)
## Whether [signal body_entered] and [signal body_exited] are emitted.
@export var contact_monitor := false:
	set(value):
		contact_monitor = value
		if value and not hit.is_connected(_rect_on_hit):
			hit.connect(_rect_on_hit)
		elif not value:
			rectphys_forget_company()
## The most points of contact that it reports.
@export var max_contacts_reported := 0:
	set(value):
		max_contacts_reported = value
		_rect.change(&"max_contacts_reported", max_contacts_reported)
## [member RectBody.velocity], but for the impulses since the last tick.
@export var linear_velocity := Vector2.ZERO:
	get:
		return velocity - _rect_unseen if freeze or _rect_is_same_tick() else velocity
	set(value):
		velocity = value
		_rect_unseen = Vector2.ZERO
## Whether the project's default damping is added to [member linear_damp].
@export var linear_damp_mode := DAMP_MODE_COMBINE:
	set(value):
		linear_damp_mode = value
		_rect_set_drag()
## Gives the body its [member RectBody.drag].
@export var linear_damp := 0.0:
	set(value):
		linear_damp = value
		_rect_set_drag()
## Gives the body its [member RectBody.acceleration].
@export var constant_force := Vector2.ZERO:
	set(value):
		constant_force = value
		acceleration = value / mass
## Whether it stops after half a second below 2 px/s.
@export var can_sleep := true:
	set(value):
		can_sleep = value
		_rect.change(&"can_sleep", can_sleep)
## Whether it has stopped so. Turned on in play, it hangs still until it is given a velocity.
@export_storage var sleeping := false:
	get:
		var answer := _rect_ask()
		return answer[0] != 0 if answer else sleeping
	set(value):
		sleeping = value
		if value and rectphys_link:
			linear_velocity = Vector2.ZERO
		if rectphys_link:
			_rect.properties.erase(&"sleeping")  # which the engine turns off by itself
			_rect.change(&"sleeping", value)

# Kept for scripts and scenes. Neither does anything.
@export_storage var continuous_cd := CCD_MODE_DISABLED
@export_storage var freeze_mode := FREEZE_MODE_STATIC

## The part of its velocity that Godot's node would not yet show, and the tick that it came after.
var _rect_unseen := Vector2.ZERO
var _rect_unseen_tick := -1
var _rect_company: _RectCompany
## By instance id: what it hit in the last tick, and what it was on or in after the one before.
var _rect_hits: Dictionary[int, bool] = {}
var _rect_touched: Dictionary[int, bool] = {}
var _rect_was_asleep := false
var _rect_rigid := _rect_preset(
	{"pushable": true, "friction": 1.0, "drag": 0.1, "rectphys_stands_for": 5}
)


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and _rect.sync != null:
		_rect.sync.late_signals.expect(self)
	elif what == NOTIFICATION_DISABLED and disable_mode == DISABLE_MODE_MAKE_STATIC:
		_rect_hide_change(-velocity)


## Changes the velocity by [param impulse] over [member mass].
func apply_central_impulse(impulse := Vector2.ZERO) -> void:
	if not freeze:
		_rect_hide_change(impulse / mass)


## The same, since nothing spins.
func apply_impulse(impulse: Vector2, _position := Vector2.ZERO) -> void:
	apply_central_impulse(impulse)


## Applies a force for one tick.
func apply_central_force(force: Vector2) -> void:
	if not freeze:
		add_velocity(force / mass * Engine.time_scale / Engine.physics_ticks_per_second)


## The same, since nothing spins.
func apply_force(force: Vector2, _position := Vector2.ZERO) -> void:
	apply_central_force(force)


## Adds to [member constant_force].
func add_constant_central_force(force: Vector2) -> void:
	constant_force += force


## The same, since nothing spins.
func add_constant_force(force: Vector2, _position := Vector2.ZERO) -> void:
	constant_force += force


## Sets the part of the velocity that lies along [param axis_velocity].
func set_axis_velocity(axis_velocity: Vector2) -> void:
	var along := linear_velocity.project(axis_velocity) if axis_velocity else Vector2.ZERO
	linear_velocity += axis_velocity - along


## The solids and tile layers that [signal body_entered] has told of.
func get_colliding_bodies() -> Array[Node2D]:
	var found: Array[Node2D] = []
	found.assign(_rect_company.nodes(false) if _rect_company != null else [])
	return found


## How many points of contact it has, up to [member max_contacts_reported]. A flat side has two.
func get_contact_count() -> int:
	var answer := _rect_ask()
	var count := 0
	for at in range(1, answer.size(), _RectNumbers.ROW_WIDTH):
		count += int(answer[at + _RectNumbers.ROW_FRACTION])
	return mini(maxi(count, get_colliding_bodies().size()), max_contacts_reported)


## Sets [member freeze], under the name that Godot's deferred calls use.
func set_freeze_enabled(value: bool) -> void:
	freeze = value


## Godot finds a contact in the tick after the one that makes it.
func rectphys_emit_late() -> void:
	var touched := _rect_touched
	var watches_sleep := has_connections(&"sleeping_state_changed")
	if touched or _rect_hits:
		_rect_touched = _rect_find_touched()
	if _rect.sync != null and (touched or _rect_touched or watches_sleep):
		_rect.sync.late_signals.expect(self, true)
	if _rect_company != null:
		_rect_tell(touched)
	if watches_sleep and sleeping != _rect_was_asleep:
		_rect_was_asleep = not _rect_was_asleep
		sleeping_state_changed.emit()


func rectphys_forget_company() -> void:
	_rect_hits = {}
	_rect_touched = {}
	if _rect_company != null:
		_rect_company.clear(true)


func _rect_ask() -> PackedFloat64Array:
	if rectphys_link == null or not _RectBodyMethods.is_ready(_rect, true):
		return []
	return rectphys_link.port.ask(_RectNumbers.Question.RIGID, rectphys_slot)


func _rect_is_same_tick() -> bool:
	return rectphys_link != null and rectphys_link.tick == _rect_unseen_tick


func _rect_hide_change(change: Vector2) -> void:
	velocity += change
	if rectphys_link:
		_rect_unseen = change + (_rect_unseen if _rect_is_same_tick() else Vector2.ZERO)
		_rect_unseen_tick = rectphys_link.tick


func _rect_set_drag() -> void:
	var default: float = ProjectSettings.get_setting("physics/2d/default_linear_damp")
	drag = maxf(linear_damp + (default if linear_damp_mode == DAMP_MODE_COMBINE else 0.0), 0.0)


func _rect_on_hit(other: Node2D, normal: Vector2, _cell: Vector2i) -> void:
	if not contact_monitor or max_contacts_reported <= 0 or other == null or _rect.sync == null:
		return
	if _rect_company == null:
		_rect_company = _RectCompany.new(self)
	(_rect_hits if normal else _rect_touched)[other.get_instance_id()] = true
	_rect.sync.late_signals.expect(self, true)


## A character that has only walked up to it does not count, since in Godot it stays clear. Of too
## many, Godot keeps the deepest, which are those that it has just hit.
func _rect_find_touched() -> Dictionary[int, bool]:
	var found := _rect_hits
	var answer := _rect_ask()
	_rect_hits = {}
	for at in range(1, answer.size(), _RectNumbers.ROW_WIDTH):
		var other := rectphys_link.node_at(int(answer[at]))
		if (
			other != null
			and (other is not RectCharacterBody2D or other.get_instance_id() in _rect_touched)
		):
			found[other.get_instance_id()] = true
	for id: int in found.keys().slice(max_contacts_reported):
		found.erase(id)
	return found


func _rect_tell(touched: Dictionary[int, bool]) -> void:
	for id in _rect_company.ids():
		if id not in touched:
			_rect_company.remove(id)
	for id in touched:
		if is_instance_id_valid(id):
			_rect_company.add(instance_from_id(id), false)
