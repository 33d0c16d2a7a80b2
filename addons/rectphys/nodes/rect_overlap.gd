class_name RectOverlap
extends RefCounted
## One thing that [method RectWorld.query_point] or [method RectWorld.query_shape] found.

## A [RectBody] or a [TileMapLayer].
var body: Node2D
## The tile, when [member body] is a layer.
var cell: Vector2i
