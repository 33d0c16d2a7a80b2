@tool
extends Node2D
## What shape nodes share: they give their outlines to the body that is their parent.
##
## A dynamic body gets the hull of all its shapes. Any other gets the first piece of its first
## shape, and each further piece is a RectShapePiece below its shape node.

const _RectDescribe := preload("../../sync/describe.gd")
const _RectOutlines := preload("../../sync/outlines.gd")
const _RectShapeNode := preload("shape_node.gd")
## A saved value that is this near stands, so that a scene is the same here and in Python.
const _RECT_SAME := 0.02

## Takes this shape away from the body.
@export var disabled := false:
	set(value):
		if value != disabled:
			disabled = value
			_rect_apply()
## Makes the body one-way, with a solid side that turns with this node.
@export var one_way_collision := false:
	set(value):
		one_way_collision = value
		set_notify_transform(value)
		_rect_apply()
## The way that things move when a one-way stops them, in this node's own space.
@export var one_way_collision_direction := Vector2.DOWN:
	set(value):
		one_way_collision_direction = value
		_rect_apply()
## Kept for scripts. A one-way always lets go of what is more than 1 px deep in it.
@export_storage var one_way_collision_margin := 1.0

var _rect_basis := Transform2D(Vector2.ZERO, Vector2.ZERO, Vector2.ZERO)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			set_notify_local_transform(true)
			# Pieces cannot be added or changed while their parents are entering.
			if is_node_ready():
				_rect_apply.call_deferred()
		NOTIFICATION_READY, NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
			_rect_apply()
		NOTIFICATION_TRANSFORM_CHANGED when _rect_has_turned():
			var body := get_parent() as RectBody
			if (
				body != null
				and (_rect_side(body) - _rect_holder(body).one_way_direction).length() > 1e-4
			):
				_rect_apply()
		NOTIFICATION_EXIT_TREE when get_parent() is RectBody:
			_rect_after_leaving.call_deferred(get_parent().get_instance_id())


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is RectBody else ["This gives a shape to its parent, a RectBody."]


func _rect_pieces() -> Array:
	return []


func _rect_apply() -> void:
	var body := get_parent() as RectBody
	if body == null or not is_inside_tree():
		return
	if _rect_is_whole(body):
		_rect_join_shapes(body)
		return
	var pieces := _rect_pieces()
	if _rect_is_first(body):
		var values := _RectOutlines.properties(pieces[0], transform) if pieces else {}
		_rect_give(body, values.merged(_rect_switches(body, not pieces.is_empty())))
		pieces = pieces.slice(1)
	var bodies := get_children().filter(func(node: Node) -> bool: return node is RectShapePiece)
	for index in maxi(pieces.size(), bodies.size()):
		var exists := index < pieces.size()
		var values := (
			_RectOutlines.properties(pieces[index], Transform2D.IDENTITY) if exists else {}
		)
		var piece: RectBody = bodies[index] if index < bodies.size() else RectShapePiece.new()
		_rect_give(piece, values.merged(_rect_switches(body, exists)))
		if piece.get_parent() == null:
			piece.name = "Piece%d" % (index + 1)
			add_child(piece)
			piece.owner = owner if Engine.is_editor_hint() else null


func _rect_switches(body: RectBody, exists: bool) -> Dictionary:
	var values := {"enabled": exists and not disabled}
	values.one_way = one_way_collision and not body.sensor
	if values.one_way:
		values.one_way_direction = _rect_side(body)
	return values


func _rect_has_turned() -> bool:
	var before := _rect_basis
	_rect_basis = get_global_transform()
	_rect_basis.origin = Vector2.ZERO
	return _rect_basis != before


func _rect_side(body: RectBody) -> Vector2:
	var world := _RectDescribe.world_of(body)
	var frame := world.global_transform.affine_inverse() if world != null else Transform2D.IDENTITY
	var side := (frame * global_transform).basis_xform(-one_way_collision_direction).normalized()
	return side.snappedf(1e-5) if side else Vector2.UP


func _rect_is_first(body: RectBody) -> bool:
	for index in get_index():
		if body.get_child(index) is _RectShapeNode:
			return false
	return true


## The body that has this shape's first piece.
func _rect_holder(body: RectBody) -> RectBody:
	var piece := get_node_or_null(^"Piece1") as RectBody
	return body if piece == null or _rect_is_first(body) else piece


static func _rect_is_whole(body: RectBody) -> bool:
	var moves := body.kind == RectBody.Kind.DYNAMIC or body.slide_mode != RectBody.SlideMode.OFF
	return moves and not body.sensor


static func _rect_join_shapes(body: RectBody) -> void:
	var used := []
	for child in body.get_children():
		if child is _RectShapeNode and not child.disabled:
			for piece: Variant in child._rect_pieces():
				used.append([piece, child])
	if used.is_empty():
		body.enabled = false
		return
	var first: _RectShapeNode = used[0][1]
	var values := _RectOutlines.properties(used[0][0], first.transform)
	if used.size() > 1:
		var points := PackedVector2Array()
		for each: Array in used:
			points.append_array(each[1].transform * _RectOutlines.polygon(each[0]))
		var hull := Geometry2D.convex_hull(points).slice(0, -1)
		values = _RectOutlines.properties(hull, Transform2D.IDENTITY)
	_rect_give(body, values.merged(first._rect_switches(body, true)))


## Has the shapes that are left share out the body again.
static func _rect_after_leaving(id: int) -> void:
	var body := instance_from_id(id) as RectBody
	if body == null or not body.is_inside_tree():
		return
	var left := body.get_children().filter(func(node: Node) -> bool: return node is _RectShapeNode)
	if left.is_empty() and not Engine.is_editor_hint():
		body.enabled = false
	for each: _RectShapeNode in left:
		each._rect_apply()


static func _rect_give(body: RectBody, values: Dictionary) -> void:
	for property: String in values:
		var slack := 1e-4 if property == "one_way_direction" else _RECT_SAME
		if not _rect_is_near(body.get(property), values[property], slack):
			body.set(property, values[property])


static func _rect_is_near(old: Variant, new: Variant, slack: float) -> bool:
	if new is PackedVector2Array:
		# A hull may begin at any of its corners, and go either way round.
		var is_kept := func(point: Vector2) -> bool:
			return Array(old).any(func(own: Vector2) -> bool: return own.distance_to(point) < slack)
		return old == new or (old.size() == new.size() and Array(new).all(is_kept))
	if new is Vector2:
		return old.distance_to(new) < slack
	return absf(old - new) < slack if new is float else old == new
