extends RefCounted
## Turns the rows of an answer into the dictionaries that Godot's own queries give.

const RectLink := preload("../../wire/link.gd")
const RectNumbers := preload("../../wire/numbers.gd")


## Of plain rows. A tile layer is there once, as it is one body in Godot.
static func overlaps(link: RectLink, rows: PackedFloat64Array, most: int) -> Array[Dictionary]:
	var results: Array[Dictionary] = []
	var slots := {}
	for at in range(0, rows.size(), RectNumbers.ROW_WIDTH):
		if rows[at] not in slots and results.size() < most:
			slots[rows[at]] = true
			results.append(_collider(link, rows, at))
	return results


## Of the answer to TRUE_CAST, with each node once. `outward` is the world's global transform.
static func collisions(
	link: RectLink, rows: PackedFloat64Array, outward: Transform2D, most: int
) -> Array[Dictionary]:
	var results: Array[Dictionary] = []
	var ids := PackedInt64Array()
	for at in range(1, rows.size(), RectNumbers.COLLISION_WIDTH):
		var result := _collider(link, rows, at)
		if result.collider_id in ids or results.size() >= most:
			continue
		ids.append(result.collider_id)
		result.point = outward * vector(rows, at + RectNumbers.COLLISION_X)
		result.normal = (
			outward.basis_xform(vector(rows, at + RectNumbers.COLLISION_NORMAL_X)).normalized()
		)
		result.linear_velocity = outward.basis_xform(
			vector(rows, at + RectNumbers.COLLISION_VELOCITY_X)
		)
		results.append(result)
	return results


static func vector(rows: PackedFloat64Array, at: int) -> Vector2:
	return Vector2(rows[at], rows[at + 1]) if at < rows.size() else Vector2.ZERO


static func _collider(link: RectLink, rows: PackedFloat64Array, at: int) -> Dictionary:
	var collider := link.node_at(int(rows[at]))
	var id := collider.get_instance_id() if collider else 0
	var cell := Vector2i(
		int(rows[at + RectNumbers.ROW_CELL_X]), int(rows[at + RectNumbers.ROW_CELL_Y])
	)
	return {
		"collider": collider, "collider_id": id, "rid": rid_from_int64(id), "shape": 0, "cell": cell
	}
