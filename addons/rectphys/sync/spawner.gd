extends RefCounted
## Adds plain bodies to the engine in batches, which costs a small part of a call for each.
##
## Bodies that differ only in place and velocity share a template, which is checked once.
## spawning.py reads a batch, and makes just the bodies that single calls would.

const RectBodyBinding := preload("body_binding.gd")
const RectBodyNode := preload("body_node.gd")
const Describe := preload("describe.gd")
const RectMessages := preload("../wire/messages.gd")
const RectPlainParents := preload("plain_parents.gd")
const Requests := preload("../wire/requests.gd")
const Resources := preload("resources.gd")
const RectRoster := preload("roster.gd")
const Schema := preload("../wire/schema.gd")

var _templates := []
var _template_numbers := {}
## The number of the last body's template, or -1 if it can have none, and what that body was like.
var _template := -1
var _last_properties := {}
var _last_scale := Vector2.INF
## The id of the link that the batch is open on, or 0.
var _world := 0
var _is_recorded := false
## For each body: its slot, its template, its parent's slot and its instance id.
var _numbers := PackedInt64Array()
## For each body: its position, its velocity, and its rotation as an x.
var _vectors := PackedVector2Array()
var _names := PackedStringArray()
var _paths := PackedStringArray()

## The last parent that was no body, and what holds for all its children.
var _holder: Node
var _is_plain := false
var _above: Array[CanvasItem]
var _shift := Vector2.ZERO
var _watched := []


## The tree may have changed.
func start_over() -> void:
	_holder = null
	_watched = []
	_is_plain = false
	_template_numbers.clear()
	_last_scale = Vector2.INF


## A body that has left may have been the last below one of the parents that this remembers.
func forget_parent_unless_in(parents: RectPlainParents) -> void:
	for parent: RectPlainParents.RectParent in _watched:
		if parents.all.get(parent.key) != parent:
			start_over()


## Joins a new binding if its body is plain, and says whether it was.
func try_add(sync: RectRoster, binding: RectBodyBinding) -> bool:
	if not is_instance_valid(binding.node) or not binding.is_plain():
		return false
	var body := binding.body
	var holder := body.get_parent()
	var carrier: RectBodyBinding = null
	if holder is RectBodyNode:
		carrier = holder.rectphys_binding
		if not _can_carry(sync, carrier, body):
			return false
	else:
		if holder != _holder:
			_look_at(sync, binding, holder)
		if not _is_plain:
			return false
	var link := sync.link
	if _world == 0:
		link.open_batch(_take)
		_world = link.id
		_is_recorded = link.bridge.recording
	var scale := body.get_scale()
	var is_like_last := binding.properties == _last_properties and scale == _last_scale
	if not is_like_last or carrier != null or binding.parts:
		_choose_template(binding, carrier, scale)
	if _template < 0:
		return false
	sync.seat(binding, body)
	_numbers.append(binding.slot)
	_numbers.append(_template)
	_numbers.append(-1 if carrier == null else carrier.slot)
	_numbers.append(body.get_instance_id())
	_vectors.append(body.get_position())
	_vectors.append(binding.own_velocity)
	_vectors.append(Vector2(body.get_rotation(), 0.0))
	_names.append(body.get_name())
	if _is_recorded:
		_paths.append(str(sync.scene_root().get_path_to(body)))
	if carrier == null:
		binding.join_below(_above, _shift, _watched)
	else:
		binding.join_on(carrier)
	return true


## Empties the batch, and returns its call, or nothing if it has no body.
func _take() -> Array:
	var bodies := RectMessages.RectSpawn.new(
		_templates, _numbers, _vectors, "/".join(_names), _paths
	)
	var call := Requests.spawn(_world, bodies) if _names else []
	_templates = []
	_template_numbers = {}
	_last_scale = Vector2.INF
	_world = 0
	_numbers = PackedInt64Array()
	_vectors = PackedVector2Array()
	_names = PackedStringArray()
	_paths = PackedStringArray()
	return call


## Only parents that do no more than move their children are plain.
func _look_at(sync: RectRoster, binding: RectBodyBinding, holder: Node) -> void:
	_holder = holder
	_last_scale = Vector2.INF
	_is_plain = false
	if holder == null or not sync.holds(binding):
		return
	_above = Describe.ancestors(sync.world, binding.body)
	if Describe.inherits_world(sync.world, binding.body, _above) and _above.all(_only_moves):
		_is_plain = true
		_shift = Describe.frame(sync.world, _above, true).origin
		_watched = sync.parents.among(_above)


func _only_moves(item: CanvasItem) -> bool:
	var node := item as Node2D
	if node == null or node is RectBodyNode or not node.position.is_finite():
		return false
	return node.rotation == 0.0 and node.scale == Vector2.ONE and node.skew == 0.0


func _can_carry(sync: RectRoster, carrier: RectBodyBinding, body: RectBodyNode) -> bool:
	if carrier.sync != sync or carrier.link == null or carrier.unsettled or not carrier.is_shifted:
		return false
	var parent := carrier.body
	if parent.get_scale() != Vector2.ONE or parent.get_skew() != 0.0 or not sync.holds(carrier):
		return false
	return body.get_rotation() == 0.0 and (body.sensor or body.kind == Schema.Kind.KINEMATIC)


func _choose_template(binding: RectBodyBinding, carrier: RectBodyBinding, scale: Vector2) -> void:
	var key := [binding.properties, binding.parts, scale, _holder if carrier == null else null]
	if key not in _template_numbers:
		_template_numbers[key] = _add_template(binding, carrier)
	_template = _template_numbers[key]
	_last_properties = binding.properties
	_last_scale = scale if carrier == null and binding.parts.is_empty() else Vector2.INF


func _add_template(binding: RectBodyBinding, carrier: RectBodyBinding) -> int:
	var body := binding.body
	# An uneven scale makes a polygon of round corners.
	var is_stretched: bool = body.corner_radius != 0.0 and absf(body.scale.x) != absf(body.scale.y)
	if body.polygon or body.waypoints or body.behaviour or is_stretched:
		return -1
	if Resources.has_type(binding.parts, "RectPortal"):
		return -1
	if Resources.has_type(binding.parts, "RectSpawner"):
		return -1
	var chain := Describe.chain(body, _above if carrier == null else RectBodyBinding.NO_PARENTS)
	for index in 3:  # the last link's position and rotation are each body's own
		chain[chain.size() - 6 + index] = 0.0
	var place := RectMessages.RectPlacement.new(chain, [])
	var properties := binding.describe_properties()
	var template := RectMessages.RectBodyDescription.new("", place, properties, null, null, {}, "")
	_templates.append(var_to_bytes(template.write()))
	return _templates.size() - 1
