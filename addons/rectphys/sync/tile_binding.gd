extends "binding.gd"
## Keeps one TileMapLayer and its tile map in the engine in step.

const RectRoster := preload("roster.gd")
const RectWatcher := preload("tile_watcher.gd")

var layer: TileMapLayer
## The physics frame in which `_cells` was last compared. Patient polls do that once a frame.
var compared_frame := -1

var _sync: RectRoster
var _key: int
var _solid := false
var _stale := false
var _is_processing := true
## Counts changes of TileSet and scale, which a restore cannot undo.
var _revision := 0
var _settings := []
var _chain := PackedFloat32Array()
## The global transforms of the layer and of the world when `_chain` was last compared.
var _seen := Transform2D(0.0, Vector2.INF)
var _seen_world := Transform2D.IDENTITY
## The cells as last sent, of a layer whose own script keeps the watcher off it.
var _cells := PackedByteArray()


func _init(owner: TileMapLayer, sync: RectRoster) -> void:
	_sync = sync
	_key = owner.get_instance_id()
	world = sync.world
	node = owner
	layer = owner
	if layer.get_script() == null:
		layer.set_script(RectWatcher)


## The old TileMap node keeps a hidden layer for each of its own.
func face() -> Node2D:
	return layer.get_parent() if layer.get_parent() is TileMap and layer.owner == null else layer


func join() -> void:
	_add(Requests.add_layer)


func rejoin() -> void:
	above = Describe.ancestors(world, layer)
	_seen.origin = Vector2.INF


func leave() -> void:
	_sync.layers.erase(_key)
	_sync = null
	_watch_tile_set(null)
	if is_instance_valid(layer) and layer is RectWatcher:
		layer.rectphys_is_watched = false


## Sends what changed since the last round trip. Returns whether the layer is still in the world.
func poll(is_patient: bool) -> bool:
	if not _sync.holds(self):
		return false
	var chain := Describe.chain(layer, above) if _may_have_moved() else _chain
	var revised: bool = _stale or layer.use_kinematic_bodies != _settings[2]
	revised = revised or (chain != _chain and not _only_moved(chain))
	var is_on := layer.is_enabled() and layer.is_collision_enabled()
	if revised or layer.get_tile_set() != _settings[0] or is_on != _settings[1]:
		if revised or layer.tile_set != _settings[0]:
			_revision += 1
		_add(Requests.replace_layer)
		return true
	if layer.is_inside_tree() and layer.can_process() != _is_processing:
		_is_processing = not _is_processing
		_sync.halting.note(self)
	if chain != _chain and _solid:
		place(POSITION)
	_chain = chain
	if _solid:
		_send_cells(is_patient)
	return true


func correct(correction: RectMessages.RectCorrection) -> void:
	var state := correction.layer
	if state == null:
		return
	if state.solid != null:
		_switch(state.solid)
	_stale = _stale or (state.revision != null and state.revision != _revision)
	if state.position != null:
		_move_node(state.position)
	if state.cells:
		_show_cells(state.cells)


func _may_have_moved() -> bool:
	if not layer.is_inside_tree():
		return true
	if layer.get_global_transform() == _seen and world.get_global_transform() == _seen_world:
		return false
	_seen = layer.get_global_transform()
	_seen_world = world.get_global_transform()
	return true


## Both ways of finding the painted cells at once take longer on a larger map.
func _send_cells(is_patient: bool) -> void:
	if layer is RectWatcher:
		if not is_patient:
			layer.update_internals()
		var painted: Dictionary = layer.rectphys_painted
		if not painted.is_empty():
			link.post(Requests.paint(link.id, slot, Describe.cells(layer, painted.keys()), false))
			painted.clear()
	elif not is_patient or compared_frame != Engine.get_physics_frames():
		compared_frame = Engine.get_physics_frames()
		var cells := layer.tile_map_data
		if cells != _cells:
			_cells = cells
			link.post(Requests.paint(link.id, slot, Describe.all_cells(layer), true))


## Paints cells as the engine has them, without sending them back.
func _show_cells(cells: PackedByteArray) -> void:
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
	var inherits := Describe.inherits_world(world, layer, above)
	var frame := Describe.frame(world, above, inherits)
	if (frame * layer.position).distance_to(point) > SAME_PLACE and frame.determinant() != 0.0:
		layer.position = frame.affine_inverse() * point
	_chain = Describe.chain(layer, above)


func _add(request: Callable) -> void:
	rejoin()
	var description := Describe.tile_layer(
		layer, Describe.placement(world, layer, above), _revision
	)
	link.post(request.call(link.id, slot, description))
	_solid = description.solid
	_chain = description.placement.chain
	_stale = false
	_watch_tile_set(layer.tile_set)
	_settings = _read_settings()
	_forget_changes()


func _forget_changes() -> void:
	if layer is RectWatcher:
		layer.rectphys_is_watched = false
		layer.update_internals()
		layer.rectphys_painted.clear()
		layer.rectphys_is_watched = _solid
	elif _solid:
		_cells = layer.tile_map_data


func _read_settings() -> Array:
	return [layer.tile_set, layer.enabled and layer.collision_enabled, layer.use_kinematic_bodies]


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
