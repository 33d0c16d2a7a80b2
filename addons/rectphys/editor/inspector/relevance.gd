@tool
extends RefCounted
## Which settings do nothing for a body as it is. One that was changed is never hidden.

const Resources := preload("../../sync/resources.gd")

const _FIGHTING: Array[String] = ["RectHealth", "RectHazard", "RectSword", "RectGun"]


## Whatever decides which fields the body's inspector has.
static func shape_of(body: RectBody) -> Array:
	var resources := [body.controller] + Array(body.parts)
	return [
		resources.map(func(each: Resource) -> Script: return each.get_script() if each else null),
		body.polygon.is_empty(),
		body.waypoints.is_empty(),
	]


## `holder` is the body, or its controller or one of its parts.
static func is_hidden(body: RectBody, holder: Object, property: StringName) -> bool:
	var applies := _of_body(body, property) if holder == body else _of_part(body, holder, property)
	if applies:
		return false
	var script: Script = RectBody if holder == body else holder.get_script()
	var default: Variant = script.get_property_default_value(property)
	return not holder.get(property) if default == null else holder.get(property) == default


static func _of_body(body: RectBody, property: StringName) -> bool:
	var applies := true
	match property:
		&"hero":
			applies = _is_hero(body)
		&"body_team":
			applies = body.controller != null or _FIGHTING.any(_has_part.bind(body))
		&"polygon":
			applies = false
		&"corner_radius":
			applies = body.polygon.is_empty()
		&"slide_mode":
			applies = body.controller == null
		&"path_speed", &"path_leg_time", &"path_wait", &"path_mode", &"path_channel":
			applies = not body.waypoints.is_empty()
		&"behaviour_parameters":
			applies = not body.behaviour.is_empty()
	return applies


static func _of_part(body: RectBody, part: Resource, property: StringName) -> bool:
	var applies := true
	match [Resources.type_of(part), String(property)]:
		["RectHealth", "safe_time"]:
			applies = _is_hero(body)
		["RectHealth", "channel"]:
			applies = not _is_hero(body)
		["RectGoal", "count"], ["RectGoal", "touch"]:
			applies = not part.channel.is_empty()
		["RectGoal", "next_scene_delay"], ["RectGoal", "keep_channels"]:
			applies = not part.next_scene.is_empty()
		[_, "dash_time"], [_, "dash_channel"], [_, "dash_cooldown"]:
			applies = part.dash_distance > 0
		[_, "air_dashes"], [_, "dash_any_way"]:
			applies = part.dash_distance > 0
		[_, "crouch_speed"]:
			applies = part.crouch_height > 0
		[_, "air_jump_channel"]:
			applies = part.air_jumps > 0
		[_, "wall_jump_channel"]:
			applies = part.wall_jump_speed > 0
	return applies


static func _is_hero(body: RectBody) -> bool:
	return body.controller != null and body.controller.rectphys_takes_input()


static func _has_part(type: String, body: RectBody) -> bool:
	return Resources.has_type(body.parts, type)
