extends RefCounted
## Answers the ray nodes of a world together, in one round trip, when the first is read in a tick.
##
## A ray that is off or has no world is alone in a batch of its own, which is never stale.

const Questions := preload("../../sync/questions.gd")

## The slot of a ray that is to be cast again.
const STALE := -3

var hits := RectHits._misses([Vector2.ZERO])
## What each ray hit. The rays hold this same array, since a read through here would cost more.
var slots := PackedInt32Array()

var _world: RectWorld
var _stale := false
var _rays: Array[RectRayCast2D] = []
var _filters := PackedInt32Array()


func _init(world: RectWorld = null) -> void:
	_world = world
	if world == null:
		slots.append(Questions.MISS)


func add(ray: RectRayCast2D) -> void:
	ray._rect_at = _rays.size()
	_rays.append(ray)
	slots.append(STALE)
	forget()


func remove(ray: RectRayCast2D) -> void:
	if _world != null:
		_rays[ray._rect_at] = _rays[-1]
		_rays[-1]._rect_at = ray._rect_at
		_rays.pop_back()
		slots.resize(_rays.size())
		forget()


## Call when what a ray leaves out, or the slots of such nodes, may have changed.
func forget() -> void:
	_filters.clear()
	age()


## Call when a tick has run.
func age() -> void:
	if not _stale:
		_stale = true
		slots.fill(STALE)


## Brings a ray's answer up to date.
func answer(ray: RectRayCast2D) -> void:
	if _stale:
		_cast_all()
	elif _world != null:
		cast_one(ray, _world)


func cast_one(ray: RectRayCast2D, world: RectWorld) -> void:
	if _stale:
		_cast_all()
		return
	var sync := world._rect_sync()
	sync.settle()
	ray._rect_seen = ray.global_transform
	var place := world.global_transform.affine_inverse() * ray._rect_seen
	var skips := sync.slots_now(ray._rect_excluded())
	var end := place * ray.target_position
	var row := Questions.ray(sync, place.origin, end, ray.collision_mask, _options(ray), skips)
	var at := ray._rect_at
	slots[at] = int(row[0]) if row else Questions.MISS
	hits._slots[at] = slots[at]
	if row:
		hits._nodes = sync.nodes
		hits._cells[2 * at] = int(row[1])
		hits._cells[2 * at + 1] = int(row[2])
		hits.positions[at] = Vector2(row[3], row[4])
		hits.normals[at] = Vector2(row[5], row[6])


func _cast_all() -> void:
	var sync := _world._rect_sync()
	sync.settle()
	if _filters.is_empty():
		var skipped := PackedInt32Array()
		for ray in _rays:
			var skips := sync.slots_now(ray._rect_excluded())
			_filters.append_array([ray.collision_mask, _options(ray), skips.size()])
			skipped.append_array(skips)
		_filters.append_array(skipped)
	var starts := PackedVector2Array()
	var ends := PackedVector2Array()
	for ray in _rays:
		var place := ray.get_global_transform()
		ray._rect_seen = place
		starts.append(place.origin)
		ends.append(place * ray.target_position)
	var into_world := _world.global_transform.affine_inverse()
	hits = Questions.rays(sync, into_world * starts, into_world * ends, _filters)
	slots.clear()
	slots.append_array(hits._slots)
	_stale = false


static func _options(ray: RectRayCast2D) -> int:
	var options := Questions.BODIES if ray.collide_with_bodies else 0
	options |= Questions.AREAS if ray.collide_with_areas else 0
	return options | (Questions.FROM_INSIDE if ray.hit_from_inside else 0)
