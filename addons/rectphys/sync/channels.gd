extends RefCounted
## What `RectWorld.channels` is: an object with a property for every name.

const Repeats := preload("repeats.gd")
const RectWorldSync := preload("world_sync.gd")

var _rect_sync: RectWorldSync


func _init(sync: RectWorldSync) -> void:
	_rect_sync = sync


func _get(channel: StringName) -> Variant:
	return _rect_sync.counts.get(String(channel), 0)


func _set(channel: StringName, value: Variant) -> bool:
	if value is not int and value is not bool:
		Repeats.report(_rect_sync.world, 'the channel "%s" takes a whole number' % channel)
		return true
	_rect_sync.set_channel(channel, int(value))
	return true


func _get_property_list() -> Array[Dictionary]:
	var properties: Array[Dictionary] = []
	for channel: String in _rect_sync.counts:
		properties.append({"name": channel, "type": TYPE_INT, "usage": PROPERTY_USAGE_EDITOR})
	return properties


func _to_string() -> String:
	return str(_rect_sync.counts)
