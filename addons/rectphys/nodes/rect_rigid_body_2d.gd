@tool
class_name RectRigidBody2D
extends RectPhysicsBody2D
## A body that falls, bounces and can be pushed, with the names of [RigidBody2D]. It never spins.

## It began to touch a solid or a [TileMapLayer], and [member contact_monitor] is on.
signal body_entered(body: Node)
## It stopped touching one.
signal body_exited(body: Node)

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
## A ball has this in place of its friction, since in Godot it would roll.
const _RECT_ROLLING_FRICTION := 0.02
const _RectRigidBody := preload("rect_rigid_body_2d.gd")

## Divides impulses and forces. It has no part in a collision.
@export var mass := 1.0:
	set(value):
		mass = value
		acceleration = constant_force / mass
## Gives the body its friction and bounce.
@export var physics_material_override: PhysicsMaterial:
	set(value):
		physics_material_override = value
		friction = value.friction if value != null else 1.0
		bounce = Vector2.ONE * (clampf(value.bounce, 0.0, 1.0) if value != null else 0.0)
## The reverse of [member RectBody.simulated].
@export var freeze := false:
	set(value):
		freeze = value
		simulated = not value
## Off lets a ball slide as freely as it would roll. It is read when the node is ready.
@export var lock_rotation := false
## Whether [signal body_entered] and [signal body_exited] are emitted.
@export var contact_monitor := false:
	set(value):
		contact_monitor = value
		if value and not hit.is_connected(_rect_on_hit):
			hit.connect(_rect_on_hit)
## The same as [member RectBody.velocity].
@export var linear_velocity := Vector2.ZERO:
	get:
		return velocity
	set(value):
		velocity = value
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

# Kept for scripts and scenes. None of these does anything.
@export_storage var can_sleep := true
@export_storage var continuous_cd := CCD_MODE_DISABLED
@export_storage var freeze_mode := FREEZE_MODE_STATIC
@export_storage var max_contacts_reported := 0
@export_storage var sleeping := false

## The instance ids of what it touches.
var _rect_touched := PackedInt64Array()
var _rect_rigid := _rect_preset({"pushable": true, "friction": 1.0, "drag": 0.1})


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY and not lock_rotation and polygon.is_empty():
		var surface := physics_material_override
		var is_untouched := is_equal_approx(friction, surface.friction if surface != null else 1.0)
		if is_untouched and size.is_equal_approx(Vector2.ONE * 2 * corner_radius):
			friction = _RECT_ROLLING_FRICTION


## Changes the velocity by [param impulse] over [member mass].
func apply_central_impulse(impulse := Vector2.ZERO) -> void:
	velocity += impulse / mass


## The same, since nothing spins.
func apply_impulse(impulse: Vector2, _position := Vector2.ZERO) -> void:
	apply_central_impulse(impulse)


## Applies a force for one tick.
func apply_central_force(force: Vector2) -> void:
	apply_central_impulse(force / Engine.physics_ticks_per_second)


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
	velocity += axis_velocity - (velocity.project(axis_velocity) if axis_velocity else Vector2.ZERO)


## The solids and tile layers that it touches.
func get_colliding_bodies() -> Array[Node2D]:
	var found: Array[Node2D] = []
	for contact in get_contacts():
		if contact.body != null and contact.body not in found:
			found.append(contact.body)
	return found


## How many surfaces it touches.
func get_contact_count() -> int:
	return get_contacts().size()


## Sets [member freeze], under the name that Godot's deferred calls use.
func set_freeze_enabled(value: bool) -> void:
	freeze = value


func _rect_set_drag() -> void:
	var default: float = ProjectSettings.get_setting("physics/2d/default_linear_damp")
	drag = maxf(linear_damp + (default if linear_damp_mode == DAMP_MODE_COMBINE else 0.0), 0.0)


func _rect_on_hit(other: Node2D, _normal: Vector2, _cell: Vector2i) -> void:
	if not contact_monitor or other == null or other.get_instance_id() in _rect_touched:
		return
	if _rect_touched.is_empty() and get_world() != null:
		get_world().stepped.connect(_rect_look_for_exits)
	_rect_touched.append(other.get_instance_id())
	body_entered.emit(other)


func _rect_look_for_exits() -> void:
	var touched := get_colliding_bodies() if is_inside_tree() else []
	for id in _rect_touched.duplicate():
		var other := instance_from_id(id) as Node2D
		if other == null or other not in touched:
			_rect_touched.erase(id)
			if other != null:
				body_exited.emit(other)
	for link in get_incoming_connections() if _rect_touched.is_empty() else []:
		if link.callable == _rect_look_for_exits:
			link.signal.disconnect(_rect_look_for_exits)
