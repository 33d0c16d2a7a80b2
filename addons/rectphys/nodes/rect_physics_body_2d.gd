@tool
class_name RectPhysicsBody2D
extends RectCollisionObject2D
## A solid that also has the names of [PhysicsBody2D].

const _RectStandIns := preload("../sync/stand_ins.gd")
const _RectPhysicsBody := preload("rect_physics_body_2d.gd")

## Whether the mouse's signals are emitted. They must be connected by the end of the node's first
## frame, and go by the shape that the body has then.
@export var input_pickable := false

## The instance ids of the exceptions that were added to this body, and not to the other.
var _rect_own_exceptions: Variant = _RectBinding.NONE


## Moves in a straight line until something is in the way, and returns that or null. With
## [param test_only], nothing moves.
func move_and_collide(
	motion: Vector2, test_only := false, _safe_margin := 0.08, _recovery_as_collision := false
) -> RectContact:
	var options := _RectNumbers.COUNTS_TOUCH if _recovery_as_collision else 0
	var start := global_position
	var answer := _rect_try(start, motion, _safe_margin, options | _RectNumbers.KEEPS_LINE)
	if answer.is_empty():
		return null
	var contact := (
		RectContact.new().rectphys_read(rectphys_link, answer, 2) if answer.size() > 2 else null
	)
	if not test_only:
		_rect_respell_mirror()
		global_position = (
			start + _rect.world.global_transform.basis_xform(Vector2(answer[0], answer[1]))
		)
	return contact


## Godot's [method PhysicsBody2D.test_move]: whether this body would meet something if it were at
## the origin of [param from] and moved by [param motion].
func test_move_from(
	from: Transform2D,
	motion: Vector2,
	collision: RectContact = null,
	_safe_margin := 0.08,
	_recovery_as_collision := false
) -> bool:
	var options := _RectNumbers.COUNTS_TOUCH if _recovery_as_collision else 0
	var answer := _rect_try(from.origin, motion, _safe_margin, options)
	if answer.size() > 2 and collision != null:
		collision.rectphys_read(rectphys_link, answer, 2)
	return answer.size() > 2


## Those that were added to this body. One that another has with it holds too.
func get_collision_exceptions() -> Array[Node2D]:
	var found: Array[Node2D] = []
	found.assign(_rect_own_exceptions.filter(is_instance_id_valid).map(instance_from_id))
	return found


## Lets this body and another, or a [TileMapLayer], pass through each other. An area still sees it.
func add_collision_exception_with(body: Node) -> void:
	if body is RectBody and body.rectphys_stands_for == _RectSchema.StandsFor.AREA:
		return
	super(body)
	if body is Node2D and body.get_instance_id() not in _rect_own_exceptions:
		_rect_own_exceptions = _rect_own_exceptions + [body.get_instance_id()]


## Undoes [method add_collision_exception_with].
func remove_collision_exception_with(body: Node) -> void:
	if body != null and body.get_instance_id() in _rect_own_exceptions:
		_rect_own_exceptions.erase(body.get_instance_id())
	if body is not RectPhysicsBody2D or get_instance_id() not in body._rect_own_exceptions:
		super(body)


## A move in Godot turns a mirror in x into one in y and a half turn, and games count on that.
func _rect_respell_mirror() -> void:
	if get_scale().x < 0.0:
		global_transform = global_transform


## The answer to BODY_MOVE. The start and the motion are global.
func _rect_try(start: Vector2, motion: Vector2, margin: float, options: int) -> PackedFloat64Array:
	if not _RectBodyMethods.is_ready(_rect):
		return []
	var inward := _rect.world.global_transform.affine_inverse()
	return rectphys_link.port.ask(
		_RectNumbers.Question.BODY_MOVE,
		rectphys_slot,
		inward * start,
		inward.basis_xform(motion),
		margin,
		options
	)


## Takes on a material now, and whenever it changes.
func _rect_swap_material(old: PhysicsMaterial, new: PhysicsMaterial) -> void:
	if old != null:
		old.changed.disconnect(_rect_take_material.bind(old))
	if new != null:
		new.changed.connect(_rect_take_material.bind(new))
	_rect_take_material(new)


func _rect_take_material(surface: PhysicsMaterial) -> void:
	var values := _RectStandIns.of_material(surface)
	var is_rigid := rectphys_stands_for == _RectSchema.StandsFor.RIGID
	set(&"friction" if is_rigid else &"grip", surface.friction if surface != null else 1.0)
	bounce = values.bounce
	_rect.change(&"rough", values.rough)
	_rect.change(&"absorbent", values.absorbent)
