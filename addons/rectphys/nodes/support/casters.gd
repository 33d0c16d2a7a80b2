extends RefCounted
## Casts a world's rays and shapes once a physics frame, as Godot does. The rays go in one call.

const RectCaster := preload("caster.gd")
const RectNumbers := preload("../../wire/numbers.gd")
const Questions := preload("../../sync/questions.gd")
const RectWorldSync := preload("../../sync/world_sync.gd")

var _sync: RectWorldSync
## Each with its place in the answer, or -1 before its first cast.
var _rays: Dictionary[RectCaster, int] = {}
var _shapes: Dictionary[RectCaster, bool] = {}
## The rays as they were last cast, or none if one has come or gone since.
var _listed: Array[RectCaster] = []
## Those that have an answer of their own, from a forced cast.
var _strays: Array[RectCaster] = []
var _filters := PackedInt32Array()
## The rays hold this same array, since a read through here would cost more.
var _answer := PackedFloat64Array()
var _has_cast := false


func _init(sync: RectWorldSync) -> void:
	_sync = sync
	sync.ticked.connect(_cast.bind(true))
	sync.regrouped.connect(forget_filters)
	sync.world.get_tree().physics_frame.connect(_begin_frame)


func add(caster: RectCaster, is_ray: bool) -> void:
	if is_ray:
		_rays[caster] = -1
		_listed = []
	else:
		_shapes[caster] = true


func remove(caster: RectCaster) -> void:
	_shapes.erase(caster)
	if _rays.erase(caster):
		_listed = []


func note_stray(ray: RectCaster) -> void:
	if _listed:
		_strays.append(ray)


## What a ray leaves out, or the slots of such nodes, may have changed.
func forget_filters() -> void:
	_filters.clear()


## A world that is paused, or stepped by hand, may have had no tick in the last frame.
func _begin_frame() -> void:
	if not _has_cast and _sync.link.port != null and _sync.world.is_running():
		_cast(false)
	_has_cast = false


func _cast(has_ticked: bool) -> void:
	_has_cast = true
	if _rays.is_empty() and _shapes.is_empty():
		return
	_sync.link.note_moves()
	if not has_ticked or _sync.unsettled or _sync.link.has_news_of_places():
		_sync.catch_up()
	for caster in _shapes:
		caster.rectphys_cast()
	if _rays:
		_cast_rays()
	_sync.look_again()


func _cast_rays() -> void:
	var is_regrouped := _listed.is_empty()
	if is_regrouped:
		_listed = _rays.keys()
		_strays = _listed.duplicate()
		for index in _listed.size():
			_rays[_listed[index]] = index
	if is_regrouped or _filters.is_empty():
		_list_filters()
	var starts := PackedVector2Array()
	var ends := PackedVector2Array()
	for ray in _listed:
		var place := ray.get_global_transform()
		starts.append(place.origin)
		ends.append(place * ray.target_position)
	var inward := _sync.world.global_transform.affine_inverse()
	var count := _listed.size()
	var fresh: PackedFloat64Array = _sync.link.port.ask(
		RectNumbers.Question.RAYS, count, inward * starts, inward * ends, _filters
	)
	_take_answer(fresh if fresh else Questions.misses(ends), count, is_regrouped)


func _take_answer(fresh: PackedFloat64Array, count: int, is_regrouped: bool) -> void:
	for ray in _strays:
		if fresh[_rays[ray]] == RectNumbers.MISS:
			ray.rectphys_keep_point()
	if not is_regrouped and fresh.slice(0, count) != _answer.slice(0, count):
		for index in count:
			if fresh[index] == RectNumbers.MISS and _answer[index] != RectNumbers.MISS:
				_listed[index].rectphys_keep_point()
	_answer.clear()
	_answer.append_array(fresh)
	for ray in _strays:
		ray.rectphys_share(_answer, _rays[ray])
	_strays.clear()


func _list_filters() -> void:
	var skipped := PackedInt32Array()
	_filters.clear()
	for ray in _listed:
		var skips := ray.rectphys_skips(_sync)
		_filters.append_array([ray.collision_mask, ray.rectphys_options, skips.size()])
		skipped.append_array(skips)
	_filters.append_array(skipped)
