@tool
extends RefCounted
## What every message shares. One travels as an Array of its fields.


static func write_all(messages: Array) -> Array:
	return messages.map(func(each: RefCounted) -> Array: return each.write())


static func write_lists(lists: Dictionary) -> Dictionary:
	var written := {}
	for key: Variant in lists:
		written[key] = write_all(lists[key])
	return written


static func read_lists(lists: Dictionary, reader: Callable) -> Dictionary:
	var messages := {}
	for key: Variant in lists:
		messages[key] = lists[key].map(reader)
	return messages
