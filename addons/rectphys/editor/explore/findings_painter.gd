@tool
extends RefCounted
## Draws what a search found over the level.

const RectEditorMessages := preload("../wire/messages.gd")
const RectExplorer := preload("explorer.gd")
const FindingStyles := preload("finding_styles.gd")
const RectOverlays := preload("../overlays.gd")
const Painter := preload("../../nodes/support/shape_painter.gd")
const RectPen := preload("../preview/pen.gd")
const Scene := preload("../scene.gd")

const _AREA_COLOR := Color(0.27, 0.85, 0.6, 0.12)
const _BORDER_COLOR := Color(0.3, 1.0, 0.65, 0.6)
const _RUN_COLOR := Color(1.0, 0.85, 0.3)
## The risk at which the run has the colour of the hardest.
const _REDDEST := 0.5
const _OUTDATED_ALPHA := 0.4
const _RING_RADIUS := 12.0
const _MOST_LABELS := 8
## A step this many times the hero's size is a portal's, and is not drawn.
const _LEAP := 3.0

var _explorer: RectExplorer
var _area := PackedVector2Array()
var _mesh := ArrayMesh.new()


func _init(explorer: RectExplorer) -> void:
	_explorer = explorer


func draw(overlay: Control, overlays: RectOverlays) -> void:
	var outline := _explorer.outline()
	if outline.is_empty():
		return
	var view := Scene.view() * _explorer.space()
	var box := Painter.box_of(outline)
	# The area is of the hero's middle, and the run of its origin.
	var middle := view.translated_local(box.get_center())
	var found := _explorer.found
	var marks := found.marks if found.marks else _explorer.outdated.marks
	if marks and overlays.is_on("Reach"):
		overlays.explain("where the hero can get to", _AREA_COLOR, RectOverlays.RectMark.PATCH)
		_draw_area(overlay, view, marks.area)
		if marks.border:
			overlay.draw_multiline(view * marks.border, _faded(_BORDER_COLOR))
	var path: Variant = found.path if found.path != null else _explorer.outdated.path
	var pen := RectPen.new(overlay, middle)
	var chosen := _explorer.chosen
	var has_other_path := chosen != null and not chosen.path.is_empty()
	if path and overlays.is_on("Run"):
		overlays.explain("the run, redder where it is hard", _RUN_COLOR)
		var risks: PackedFloat32Array = found.marks.risks if found.marks else PackedFloat32Array()
		_draw_run(pen, path, risks, box.size.length(), found.path == null or has_other_path)
	if not overlays.is_on("Findings"):
		return
	if has_other_path:
		overlays.explain("the run of this finding", FindingStyles.color(chosen.kind))
		_draw_path(pen, chosen.path, box.size.length(), FindingStyles.color(chosen.kind))
	if marks:
		_draw_rings(overlay, overlays, view, marks.findings)
	if _explorer.shown_fix():
		overlays.explain(
			"what the fix changes", FindingStyles.color("fix"), RectOverlays.RectMark.PATCH
		)
		for edit: RectEditorMessages.RectLevelEdit in _explorer.shown_fix().edits:
			_draw_edit(RectPen.new(overlay, view), edit)


## The harder a stretch is, the redder.
func _draw_run(
	pen: RectPen,
	path: PackedVector2Array,
	risks: PackedFloat32Array,
	hero_size: float,
	is_dim: bool
) -> void:
	var start := 0
	for end in range(1, path.size()):
		var risk := risks[start] if start < risks.size() else 0.0
		if end == path.size() - 1 or (end < risks.size() and risks[end] != risk):
			var color := _RUN_COLOR.lerp(
				FindingStyles.color("hard"), sqrt(minf(risk / _REDDEST, 1))
			)
			_draw_path(
				pen, path.slice(start, end + 1), hero_size, _dimmed(color) if is_dim else color
			)
			start = end


func _draw_rings(
	overlay: Control, overlays: RectOverlays, view: Transform2D, findings: Array
) -> void:
	for finding: RectEditorMessages.RectFinding in findings:
		var is_chosen := finding == _explorer.chosen
		var is_mended: bool = (
			finding.kind == "blocked" and _explorer.chosen and _explorer.chosen.edits
		)
		if finding.edits or is_mended or (finding.kind == "bypassed" and not is_chosen):
			continue
		var label := FindingStyles.label(finding.kind)
		var color := FindingStyles.color(finding.kind)
		var is_named := is_chosen and finding.places.size() <= _MOST_LABELS
		for place in finding.places:
			overlays.explain(label, color, RectOverlays.RectMark.RING)
			_ring(overlay, view * place, label if is_named else "", _faded(color))


## A ghost of the level as a fix would leave it.
func _draw_edit(pen: RectPen, edit: RectEditorMessages.RectLevelEdit) -> void:
	var color := FindingStyles.color("fix")
	var after := Rect2(edit.box.position + edit.offset, edit.box.size)
	var corners := Scene.corners(after)
	pen.ghost(corners, color)
	var label := (
		{"add_block": "add", "move": "move here", "remove": "remove"}.get(edit.action, "") as String
	)
	if edit.action == "move":
		pen.link(edit.box.get_center(), after.get_center(), color)
	elif edit.action == "remove":
		pen.path([corners[0], corners[2]], color)
		pen.path([corners[1], corners[3]], color)
	elif edit.action == "set":
		label = "%s: %s" % [edit.setting.capitalize(), edit.value]
	pen.label(Vector2(after.get_center().x, after.end.y), label, color.lightened(0.6), 1)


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


func _draw_path(pen: RectPen, points: PackedVector2Array, hero_size: float, color: Color) -> void:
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
	RectPen.new(overlay, Transform2D.IDENTITY).label(below, text, color.lightened(0.6), 1)
