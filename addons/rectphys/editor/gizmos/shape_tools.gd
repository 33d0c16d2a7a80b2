@tool
extends RefCounted
## One-click edits of the selected bodies' shapes and routes.

const Outlines := preload("../../sync/outlines.gd")
const Painter := preload("../../nodes/support/shape_painter.gd")
const Scene := preload("../scene.gd")

const _SHORTEST_LEG := 64.0
const _PARTS_LAYER := "parts"


## Gives each body the bounds of what its child sprites show, transparent margins left out.
static func fit_to_sprite(bodies: Array[RectBody]) -> void:
	var changes := {}
	for body in bodies:
		var points := _sprite_corners(body)
		if points.is_empty():
			continue
		var rect := Painter.box_of(points)
		changes[body] = {
			&"size": rect.size, &"polygon": PackedVector2Array(), &"shape_offset": Vector2.ZERO
		}
		if rect.get_center().is_zero_approx():
			continue
		var children := body.get_children().filter(_has_place)
		if body.owner and children.all(Scene.is_editable):
			# The body moves to the picture, and its children move back, so nothing seems to move.
			changes[body][&"position"] = body.transform * rect.get_center()
			for child: CanvasItem in children:
				var entry: Dictionary = changes.get_or_add(child, {})
				entry[&"position"] = child.position - rect.get_center()
		else:
			# Moving the origin would shift every instance of this scene, or would not be saved.
			changes[body][&"shape_offset"] = rect.get_center()
	Scene.edit("Fit Body to Sprite", changes)


## Gives a layer's TileSet a custom data layer, in which a tile can then be given a part.
static func add_parts_layer(layer: TileMapLayer) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	var tile_set := layer.tile_set
	var index := tile_set.get_custom_data_layers_count()
	history.create_action("Add Parts to Tiles", UndoRedo.MERGE_DISABLE, tile_set)
	history.add_do_method(tile_set, &"add_custom_data_layer")
	history.add_do_method(tile_set, &"set_custom_data_layer_name", index, _PARTS_LAYER)
	history.add_do_method(tile_set, &"set_custom_data_layer_type", index, TYPE_OBJECT)
	history.add_undo_method(tile_set, &"remove_custom_data_layer", index)
	history.commit_action()


static func lacks_parts_layer(node: Node) -> bool:
	var tile_set: TileSet = node.tile_set if node is TileMapLayer else null
	return tile_set != null and not tile_set.has_custom_data_layer_by_name(_PARTS_LAYER)


static func has_sprite(body: RectBody) -> bool:
	return body.get_children().any(func(child: Node) -> bool: return _texture_of(child) != null)


## Turns rectangles into polygons of the same outline, and polygons into rectangles.
static func toggle_polygon(bodies: Array[RectBody]) -> void:
	var changes := {}
	for body in bodies:
		var outline := Transform2D(0.0, -body.shape_offset) * Outlines.of_body(body)
		if body.polygon.is_empty():
			changes[body] = {&"polygon": outline}
		else:
			changes[body] = {
				&"polygon": PackedVector2Array(), &"size": Painter.box_of(outline).size
			}
	Scene.edit("Change Body Shape", changes)


## Lengthens each body's route by one stop, and makes it kinematic so that it follows the route.
static func add_waypoint(bodies: Array[RectBody]) -> void:
	var changes := {}
	for body in bodies:
		var waypoints := body.waypoints.duplicate()
		# Far enough that the new handle is clear of the body.
		var leg := Vector2(maxf(_SHORTEST_LEG, Painter.box_of(Outlines.of_body(body)).size.x), 0)
		waypoints.append(leg + (Vector2.ZERO if waypoints.is_empty() else waypoints[-1]))
		changes[body] = {&"kind": RectBody.Kind.KINEMATIC, &"waypoints": waypoints}
	Scene.edit("Add Waypoint", changes)


static func _has_place(node: Node) -> bool:
	return node is Node2D or node is Control


static func _sprite_corners(body: RectBody) -> PackedVector2Array:
	var points := PackedVector2Array()
	for child in body.get_children():
		if _texture_of(child) and child.visible:
			var rect := _shown_rect(child)
			if rect.has_area():
				points.append_array(child.transform * Scene.corners(rect))
	return points


static func _texture_of(node: Node) -> Texture2D:
	if node is Sprite2D:
		return node.texture
	var sprite := node as AnimatedSprite2D
	if sprite and sprite.sprite_frames and sprite.sprite_frames.has_animation(sprite.animation):
		if sprite.frame < sprite.sprite_frames.get_frame_count(sprite.animation):
			return sprite.sprite_frames.get_frame_texture(sprite.animation, sprite.frame)
	return null


## The opaque part of the sprite's current frame, in the sprite's own space.
static func _shown_rect(sprite: Node2D) -> Rect2:
	var texture := _texture_of(sprite)
	var frame := Rect2(Vector2.ZERO, texture.get_size())
	if sprite is Sprite2D:
		frame = sprite.region_rect if sprite.region_enabled else frame
		frame.size /= Vector2(sprite.hframes, sprite.vframes)
		frame.position += frame.size * Vector2(sprite.frame_coords)
	var shown := _opaque_part(texture, frame)
	if sprite.flip_h:
		shown.position.x = frame.size.x - shown.end.x
	if sprite.flip_v:
		shown.position.y = frame.size.y - shown.end.y
	shown.position += sprite.offset - (frame.size / 2 if sprite.centered else Vector2.ZERO)
	return shown


static func _opaque_part(texture: Texture2D, frame: Rect2) -> Rect2:
	var image := texture.get_image()
	# A region past the texture's edge repeats it, and some textures have no pixels to read.
	if not image or not Rect2(Vector2.ZERO, image.get_size()).encloses(frame):
		return Rect2(Vector2.ZERO, frame.size)
	if image.is_compressed():
		image.decompress()
	return image.get_region(frame).get_used_rect()
