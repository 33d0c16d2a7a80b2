@tool
extends RefCounted
## What a drag makes of each piece: one long one, a row of them, or the two ends of a route.

const Grid := preload("../gizmos/grid.gd")

## A stroke makes no more pieces than this.
const MOST := 200
## The pieces whose drag goes from where they start to where they lead.
const TWO_ENDED: Array[String] = ["Lift", "Raft", "Portal"]
## The pieces that a drag sizes, and along which axes.
const STRETCHED := {
	"Ground": Vector2i.ONE,
	"Door": Vector2i.ONE,
	"Locked Door": Vector2i.ONE,
	"Water": Vector2i.ONE,
	"Wind": Vector2i.ONE,
	"Pit": Vector2i.ONE,
	"Room": Vector2i.ONE,
	"Ledge": Vector2i.RIGHT,
	"Spikes": Vector2i.RIGHT,
	"Timed Spikes": Vector2i.RIGHT,
	"Ladder": Vector2i.DOWN,
}
const _SINGLE: Array[String] = ["Hero", "Walker", "Knight", "Tank", "Goal", "Base"]
## Those that need room to move.
const _SPACED: Array[String] = ["Enemy", "Chaser", "Enemy Tank", "Spawner", "Checkpoint"]
## The cells that walls keep to while Godot's grid snap is off, so that they meet.
const _CELL := Vector2(16, 16)
## A row that is less steep than this is level, and likewise upright.
const _LEVEL := 0.25


static func hint(piece: String) -> String:
	if piece in _SINGLE:
		return "Click to place it."
	if piece in TWO_ENDED:
		return "Drag from where it starts to where it leads."
	if piece == "Spawner":
		return "Click to place it. Put an enemy on it, and it makes those."
	if piece in STRETCHED:
		return "Drag to draw it, or click."
	return "Click for one, or drag for %s." % ("a wall" if piece == "Brick" else "a row")


## Where the pieces go. For a click, `to` is `from`. `grid` is as Grid gives it, or empty.
static func boxes(
	piece: String, size: Vector2, from: Vector2, to: Vector2, grid: Rect2
) -> Array[Rect2]:
	var cells := grid if grid.has_area() else Rect2(Vector2.ZERO, _CELL.min(size))
	var covered := _cell(from, cells).merge(_cell(to, cells))
	if piece == "Brick":
		return _filled(covered, size)
	var first := _around(to if piece in _SINGLE else from, size, grid)
	if from == to or piece in _SINGLE:
		return [first]
	var way := _straightened(to - from)
	if piece in TWO_ENDED:
		return [first, _around(from + way, size, grid)]
	var axes: Vector2i = STRETCHED.get(piece, Vector2i.ZERO)
	if not axes[way.abs().max_axis_index()]:
		return _row(first, way, size.max(_CELL) * (2 if piece in _SPACED else 1))
	for axis in 2:
		if not axes[axis]:
			covered.position[axis] = _cell(from, cells).position[axis]
			covered.size[axis] = size[axis]
	return [covered]


## The one cell that a point is in.
static func block(at: Vector2, grid: Rect2) -> Rect2:
	return _cell(at, grid if grid.has_area() else Rect2(Vector2.ZERO, _CELL))


## Its corner goes on the grid, so that its edges line up with its neighbours'.
static func _around(at: Vector2, size: Vector2, grid: Rect2) -> Rect2:
	var corner := at - size / 2
	return Rect2(Grid.snap(corner, grid) if grid.has_area() else corner.round(), size)


static func _cell(at: Vector2, cells: Rect2) -> Rect2:
	return Rect2(
		((at - cells.position) / cells.size).floor() * cells.size + cells.position, cells.size
	)


static func _straightened(way: Vector2) -> Vector2:
	var lesser := way.abs().min_axis_index()
	if absf(way[lesser]) < _LEVEL * absf(way[1 - lesser]):
		way[lesser] = 0
	return way


static func _row(first: Rect2, way: Vector2, pitch: Vector2) -> Array[Rect2]:
	var steps := maxf(absf(way.x) / pitch.x, absf(way.y) / pitch.y)
	var row: Array[Rect2] = []
	for index in mini(roundi(steps) + 1, MOST):
		row.append(Rect2(first.position + (way * index / steps).round(), first.size))
	return row


static func _filled(box: Rect2, size: Vector2) -> Array[Rect2]:
	var counts := Vector2i((box.size / size).ceil())
	var wall: Array[Rect2] = []
	for index in mini(counts.x * counts.y, MOST):
		var cell := Vector2(index % counts.x, floori(float(index) / counts.x))
		wall.append(Rect2(box.position + cell * size, size))
	return wall
