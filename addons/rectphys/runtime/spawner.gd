extends RefCounted
## Adds plain bodies to the engine in batches, which costs a small part of a call for each.
##
## Bodies that differ only in place and velocity share a mould, which is described and checked once.
## spawning.py reads a batch, and makes just the bodies that single calls would.

const BodyMember := preload("body_member.gd")
const Describe := preload("../bridge/describe.gd")
const WorldSync := preload("world_sync.gd")

var _moulds := []
var _mould_numbers := {}
## The number of the last body's mould, or -1 if it can have none, and what that body was like.
var _mould := -1
var _last_properties := {}
var _last_scale := Vector2.INF
var _is_open := false
var _is_recorded := false
## For each body: its slot, its mould, its parent's slot and its instance id.
var _numbers := PackedInt64Array()
## For each body: its position, its velocity, and its rotation as an x.
var _vectors := PackedVector2Array()
var _names := PackedStringArray()
var _paths := PackedStringArray()

## The last parent that was no body, and what holds for all its children.
var _holder: Node
var _is_plain := false
var _above: Array[CanvasItem]
var _shift := Transform2D.IDENTITY
var _watched := []


## The tree may have changed.
func start_over() -> void:
	_holder = null
	_is_plain = false
	_mould_numbers.clear()
	_last_scale = Vector2.INF


## Joins a new member if its body is plain, and says whether it was.
func try_add(sync: WorldSync, member: BodyMember) -> bool:
	if not is_instance_valid(member.node) or not member.is_plain():
		return false
	var body := member.body
	var holder := body.get_parent()
	var carrier: BodyMember = null
	if holder is RectBody:
		carrier = holder._rect
		if not _can_carry(sync, carrier, body):
			return false
	else:
		if holder != _holder:
			_look_at(sync, member, holder)
		if not _is_plain:
			return false
	var link := sync.link
	if not _is_open:
		link.open_batch(self)
		_is_open = true
		_is_recorded = link.bridge.recording
	var scale := body.get_scale()
	var is_like_last := member.properties == _last_properties and scale == _last_scale
	if not is_like_last or carrier != null or member.parts:
		_choose_mould(member, carrier, scale)
	if _mould < 0:
		return false
	sync.seat(member)
	_numbers.append(member.slot)
	_numbers.append(_mould)
	_numbers.append(-1 if carrier == null else carrier.slot)
	_numbers.append(body.get_instance_id())
	_vectors.append(body.get_position())
	_vectors.append(member.own_velocity)
	_vectors.append(Vector2(body.get_rotation(), 0.0))
	_names.append(body.get_name())
	if _is_recorded:
		_paths.append(str(sync.scene_root().get_path_to(body)))
	if carrier == null:
		member.join_below(_above, _shift, _watched)
	else:
		member.join_on(carrier)
	return true


## Empties the batch, and returns its request's name and arguments, or nothing if it has no body.
func take() -> Array:
	var names := "/".join(_names)  # no node's name has a slash
	var call := ["spawn", _moulds, _numbers, _vectors, names, _paths] if _names else []
	_moulds = []
	_mould_numbers = {}
	_last_scale = Vector2.INF
	_is_open = false
	_numbers = PackedInt64Array()
	_vectors = PackedVector2Array()
	_names = PackedStringArray()
	_paths = PackedStringArray()
	return call


## Only parents that do no more than move their children are plain.
func _look_at(sync: WorldSync, member: BodyMember, holder: Node) -> void:
	_holder = holder
	_last_scale = Vector2.INF
	_is_plain = false
	if holder == null or not sync.holds(member):
		return
	_above = Describe.ancestors(sync.world, member.body)
	if Describe.inherits_world(sync.world, member.body, _above) and _above.all(_only_moves):
		_is_plain = true
		_shift = Describe.frame(sync.world, _above, true)
		_watched = sync.plain_parents(_above)


func _only_moves(item: CanvasItem) -> bool:
	var node := item as Node2D
	if node == null or node is RectBody or not node.position.is_finite():
		return false
	return node.rotation == 0.0 and node.scale == Vector2.ONE and node.skew == 0.0


func _can_carry(sync: WorldSync, carrier: BodyMember, body: RectBody) -> bool:
	if carrier.sync != sync or carrier.link == null or carrier.unsettled or not carrier.is_shifted:
		return false
	var parent := carrier.body
	if parent.get_scale() != Vector2.ONE or parent.get_skew() != 0.0 or not sync.holds(carrier):
		return false
	return body.get_rotation() == 0.0 and (body.sensor or body.kind == RectBody.Kind.KINEMATIC)


func _choose_mould(member: BodyMember, carrier: BodyMember, scale: Vector2) -> void:
	var key := [member.properties, member.parts, scale, _holder if carrier == null else null]
	if key not in _mould_numbers:
		_mould_numbers[key] = _add_mould(member, carrier)
	_mould = _mould_numbers[key]
	_last_properties = member.properties
	_last_scale = scale if carrier == null and member.parts.is_empty() else Vector2.INF


func _add_mould(member: BodyMember, carrier: BodyMember) -> int:
	var body := member.body
	# An uneven scale makes a polygon of round corners.
	var is_stretched := body.corner_radius != 0.0 and absf(body.scale.x) != absf(body.scale.y)
	if body.polygon or body.waypoints or body.behaviour or is_stretched:
		return -1
	if member.parts.any(func(part: RectPart) -> bool: return part is RectPortal):
		return -1
	var chain := Describe.chain(body, _above if carrier == null else BodyMember.NO_PARENTS)
	for index in 3:  # the last link's position and rotation are each body's own
		chain[chain.size() - 6 + index] = 0.0
	var mould := {"name": "", "chain": chain, "properties": member.describe_properties()}
	_moulds.append(var_to_bytes(mould))
	return _moulds.size() - 1
