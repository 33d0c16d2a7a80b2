extends SceneTree
## Times one change in a level, and in one ten times as large. Each time is the least, in ms.

enum Tile { BLOCK, COIN, DOOR }

const ROUNDS := 20

var _rows := {}
var _last := {}
var _world: RectWorld
var _layer: TileMapLayer
var _hero: RectBody
var _saved: PackedByteArray
var _size := 0
var _unit := ""
var _turn := 0


func _initialize() -> void:
	Engine.physics_ticks_per_second = 120
	await process_frame
	for times: int in [1, 10]:
		await _among_cells(10000 * times)
		await _among_doors(1000 * times)
		await _among_nodes(2000 * times, false)
		await _among_nodes(1000 * times, true)
		await _after_rollbacks(20 * times)
	print("@@result ", JSON.stringify(_rows.values()))
	quit()


func _among_cells(count: int) -> void:
	await _begin(count, "cells", Tile.BLOCK)
	_time("painting a cell and a step", _paint)
	_time("a coin, in a map with a door tile", _take_coin)
	_check(_world.channels["coins"] == ROUNDS)
	_time("state_hash, after a cell is painted", _world.state_hash, _paint)
	_time("snapshot, after a cell is painted", _world.snapshot, _paint, true)
	_saved = _world.snapshot()
	var state := [_world.state_hash(), _layer.get_used_cells().size()]
	_time("restore, after a tick", _restore, _world.step)
	_time("restore, after a coin", _restore, _take_coin)
	_time("restore, after a cell is painted", _restore, _paint.bind(-1))
	_check(state == [_world.state_hash(), _layer.get_used_cells().size()])
	_time("cast_ray", _world.cast_ray.bind(Vector2(-99, 0), Vector2(99, 99)))
	await _time_frames("a frame of two ticks")


func _among_doors(count: int) -> void:
	await _begin(count, "doors", Tile.DOOR)
	_time("opening door tiles", _set_key.bind(1), _set_key.bind(0), true)
	_check(_layer.get_used_cells().size() < count / 2.0)
	_time("a coin, after those have opened", _take_coin)
	_check(_world.channels["coins"] == ROUNDS)


func _among_nodes(count: int, are_bodies: bool) -> void:
	await _begin(100, "static bodies" if are_bodies else "plain nodes", Tile.BLOCK)
	_size = count
	var scenery := Node2D.new()
	for index in count:
		var node := RectBody.new() if are_bodies else Node2D.new()
		if are_bodies:
			node.kind = RectBody.Kind.STATIC
		node.position = Vector2(index % 100, -9 - floorf(index / 100.0)) * 32
		scenery.add_child(node)
	_world.add_child(scenery)
	_time("step", _world.step, Callable(), are_bodies)
	_time("state_hash", _world.state_hash, Callable(), are_bodies)
	_time("snapshot", _world.snapshot, Callable(), are_bodies)
	_saved = _world.snapshot()
	_time("restore", _restore, Callable(), are_bodies)
	await _time_frames("two ticks in a frame, with a handler", are_bodies)


## Each coin is taken, and comes back in a rollback.
func _after_rollbacks(count: int) -> void:
	await _begin(100, "coin nodes brought back", Tile.BLOCK)
	_size = count
	var gem := RectPickup.new()
	gem.channel = "gems"
	for index in 200:
		var coin := RectBody.new()
		coin.kind = RectBody.Kind.STATIC
		coin.sensor = true
		coin.parts = [gem]
		coin.position = Vector2(40 * index, -99)
		_world.add_child(coin)
	_saved = _world.snapshot()
	var taken := 0
	for index in count:
		_hero.teleport(Vector2(40 * index, -99))
		_world.step()
		taken += _world.channels["gems"]
		_restore()
	_time("restore", _restore, _world.step)
	_check(taken == count and _world.channels["gems"] == 0)


func _time_frames(name: String, is_linear := false) -> void:
	_world.auto_step = true
	_world.stepped.connect(func() -> void: _turn += 1)
	var least := INF
	_turn = 0
	for _round in ROUNDS:
		var began := Time.get_ticks_usec()
		await process_frame
		least = minf(least, Time.get_ticks_usec() - began) if _turn > 4 else INF
	_note(name, least, is_linear)
	_check(_turn >= 2 * ROUNDS - 2)


## A hero on a floor in row 1, and a square of one tile below that.
func _begin(count: int, unit: String, tile: Tile) -> void:
	if _world != null:
		_world.free()
	_size = count
	_unit = unit
	_world = RectWorld.new()
	_world.auto_step = false
	_layer = TileMapLayer.new()
	_layer.tile_set = _tile_set()
	var side := int(sqrt(count))
	for index in side * side:
		_layer.set_cell(Vector2i(index % side, 2 + int(index / float(side))), 0, Vector2i(tile, 0))
	for x in 2 * ROUNDS + 9:
		_layer.set_cell(Vector2i(x, 1), 0, Vector2i(Tile.BLOCK, 0))
		_layer.set_cell(Vector2i(x + 2, 0), 0, Vector2i(Tile.COIN, 0))
	_layer.set_cell(Vector2i(-3, 0), 0, Vector2i(Tile.DOOR, 0))
	_hero = RectBody.new()
	_hero.size = Vector2(8, 8)
	_hero.position = Vector2(8, 12)
	_hero.controller = RectPlatformer.new()
	_world.add_child(_layer)
	_world.add_child(_hero)
	root.add_child(_world)
	await process_frame
	_world.step(5)


func _tile_set() -> TileSet:
	var tiles := TileSet.new()
	tiles.add_physics_layer()
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_type(0, TYPE_OBJECT)
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(48, 16, false, Image.FORMAT_L8))
	tiles.add_source(source)
	var parts := [null, RectPickup.new(), RectDoor.new()]
	parts[Tile.COIN].channel = "coins"
	parts[Tile.DOOR].channel = "key"
	for tile: int in Tile.values():
		source.create_tile(Vector2i(tile, 0))
		source.get_tile_data(Vector2i(tile, 0), 0).set_custom_data_by_layer_id(0, parts[tile])
	var block := source.get_tile_data(Vector2i(Tile.BLOCK, 0), 0)
	block.add_collision_polygon(0)
	var square := [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	block.set_collision_polygon_points(0, 0, square)
	return tiles


## Erases a cell, or puts it back.
func _paint(source := 0) -> void:
	_turn += 1
	var cell := Vector2i(5 - source, 5)
	_layer.set_cell(cell, source if _turn % 2 else -1, Vector2i(Tile.BLOCK, 0))
	_world.step()


func _take_coin() -> void:
	_hero.teleport(Vector2(40 + 16 * _world.channels["coins"], 12))
	_world.step()


func _set_key(count: int) -> void:
	_world.channels["key"] = count
	_world.step()


func _restore() -> void:
	_world.restore(_saved)


func _time(name: String, work: Callable, between := Callable(), is_linear := false) -> void:
	var least := INF
	for _round in ROUNDS:
		if between.is_valid():
			between.call()
		var began := Time.get_ticks_usec()
		work.call()
		least = minf(least, Time.get_ticks_usec() - began)
	_note(name, least, is_linear)


func _note(name: String, microseconds: float, is_linear: bool) -> void:
	var row := {"name": name, "small": _size, "unit": _unit, "is_linear": is_linear, "right": true}
	row["ms"] = []
	_last = _rows.get_or_add(name + _unit, row)
	_last.ms.append(microseconds / 1000.0)


func _check(is_right: bool) -> void:
	_last.right = _last.right and is_right
