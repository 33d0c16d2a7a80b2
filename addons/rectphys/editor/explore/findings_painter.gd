@tool
extends RefCounted
## Draws what a search found over the level.

const Describe := preload("../../sync/describe.gd")
const EditorMessages := preload("../wire/messages.gd")
const Explorer := preload("explorer.gd")
const Heroes := preload("heroes.gd")
const Outlines := preload("../../sync/outlines.gd")
const Painter := preload("../../nodes/support/shape_painter.gd")
const Pen := preload("../preview/pen.gd")
const Scene := preload("../scene.gd")

const _AREA_COLOR := Color(0.27, 0.85, 0.6, 0.2)
const _BORDER_COLOR := Color(0.3, 1.0, 0.65, 0.9)
const _RUN_COLOR := Color(1.0, 0.85, 0.3)
const _UNREACHED_COLOR := Color(1.0, 0.6, 0.75)
const _TRAP_COLOR := Color(1.0, 0.65, 0.3)
const _TIGHT_COLOR := Color(0.59, 0.86, 1.0)
const _OUTDATED_ALPHA := 0.4
const _RING_RADIUS := 12.0
const _MOST_LABELS := 8
## A step this many times the hero's size is a portal's, and is not drawn.
const _LEAP := 3.0

var _explorer: Explorer
var _area := PackedVector2Array()
var _mesh := ArrayMesh.new()


func _init(explorer: Explorer) -> void:
	_explorer = explorer


func draw(overlay: Control) -> void:
	var hero := _explorer.hero
	if not Heroes.is_hero(hero):
		return
	var world := Describe.world_of(hero)
	var view := Scene.view_of(world)
	var local := world.global_transform.affine_inverse() * hero.global_transform
	var box := Painter.box_of(Transform2D(local.x, local.y, Vector2.ZERO) * Outlines.of_body(hero))
	# The area is of the hero's middle, and the run of its origin.
	var middle := view.translated_local(box.get_center())
	var found := _explorer.found
	var marks := found.marks if found.marks else _explorer.outdated.marks
	if marks:
		_draw_area(overlay, view, marks.area)
		if marks.border:
			overlay.draw_multiline(view * marks.border, _faded(_BORDER_COLOR))
	var path: Variant = found.path if found.path != null else _explorer.outdated.path
	if path != null:
		var color := _RUN_COLOR if found.path != null else _dimmed(_RUN_COLOR)
		_draw_path(Pen.new(overlay, middle), path, box.size.length(), color)
	if marks:
		_draw_rings(overlay, view, middle, marks)


func _draw_rings(
	overlay: Control, view: Transform2D, middle: Transform2D, marks: EditorMessages.Marks
) -> void:
	for each: EditorMessages.Unreached in marks.unreached:
		var text := "not reached" if marks.unreached.size() <= _MOST_LABELS else ""
		_ring(overlay, view * each.position, text, _faded(_UNREACHED_COLOR))
	for place in marks.traps:
		_ring(overlay, view * place, "trap", _faded(_TRAP_COLOR))
	for press: EditorMessages.TightPress in marks.tight:
		var ticks := press.early + press.late + 1
		var text := "tight: 1 tick" if ticks == 1 else "tight: %d ticks" % ticks
		_ring(overlay, middle * press.position, text, _faded(_TIGHT_COLOR))


## A mark's colour, dimmed while the marks are those of an earlier search.
func _faded(color: Color) -> Color:
	return color if _explorer.found.marks else _dimmed(color)


func _dimmed(color: Color) -> Color:
	return Color(color, color.a * _OUTDATED_ALPHA)


func _draw_area(overlay: Control, view: Transform2D, triangles: PackedVector2Array) -> void:
	if triangles.is_empty():
		return
	if triangles != _area:
		_area = triangles
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = triangles
		_mesh.clear_surfaces()
		_mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	overlay.draw_mesh(_mesh, null, view, _faded(_AREA_COLOR))


func _draw_path(pen: Pen, points: PackedVector2Array, hero_size: float, color: Color) -> void:
	var start := 0
	for end in range(1, points.size() + 1):
		if end == points.size() or points[end].distance_to(points[end - 1]) > _LEAP * hero_size:
			pen.path(points.slice(start, end), color)
			start = end


func _ring(overlay: Control, at: Vector2, text: String, color: Color) -> void:
	var scale := EditorInterface.get_editor_scale()
	var radius := _RING_RADIUS * scale
	if not Rect2(Vector2.ZERO, overlay.size).grow(radius).has_point(at):
		return
	overlay.draw_circle(at, radius, Color(0, 0, 0, 0.6 * color.a), false, 3.5 * scale, true)
	overlay.draw_circle(at, radius, color, false, 2 * scale, true)
	# A part's icon is above its body.
	var below := at + Vector2(0, radius)
	Pen.new(overlay, Transform2D.IDENTITY).label(below, text, color.lightened(0.6), 1)
