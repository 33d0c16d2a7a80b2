class_name RectContact
extends RectHit
## A surface that a body touches or ran into. It stands for [KinematicCollision2D].
##
## Its [member RectHit.position] is the point of contact.

const _BodyNode := preload("../sync/body_node.gd")

## How far the body went.
var travel := Vector2.ZERO
## What was left of its move.
var remainder := Vector2.ZERO


## The [RectBody] or [TileMapLayer]. A layer's tile is in [member RectOverlap.cell].
func get_collider() -> Object:
	return body if is_instance_valid(body) else null


## The collider's instance id.
func get_collider_id() -> int:
	return body.get_instance_id() if is_instance_valid(body) else 0


## What [method RectCollisionObject2D.get_rid] gives for the collider.
func get_collider_rid() -> RID:
	return rid_from_int64(get_collider_id())


## How fast the collider really went in the last tick.
func get_collider_velocity() -> Vector2:
	return body.get_real_velocity() if get_collider() is _BodyNode else Vector2.ZERO


## The point of contact.
func get_position() -> Vector2:
	return position


## The normal of the surface.
func get_normal() -> Vector2:
	return normal


## The angle between the normal and [param up_direction], in radians.
func get_angle(up_direction := Vector2.UP) -> float:
	return acos(clampf(normal.dot(up_direction), -1.0, 1.0))


## Always 0, since bodies touch exactly.
func get_depth() -> float:
	return 0.0


## How far the body went.
func get_travel() -> Vector2:
	return travel


## What was left of its move.
func get_remainder() -> Vector2:
	return remainder
