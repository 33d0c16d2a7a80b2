@tool
extends "plain_brush.gd"
## Draws a body that has no sprite yet as what it is, so that a level can be played without art.

const Fighters := preload("plain_fighters.gd")
const Outlines := preload("../../sync/outlines.gd")
const Painter := preload("shape_painter.gd")
const Players := preload("players.gd")
const Resources := preload("../../sync/resources.gd")
const Schema := preload("../../wire/schema.gd")

const _KIND_COLORS: Array[Color] = [Color("55617d"), Color("c98a3a"), Color("b08850")]


static func is_wanted(body: RectBodyNode) -> bool:
	return body.show_shape and not body.get_children().any(_is_art)


## Call this while the body draws. `flags` are those of a tick's update.
static func paint(body: RectBodyNode, flags: int) -> void:
	var outline := Outlines.of_body(body)
	var box := Painter.box_of(outline)
	var parts: Array = body.parts.filter(func(part: RectPart) -> bool: return part != null)
	var color := Painter.color_of_part(parts[0]) if parts else _KIND_COLORS[body.kind]
	var is_on := flags & Schema.ACTIVE != 0
	if body.controller != null:
		color = _color_of_creature(body, parts)
		if not Fighters.paint_tank(body, box, parts, color, flags):
			_creature(body, outline, color, flags)
			Fighters.paint_weapons(body, box, parts, flags)
		return
	if body.polygon.is_empty() and Fighters.paint_thing(body, box, parts, flags):
		return
	match Resources.type_of(parts[0]) if parts and body.polygon.is_empty() else "":
		"RectHazard" when body.corner_radius == 0.0:
			_spikes(body, box, color)
		"RectPickup" when body.corner_radius == 0.0 and box.size.x > box.size.y:
			_key(body, box, color)
		"RectCheckpoint":
			_flag(body, box, color if is_on else color.darkened(0.5))
		"RectGoal":
			_flag(body, box, color if is_on or not parts[0].channel else color.darkened(0.5))
			if not Engine.is_editor_hint() and body.rectphys_binding.is_reached:
				var corner := Vector2(box.get_center().x - 50, box.position.y - 6)
				var centred := HORIZONTAL_ALIGNMENT_CENTER
				body.draw_string(ThemeDB.fallback_font, corner, "Finished!", centred, 100, 12)
		"RectSwitch":
			body.draw_rect(_part_of(box, 0.15, 0.5 if is_on else 0.0, 0.7, 1.0), color)
			body.draw_rect(_part_of(box, 0.0, 0.7, 1.0, 1.0), _STEEL)
		"RectSpring":
			_spring(body, box, color)
		"RectLadder":
			_ladder(body, box, color)
		"RectWater", "RectWind":
			_fill(body, outline, Color(color, 0.4 if parts[0] is RectWater else 0.15))
			if parts[0] is RectWind:
				_gusts(body, box, parts[0].velocity.normalized() * 6, color)
		"RectPortal":
			_fill(body, outline, Color(color, 0.35))
			body.draw_polyline(outline + outline.slice(0, 1), color.lightened(0.3), 1.5)
		_:
			_block(body, outline, color.darkened(0.3) if is_on else color)


static func _is_art(node: Node) -> bool:
	return node is Sprite2D or node is AnimatedSprite2D or node is Polygon2D or node is Control


static func _color_of_creature(body: RectBodyNode, parts: Array) -> Color:
	if body.controller.rectphys_takes_input() and not Resources.has_type(parts, "RectHazard"):
		return Players.COLORS[maxi(body.controller.player - 1, 0)]
	if parts.is_empty():
		return Players.COLORS[0]
	var is_fighter := parts.any(func(part: RectPart) -> bool: return &"damage" in part)
	return Schema.RESOURCES.RectHazard.color if is_fighter else Painter.color_of_part(parts[0])


static func _creature(
	body: RectBodyNode, outline: PackedVector2Array, color: Color, flags: int
) -> void:
	var box := Painter.box_of(outline)
	if flags & Schema.CROUCHED and body.controller is RectPlatformer:
		var share: float = body.controller.crouch_height / absf(body.size.y * body.scale.y)
		outline = Transform2D.IDENTITY.scaled(Vector2(1, minf(share, 1.0))) * outline
		box = Painter.box_of(outline)
	_block(body, outline, color)
	var drop := signf(roundf(Fighters.way_of(body, flags).y)) * 0.18
	for across: float in [0.24, 0.48] if flags & Schema.FACES_LEFT else [0.4, 0.64]:
		body.draw_rect(_part_of(box, across, 0.25 + drop, 0.12, 0.5 + drop), _INK)


static func _spikes(body: RectBodyNode, box: Rect2, color: Color) -> void:
	var count := clampi(roundi(box.size.x / 8.0), 1, 512)
	for index in count:
		var tooth := _part_of(box, float(index) / count, 0.0, 1.0 / count, 1.0)
		var tip := Vector2(tooth.get_center().x, tooth.position.y)
		_fill(body, [Vector2(tooth.position.x, tooth.end.y), tip, tooth.end], color)


static func _key(body: RectBodyNode, box: Rect2, color: Color) -> void:
	var radius := box.size.y / 2
	body.draw_circle(
		box.position + Vector2(radius, radius), radius * 0.7, color, false, radius * 0.6
	)
	body.draw_rect(_part_of(box, 0.55, 0.35, 0.45, 0.65), color)
	body.draw_rect(_part_of(box, 0.8, 0.5, 0.2, 0.95), color)


static func _flag(body: RectBodyNode, box: Rect2, color: Color) -> void:
	var cloth := _part_of(box, 0.25, 0.0, 0.75, 0.5)
	var tip := Vector2(cloth.end.x, cloth.get_center().y)
	_fill(body, [cloth.position, tip, Vector2(cloth.position.x, cloth.end.y)], color)
	body.draw_rect(_part_of(box, 0.13, 0.0, 0.12, 1.0), _STEEL)


static func _spring(body: RectBodyNode, box: Rect2, color: Color) -> void:
	var coil := PackedVector2Array()
	for index in 5:
		coil.append(box.position + box.size * Vector2(0.3 + index % 2 * 0.4, 0.3 + index * 0.16))
	body.draw_polyline(coil, _STEEL, 1.0)
	body.draw_rect(_part_of(box, 0.0, 0.0, 1.0, 0.35), color)


static func _ladder(body: RectBodyNode, box: Rect2, color: Color) -> void:
	for rung in mini(ceili(box.size.y / 8.0 - 0.5), 512):
		body.draw_rect(
			Rect2(box.position + Vector2(1, rung * 8), Vector2(box.size.x - 2, 2)), color
		)
	for x: float in [box.position.x, box.end.x - 2]:
		body.draw_rect(Rect2(x, box.position.y, 2, box.size.y), color.darkened(0.2))


static func _gusts(body: RectBodyNode, box: Rect2, way: Vector2, color: Color) -> void:
	var counts := Vector2i((box.size / 24.0).round().clampf(1.0, 24.0))
	for index in counts.x * counts.y:
		@warning_ignore("integer_division")
		var cell := Vector2(index % counts.x + 0.5, index / counts.x + 0.5)
		var centre := box.position + box.size * cell / Vector2(counts)
		Painter.paint_arrow(body, centre - way, centre + way, color)
