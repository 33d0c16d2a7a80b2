extends RefCounted
## Keeps the game's camera to the heroes' rooms, and all the players in its view.

const RectNumbers := preload("../../wire/numbers.gd")
const Resources := preload("../../sync/resources.gd")
const Schema := preload("../../wire/schema.gd")
const RectWorldSync := preload("../../sync/world_sync.gd")

## In seconds: from one room to the next.
const _SLIDE := 0.3
## The share of the view that a camera which follows a hero leaves round the players.
const _MARGIN := 0.12
## How fast the view goes back to the camera's own, in shares of the way a second.
const _EASE := 6.0

var _sync: RectWorldSync
var _camera: Camera2D
## Whether this made the camera, since the game has none.
var _is_made := false
## What the camera had before this changed it. Each is null while it has its own.
var _own_limits: Variant
var _own_zoom: Variant
var _own_position := Vector2.ZERO
## The view at the start of a slide, the rooms that it goes to, and how far it has got.
var _from := Rect2()
var _rooms := Rect2()
var _slid := 1.0
var _has_looked := false


func _init(sync: RectWorldSync) -> void:
	_sync = sync


## Call after each tick.
func follow() -> void:
	var heroes := _sync.heroes()
	var rooms := _rooms_of(heroes) if _sync.has_rooms else Rect2()
	var is_party := heroes.size() > 1 and _sync.has_players
	if heroes and _find_camera(rooms.has_area() or is_party and not _is_on_screen(heroes)):
		if _is_made:
			_camera.global_position = heroes[0].body.global_position
		_frame(heroes if is_party else [])
		_keep_to(rooms)
		if not _has_looked:
			_camera.reset_physics_interpolation()
			_camera.reset_smoothing()
	_has_looked = true


## A game of one screen needs no camera, and must not get one that moves.
func _is_on_screen(players: Array) -> bool:
	var viewport := _sync.world.get_viewport()
	return viewport.get_visible_rect().encloses(viewport.canvas_transform * _box_round(players))


func _find_camera(is_needed: bool) -> bool:
	var current := _sync.world.get_viewport().get_camera_2d()
	if current == null and is_needed:
		current = Camera2D.new()
		current.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
		_sync.world.add_child(current, false, Node.INTERNAL_MODE_BACK)
	if not is_instance_valid(_camera) or current != _camera:
		_camera = current
		_is_made = current != null and current not in current.get_parent().get_children()
		_own_limits = null
		_own_zoom = null
		_rooms = Rect2()
		_has_looked = false
	return _camera != null


## The box round the rooms of the heroes. It is empty if one is where the camera is free.
func _rooms_of(heroes: Array) -> Rect2:
	var all := Rect2()
	for hero: RectWorldSync.RectBodyBinding in heroes:
		var answer: PackedFloat64Array = _sync.link.port.ask(RectNumbers.Question.ROOM, hero.slot)
		var room := _sync.link.node_at(int(answer[0])) if answer else null
		if room == null or not room.rectphys_binding.parts.any(_holds_camera):
			return Rect2()
		var box := Rect2(answer[1], answer[2], answer[3] - answer[1], answer[4] - answer[2])
		all = all.merge(box) if all.has_area() else box
	return _sync.world.global_transform * all


func _holds_camera(part: Resource) -> bool:
	return part != null and Resources.type_of(part) == "RectRoom" and part.camera


func _keep_to(rooms: Rect2) -> void:
	var view := _camera.get_viewport_rect().size / _camera.zoom
	if rooms != _rooms:
		_from = Rect2(_camera.get_screen_center_position() - view / 2, view)
		_slid = 0.0 if _has_looked else 1.0
		_rooms = rooms
	if not rooms.has_area():
		if _own_limits != null:
			_set_limits(_own_limits)
			_own_limits = null
		return
	if _own_limits == null:
		var corner := Vector2(_camera.limit_left, _camera.limit_top)
		_own_limits = Rect2(corner, Vector2(_camera.limit_right, _camera.limit_bottom) - corner)
	var spare := (view - rooms.size).maxf(0.0) / 2
	var limits := rooms.grow_individual(spare.x, spare.y, spare.x, spare.y)
	_slid = minf(_slid + 1.0 / (_SLIDE * Engine.physics_ticks_per_second), 1.0)
	if _slid < 1.0:
		var wanted := _camera.global_position - view / 2
		var to := wanted.clamp(limits.position, (limits.end - view).max(limits.position))
		limits = Rect2(_from.position.lerp(to, smoothstep(0.0, 1.0, _slid)), view)
	_set_limits(limits)


func _set_limits(limits: Rect2) -> void:
	for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
		var edge := roundi((limits.position if side < SIDE_RIGHT else limits.end)[side % 2])
		if _camera.get_limit(side) != edge:
			_camera.set_limit(side, edge)


## A camera on a hero goes between the players. Any other moves only as far as it must.
func _frame(players: Array) -> void:
	if players.is_empty():
		if _own_zoom != null:
			_camera.zoom = _own_zoom
			_camera.position = _own_position
			_own_zoom = null
		return
	if _own_zoom == null:
		_own_zoom = _camera.zoom
		_own_position = _camera.position
	var box := _box_round(players)
	var size: Vector2 = _camera.get_viewport_rect().size / _own_zoom
	var is_centred := _camera.anchor_mode == Camera2D.ANCHOR_MODE_DRAG_CENTER
	var wanted := Rect2(box.get_center() - size / 2, size)
	if _is_made or players.any(_carries_camera):
		wanted = wanted.merge(box.grow(minf(size.x, size.y) * _MARGIN))
	else:
		_camera.position = _own_position
		wanted.position = _camera.global_position - (size / 2 if is_centred else Vector2.ZERO)
		wanted = wanted.merge(box)
	var fit := minf(size.x / wanted.size.x, size.y / wanted.size.y)
	var now: float = _camera.zoom.x / _own_zoom.x
	_camera.zoom = _own_zoom * minf(fit, lerpf(now, fit, _EASE / Engine.physics_ticks_per_second))
	var view := _camera.get_viewport_rect().size / _camera.zoom
	_camera.global_position = wanted.get_center() - (Vector2.ZERO if is_centred else view / 2)


func _carries_camera(hero: RectWorldSync.RectBodyBinding) -> bool:
	return hero.body.is_ancestor_of(_camera)


## One who is dead does not count, unless all are.
func _box_round(players: Array) -> Rect2:
	var living := players.filter(
		func(hero: RectWorldSync.RectBodyBinding) -> bool:
			return hero.get_looks() & Schema.GONE == 0
	)
	var all := Rect2()
	for hero: RectWorldSync.RectBodyBinding in living if living else players:
		var body := hero.body
		var box: Rect2 = body.global_transform * Rect2(body.shape_offset - body.size / 2, body.size)
		all = all.merge(box) if all.has_area() else box
	return all
