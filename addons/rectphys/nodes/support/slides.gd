extends RefCounted
## Reads the answer that a body's last slide left.

const Link := preload("../../wire/link.gd")
const Numbers := preload("../../wire/numbers.gd")
const Schema := preload("../../wire/schema.gd")


## The vector that begins at one of the SLIDE_ places.
static func vector(answer: PackedFloat64Array, at: int) -> Vector2:
	return Vector2(answer[at], answer[at + 1]) if answer else Vector2.ZERO


## Where each contact that stood in the way begins.
static func obstacles(answer: PackedFloat64Array) -> PackedInt32Array:
	var found := PackedInt32Array()
	for at in range(Numbers.SLIDE_WIDTH, answer.size(), Numbers.ROW_WIDTH):
		if int(answer[at + Numbers.ROW_FRACTION]) & Numbers.IN_THE_WAY:
			found.append(at)
	return found


static func obstacle(link: Link, answer: PackedFloat64Array, index: int) -> RectContact:
	var places := obstacles(answer)
	if index < 0 or index >= places.size() or link == null:
		return null
	var contact := RectContact.new(link, answer, places[index])
	var motion := vector(answer, Numbers.SLIDE_MOTION_X)
	contact.travel = vector(answer, Numbers.SLIDE_TRAVEL_X)
	contact.remainder = motion - contact.travel
	contact.fraction = minf(contact.travel.length() / motion.length(), 1.0) if motion else 0.0
	return contact


## The normal of its floor, or of a wall that it pressed on.
static func normal(answer: PackedFloat64Array, role: int) -> Vector2:
	var needed := role if role == Schema.ON_FLOOR else role | Numbers.IN_THE_WAY
	for at in range(Numbers.SLIDE_WIDTH, answer.size(), Numbers.ROW_WIDTH):
		if int(answer[at + Numbers.ROW_FRACTION]) & needed == needed:
			return vector(answer, at + Numbers.ROW_NORMAL_X)
	return Vector2.ZERO


## What a slide with this outcome ended on.
static func floor_node(link: Link, outcome: int) -> Node2D:
	return link.node_at((outcome >> Numbers.FLOOR_SHIFT) - 1) if link != null else null
