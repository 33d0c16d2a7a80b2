class_name RectOverlap
extends RefCounted
## One thing that [method RectWorld.query_point] or [method RectWorld.query_shape] found.

const _Link := preload("../wire/link.gd")
const _Numbers := preload("../wire/numbers.gd")

## A [RectBody] or a [TileMapLayer].
var body: Node2D
## The tile, when [member body] is a layer.
var cell: Vector2i


func _init(link: _Link = null, rows := PackedFloat64Array(), at := 0) -> void:
	if link != null:
		body = link.node_at(int(rows[at]))
		cell = Vector2i(int(rows[at + _Numbers.ROW_CELL_X]), int(rows[at + _Numbers.ROW_CELL_Y]))
