extends RefCounted
## The questions that a game asks of a world hundreds of times a frame. quick.py answers them.

const Binding := preload("binding.gd")
const WorldSync := preload("world_sync.gd")

## The first word of each question.
const RAY := 0x0FF
const RAYS := 0x1FF
const SLIDE := 0x2FF
const CONTACTS := 0x3FF
const GRAVITY := 0x4FF
## The options of a ray.
const BODIES := 1
const AREAS := 2
const FROM_INSIDE := 4
## The numbers of one answer: slot, cell, position, normal and fraction.
const ROW := 8
## The slot of a ray that hit nothing.
const MISS := -2


## One row, or none.
static func ray(
	sync: WorldSync, start: Vector2, end: Vector2, mask: int, options: int, skips: PackedInt32Array
) -> PackedFloat64Array:
	var sent := PackedInt64Array([RAY, sync.link.id, mask, options, skips.size()]).to_byte_array()
	sent.append_array(PackedFloat64Array([start.x, start.y, end.x, end.y]).to_byte_array())
	if skips:
		sent.append_array(skips.to_byte_array())
	return _rows(sync, sync.world, sent)


## `filters` has a mask, options and a count of skipped slots for each ray, and then those slots.
static func rays(
	sync: WorldSync, starts: PackedVector2Array, ends: PackedVector2Array, filters: PackedInt32Array
) -> RectHits:
	var sent := PackedInt64Array([RAYS, sync.link.id, starts.size()]).to_byte_array()
	sent.append_array(starts.to_byte_array())
	sent.append_array(ends.to_byte_array())
	sent.append_array(filters.to_byte_array())
	var reply: Variant = _ask(sync, sync.world, sent)
	return RectHits.new(sync, reply) if reply != null else RectHits._misses(ends)


## A row for each contact, and then one with the position, the velocity and the flags.
static func slide(binding: Binding, velocity: Vector2, seconds: float) -> PackedFloat64Array:
	var sent := PackedInt64Array([SLIDE, binding.link.id, binding.slot]).to_byte_array()
	sent.append_array(PackedFloat64Array([velocity.x, velocity.y, seconds]).to_byte_array())
	return _rows(binding.sync, binding.node, sent)


## CONTACTS or GRAVITY.
static func about(binding: Binding, question: int) -> PackedFloat64Array:
	var sent := PackedInt64Array([question, binding.link.id, binding.slot]).to_byte_array()
	return _rows(binding.sync, binding.node, sent)


## Gives `hit` the row that begins at `at`, and returns it.
static func fill(hit: RectHit, sync: WorldSync, rows: PackedFloat64Array, at := 0) -> RectHit:
	hit.body = sync.node_at(int(rows[at]))
	hit.cell = Vector2i(int(rows[at + 1]), int(rows[at + 2]))
	hit.position = Vector2(rows[at + 3], rows[at + 4])
	hit.normal = Vector2(rows[at + 5], rows[at + 6])
	hit.fraction = rows[at + 7]
	return hit


static func _rows(sync: WorldSync, asker: Node, sent: PackedByteArray) -> PackedFloat64Array:
	var reply: Variant = _ask(sync, asker, sent)
	return reply if reply != null else PackedFloat64Array()


static func _ask(sync: WorldSync, asker: Node, sent: PackedByteArray) -> Variant:
	if sync.link.has_news_of_places():
		sync.ask("tick", [])
	var reply: Variant = sync.link.bridge.exchange_bytes(sent)
	if reply is String:
		Binding.report(asker, reply)
		return null
	return reply
