class_name RectContact
extends RectHit
## A surface that a body touches or ran into. It stands for [KinematicCollision2D].
##
## Its [member RectHit.position] is the point of contact.

const _BodyNode := preload("../sync/body_node.gd")
const _Results := preload("support/results.gd")

## How far the body went.
var travel := Vector2.ZERO
## What was left of its move.
var remainder := Vector2.ZERO

var _depth := 0.0
## The collider's at the time, if this is a collision.
var _velocity := Vector2.INF


## Takes on a collision from one of the engine's answers. Games have no use for it.
func rectphys_read(link: _Link, rows: PackedFloat64Array, at: int) -> RectContact:
	body = link.node_at(int(rows[at]))
	cell = Vector2i(_Results.vector(rows, at + _Numbers.COLLISION_CELL_X))
	position = _Results.vector(rows, at + _Numbers.COLLISION_X)
	normal = _Results.vector(rows, at + _Numbers.COLLISION_NORMAL_X)
	travel = _Results.vector(rows, at + _Numbers.COLLISION_TRAVEL_X)
	remainder = _Results.vector(rows, at + _Numbers.COLLISION_REMAINDER_X)
	fraction = travel.length() / (travel.length() + remainder.length()) if travel else 0.0
	_velocity = _Results.vector(rows, at + _Numbers.COLLISION_VELOCITY_X)
	_depth = rows[at + _Numbers.COLLISION_DEPTH]
	return self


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
	if _velocity.is_finite():
		return _velocity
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


## How far the body was within its safe margin of the surface.
func get_depth() -> float:
	return _depth


## How far the body went.
func get_travel() -> Vector2:
	return travel


## What was left of its move.
func get_remainder() -> Vector2:
	return remainder
