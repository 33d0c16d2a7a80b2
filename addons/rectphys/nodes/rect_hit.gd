class_name RectHit
extends RectOverlap
## The first thing in the way of a ray, a shape cast or a trial move.

## Where the ray or the shape stops, in the world's space.
var position: Vector2
## The normal of the surface, which points back toward what was cast.
var normal: Vector2
## How much of the way it got, from 0 to 1.
var fraction: float


func _init(link: _Link = null, rows := PackedFloat64Array(), at := 0) -> void:
	if link != null:
		super(link, rows, at)
		position = Vector2(rows[at + _Numbers.ROW_X], rows[at + _Numbers.ROW_Y])
		normal = Vector2(rows[at + _Numbers.ROW_NORMAL_X], rows[at + _Numbers.ROW_NORMAL_Y])
		fraction = rows[at + _Numbers.ROW_FRACTION]
