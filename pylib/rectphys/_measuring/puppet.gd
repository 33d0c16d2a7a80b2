extends SceneTree
## Plays a copy of a game tick by tick. Each line of standard input is a method's call.

const Census := preload("census.gd")
const Names := preload("names.gd")
const MARK := "@@rectphys "
const KEY := "key "
const FLOOR_SIZE := Vector2(40000, 200)
const WALL_SIZE := Vector2(200, 40000)
const STAND_IN := "res://addons/rectphys/nodes/rect_static_body_2d.gd"
## The seconds that a level may take to add its hero, or stay paused for a countdown.
const LONGEST_START := 10

var _clock := Clock.new()
var _scene: Node
var _names: Names
var _is_listening := false
var _hero: Node2D
var _held := []
var _tick := 0
var _paused_ticks := 0
## What the hero has had since it was found, and so can lose.
var _had := {}
## The tick on which the hero began to touch each node, with that node's path.
var _met := []
var _touched := []
var _floor: Node2D


## Its frame ends after every other node's, when presses still reach the next as a player's do.
class Clock:
	extends Node

	signal frame_ended

	func _init() -> void:
		process_priority = 0x7FFFFFFF
		process_mode = PROCESS_MODE_ALWAYS

	func _process(_delta: float) -> void:
		frame_ended.emit()


func _initialize() -> void:
	root.add_child(_clock, false, Node.INTERNAL_MODE_BACK)
	node_added.connect(_welcome)
	_serve()


func _serve() -> void:
	await _clock.frame_ended
	while true:
		var line := OS.read_string_from_stdin(1 << 20)
		if line.is_empty():
			break
		var asked: Array = JSON.parse_string(line)
		var answer: Variant = await callv(asked[0], asked.slice(1))
		print("\n", MARK, JSON.stringify(answer, "", false, true))
	quit()


func describe() -> Dictionary:
	var own := InputMap.get_actions().filter(
		func(action: String) -> bool: return not action.begins_with("ui_")
	)
	return {"version": Engine.get_version_info().hex, "actions": own}


## A hero of "." is the scene itself, which then stands alone in the middle of the screen.
## Gives the hero's x and y once it can play, and the ticks that this took. Gives none of these if
## it has no such hero, and null if the scene does not load.
func open(path: String, hero: String) -> Variant:
	_hold([])
	await _clock.frame_ended
	paused = false
	Engine.time_scale = 1.0
	seed(0)
	var packed := load(path) as PackedScene
	_scene = packed.instantiate() if packed else null
	if _scene == null:
		return null
	if hero == ".":
		var alone: Node2D = _scene
		alone.position = root.get_visible_rect().size / 2
		hero = alone.name
		_scene = Node2D.new()
		_scene.add_child(alone)
	_names = Names.new(_scene)
	_hero = _names.find(hero) as Node2D
	_is_listening = false
	_tick = 0
	_paused_ticks = 0
	_had = {}
	_met = []
	_touched = []
	change_scene_to_node(_scene)
	await scene_changed
	var lead := 0
	while _is_there(_scene) and lead < LONGEST_START * Engine.physics_ticks_per_second:
		if not _is_there(_hero):
			_hero = _names.find(hero) as Node2D
		if not paused and (hero.is_empty() or _is_there(_hero)):
			break
		await _clock.frame_ended
		lead += 1
	return [_hero.global_position.x, _hero.global_position.y, lead] if _is_there(_hero) else []


## What the scene has become after some more ticks, or null if the game has left it.
func census(ticks: int, file: String) -> Variant:
	for _count in ticks:
		await _clock.frame_ended
	return Census.new(_names).take(_scene, file) if _is_there(_scene) else null


## Each hold is some actions and a count of ticks. It ends early at a mishap.
func play(holds: Array) -> Dictionary:
	var states := []
	var mishap := ""
	for hold: Array in holds:
		_hold(hold[0])
		for _count: int in hold[1] if mishap.is_empty() else 0:
			_tick += 1
			await _clock.frame_ended
			mishap = _mishap()
			if mishap:
				break
			_note_touches()
			states.append(_state())
	var answer := {"states": states, "met": _met, "mishap": mishap}
	_met = []
	return answer


## From now on, `play` tells of the areas that the hero comes into.
func listen() -> void:
	_is_listening = true
	for node in _scene.find_children("*", "Node2D", true, false):
		_listen_to(node)


## Those of these nodes that are still shown.
func shown(paths: Array) -> Array:
	return paths.filter(
		func(path: String) -> bool:
			var node := _names.find(path)
			return not _is_there(_scene) or (node is CanvasItem and node.is_visible_in_tree())
	)


## The x, y and rotation on each tick, of those nodes that move while the hero is out of play.
func watch(paths: Array, ticks: int) -> Dictionary:
	_hero.process_mode = Node.PROCESS_MODE_DISABLED
	var poses := {}
	var firsts := {}
	for tick in ticks + 1:
		for path: String in paths if _is_there(_scene) else []:
			var node := _names.find(path) as Node2D
			if node == null:
				continue
			var pose := [node.global_position.x, node.global_position.y, node.global_rotation]
			if path not in poses and pose != firsts.get_or_add(path, pose):
				poses[path] = range(tick).map(func(_each: int) -> Array: return firsts[path])
			if path in poses:
				poses[path].append(pose)
		if tick < ticks:
			await _clock.frame_ended
	return {"firsts": firsts, "poses": poses}


## Takes all else out of the hero's way, and lays a floor some way below it.
func clear_stage(gap: float, is_one_way: bool) -> void:
	for node in root.find_children("*", "", true, false):
		if node == _hero or _hero.is_ancestor_of(node):
			continue
		if node is TileMapLayer or node is TileMap:
			for layer: int in node.tile_set.get_physics_layers_count() if node.tile_set else 0:
				node.tile_set.set_physics_layer_collision_layer(layer, 0)
		elif "collision_layer" in node and "collision_mask" in node:
			node.collision_layer = 0
			node.collision_mask = 0
	var feet := Vector2(_hero.global_position.x, _bounds().end.y + gap)
	_floor = _add_solid(feet + Vector2(0, 4 if is_one_way else 100), is_one_way)


func remove_floor() -> void:
	_floor.collision_layer = 0


func lift_hero(height: float) -> void:
	remove_floor()
	_hero.global_position.y -= height


func add_wall(gap: float) -> void:
	_add_solid(Vector2(_bounds().end.x + gap + 100, _hero.global_position.y), false, WALL_SIZE)


func _add_solid(at: Vector2, is_one_way: bool, size := FLOOR_SIZE) -> Node2D:
	var solid: Node2D
	size.y = 8 if is_one_way else size.y
	if _hero is CollisionObject2D:
		var shape := CollisionShape2D.new()
		shape.shape = RectangleShape2D.new()
		shape.shape.size = size
		shape.one_way_collision = is_one_way
		solid = StaticBody2D.new()
		solid.add_child(shape)
	else:
		solid = load(STAND_IN).new()
		solid.size = size
		solid.one_way = is_one_way
	# A hurt box would take a floor on its own layers for a blow.
	var layers: int = _hero.collision_mask
	for node in _hero.find_children("*", "Node2D", true, false):
		if node.has_signal(&"area_entered") and layers & ~node.collision_mask:
			layers &= ~node.collision_mask
	solid.collision_layer = layers
	(_scene if _hero is CollisionObject2D else _hero.get_world()).add_child(solid)
	solid.top_level = true
	solid.global_position = at
	return solid


func _bounds() -> Rect2:
	if _hero is not CollisionObject2D:
		return _hero.get_world().global_transform * _hero.bounds
	var boxes := []
	for holder: int in _hero.get_shape_owners():
		var place: Transform2D = _hero.global_transform * _hero.shape_owner_get_transform(holder)
		for index: int in _hero.shape_owner_get_shape_count(holder):
			boxes.append(place * _hero.shape_owner_get_shape(holder, index).get_rect())
	return boxes.reduce(_merged) if boxes else Rect2(_hero.global_position, Vector2.ZERO)


func _merged(box: Rect2, other: Rect2) -> Rect2:
	return box.merge(other)


func _hold(actions: Array) -> void:
	for action: String in _held + actions:
		if (action in _held) == (action in actions):
			continue
		var event: InputEvent
		if action.begins_with(KEY):
			event = InputEventKey.new()
			event.keycode = OS.find_keycode_from_string(action.trim_prefix(KEY))
			event.physical_keycode = event.keycode
		else:
			event = InputEventAction.new()
			event.action = action
		event.pressed = action in actions
		Input.parse_input_event(event)
	_held = actions


func _state() -> Array:
	var is_on_floor: bool = _hero.has_method(&"is_on_floor") and _hero.is_on_floor()
	var velocity: Variant = _hero.get(&"linear_velocity" if _hero is RigidBody2D else &"velocity")
	velocity = velocity if velocity is Vector2 else Vector2.ZERO
	var at := _hero.global_position
	return [at.x, at.y, velocity.x, velocity.y, int(is_on_floor)]


func _is_there(node: Variant) -> bool:
	return is_instance_valid(node) and node.is_inside_tree()


func _mishap() -> String:
	if not _is_there(_scene):
		return "the game left the scene"
	if not _is_there(_hero) or not _hero.global_position.is_finite():
		return "the hero was removed"
	_paused_ticks = _paused_ticks + 1 if paused else 0
	if _paused_ticks > 3 * Engine.physics_ticks_per_second:
		return "the game paused, as for a dialogue or a menu"
	var has := {"lost its shape": _has_shape(), "stopped running": _hero.is_physics_processing()}
	for loss: String in has:
		if _had.get(loss) and not has[loss]:
			return "the hero " + loss
		_had[loss] = has[loss] and _held or _had.get(loss)
	return ""


func _has_shape() -> bool:
	if _hero is not CollisionObject2D:
		return _hero.enabled
	return Array(_hero.get_shape_owners()).any(
		func(holder: int) -> bool: return not _hero.is_shape_owner_disabled(holder)
	)


func _welcome(node: Node) -> void:
	if is_instance_valid(_scene) and _scene.is_ancestor_of(node):
		_names.note(node)
		if _is_listening and _is_there(_hero):
			_listen_to(node)


func _listen_to(node: Node) -> void:
	if not node.has_signal(&"area_entered") or node.has_meta(&"rectphys_is_heard"):
		return
	node.set_meta(&"rectphys_is_heard", true)
	if _hero.is_ancestor_of(node):
		node.area_entered.connect(_meet)
		return
	for entered: Signal in [node.body_entered, node.area_entered]:
		entered.connect(_hear.bind(_names.path_of(node)))


func _hear(other: Node, path: String) -> void:
	if _is_there(_hero) and (other == _hero or _hero.is_ancestor_of(other)) or other == _hero:
		_met.append([_tick, path])


func _meet(other: Node) -> void:
	if _is_there(other) and _is_there(_scene) and not _hero.is_ancestor_of(other):
		_met.append([_tick, _names.path_of(other)])


func _note_touches() -> void:
	if not _hero.has_method(&"get_slide_collision_count"):
		return
	for index: int in _hero.get_slide_collision_count():
		var other := _hero.get_slide_collision(index).get_collider() as Node
		if other != null and other.get_instance_id() not in _touched:
			_touched.append(other.get_instance_id())
			_meet(other)
