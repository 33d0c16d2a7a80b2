extends RefCounted
## Answers the ray nodes of a world together, in one call, when the first is read in a tick.
##
## A ray that is off or has no world is alone in a batch of its own, which is never stale.

const Caster := preload("caster.gd")
const Numbers := preload("../../wire/numbers.gd")
const PipePort := preload("../../wire/pipe_port.gd")
const Questions := preload("../../sync/questions.gd")
const WorldSync := preload("../../sync/world_sync.gd")

## The slot of a ray that is to be cast again.
const STALE := -4.0
## Where each of these begins in the answer to RAYS, in counts of rays.
const CELLS := 1
const POSITIONS := 3
const NORMALS := 5

## What each ray hit. The rays hold this same array, since a read through here would cost more.
var slots := PackedFloat64Array()

var _sync: WorldSync
## Whether it follows a world.
var _is_kept := false
var _stale := false
var _rays: Array[Caster] = []
var _filters := PackedInt32Array()
var _answer := PackedFloat64Array()


func _init(sync: WorldSync = null) -> void:
	_sync = sync
	_is_kept = sync != null
	if sync == null:
		slots.append(Numbers.MISS)
	else:
		sync.aged.connect(_age)
		sync.regrouped.connect(_forget)


func add(ray: Caster) -> void:
	ray.rectphys_index = _rays.size()
	_rays.append(ray)
	slots.append(STALE)
	_forget()


func remove(ray: Caster) -> void:
	if _is_kept:
		_take_out(ray)


func collider(index: int) -> Node2D:
	return _sync.link.node_at(int(slots[index]))


## A ray's item of CELLS, POSITIONS or NORMALS.
func vector(column: int, index: int) -> Vector2:
	var at := column * slots.size() + 2 * index
	return Vector2(_answer[at], _answer[at + 1])


## Brings a ray's answer up to date, and returns the batch that has it.
func answer(ray: Caster) -> RefCounted:
	if not _is_kept:
		return self
	if _rays.size() == 1:
		cast_one(ray, _sync)
	elif _stale:
		_cast_all()
	elif _sync.link.port is PipePort:
		cast_one(ray, _sync)
	else:
		# One that changes between two reads would be cast twice in every tick.
		var own: RefCounted = get_script().new(_sync)
		_take_out(ray)
		own.add(ray)
		own.cast_one(ray, _sync)
		return own
	return self


func cast_one(ray: Caster, sync: WorldSync) -> void:
	if _stale and _rays.size() > 1:
		_cast_all()
		return
	_sync = sync
	var link := sync.link
	if link.ready_frame != Engine.get_physics_frames():
		sync.catch_up()
	var seen := ray.get_global_transform()
	ray.rectphys_seen = seen
	var place := sync.world.get_global_transform().affine_inverse() * seen
	var row: PackedFloat64Array = link.port.ask(
		Numbers.Question.RAY,
		place.origin,
		place * ray.target_position,
		ray.collision_mask,
		ray.rectphys_options,
		ray.rectphys_skips(sync)
	)
	var index := ray.rectphys_index
	slots[index] = row[0] if row else float(Numbers.MISS)
	_stale = false
	if slots.size() == 1:
		_answer = row  # which is laid out as the answer for a batch of one
	elif row:
		for column: int in [CELLS, POSITIONS, NORMALS]:
			_answer[column * slots.size() + 2 * index] = row[column]
			_answer[column * slots.size() + 2 * index + 1] = row[column + 1]


func _take_out(ray: Caster) -> void:
	_rays[ray.rectphys_index] = _rays[-1]
	_rays[-1].rectphys_index = ray.rectphys_index
	_rays.pop_back()
	slots.resize(_rays.size())
	_forget()


## What a ray leaves out, or the slots of such nodes, may have changed.
func _forget() -> void:
	_filters.clear()
	_age()


func _age() -> void:
	if not _stale:
		_stale = true
		slots.fill(STALE)


func _cast_all() -> void:
	_sync.catch_up()
	if _filters.is_empty():
		var skipped := PackedInt32Array()
		for ray in _rays:
			var skips := ray.rectphys_skips(_sync)
			_filters.append_array([ray.collision_mask, ray.rectphys_options, skips.size()])
			skipped.append_array(skips)
		_filters.append_array(skipped)
	var starts := PackedVector2Array()
	var ends := PackedVector2Array()
	for ray in _rays:
		var place := ray.get_global_transform()
		ray.rectphys_seen = place
		starts.append(place.origin)
		ends.append(place * ray.target_position)
	var inward := _sync.world.global_transform.affine_inverse()
	_answer = _sync.link.port.ask(
		Numbers.Question.RAYS, _rays.size(), inward * starts, inward * ends, _filters
	)
	if _answer.is_empty():
		_answer = Questions.misses(ends)
	slots.clear()
	slots.append_array(_answer.slice(0, _rays.size()))
	_stale = false
