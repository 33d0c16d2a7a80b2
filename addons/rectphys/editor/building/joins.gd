@tool
extends RefCounted
## Makes one body wait for others, by giving them a channel.

const Describe := preload("../../sync/describe.gd")
const Scene := preload("../scene.gd")
const Spawners := preload("../parts/spawners.gd")
const RectSurvey := preload("../parts/survey.gd")

## The channels that new pieces have. Nobody chose them, so a join leaves them for a new one.
const _UNCHOSEN: Array[String] = ["", "door", "enemies"]
## For each of a hero's moves, the setting that is above 0 if it has that move.
const _MOVES := {
	&"dash_channel": &"dash_distance",
	&"air_jump_channel": &"air_jumps",
	&"wall_jump_channel": &"wall_jump_speed",
}
const _MOST_NAMES := 3


## The part by which a body can lead to another, or null.
static func source_of(body: RectBody) -> RectPart:
	var is_hero := body.controller != null and body.controller.rectphys_takes_input()
	return _first(
		body, [RectSwitch, RectPickup, RectTimer, RectPortal] + ([] if is_hero else [RectHealth])
	)


## The body itself, or for a spawner its template, whose defeats are what can be awaited.
static func stand_in(body: RectBody) -> RectBody:
	var template := Spawners.template_of(body) if source_of(body) == null else null
	return template if template and Scene.is_editable(template) else body


static func can_join(source: RectBody, target: RectBody) -> bool:
	if source == target or Describe.world_of(source) != Describe.world_of(target):
		return false
	if Spawners.is_held(target) or Spawners.template_of(target) == source:
		return false
	if source_of(source) is RectPortal:
		return _first(target, [RectRoom]) == null
	return source_of(source) != null and not _waiting(target).is_empty()


## It is one step of undo. Returns what was done, in words.
static func join(sources: Array[RectBody], target: RectBody, survey: RectSurvey) -> String:
	var changes := {}
	if source_of(sources[0]) is RectPortal:
		var path := sources[0].get_path_to(target)
		_change(changes, sources[0], source_of(sources[0]), {&"to": path})
		Scene.edit("Join", changes)
		return "%s now leads to %s." % [sources[0].name, target.name]
	var waiting := _waiting(target)
	var name := _channel_for(sources, target, waiting[0].get(waiting[1]), survey)
	var ends: Array = _channel(survey, target, name).sources.map(_node_of)
	for source in sources:
		if source not in ends:
			_change(changes, source, source_of(source), {&"channel": name})
			ends.append(source)
	var settings := {waiting[1]: name}
	var needs_all: bool = &"count" in waiting[0] and not waiting[0].get(&"spend")
	needs_all = needs_all and not ends.any(_is_timer)
	var spawners := Spawners.all()
	var count: int = ends.reduce(
		func(sum: int, end: Node) -> int: return sum + _copies(end, spawners), 0
	)
	var is_next_wave: bool = waiting[0] is RectSpawner and count > 1 and ends.all(_is_foe)
	if needs_all or is_next_wave:
		needs_all = true
		settings[&"count"] = count
	if is_next_wave:
		_hold_back(changes, target, name, count)
	else:
		_change(changes, target, waiting[0], settings)
	Scene.edit("Join", changes)
	var text := "%s now waits for %s." % [target.name, _listed(ends, needs_all, spawners)]
	return text + (" To need fewer, lower its Count." if settings.get(&"count", 1) > 1 else "")


## What in a body can wait for a channel, and by which setting. It is empty if nothing can.
static func _waiting(body: RectBody) -> Array:
	if _first(body, [RectDoor, RectGoal]):
		return [_first(body, [RectDoor, RectGoal]), &"channel"]
	if body.kind == RectBody.Kind.KINEMATIC and not body.waypoints.is_empty():
		return [body, &"path_channel"]
	for move: StringName in _MOVES if body.controller else {}:
		if move in body.controller and body.controller.get(_MOVES[move]) > 0:
			return [body.controller, move]
	var worker := _first(body, [RectSpawner, RectGun, RectSword])
	return [worker, &"channel"] if worker else []


static func _channel_for(
	sources: Array[RectBody], target: RectBody, awaited: String, survey: RectSurvey
) -> String:
	var own: String = source_of(sources[0]).channel
	var channel := _channel(survey, target, own)
	var is_awaited := not channel.targets.is_empty()
	if own == "coins" or (own not in _UNCHOSEN and is_awaited):
		return own
	if awaited not in _UNCHOSEN:
		return awaited
	var is_whole := channel.sources.all(
		func(end: RectSurvey.RectEnd) -> bool: return end.node in sources
	)
	if own not in _UNCHOSEN or (is_awaited and is_whole and awaited != own):
		return own
	var stem := String(sources[0].name).to_snake_case().rstrip("0123456789_")
	stem = stem if stem else "joined"
	var name := stem
	var count := 1
	while name in _UNCHOSEN or name in survey.channel_names():
		count += 1
		name = "%s_%d" % [stem, count]
	return name


static func _channel(survey: RectSurvey, near: RectBody, name: String) -> RectSurvey.RectChannel:
	for channel in survey.channels():
		if channel.name == name and channel.world == Describe.world_of(near):
			return channel
	return RectSurvey.RectChannel.new()


## A part or a controller may be shared with other bodies, so a changed copy takes its place.
static func _change(
	changes: Dictionary, body: RectBody, holder: Object, settings: Dictionary
) -> void:
	if holder == body:
		changes[body] = settings
		return
	var copy: Resource = holder.duplicate()
	for setting: StringName in settings:
		copy.set(setting, settings[setting])
	changes[body] = Scene.replacing(body, holder, copy)


## A spawner's own channel has no count. An open door keeps it idle until the count closes that.
static func _hold_back(changes: Dictionary, body: RectBody, channel: String, count: int) -> void:
	_change(changes, body, Spawners.part_of(body), {&"channel": ""})
	var door := RectDoor.new()
	door.channel = channel
	door.count = count
	door.inverted = true
	changes[body][&"parts"].append(door)


static func _first(body: RectBody, types: Array) -> RectPart:
	for type: Script in types:
		for part in body.parts:
			if is_instance_of(part, type):
				return part
	return null


static func _node_of(end: RectSurvey.RectEnd) -> Node:
	return end.node


static func _is_timer(node: Node) -> bool:
	return node is RectBody and source_of(node) is RectTimer


static func _is_foe(node: Node) -> bool:
	return node is RectBody and source_of(node) is RectHealth


## A spawner's template counts once for each copy.
static func _copies(node: Node, spawners: Array) -> int:
	var count := 0
	for maker: RectBody in Spawners.makers_of(node, spawners):
		count += maxi(Spawners.part_of(maker).total, 1)
	return maxi(count, 1)


static func _listed(ends: Array, needs_all: bool, spawners: Array) -> String:
	var names := []
	for end: Node in ends:
		var makers := Spawners.makers_of(end, spawners)
		for maker: RectBody in makers:
			var total := Spawners.part_of(maker).total if needs_all else 0
			names.append(
				"%s from %s" % ["all %d" % total if total > 1 else "the first", maker.name]
			)
		if makers.is_empty():
			names.append(String(end.name))
	names.sort()
	if names.size() > _MOST_NAMES:
		names = [names[0], "%d more" % (names.size() - 1)]
	var last: String = names.pop_back()
	return ", ".join(names) + (" and " if needs_all else " or ") + last if names else last
