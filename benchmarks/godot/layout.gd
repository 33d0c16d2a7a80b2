extends RefCounted
## Where a scene's solids and bodies start, and what must hold at its end, for either engine.

const FLOOR_TILES := 128
const FLOOR_SPACING := 96.0
const WALKERS_PER_FLOOR := 100
const CROWD_COVER := 0.15
const COLUMN_HEIGHT := 20
## A steered walker turns round at these, short of the walls.
const PATROL := Vector2(40, 2000)

var scene: String
var size := Vector2(16, 16)
var solids: Array[Rect2] = []
var positions := PackedVector2Array()
var velocities := PackedVector2Array()

var _random := RandomNumberGenerator.new()
var _side := 0.0


func _init(name: String, count: int) -> void:
	scene = name
	_random.seed = 1
	match scene:
		"walkers", "steered", "small", "frozen":
			_lay_walkers(count)
		"crowd":
			_lay_crowd(count)
		"pile", "resting":
			_lay_pile(count)
		"static":
			for index in count:
				solids.append(Rect2(index * 16, 0, 16, 16))
			positions.append(Vector2(8, -8))
			velocities.append(Vector2.ZERO)


## `tolerance` is how far, in pixels, this engine lets solids overlap.
func is_right(bodies: Array, tolerance: float) -> bool:
	for index in bodies.size():
		if not _is_in_place(bodies[index], index, tolerance):
			return false
	return scene not in ["crowd", "pile", "resting"] or not _any_overlap(bodies, tolerance)


func _is_in_place(body: Node2D, index: int, tolerance: float) -> bool:
	var start := positions[index]
	match scene:
		"crowd":
			return Rect2(0, 0, _side, _side).has_point(body.position) and body.velocity.length() > 1
		"pile", "resting", "static":
			var level := index % COLUMN_HEIGHT
			return absf(body.position.y + 8 + level * 16) <= tolerance * (level + 1)
		"frozen":
			return body.position == start
	var full_speed := is_equal_approx(absf(body.velocity.x), absf(velocities[index].x))
	return (
		full_speed and body.position.x != start.x and absf(body.position.y - start.y) <= tolerance
	)


func _any_overlap(bodies: Array, tolerance: float) -> bool:
	var points := PackedVector2Array(
		bodies.map(func(body: Node2D) -> Vector2: return body.position)
	)
	points.sort()
	for first in points.size():
		var second := first + 1
		while second < points.size() and points[second].x - points[first].x < size.x - tolerance:
			if absf(points[second].y - points[first].y) < size.y - tolerance:
				return true
			second += 1
	return false


func _lay_walkers(count: int) -> void:
	size = Vector2(12, 14)
	for index in count:
		var top := floorf(index / float(WALKERS_PER_FLOOR)) * FLOOR_SPACING
		if index % WALKERS_PER_FLOOR == 0:
			for tile in FLOOR_TILES:
				solids.append(Rect2(tile * 16, top, 16, 16))
			solids.append(Rect2(0, top - 16, 16, 16))
			solids.append(Rect2((FLOOR_TILES - 1) * 16, top - 16, 16, 16))
		positions.append(Vector2(_random.randi_range(int(PATROL.x), int(PATROL.y)), top - 7))
		velocities.append(Vector2(_random.randf_range(60, 120) * (1 if index % 2 else -1), 0))


func _lay_crowd(count: int) -> void:
	size = Vector2(12, 12)
	_side = ceilf(sqrt(count * size.x * size.y / CROWD_COVER))
	for corner: Vector2 in [Vector2(-16, -16), Vector2(_side, _side)]:
		solids.append(Rect2(-16, corner.y, _side + 32, 16))
		solids.append(Rect2(corner.x, 0, 16, _side))
	var across := ceili(sqrt(count))
	for index in count:
		var cell := Vector2(index % across, floorf(index / float(across)))
		positions.append((cell + Vector2(0.5, 0.5)) * _side / across)
		velocities.append(Vector2.from_angle(_random.randf() * TAU) * 100)


func _lay_pile(count: int) -> void:
	var spacing := 16.0 if scene == "resting" else 18.0
	solids.append(Rect2(-32, 0, count + 64, 32))
	for index in count:
		var column := floorf(index / float(COLUMN_HEIGHT))
		positions.append(Vector2(column * 20, 8 - spacing * (1 + index % COLUMN_HEIGHT)))
		velocities.append(Vector2.ZERO)
