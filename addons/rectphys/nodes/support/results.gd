extends RefCounted
## Turns the rows of an answer into the dictionaries that Godot's own queries give.

const Link := preload("../../wire/link.gd")
const Numbers := preload("../../wire/numbers.gd")


## `outward` is the world's global transform.
static func hit(link: Link, rows: PackedFloat64Array, at: int, outward: Transform2D) -> Dictionary:
	var collider := link.node_at(int(rows[at]))
	var id := collider.get_instance_id() if collider else 0
	var point := outward * Vector2(rows[at + Numbers.ROW_X], rows[at + Numbers.ROW_Y])
	var normal := Vector2(rows[at + Numbers.ROW_NORMAL_X], rows[at + Numbers.ROW_NORMAL_Y])
	return {
		"collider": collider,
		"collider_id": id,
		"rid": rid_from_int64(id),
		"shape": 0,
		"cell": Vector2i(int(rows[at + Numbers.ROW_CELL_X]), int(rows[at + Numbers.ROW_CELL_Y])),
		"position": point,
		"point": point,
		"normal": outward.basis_xform(normal).normalized(),
	}


static func hits(
	link: Link, rows: PackedFloat64Array, outward: Transform2D, most: int
) -> Array[Dictionary]:
	var results: Array[Dictionary] = []
	for at in range(0, mini(rows.size(), most * Numbers.ROW_WIDTH), Numbers.ROW_WIDTH):
		results.append(hit(link, rows, at, outward))
	return results
