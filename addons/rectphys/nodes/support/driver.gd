extends Node
## A world's hidden child. It steps the world after the game's own scripts, notices tile layers, and
## puts up the debug overlay and the engine's status.

const Bridge := preload("../../wire/bridge.gd")
const Describe := preload("../../sync/describe.gd")
const PlayFromHere := preload("play_from_here.gd")
const WorldSync := preload("../../sync/world_sync.gd")
const Overlay := preload("debug_overlay.gd")
const StatusDisplay := preload("status_display.gd")

## Godot runs a higher priority later.
const LAST := 2147483647
## A warm engine starts well within this, and waiting for it gives the game its first tick on its
## first frame. A compile is not waited for.
const START_WAIT_MSEC := 3000

var _sync: WorldSync
var _overlay: Overlay
var _status: StatusDisplay
var _wait_until := 0
## A tick is always the same length, so `Engine.time_scale` changes how many there are.
var _owed := 0.0
var _failed := false
var _stepping := false
var _has_stepped := false
## The frame in which a step last ran handlers.
var _handled_frame := -1


func _init(sync: WorldSync = null) -> void:
	_sync = sync
	name = "RectDriver"
	process_physics_priority = LAST


func _enter_tree() -> void:
	get_tree().node_added.connect(_on_node_added)
	get_tree().physics_frame.connect(_free_doomed)


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_on_node_added)
	get_tree().physics_frame.disconnect(_free_doomed)


func _physics_process(_delta: float) -> void:
	var world := _sync.world
	if world.auto_step and _has_started():
		# Godot runs timers and Tweens, and frees queued nodes, after the last `_physics_process`.
		# A call that a timer defers comes after all of those, and is still in this physics tick.
		get_tree().create_timer(0.0, true, true).timeout.connect(_step_by_itself, CONNECT_DEFERRED)
	if _overlay == null and (world.debug_draw or get_tree().debug_collisions_hint):
		_overlay = Overlay.new(_sync)
		world.add_child(_overlay, false, INTERNAL_MODE_BACK)
	if _sync.link.bridge.state != Bridge.State.READY:
		_show_status()


func step(ticks: int) -> void:
	var world := _sync.world
	if _stepping:
		WorldSync.Repeats.report(world, "a signal handler cannot call step; use call_deferred")
		return
	if not _has_stepped and ticks > 0:
		_has_stepped = true
		if PlayFromHere.give(_sync):
			return
	if world.follow_camera and world.is_inside_tree():
		var region := _view().grow(world.camera_margin)
		if region != world.active_region:
			world.active_region = region
	_stepping = true
	var ran := _sync.step(ticks)
	_stepping = false
	if ran:
		world.stepped.emit()
	elif _sync.link.bridge.state == Bridge.State.FAILED:
		_show_status()


func _step_by_itself() -> void:
	if not (is_inside_tree() and can_process() and _sync.world.auto_step):
		return
	_owed += Engine.time_scale
	var ticks := int(_owed)
	_owed -= ticks
	if ticks > 0:
		_sync.ran_handlers = _sync.world.has_connections(&"stepped")
		step(ticks)
		if _sync.ran_handlers:
			_handled_frame = Engine.get_process_frames()


## A step's handlers run after Godot has freed that tick's queued nodes, so what they queue is freed
## as the frame ends. When a slow frame holds several ticks, it must still be gone before the next.
func _free_doomed() -> void:
	if _handled_frame != Engine.get_process_frames():
		return
	_handled_frame = -1
	var doomed := []
	for node in get_tree().root.find_children("", "Node", true, false):
		if node.is_queued_for_deletion():
			doomed.append(node)
	# A node cannot be freed during a call to it. This world's last tick is over in any case.
	for node: Variant in doomed:
		if is_instance_valid(node) and not node.is_ancestor_of(self):
			node.free()


## What the camera sees, in the world's space. With interpolation the canvas is somewhere between
## two ticks, which depends on the frame rate, so this asks the camera itself.
func _view() -> Rect2:
	var world := _sync.world
	var screen := world.get_viewport_rect()
	var camera := world.get_viewport().get_camera_2d()
	if camera == null or world.get_canvas_layer_node() != null:
		return world.get_global_transform_with_canvas().affine_inverse() * screen
	var angle := 0.0 if camera.ignore_rotation else camera.global_rotation
	var lens := Transform2D(
		angle, Vector2.ONE / camera.zoom, 0.0, camera.get_screen_center_position()
	)
	return world.global_transform.affine_inverse() * lens * Rect2(-screen.size / 2, screen.size)


func _has_started() -> bool:
	var bridge := _sync.link.bridge
	if _wait_until == 0:
		_wait_until = Time.get_ticks_msec() + START_WAIT_MSEC
	while bridge.state == Bridge.State.STARTING and Time.get_ticks_msec() < _wait_until:
		OS.delay_msec(2)
		bridge.advance()
	return bridge.state == Bridge.State.READY


func _show_status() -> void:
	var bridge := _sync.link.bridge
	if _status == null:
		_status = StatusDisplay.new(bridge)
		add_child(_status)
	if bridge.state == Bridge.State.FAILED:
		_sync.settle()
		_sync.link.discard()
		if not _failed:
			_failed = true
			_sync.world.failed.emit(bridge.message)


func _on_node_added(node: Node) -> void:
	if node is TileMapLayer and Describe.world_of(node) == _sync.world:
		_sync.notice_layer(node)
