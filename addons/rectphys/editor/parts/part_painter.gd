@tool
extends RefCounted
## Draws over the viewport what parts there are, and how they are joined.

const Describe := preload("../../sync/describe.gd")
const Outlines := preload("../../sync/outlines.gd")
const Painter := preload("../../nodes/support/shape_painter.gd")
const Pen := preload("../preview/pen.gd")
const Pieces := preload("pieces.gd")
const Resources := preload("../../sync/resources.gd")
const Scene := preload("../scene.gd")
const Survey := preload("survey.gd")

## A channel with more lines than this, such as the coins that a goal asks for, shows only those of
## the selected nodes.
const _MOST_LINES := 12
const _MOST_SELECTED_LINES := 200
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

var _survey: Survey


func _init(survey: Survey) -> void:
	_survey = survey


## Each as {from, to, color, label}, in the scene's global space.
func lines() -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	var selected := EditorInterface.get_selection().get_selected_nodes()
	var names := _survey.channel_names()
	for channel in _survey.channels():
		var color := _CHANNEL_COLORS[names.find(channel.name) % _CHANNEL_COLORS.size()]
		for pair in _pairs(channel, selected):
			var line := {"from": pair[0].global_position(), "to": pair[1].global_position()}
			found.append(line.merged({"color": color, "label": channel.name}))
	for body in _survey.bodies():
		for part in body.parts:
			var end := Resources.end_of(Resources.link_of(part), body) as Node2D
			if end != null:
				var line := {"from": body.to_global(body.shape_offset), "to": end.global_position}
				found.append(line.merged({"color": Painter.color_of_part(part), "label": ""}))
	return found


func draw(overlay: Control) -> void:
	var pen := Pen.new(overlay, Scene.view())
	var labelled := {}
	for line in lines():
		pen.link(line.from, line.to, line.color)
		if line.label and [line.to, line.label] not in labelled:
			labelled[[line.to, line.label]] = true
			pen.label(line.from.lerp(line.to, 0.5), line.label, line.color, -0.4)
	var view := Scene.view().affine_inverse() * Rect2(Vector2.ZERO, overlay.size)
	var shown: Array[RectBody] = []
	for body in _survey.bodies():
		if view.grow(256).has_point(body.global_position) and body.is_visible_in_tree():
			shown.append(body)
	for body in shown if shown.size() <= _MOST_ICONS else Scene.selected_bodies():
		var parts := Describe.parts_of(body)
		for part: RectPart in parts:
			if part is RectSpring:
				_draw_reach(pen, body, part)
		_draw_icons(overlay, body, parts)


func _pairs(channel: Survey.Channel, selected: Array[Node]) -> Array[Array]:
	var pairs: Array[Array] = []
	var is_few := channel.sources.size() * channel.targets.size() <= _MOST_LINES
	var chosen := channel.sources.filter(func(end: Survey.End) -> bool: return end.node in selected)
	for target in channel.targets:
		for source in channel.sources if is_few or target.node in selected else chosen:
			if pairs.size() == _MOST_SELECTED_LINES:
				return pairs
			pairs.append([source, target])
	return pairs


## How far a spring throws. The selected one also gets the arcs that the engine plays.
func _draw_reach(pen: Pen, body: RectBody, spring: RectSpring) -> void:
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
	var side := 16.0 * EditorInterface.get_editor_scale()
	var corner := box.get_center() - Vector2(side * parts.size(), side) / 2
	# Inside a small body it would hide the art.
	if box.size.x < side * (parts.size() + 2) or box.size.y < 4 * side:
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
