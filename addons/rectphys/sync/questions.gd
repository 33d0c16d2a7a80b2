extends RefCounted
## Puts shapes into questions for a world's port. `_state/questions.py` lays out both ways.

const RectLink := preload("../wire/link.gd")
const RectNumbers := preload("../wire/numbers.gd")
const Outlines := preload("outlines.gd")
const RectPipePort := preload("../wire/pipe_port.gd")
const Requests := preload("../wire/requests.gd")
const RectWorldSync := preload("world_sync.gd")


## `rest` are the question's arguments after its shape. The polygon is about `origin`.
static func of_polygon(
	sync: RectWorldSync, question: int, points: PackedVector2Array, origin: Vector2, rest: Array
) -> PackedFloat64Array:
	var heading := [origin, 0.0, Vector2.ZERO, 0.0]
	var rows := PackedFloat64Array([RectNumbers.NOT_CONVEX])
	if not points.is_empty():
		rows = sync.link.port.callv(&"ask", [question] + heading + [points.size(), points] + rest)
	if rows.size() != 1:
		return rows
	var numbers := RectPipePort.flatten(heading + [RectNumbers.PROBE_IS_SET] + rest)
	var answer: Variant = sync.request(
		Requests.ask_of_polygon(sync.link.id, question, points, numbers)
	)
	return answer if answer != null else PackedFloat64Array()


## The same for a Rect2, or a polygon as a PackedVector2Array.
static func of_shape(
	sync: RectWorldSync, question: int, shape: Variant, rest: Array
) -> PackedFloat64Array:
	if shape is PackedVector2Array:
		return of_polygon(sync, question, shape, Vector2.ZERO, rest)
	if shape is not Rect2 and shape is not Rect2i:
		var text := "shape must be a Rect2 or a PackedVector2Array, got %s"
		RectWorldSync.Repeats.report(sync.world, text % type_string(typeof(shape)))
		return []
	var box := Rect2(shape.abs())
	var centre := [box.position.x + box.size.x / 2, box.position.y + box.size.y / 2]
	return sync.link.port.callv(&"ask", [question] + centre + [0.0, box.size, 0.0, 0] + rest)


## Asks TRUE_CAST or TRUE_SWEEP of pieces, as outlines.gd has them, at a place in the world.
static func sweep(
	sync: RectWorldSync,
	question: int,
	pieces: Array,
	place: Transform2D,
	motion: Vector2,
	filters: Vector2i,
	margin: float,
	skips: PackedInt32Array
) -> PackedFloat64Array:
	var found := PackedFloat64Array()
	var mask := filters.x
	for piece: Variant in pieces:
		var rows: PackedFloat64Array
		var box: Vector3 = Outlines.scaled_box(piece, place) if piece is Vector3 else Vector3.ZERO
		if box:
			var size := Vector2(box.x, box.y)
			var angle := place.x.angle()
			rows = sync.link.port.ask(
				question,
				place.origin,
				angle,
				size,
				box.z,
				0,
				mask,
				filters.y,
				motion,
				margin,
				skips
			)
		else:
			var points := Transform2D(place.x, place.y, Vector2.ZERO) * Outlines.polygon(piece)
			var rest := [mask, filters.y, motion, margin, skips]
			rows = of_polygon(sync, question, points, place.origin, rest)
		if question == RectNumbers.Question.TRUE_SWEEP:
			found.append_array(rows)
		elif found.is_empty() or (rows and rows[0] < found[0]):
			found = rows
		elif rows and rows[0] == found[0]:
			found.append_array(rows.slice(1))
	return found


## The answer to RAYS when none could be cast.
static func misses(ends: PackedVector2Array) -> PackedFloat64Array:
	var answer := PackedFloat64Array()
	answer.resize(RectNumbers.ROW_WIDTH * ends.size())
	for index in ends.size():
		answer[index] = RectNumbers.MISS
		answer[3 * ends.size() + 2 * index] = ends[index].x
		answer[3 * ends.size() + 2 * index + 1] = ends[index].y
		answer[7 * ends.size() + index] = 1.0
	return answer


static func options(bodies: bool, areas: bool, from_inside := false) -> int:
	var bits := (RectNumbers.BODIES if bodies else 0) | (RectNumbers.AREAS if areas else 0)
	return bits | RectNumbers.FROM_INSIDE if from_inside else bits
