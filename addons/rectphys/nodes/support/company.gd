extends RefCounted
## The nodes that an area or a rigid body has said are in or on it, and the signals that say so.
##
## As in Godot, one that leaves the tree has left at once, and is back if it returns in time.

var _owner: Node2D
## By instance id, whether each is an area.
var _told: Dictionary[int, bool] = {}
var _out_of_tree: Dictionary[int, bool] = {}


func _init(owner: Node2D) -> void:
	_owner = owner


func ids() -> Array[int]:
	return _told.keys()


func nodes(areas: bool) -> Array:
	var found := []
	for id in _told:
		if _told[id] == areas and id not in _out_of_tree and is_instance_id_valid(id):
			found.append(instance_from_id(id))
	return found


## Takes a node in, unless it is in. `is_silent` is for a restore.
func add(other: Node, is_area: bool, is_silent := false) -> void:
	var id := other.get_instance_id()
	if id in _told:
		return
	_told[id] = is_area
	other.tree_entered.connect(_on_tree.bind(id, true))
	other.tree_exiting.connect(_on_tree.bind(id, false))
	if not other.is_inside_tree() and _owner.is_inside_tree():
		_out_of_tree[id] = true
	elif not is_silent:
		_emit(other, is_area, true)


func remove(id: int, is_silent := false) -> void:
	if id not in _told:
		return
	var is_area := _told[id]
	var other := instance_from_id(id) as Node
	_told.erase(id)
	is_silent = _out_of_tree.erase(id) or is_silent
	if other != null:
		other.tree_entered.disconnect(_on_tree)
		other.tree_exiting.disconnect(_on_tree)
		if not is_silent:
			_emit(other, is_area, false)


func clear(is_silent := false) -> void:
	for areas: bool in [false, true]:
		for id: int in _told.keys():
			if _told.get(id) == areas:
				remove(id, is_silent)


func _on_tree(id: int, is_in: bool) -> void:
	if is_in == (id in _out_of_tree):
		if not _out_of_tree.erase(id):
			_out_of_tree[id] = true
		_emit(instance_from_id(id), _told[id], is_in)


func _emit(other: Node, is_area: bool, is_in: bool) -> void:
	if not is_instance_valid(_owner):
		return
	var whole := &"body_entered" if is_in else &"body_exited"
	var shape := &"body_shape_entered" if is_in else &"body_shape_exited"
	if is_area:
		whole = &"area_entered" if is_in else &"area_exited"
		shape = &"area_shape_entered" if is_in else &"area_shape_exited"
	var id := other.get_instance_id()
	_owner.emit_signal(whole, other)
	if is_instance_valid(_owner) and is_instance_id_valid(id):
		_owner.emit_signal(shape, rid_from_int64(id), other, 0, 0)
