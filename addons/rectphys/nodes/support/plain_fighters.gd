@tool
extends "plain_brush.gd"
## The plain art of what fights, is fought over, or runs by itself.

const Painter := preload("shape_painter.gd")
const Resources := preload("../../sync/resources.gd")
const Schema := preload("../../wire/schema.gd")

const _BRICK := Color("b5563c")
const _GOLD := Color("ffc53d")


## Where a body points, in its own axes.
static func way_of(body: RectBodyNode, flags: int) -> Vector2:
	if body.controller is RectPlatformer:
		return Vector2.LEFT if flags & Schema.FACES_LEFT else Vector2.RIGHT
	return Vector2.from_angle((flags >> Schema.WAY_SHIFT & 7) * TAU / 8)


## Draws a body if it is a tank, as one that has a gun and walks a flat world by itself is too.
static func paint_tank(
	body: RectBodyNode, box: Rect2, parts: Array, color: Color, flags: int
) -> bool:
	var is_driven: bool = body.controller is RectTank
	var drives_itself: bool = body.controller is RectPatrol and body.controller.wander
	if not is_driven and not (drives_itself and _find(parts, "RectGun") != null):
		return false
	var angle := 0.0 if is_driven else snappedf(way_of(body, flags).angle(), PI / 2)
	var size := box.size if is_zero_approx(sin(angle)) else Vector2(box.size.y, box.size.x)
	var hull := Rect2(-size / 2, size)
	body.draw_set_transform(box.get_center(), angle)
	body.draw_rect(_part_of(hull, 0.0, 0.0, 1.0, 0.24), color.darkened(0.6))
	body.draw_rect(_part_of(hull, 0.0, 0.76, 1.0, 1.0), color.darkened(0.6))
	body.draw_rect(_part_of(hull, 0.08, 0.18, 0.8, 0.82), color.darkened(0.2))
	body.draw_rect(_part_of(hull, 0.5, 0.42, 0.6, 0.58), _STEEL)
	body.draw_circle(Vector2(-size.x * 0.05, 0), size.y * 0.24, color.lightened(0.15))
	body.draw_set_transform(Vector2.ZERO)
	return true


static func paint_weapons(body: RectBodyNode, box: Rect2, parts: Array, flags: int) -> void:
	var way := way_of(body, flags)
	var edge := box.get_center() + way * box.size / 2
	if _find(parts, "RectGun") != null:
		body.draw_line(edge - way * 2, edge + way * 3, _STEEL, 2.5)
	elif _find(parts, "RectSword") != null and flags & Schema.ATTACKING == 0:
		var hand := box.get_center() + Vector2(-0.5 if way.x < -0.1 else 0.5, 0.25) * box.size
		body.draw_line(hand, hand + Vector2(0, -box.size.y * 0.8), _STEEL, 1.5)
		body.draw_line(hand - Vector2(2, 1), hand + Vector2(2, -1), _GOLD, 1.0)


## Draws a body with no controller, and says whether it is one of these.
static func paint_thing(body: RectBodyNode, box: Rect2, parts: Array, flags: int) -> bool:
	var weapon := _find(parts, "RectGun", "RectSword")
	var first: Resource = weapon if weapon != null else _find(parts, "RectSpawner", "RectRoom")
	first = first if first != null or parts.is_empty() else parts[0]
	var color := Painter.color_of_part(first) if first != null else Color.WHITE
	var is_on := flags & Schema.ACTIVE != 0
	match Resources.type_of(first) if first != null else "":
		"RectGun", "RectSword":
			var way: Vector2 = first.direction.normalized()
			_cannon(body, box, way_of(body, flags) if first.get(&"aimed") and flags else way, color)
		"RectSpawner":
			_spawner(body, box, color)
		"RectRoom":
			pass
		"RectTimer" when parts.size() == 1:
			_clock(body, box, color if is_on else color.darkened(0.5))
		"RectHealth" when first.vital:
			_base(body, box)
		"RectHealth" when parts.size() == 1:
			_bricks(body, box)
		"RectPickup" when first.heal > 0:
			_fill(body, heart(box), Schema.RESOURCES.RectHealth.color)
		"RectDoor" when first.spend:
			_lock(body, box, color)
		"RectSwitch" when not body.sensor and first.sides == body.Touch.BOTTOM:
			_bump_block(body, box, is_on)
		_:
			return false
	return true


static func _find(parts: Array, ...types: Array) -> Resource:
	for part: Resource in parts:
		if Resources.type_of(part) in types:
			return part
	return null


static func _cannon(body: RectBodyNode, box: Rect2, way: Vector2, color: Color) -> void:
	var radius := minf(box.size.x, box.size.y) / 2
	body.draw_rect(box, color.darkened(0.65))
	body.draw_line(box.get_center(), box.get_center() + way * box.size * 0.6, _STEEL, radius * 0.7)
	body.draw_circle(box.get_center(), radius * 0.65, color)


static func _spawner(body: RectBodyNode, box: Rect2, color: Color) -> void:
	body.draw_rect(box, Color(color, 0.15))
	for share: float in [0.0, 0.25]:
		body.draw_rect(box.grow(-0.5 - share * minf(box.size.x, box.size.y)), color, false, 1.0)


static func _clock(body: RectBodyNode, box: Rect2, color: Color) -> void:
	var radius := minf(box.size.x, box.size.y) / 2
	var middle := box.get_center()
	body.draw_circle(middle, radius, color)
	body.draw_polyline(
		[middle - Vector2(0, radius * 0.7), middle, middle + Vector2(radius / 2, 0)], _INK, 1.0
	)


static func _base(body: RectBodyNode, box: Rect2) -> void:
	body.draw_rect(box, _STEEL.darkened(0.3))
	body.draw_rect(box.grow(-1), Color("2f6b52"))
	var star := PackedVector2Array()
	for index in 10:
		var reach := box.size * (0.18 if index % 2 else 0.42)
		star.append(box.get_center() + Vector2.UP.rotated(index * TAU / 10) * reach)
	_fill(body, star, _GOLD)


static func _bricks(body: RectBodyNode, box: Rect2) -> void:
	body.draw_rect(box, _BRICK.darkened(0.5))
	var counts := Vector2i((box.size / Vector2(8, 4)).round().clampf(1.0, 32.0))
	var size := box.size / Vector2(counts)
	for row in counts.y:
		for column in counts.x + row % 2:
			var corner := box.position + size * Vector2(column - row % 2 * 0.5, row)
			body.draw_rect(Rect2(corner, size).grow(-0.4).intersection(box), _BRICK)


static func _lock(body: RectBodyNode, box: Rect2, color: Color) -> void:
	var radius := minf(minf(box.size.x, box.size.y) * 0.3, 6.0)
	var middle := box.get_center()
	body.draw_rect(box, color.darkened(0.35))
	body.draw_rect(box.grow(-1), color)
	body.draw_circle(middle, radius, _GOLD)
	body.draw_circle(middle - Vector2(0, radius * 0.2), radius * 0.32, _INK)
	body.draw_line(middle, middle + Vector2(0, radius * 0.65), _INK, radius * 0.3)


static func _bump_block(body: RectBodyNode, box: Rect2, is_used: bool) -> void:
	var color := Color("8a6a45") if is_used else _GOLD
	body.draw_rect(box, color.darkened(0.4))
	body.draw_rect(box.grow(-1), color)
	if not is_used:
		var arrow := _part_of(box, 0.25, 0.3, 0.5, 0.65)
		var tip := Vector2(arrow.get_center().x, arrow.position.y)
		_fill(body, [Vector2(arrow.position.x, arrow.end.y), tip, arrow.end], color.darkened(0.5))
