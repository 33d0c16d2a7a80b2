@tool
extends RefCounted
## Draws over the viewport what parts there are, and how they are joined.

const Describe := preload("../../sync/describe.gd")
const Outlines := preload("../../sync/outlines.gd")
const RectOverlays := preload("../overlays.gd")
const Painter := preload("../../nodes/support/shape_painter.gd")
const RectPen := preload("../preview/pen.gd")
const Pieces := preload("pieces.gd")
const Resources := preload("../../sync/resources.gd")
const Scene := preload("../scene.gd")
const ShapeTools := preload("../gizmos/shape_tools.gd")
const Spawners := preload("spawners.gd")
const RectSurvey := preload("survey.gd")

## A channel with more lines than this shows only those of the selected nodes, in any case.
const _MOST_LINES := 12
const _MOST_SELECTED_LINES := 200
## A badge's side in the level's pixels, and its limits on the screen. A smaller one is not drawn.
const _BADGE := 8.0
const _SMALLEST_BADGE := 6.0
const _LARGEST_BADGE := 16.0
## The parts that a body's art does not show.
const _UNSEEN: Array[String] = [
	"RectDoor", "RectCrumbling", "RectRaft", "RectSpawner", "RectTimer", "RectWind"
]
## More icons than this on the screen would hide the level.
const _MOST_ICONS := 300
const _CHANNEL_COLORS: Array[Color] = [
	Color("ffb224"),
	Color("4cc3ff"),
	Color("ff7ab8"),
	Color("8ee86b"),
	Color("b9a2ff"),
	Color("ff8a65")
]

var _survey: RectSurvey


func _init(survey: RectSurvey) -> void:
	_survey = survey


## Each as {from, to, color, label}, in the scene's global space.
func lines(shows_all := false) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	var selected := EditorInterface.get_selection().get_selected_nodes()
	selected.append_array(selected.map(Spawners.template_of).filter(is_instance_valid))
	var names := _survey.channel_names()
	for channel in _survey.channels():
		var color := _CHANNEL_COLORS[names.find(channel.name) % _CHANNEL_COLORS.size()]
		for pair in _pairs(channel, selected, shows_all):
			var line := {"from": pair[0].global_position(), "to": pair[1].global_position()}
			found.append(line.merged({"color": color, "label": channel.name}))
	for body in _survey.bodies():
		for part in body.parts:
			var end := Resources.end_of(Resources.link_of(part), body) as Node2D
			if end == null or Spawners.is_held(end) and end.get_parent() == body:
				continue
			if shows_all or body in selected or end in selected:
				var line := {"from": body.to_global(body.shape_offset), "to": end.global_position}
				found.append(line.merged({"color": Painter.color_of_part(part), "label": ""}))
	return found


func badge_side() -> float:
	var scale := EditorInterface.get_editor_scale()
	var side := minf(_BADGE * Scene.view().get_scale().x, _LARGEST_BADGE * scale)
	return side if side >= _SMALLEST_BADGE * scale else 0.0


func draw(overlay: Control, overlays: RectOverlays) -> void:
	if overlays.is_on("Badges") and badge_side() > 0:
		_draw_badges(overlay)
	var shows_all := overlays.is_on("All Links")
	if not shows_all and not overlays.is_on("Links"):
		return
	var pen := RectPen.new(overlay, Scene.view())
	for line in lines(shows_all):
		pen.link(line.from, line.to, line.color)
		overlays.explain('channel "%s"' % line.label if line.label else "leads to", line.color)
	for body in _survey.bodies() if shows_all else Scene.selected_bodies():
		for part in body.parts:
			if part is RectSpring:
				_draw_reach(pen, body, part)


func _draw_badges(overlay: Control) -> void:
	var view := Scene.view().affine_inverse() * Rect2(Vector2.ZERO, overlay.size)
	var shown: Array[RectBody] = []
	for body in _survey.bodies():
		if view.grow(256).has_point(body.global_position) and body.is_visible_in_tree():
			shown.append(body)
	for body in shown if shown.size() <= _MOST_ICONS else Scene.selected_bodies():
		var parts := Describe.parts_of(body).filter(_needs_badge.bind(body))
		if parts:
			_draw_icons(overlay, body, parts)


func _needs_badge(part: RectPart, body: RectBody) -> bool:
	if part is RectRoom:
		return false
	var has_art := body.show_shape or ShapeTools.has_sprite(body)
	# A lock draws its keyhole, and timed spikes are no door to a designer.
	if has_art and part is RectDoor and (part.spend and body.show_shape or part != body.parts[0]):
		return false
	return not has_art or Resources.type_of(part) in _UNSEEN


func _pairs(
	channel: RectSurvey.RectChannel, selected: Array[Node], shows_all: bool
) -> Array[Array]:
	var pairs: Array[Array] = []
	var is_few := shows_all and channel.sources.size() * channel.targets.size() <= _MOST_LINES
	var chosen := channel.sources.filter(
		func(end: RectSurvey.RectEnd) -> bool: return end.node in selected
	)
	for target in channel.targets:
		for source in channel.sources if is_few or target.node in selected else chosen:
			if pairs.size() == _MOST_SELECTED_LINES:
				return pairs
			pairs.append([source, target])
	return pairs


## How far a spring throws. The selected one also gets the arcs that the engine plays.
func _draw_reach(pen: RectPen, body: RectBody, spring: RectSpring) -> void:
	var way := body.global_transform.basis_xform(spring.direction).normalized()
	var world := Describe.world_of(body)
	var reach := spring.height * (world.global_scale.x if world else 1.0)
	var edge := 0.0
	var centre := body.to_global(body.shape_offset)
	for point in body.global_transform * Outlines.of_body(body):
		edge = maxf(edge, (point - centre).dot(way))
	var color := Color(Painter.color_of_part(spring), 0.7)
	pen.link(centre + way * edge, centre + way * (edge + reach), color)


func _draw_icons(overlay: Control, body: RectBody, parts: Array) -> void:
	var box := Painter.box_of(Scene.view_of(body) * Outlines.of_body(body))
	var side := badge_side()
	var corner := box.get_center() - Vector2(side * parts.size(), side) / 2
	# Inside a small body it would hide the art.
	if not body.show_shape or box.size.x < side * parts.size() or box.size.y < 3 * side:
		corner.y = box.position.y - side - 4
	for part: RectPart in parts:
		var place := Rect2(corner.round(), Vector2(side, side))
		overlay.draw_circle(
			place.get_center(), side * 0.68, Color(0.1, 0.1, 0.13, 0.75), true, -1, true
		)
		var type := Resources.type_of(part)
		overlay.draw_texture_rect(
			Pieces.icon_of(type.to_snake_case() if type else "rect_part"), place, false
		)
		corner.x += side
