extends RefCounted
## What `RectWorld.channels` is: an object with a property for every name.

const WorldSync := preload("world_sync.gd")

var _rect_world: RectWorld
var _rect_counts := {}
## The counts that `channel_changed` has told of.
var _rect_announced := {}


func _init(world: RectWorld) -> void:
	_rect_world = world


func _get(channel: StringName) -> Variant:
	return _rect_counts.get(String(channel), 0)


func _set(channel: StringName, value: Variant) -> bool:
	var sync := _rect_world._rect_sync()
	if value is not int and value is not bool:
		WorldSync.Binding.report(_rect_world, 'the channel "%s" takes a whole number' % channel)
		return true
	sync.settle()
	sync.link.post("set_channel", [String(channel), int(value)])
	_rect_counts[String(channel)] = int(value)
	return true


func _get_property_list() -> Array[Dictionary]:
	var properties: Array[Dictionary] = []
	for channel: String in _rect_counts:
		properties.append({"name": channel, "type": TYPE_INT, "usage": PROPERTY_USAGE_EDITOR})
	return properties


func _to_string() -> String:
	return str(_rect_counts)


func _rect_announce() -> void:
	if _rect_counts == _rect_announced:
		return
	for channel: String in _rect_counts.merged(_rect_announced):
		var count: int = _rect_counts.get(channel, 0)
		if count != _rect_announced.get(channel, 0):
			_rect_announced[channel] = count
			_rect_world._rect.ran_handlers = true
			_rect_world.channel_changed.emit(channel, count)
	_rect_announced.merge(_rect_counts)
