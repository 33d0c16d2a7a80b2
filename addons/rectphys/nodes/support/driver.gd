extends Node
## A world's hidden child. It steps the world after the game's own scripts, notices tile layers, and
## puts up the shots, the debug overlay and the engine's status.

const ActiveRegion := preload("active_region.gd")
const RectBridge := preload("../../wire/bridge.gd")
const RectCameraKeeper := preload("camera_keeper.gd")
const Describe := preload("../../sync/describe.gd")
const RectFightPainter := preload("fight_painter.gd")
const KeptChannels := preload("../../sync/kept_channels.gd")
const RectNumbers := preload("../../wire/numbers.gd")
const PlayFromHere := preload("play_from_here.gd")
const RectSceneWatcher := preload("scene_watcher.gd")
const RectWorldSync := preload("../../sync/world_sync.gd")
const RectOverlay := preload("debug_overlay.gd")
const RectStatusDisplay := preload("status_display.gd")

## Godot runs a higher priority later.
const LAST := 2147483647
## A warm engine starts well within this, and waiting for it gives the game its first tick on its
## first frame. A compile is not waited for.
const START_WAIT_MSEC := 3000
## Of a tick. Ten tenths must make one.
const _SLACK := 1e-6
## In a second of a world's time.
const _MOST_TICKS := 10000

var _sync: RectWorldSync
var _scenes: RectSceneWatcher
var _overlay: RectOverlay
var _fight: RectFightPainter
var _camera: RectCameraKeeper
var _status: RectStatusDisplay
var _wait_until := 0
## How much of the last tick has passed. `Engine.time_scale` changes how many ticks there are.
var _passed := 1.0
## The engine whose failure has been told.
var _failed: RectBridge
var _stepping := false
var _has_stepped := false
## The frame in which a step last ran handlers.
var _handled_frame := -1


func _init(sync: RectWorldSync = null) -> void:
	_sync = sync
	_scenes = RectSceneWatcher.new(sync)
	name = "RectDriver"
	process_physics_priority = LAST
	if sync != null:
		sync.ticked.connect(_on_ticked)


func _enter_tree() -> void:
	get_tree().node_added.connect(_on_node_added)
	get_tree().physics_frame.connect(_begin_frame)
	if _sync.link.tick == 0 and not _sync.world.is_default:
		KeptChannels.give(_sync.world, _sync.scene_root())


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_on_node_added)
	get_tree().physics_frame.disconnect(_begin_frame)


func _physics_process(_delta: float) -> void:
	var world := _sync.world
	if _sync.is_over or _sync.scene == null or _sync.scene != get_tree().current_scene:
		_follow_scene()
	if (
		world.auto_step
		and (_sync.link.bridge.state == RectBridge.RectState.READY or _has_started())
	):
		# Godot runs timers and Tweens, and frees queued nodes, after the last `_physics_process`.
		# A call that a timer defers comes after all of those, and is still in this physics tick.
		get_tree().create_timer(0.0, true, true).timeout.connect(_end_frame, CONNECT_DEFERRED)
	if _overlay == null and (world.debug_draw or get_tree().debug_collisions_hint):
		_overlay = RectOverlay.new(_sync)
		world.add_child(_overlay, false, INTERNAL_MODE_BACK)
	if _sync.link.bridge.state != RectBridge.RectState.READY:
		_show_status()
	elif _status != null:
		_status.free()


## For a step that is asked for, whose signals do not wait for the next frame.
func step_now(ticks: int) -> void:
	var is_nested := _stepping
	_sync.late_signals.emit_all()
	_step(ticks)
	if is_nested:
		return
	_sync.late_signals.emit_all()
	if ticks > 1:  # a rigid body tells of a contact a tick late, and that tick may have run
		_sync.late_signals.note_tick()
		_sync.late_signals.emit_all()


func _begin_frame() -> void:
	_free_doomed()
	if can_process():
		_sync.late_signals.emit_all()


func _step(ticks: int, is_patient := false) -> void:
	var world := _sync.world
	if _stepping:
		RectWorldSync.Repeats.report(world, "a signal handler cannot call step; use call_deferred")
		return
	if _sync.is_over:
		_follow_scene()
	if not _has_stepped and ticks > 0:
		_has_stepped = true
		if PlayFromHere.give(_sync):
			return
	if world.follow_camera and world.is_inside_tree():
		var region := ActiveRegion.of(_sync)
		if region != world.active_region:
			world.active_region = region
	_stepping = true
	var ran := _sync.step(ticks, is_patient)
	_stepping = false
	if ran:
		world.stepped.emit()
	elif _sync.link.bridge.state == RectBridge.RectState.FAILED:
		_show_status()


## A layer updates itself in a deferred call, which a Tween or a later timer may have queued behind
## this one. Waiting for that costs less than `update_internals`, which goes through the whole map.
func _end_frame() -> void:
	if _sync.has_stand_ins or _sync.layers.is_empty():
		_step_by_itself()
	else:
		_step_by_itself.call_deferred()


func _step_by_itself() -> void:
	if not (is_inside_tree() and can_process() and _sync.world.auto_step):
		return
	var speed := Engine.time_scale
	# Stand-ins need a tick in every frame, as Godot's nodes have, so their ticks are made shorter.
	var length := get_physics_process_delta_time() * Engine.physics_ticks_per_second
	var stretches := _sync.has_stand_ins and length * _MOST_TICKS >= Engine.physics_ticks_per_second
	_sync.tick_length = length if stretches else 1.0
	speed = 1.0 if stretches else speed
	_passed = 2.0 if speed == 1.0 else _passed + speed
	var ticks := ceili(_passed - _SLACK) - 1
	_passed -= ticks
	if (speed < 1.0) != (_sync.slow_motion != null):
		_sync.slow_motion = RectWorldSync.RectSlowMotion.new() if speed < 1.0 else null
	if ticks > 0:
		_sync.ran_handlers = _sync.world.has_connections(&"stepped")
		_step(ticks, true)
		if _sync.ran_handlers:
			_handled_frame = Engine.get_process_frames()
	else:
		for binding: RectWorldSync.RectBodyBinding in _sync.controlled:
			binding.remember_input()
	if _sync.gliding:
		RectWorldSync.RectSlowMotion.show(_sync, _passed + _SLACK)


## A step's handlers run after Godot has freed that tick's queued nodes, so what they queue is freed
## as the frame ends. When a slow frame holds several ticks, a body must still be gone by the next.
func _free_doomed() -> void:
	if _handled_frame != Engine.get_process_frames():
		return
	_handled_frame = -1
	var doomed := _sync.doomed()
	# A node cannot be freed during a call to it. This world's last tick is over in any case.
	for node: Variant in doomed:
		if is_instance_valid(node) and not node.is_ancestor_of(self):
			node.free()


func _follow_scene(added: Node = null) -> void:
	if _sync.world == RectWorldSync.RectWorldNode.rectphys_default and is_inside_tree():
		_scenes.look(get_tree(), added)


func _has_started() -> bool:
	var bridge := _sync.link.bridge
	if _wait_until == 0:
		_wait_until = Time.get_ticks_msec() + START_WAIT_MSEC
	while bridge.state == RectBridge.RectState.STARTING and Time.get_ticks_msec() < _wait_until:
		OS.delay_msec(2)
		bridge.advance()
	if bridge.state == RectBridge.RectState.FAILED:
		_wait_until = 0
	return bridge.state == RectBridge.RectState.READY


func _show_status() -> void:
	var bridge := _sync.link.bridge
	if _status != null and _status.bridge != bridge:
		_status.free()
	if _status == null:
		_status = RectStatusDisplay.new(bridge)
		add_child(_status)
	if bridge.state == RectBridge.RectState.FAILED:
		_sync.settle()
		_sync.link.discard()
		if _failed != bridge:
			_failed = bridge
			_sync.world.failed.emit(bridge.message)


func _on_ticked() -> void:
	if _sync.link.port == null or not is_inside_tree():
		return
	if _sync.has_shots or _sync.attacking:
		_show_fight()
	if _sync.has_rooms or _sync.has_players:
		_camera = _camera if _camera != null else RectCameraKeeper.new(_sync)
		_camera.follow()


func _show_fight() -> void:
	var shots := PackedFloat64Array()
	if _sync.has_shots:
		shots = _sync.link.port.ask(RectNumbers.Question.SHOTS)
		_sync.has_shots = not shots.is_empty()
	if _fight == null and (shots or _sync.attacking):
		_fight = RectFightPainter.new(_sync)
		_sync.world.add_child(_fight, false, INTERNAL_MODE_BACK)
	if _fight != null:
		_fight.shots = shots
		_fight.set_process(true)


func _on_node_added(node: Node) -> void:
	if _sync.is_over or node.get_parent() is Window:
		_follow_scene(node)
	if node is TileMapLayer and Describe.world_of(node) == _sync.world:
		_sync.notice_layer(node)
