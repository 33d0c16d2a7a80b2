extends RefCounted
## Shows the nodes what a step changed, where a port cannot do that by itself.

const RectBodyBinding := preload("body_binding.gd")
const RectMessages := preload("../wire/messages.gd")
const RectNumbers := preload("../wire/numbers.gd")
const RectRoster := preload("roster.gd")


static func show(roster: RectRoster, update: RectMessages.RectUpdate, ticked: bool) -> void:
	var link := roster.link
	var rest: PackedInt32Array = link.port.show()
	var waiting := roster.displaced
	var restyled := []
	for slot in rest:
		var binding := roster.bindings[slot] as RectBodyBinding
		if binding == null:
			continue
		var flags := link.flags[slot]
		if flags & RectNumbers.RESTYLED:
			restyled.append(binding)
		if binding.direct and link.routed[slot] != null:
			if flags & RectNumbers.TURNED:
				binding.show_turn(link.rotations[slot])
		elif (
			flags & RectNumbers.CARRIED == 0
			and (flags & RectNumbers.TURNED or link.routed[slot] == null)
		):
			waiting[binding] = true
	if ticked:
		waiting.merge(roster.riders)
		waiting.merge(roster.sent_ahead)
		roster.sent_ahead.clear()
	elif not roster.riders.is_empty():
		for slot: int in link.port.changed():
			_add_riders(roster, roster.bindings[slot] as RectBodyBinding)
	if not waiting.is_empty():
		_show_waiting(roster, ticked)
	if update.channels != null:
		roster.counts = update.channels
	for correction: RectMessages.RectCorrection in update.corrections:
		if roster.bindings[correction.slot] != null:
			roster.bindings[correction.slot].correct(correction)
	for binding: RectBodyBinding in restyled:
		if binding.link == link:
			binding.show_looks()


static func _add_riders(roster: RectRoster, moved: RectBodyBinding) -> void:
	for child: RectBodyBinding in moved.children if moved != null else []:
		if child in roster.riders:
			roster.displaced[child] = true
		_add_riders(roster, child)


## Shows the bodies whose nodes are nested or were moved by a script, outermost first.
static func _show_waiting(roster: RectRoster, ticked: bool) -> void:
	var waiting := roster.displaced
	roster.displaced = {}
	var nested := PackedInt64Array()
	for binding: RectBodyBinding in waiting:
		if binding.parent == null:
			binding.show_body(ticked)
		else:
			nested.append(binding.above.size() << 32 | binding.slot)
	nested.sort()
	for key in nested:
		roster.bindings[key & 0xFFFFFFFF].show_body(ticked)
