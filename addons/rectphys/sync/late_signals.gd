extends RefCounted
## The stand-ins that have signals to emit. Godot emits its own as the next physics frame begins.

## The order of a frame's signals. What goes from one area to another has entered the second before
## it has left the first.
enum RectTurn { AT_ONCE, ENTRY, EXIT }

const RectBodyNode := preload("body_node.gd")

## By instance id, each body's turn. These wait for a tick, and then they are due.
var _waiting: Dictionary[int, RectTurn] = {}
var _due: Dictionary[int, RectTurn] = {}


func expect(body: RectBodyNode, is_entry := false) -> void:
	var id := body.get_instance_id()
	_waiting[id] = RectTurn.ENTRY if is_entry else _waiting.get(id, RectTurn.EXIT)


## For what needs no tick to be known.
func hurry(body: RectBodyNode) -> void:
	_due[body.get_instance_id()] = RectTurn.AT_ONCE


func note_tick() -> void:
	if _waiting:
		_due.merge(_waiting)
		_waiting.clear()


func emit_all() -> void:
	if _due.is_empty():
		return
	var due := _due
	_due = {}
	for turn: RectTurn in RectTurn.values():
		for id in due:
			if due[id] == turn and is_instance_id_valid(id):
				instance_from_id(id).rectphys_emit_late()
