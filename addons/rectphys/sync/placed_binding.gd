@tool
@abstract
extends "binding.gd"
## The part of a body's binding that turns a node's place in the tree into its place in the world,
## and back.

const RectBodyNode := preload("body_node.gd")
const RectPlacedBinding := preload("placed_binding.gd")
const RectRoster := preload("roster.gd")

## The engine rounds an attached body's offset to its grid, and again after turning it.
const ATTACHED_PLACE := 4 * SAME_PLACE
## What 32-bit angles lose on the way through a few transforms.
const SAME_ANGLE := 1e-5
## Godot's physics hears of their moves only once every script has run.
const _SEEN_LATE: Array[int] = [Schema.StandsFor.AREA, Schema.StandsFor.STATIC]
const _NO_STRETCH := Transform2D(Vector2.INF, Vector2.INF, Vector2.ZERO)

var body: RectBodyNode
## That of `world`.
var sync: RectRoster
## The binding of the nearest body above this one, and those that have this one as theirs.
var parent: RectPlacedBinding
var children: Variant = NONE
## Whether the engine carries this body with its parent, as the scene tree carries the node.
var attached := false
## Whether the node's position is its position in the world, with nothing to convert.
var direct := false
## Whether it is in the same frame as a direct one, or in one that is only moved.
var is_shifted := false
var inherits_world := true

## Commands given before the engine knew of the body.
var _early: Variant = NONE
## Whether a script has moved the node since it last showed the engine's position.
var _displaced := false
var _seen_position := Vector2.ZERO
var _seen_rotation := 0.0
var _seen_shape := Vector3.ZERO
## Where in the world the node of a character below another body last was.
var _known_place := Vector2.INF
## Where `_displace_to` has sent the body since it was last shown.
var _sent_place := Vector2.INF
## What `_stretch` was when the engine last shaped the body, if that is known.
var _sent_stretch := _NO_STRETCH


func push(op: int, value: Vector2) -> void:
	if link == null:
		_do_later(push.bind(op, value))
	else:
		link.push(slot, op, value)


func move_to(point: Vector2) -> void:
	if link != null and attached:
		body.position = _frame().affine_inverse() * point
	else:
		push(Schema.Op.MOVE_TO, point)


func teleport(point: Vector2) -> void:
	if link == null or unsettled or attached:
		var home := Describe.world_of(body)
		var frame := Transform2D.IDENTITY
		for item in Describe.ancestors(home, body) if home != null else []:
			frame *= item.get_transform()
		body.position = frame.affine_inverse() * point
	elif point.is_finite():
		_move_node(point, _world_rotation())
		_displace()
		_tell_children(0)
	if link != null and not attached:
		push(Schema.Op.TELEPORT, point)
		_finish_turn()
	body.reset_physics_interpolation()


## A stand-in that keeps its shape needs only edits, which spare the tick a trip through Python.
func place(parts: int) -> void:
	var is_reshaped := parts & SHAPE != 0 and not _stretch().is_equal_approx(_sent_stretch)
	if is_reshaped or not _takes_edits():
		_sent_stretch = _stretch() if parts & SHAPE else _sent_stretch
		super(parts)
	elif attached:
		_push_place_on_parent()
	else:
		if parts & POSITION:
			push(Schema.Op.POSITION, _frame() * body.position)
		if parts & ROTATION:
			push(Schema.Op.ROTATION, Vector2(_world_rotation(), 0))


## Tells the engine what a script, a Tween or an animation did to the node's transform.
func follow_node() -> void:
	if link == null or unsettled:
		return
	var seen := _seen_position
	if link.routed[slot] != null:
		seen = link.inward[slot] * link.positions[slot]
	var parts := POSITION if body.position != seen else 0
	parts |= ROTATION if body.rotation != _seen_rotation else 0
	parts |= SHAPE | ROTATION if _shape_key() != _seen_shape else 0
	if parts == 0:
		return
	if not is_shifted or parts & SHAPE:
		place(parts)
	elif parts == POSITION and body.rectphys_stands_for in _SEEN_LATE:
		var point := body.position if direct else _frame() * body.position
		link.push_quietly(slot, Schema.Op.POSITION, point)
		if children.is_empty():
			_displace_to(point)
			return
	else:
		if parts & POSITION:
			push(Schema.Op.POSITION, body.position if direct else _frame() * body.position)
		if parts & ROTATION:
			push(Schema.Op.ROTATION, Vector2(body.rotation, 0))
	_displace()
	_tell_children(parts & SHAPE)


func follow_frame() -> void:
	if is_shifted and body.rectphys_stands_for in _SEEN_LATE:
		var frame := _frame()
		if frame.x == Vector2.RIGHT and frame.y == Vector2.DOWN:
			var point := frame * body.get_position()
			direct = frame.origin == Vector2.ZERO
			link.push(slot, Schema.Op.POSITION, point)
			_displace_to(point)
			return
	var was_shifted := is_shifted
	_choose_route()
	if was_shifted and is_shifted:
		push(Schema.Op.POSITION, _frame() * body.position)
	else:
		place(EVERYTHING)
	_displace()


## Has a character go where the body above it has taken its node, as Godot's does.
func follow_parent() -> void:
	if link != null and not unsettled and _frame() * body.position != _known_place:
		follow_frame()


## Puts the node where the engine has the body. A kinematic one that a script has sent ahead
## stays there until the tick that moves it.
func show_body(ticked: bool) -> void:
	if _displaced and not ticked and body.kind == Schema.Kind.KINEMATIC:
		sync.sent_ahead[self] = true
		return
	var was_displaced := _displaced
	var off := (link.positions[slot] - _sent_place).abs()
	_displaced = false
	_sent_place = Vector2.INF
	if maxf(off.x, off.y) <= SAME_PLACE and link.flags[slot] & RectNumbers.TURNED == 0:
		return
	_choose_route()
	if _goes_with_parent() and link.positions[slot].distance_to(_known_place) < ATTACHED_PLACE:
		follow_parent()
	elif was_displaced and body.rectphys_stands_for and not attached and _is_within_grid():
		return  # rounding it to the grid on every tick would change its speed
	elif not attached or (ticked and _has_strayed()):
		_move_node(link.positions[slot], link.rotations[slot])


## Puts a node that has no route where a slide has left its body.
func show_slide() -> void:
	_move_node(link.positions[slot], link.rotations[slot])


## Shows the node on its way from a place, as `Roster.gliding` has it, to where its body is.
func show_between(from: Vector3, share: float) -> void:
	if link == null or unsettled or _displaced:
		return
	link.routed[slot] = null
	var angle := lerp_angle(from.z, link.rotations[slot], share)
	if share >= 1.0:
		show_body(false)
	else:
		_move_node(Vector2(from.x, from.y).lerp(link.positions[slot], share), angle)


## Turns a direct node, which the world has already moved.
func show_turn(angle: float) -> void:
	body.set_notify_local_transform(false)
	body.set_rotation(angle)
	body.set_notify_local_transform(true)
	_seen_rotation = angle


## Whether the engine is sure to have the body on the parent that the node has.
@abstract func _takes_edits() -> bool


func _push_place_on_parent() -> void:
	var offset := body.position
	var index: int = above.size() - 1
	while above[index] != parent.body:
		offset = above[index].get_transform() * offset
		index -= 1
	push(Schema.Op.LOCAL_POSITION, parent._stretch() * offset)
	push(Schema.Op.LOCAL_ROTATION, Vector2(_world_rotation() - parent._world_rotation(), 0))


## What the node's transforms do to its shape, before they turn and move it.
func _stretch() -> Transform2D:
	var stretch := (_frame() * body.get_transform()).rotated(-_world_rotation())
	stretch.origin = Vector2.ZERO
	return stretch


func _goes_with_parent() -> bool:
	return (
		parent != null and not attached and body.rectphys_stands_for == Schema.StandsFor.CHARACTER
	)


func _is_within_grid() -> bool:
	var off := (
		((body.position if direct else _frame() * body.position) - link.positions[slot]).abs()
	)
	var angle := body.rotation if is_shifted else _world_rotation()
	return maxf(off.x, off.y) <= SAME_PLACE and absf(angle - link.rotations[slot]) <= SAME_ANGLE


## Whether the engine has an attached body elsewhere than the tree has carried its node.
func _has_strayed() -> bool:
	if (_frame() * body.position).distance_to(link.positions[slot]) > ATTACHED_PLACE:
		return true
	return absf(_world_rotation() - link.rotations[slot]) > SAME_ANGLE


## A kinematic body's turn would be swept on the next tick, but one that jumps has no path.
func _finish_turn() -> void:
	var is_turning := absf(_world_rotation() - link.rotations[slot]) > SAME_ANGLE
	if is_turning and body.kind == Schema.Kind.KINEMATIC:
		push(Schema.Op.TURN_AT_ONCE, Vector2(_world_rotation(), 0))


func _displace() -> void:
	_remember_transform()
	_sent_place = Vector2.INF
	_displaced = true
	sync.displaced[self] = true
	sync.gliding.erase(self)
	link.routed[slot] = null


## `_displace` for a stand-in that has only moved, as every bullet does in every frame. If the body
## ends up there, `show_body` has nothing to do.
func _displace_to(point: Vector2) -> void:
	_seen_position = body.get_position()
	_sent_place = point
	_displaced = true
	sync.displaced[self] = true
	link.routed[slot] = null


func _remember_transform() -> void:
	_seen_position = body.position
	_seen_rotation = body.rotation
	_seen_shape = _shape_key()
	if _goes_with_parent():
		_known_place = _frame() * body.position


func _shape_key() -> Vector3:
	return Vector3(body.scale.x, body.scale.y, body.skew)


func _move_node(point: Vector2, angle: float) -> void:
	var frame := _frame()
	if frame.determinant() == 0.0:
		return
	body.set_notify_local_transform(false)
	body.position = point if direct else frame.affine_inverse() * point
	var turn := angle - _world_rotation()
	if absf(turn) > (0.0 if direct else SAME_ANGLE):
		body.rotation = angle if direct else body.rotation + turn * signf(frame.determinant())
	body.set_notify_local_transform(true)
	_remember_transform()


## From the space of the node's parent to the world's.
func _frame() -> Transform2D:
	return Describe.frame(world, above, inherits_world)


## The sum of the rotations down to this node. One below a mirror counts backwards.
func _world_rotation() -> float:
	var angle := 0.0 if inherits_world else -world.global_rotation
	var sense := 1.0
	for item in above:
		angle += sense * item.get(&"rotation")
		sense *= signf(item.get_transform().determinant())
	return angle + sense * body.rotation


func _tell_children(reshaped: int) -> void:
	for child: RectPlacedBinding in children:
		if child.unsettled:
			continue
		if not child.attached and child.body.kind == Schema.Kind.STATIC:
			child.follow_frame()
		elif reshaped:
			child.place(SHAPE)
		if not child.attached and child.body.kind == Schema.Kind.DYNAMIC:
			child.show_body(false)
		child._tell_children(reshaped)


func _find_place() -> void:
	above = Describe.ancestors(world, body)
	inherits_world = Describe.inherits_world(world, body, above)
	var carrier := Describe.parent_body(above)
	if carrier != null:
		sync.settle_binding(carrier.rectphys_binding)
	parent = (
		carrier.rectphys_binding
		if carrier != null and carrier.rectphys_binding.link != null
		else null
	)
	attached = parent != null and _is_carried()
	if parent != null:
		parent._add_child(self)
	sync.parents.watch(self, sync.parents.among(above))
	sync.enlist(sync.riders, self, not attached and (parent != null or not inherits_world))
	_choose_route()
	_remember_transform()


func _add_child(child: RectPlacedBinding) -> void:
	if children.is_empty():
		children = []
	children.append(child)


func _do_later(command: Callable) -> void:
	if _early.is_empty():
		_early = []
	_early.append(command)


func _lose_place() -> void:
	_sent_stretch = _NO_STRETCH
	if watched:
		sync.parents.unwatch(self)
	if parent != null:
		parent.children.erase(self)
	parent = null


## The rule of `WorldBuilder._carrier`.
func _is_carried() -> bool:
	if body.sensor or body.kind != Schema.Kind.STATIC:
		return body.sensor or body.kind == Schema.Kind.KINEMATIC
	return parent.body.kind != Schema.Kind.STATIC or parent.attached


func _choose_route() -> void:
	var is_free := parent == null and inherits_world
	var frame := _frame() if is_free and above else Transform2D.IDENTITY
	direct = is_free and frame == Transform2D.IDENTITY
	is_shifted = is_free and frame.x == Vector2.RIGHT and frame.y == Vector2.DOWN
	var is_routed := is_free and not _displaced and frame.determinant() != 0.0
	link.routed[slot] = body if is_routed else null
	if is_routed:
		link.inward[slot] = frame if direct else frame.affine_inverse()
