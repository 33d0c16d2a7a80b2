extends "binding.gd"
## Keeps one TileMapLayer and its tile map in the engine in step.

const Watcher := preload("../nodes/tile_watcher.gd")

var layer: TileMapLayer

var _solid := false
var _stale := false
## Counts changes of TileSet and scale, which a restore cannot undo.
var _revision := 0
var _settings := []
var _chain := PackedFloat32Array()
## The cells as last sent, of a layer whose own script keeps the watcher off it.
var _cells := PackedByteArray()


func _init(owner: TileMapLayer) -> void:
	node = owner
	layer = owner
	if layer.get_script() == null:
		layer.set_script(Watcher)


## The old TileMap node keeps a hidden layer for each of its own.
func face() -> Node2D:
	return layer.get_parent() if layer.get_parent() is TileMap and layer.owner == null else layer


func join() -> void:
	_add("add")


func rejoin() -> void:
	above = Describe.ancestors(sync.world, layer)


func leave() -> void:
	_watch_tile_set(null)
	if is_instance_valid(layer) and layer is Watcher:
		layer._rect_watched = false


## Sends what changed since the last round trip.
func poll() -> void:
	var chain := Describe.chain(layer, above)
	var revised := _stale or (chain != _chain and not _only_moved(chain))
	if revised or _read_settings() != _settings:
		if revised or layer.tile_set != _settings[0]:
			_revision += 1
		_add("replace")
		return
	if chain != _chain and _solid:
		place(POSITION)
	_chain = chain
	if not _solid:
		return
	if layer is Watcher:
		layer.update_internals()
		if not layer._rect_dirty_cells.is_empty():
			link.post("paint", [slot, Describe.cells(layer, layer._rect_dirty_cells.keys()), false])
			layer._rect_dirty_cells.clear()
	elif layer.tile_map_data != _cells:
		_cells = layer.tile_map_data
		link.post("paint", [slot, Describe.all_cells(layer), true])


## Takes on the switches, place and cells that a snapshot brought back.
func correct(properties: Dictionary) -> void:
	if "solid" in properties:
		_switch(properties.solid)
	if "cells" not in properties:
		return
	_stale = _stale or properties.get("revision", _revision) != _revision
	_move_node(properties.place)
	show_cells(properties.cells)


## Paints cells as the engine has them, without sending them back.
func show_cells(cells: PackedByteArray) -> void:
	for at in range(2, cells.size(), Describe.CELL_BYTES):
		var cell := Vector2i(cells.decode_s32(at), cells.decode_s32(at + 4))
		var atlas := Vector2i(cells.decode_s16(at + 10), cells.decode_s16(at + 12))
		layer.set_cell(cell, cells.decode_s16(at + 8), atlas, cells.decode_s16(at + 14))
	_forget_changes()


func _switch(solid: bool) -> void:
	if solid:
		layer.enabled = true
		layer.collision_enabled = true
		layer.clear()
	elif _solid:
		layer.collision_enabled = false
	_solid = solid
	_settings = _read_settings()
	_forget_changes()


func _move_node(point: Vector2) -> void:
	var inherits := Describe.inherits_world(sync.world, layer, above)
	var frame := Describe.frame(sync.world, above, inherits)
	if (frame * layer.position).distance_to(point) > SAME_PLACE and frame.determinant() != 0.0:
		layer.position = frame.affine_inverse() * point
	_chain = Describe.chain(layer, above)


func _add(request: String) -> void:
	rejoin()
	var description := Describe.placement(sync.world, layer, above)
	description.merge(Describe.tile_layer(layer))
	description["revision"] = _revision
	link.post(request, [slot, description])
	_solid = description.solid
	_chain = description.chain
	_stale = false
	_watch_tile_set(layer.tile_set)
	_settings = _read_settings()
	_forget_changes()


func _forget_changes() -> void:
	if layer is Watcher:
		layer._rect_watched = false
		layer.update_internals()
		layer._rect_dirty_cells.clear()
		layer._rect_watched = _solid
	elif _solid:
		_cells = layer.tile_map_data


func _read_settings() -> Array:
	return [layer.tile_set, layer.enabled and layer.collision_enabled]


func _watch_tile_set(tile_set: TileSet) -> void:
	if not _settings.is_empty() and _settings[0] != null:
		_settings[0].changed.disconnect(_on_tile_set_changed)
	_settings = []
	if tile_set != null:
		tile_set.changed.connect(_on_tile_set_changed)


func _on_tile_set_changed() -> void:
	_stale = true


## Whether a chain differs from the last one sent in positions alone.
func _only_moved(chain: PackedFloat32Array) -> bool:
	if chain.size() != _chain.size():
		return false
	for at in range(0, chain.size(), 6):
		if chain.slice(at + 2, at + 6) != _chain.slice(at + 2, at + 6):
			return false
	return true
