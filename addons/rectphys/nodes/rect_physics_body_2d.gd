@tool
class_name RectPhysicsBody2D
extends RectCollisionObject2D
## A solid that also has the names of [PhysicsBody2D].

const _RectOutlines := preload("../sync/outlines.gd")
const _RectPhysicsBody := preload("rect_physics_body_2d.gd")

## Whether the mouse's signals are emitted. They must be connected by the end of the node's first
## frame, and go by the shape that the body has then.
@export var input_pickable := false


## Moves in a straight line until something is in the way, and returns that or null. With
## [param test_only], nothing moves.
func move_and_collide(
	motion: Vector2, test_only := false, _safe_margin := 0.08, _recovery_as_collision := false
) -> RectContact:
	var world := get_world()
	if world == null:
		return null
	var found := _RectBodyMethods.test_move(_rect, motion, -1, [], false)
	var contact := RectContact.new(rectphys_link, found) if found else null
	var place := world.global_transform.affine_inverse() * global_transform
	var travel := motion if contact == null else contact.position - place.origin
	if not test_only:
		global_position = world.to_global(place.origin + travel)
	if contact != null:
		contact.position = Vector2(found[_RectNumbers.ROW_WIDTH], found[_RectNumbers.ROW_WIDTH + 1])
		contact.travel = travel
		contact.remainder = motion - travel
	return contact


## Godot's [method PhysicsBody2D.test_move]: whether this body would meet something if it were at
## [param from] and moved by [param motion].
func test_move_from(
	from: Transform2D,
	motion: Vector2,
	collision: RectContact = null,
	_safe_margin := 0.08,
	_recovery_as_collision := false
) -> bool:
	var found: RectHit
	if from.is_equal_approx(global_transform):
		found = test_move(motion)
	elif get_world() != null:
		var world := get_world()
		var outline := world.global_transform.affine_inverse() * from * _RectOutlines.of_body(self)
		var excluded := [self] + Array(get_collision_exceptions())
		if world.query_shape(outline, collision_mask, excluded):
			return true
		found = world.cast_shape(outline, motion, collision_mask, excluded)
	if found != null and collision != null:
		for property: StringName in [&"body", &"cell", &"position", &"normal", &"fraction"]:
			collision.set(property, found.get(property))
		collision.travel = motion * found.fraction
		collision.remainder = motion - collision.travel
	return found != null
