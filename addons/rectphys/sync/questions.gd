extends RefCounted
## Puts shapes into questions for a world's port. `_state/questions.py` lays out both ways.

const Link := preload("../wire/link.gd")
const Numbers := preload("../wire/numbers.gd")
const Outlines := preload("outlines.gd")
const PipePort := preload("../wire/pipe_port.gd")
const Requests := preload("../wire/requests.gd")
const WorldSync := preload("world_sync.gd")

const CAST := Numbers.Question.CAST


## `rest` are the question's arguments after its shape. The polygon is about `origin`.
static func of_polygon(
	sync: WorldSync, question: int, points: PackedVector2Array, origin: Vector2, rest: Array
) -> PackedFloat64Array:
	var heading := [origin, 0.0, Vector2.ZERO, 0.0]
	var rows := PackedFloat64Array([Numbers.NOT_CONVEX])
	if not points.is_empty():
		rows = sync.link.port.callv(&"ask", [question] + heading + [points.size(), points] + rest)
	if rows.size() != 1:
		return rows
	var numbers := PipePort.flatten(heading + [Numbers.PROBE_IS_SET] + rest)
	var answer: Variant = sync.request(
		Requests.ask_of_polygon(sync.link.id, question, points, numbers)
	)
	return answer if answer != null else PackedFloat64Array()


## The same for a Rect2, or a polygon as a PackedVector2Array.
static func of_shape(
	sync: WorldSync, question: int, shape: Variant, rest: Array
) -> PackedFloat64Array:
	if shape is PackedVector2Array:
		return of_polygon(sync, question, shape, Vector2.ZERO, rest)
	if shape is not Rect2 and shape is not Rect2i:
		var text := "shape must be a Rect2 or a PackedVector2Array, got %s"
		WorldSync.Repeats.report(sync.world, text % type_string(typeof(shape)))
		return []
	var box := Rect2(shape.abs())
	var centre := [box.position.x + box.size.x / 2, box.position.y + box.size.y / 2]
	return sync.link.port.callv(&"ask", [question] + centre + [0.0, box.size, 0.0, 0] + rest)


## Casts pieces, as outlines.gd has them, from a place in the world. The rows are all that they
## start in, if the options ask for that, or else the first thing on their way.
static func sweep(
	sync: WorldSync,
	pieces: Array,
	place: Transform2D,
	motion: Vector2,
	mask: int,
	options: int,
	skips: PackedInt32Array
) -> PackedFloat64Array:
	var found := PackedFloat64Array()
	for piece: Variant in pieces:
		var rows: PackedFloat64Array
		var box: Vector3 = Outlines.scaled_box(piece, place) if piece is Vector3 else Vector3.ZERO
		if box:
			var size := Vector2(box.x, box.y)
			rows = sync.link.port.ask(
				CAST, place.origin, place.x.angle(), size, box.z, 0, mask, options, motion, skips
			)
		else:
			var points := Transform2D(place.x, place.y, Vector2.ZERO) * Outlines.polygon(piece)
			rows = of_polygon(sync, CAST, points, place.origin, [mask, options, motion, skips])
		if found.is_empty() or (rows and rows[Numbers.ROW_FRACTION] < found[Numbers.ROW_FRACTION]):
			found = rows
		elif rows and rows[Numbers.ROW_FRACTION] == 0.0 and options & Numbers.FROM_INSIDE:
			found.append_array(rows)
	return found


## The answer to RAYS when none could be cast.
static func misses(ends: PackedVector2Array) -> PackedFloat64Array:
	var answer := PackedFloat64Array()
	answer.resize(Numbers.ROW_WIDTH * ends.size())
	for index in ends.size():
		answer[index] = Numbers.MISS
		answer[3 * ends.size() + 2 * index] = ends[index].x
		answer[3 * ends.size() + 2 * index + 1] = ends[index].y
		answer[7 * ends.size() + index] = 1.0
	return answer


static func options(bodies: bool, areas: bool, from_inside := false) -> int:
	var bits := (Numbers.BODIES if bodies else 0) | (Numbers.AREAS if areas else 0)
	return bits | Numbers.FROM_INSIDE if from_inside else bits
