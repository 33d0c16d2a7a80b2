extends RefCounted
## The stand-ins that have signals to emit. Godot emits its own as the next physics frame begins.

const BodyNode := preload("body_node.gd")

## By instance id, whether something came in. These wait for a tick, and then they are due.
var _waiting: Dictionary[int, bool] = {}
var _due: Dictionary[int, bool] = {}


func expect(body: BodyNode, is_entry := false) -> void:
	var id := body.get_instance_id()
	_waiting[id] = is_entry or _waiting.get(id, false)


func note_tick() -> void:
	if _waiting:
		_due.merge(_waiting)
		_waiting.clear()


## What goes from one area to another has entered the second before it has left the first.
func emit_all() -> void:
	if _due.is_empty():
		return
	var due := _due
	_due = {}
	for entries: bool in [true, false]:
		for id in due:
			if due[id] == entries and is_instance_id_valid(id):
				instance_from_id(id).rectphys_emit_late()
