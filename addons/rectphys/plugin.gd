@tool
extends EditorPlugin
## Wires the editor's tools together. RectWorld and RectBody work without this plugin.

const Dock := preload("editor/dock/dock.gd")
const EngineLink := preload("editor/status/engine_link.gd")
const Exporter := preload("editor/export/exporter.gd")
const Handles := preload("editor/gizmos/handles.gd")
const JumpPreview := preload("editor/preview/jump_preview.gd")
const LevelSync := preload("editor/preview/level_sync.gd")
const Picker := preload("editor/gizmos/picker.gd")
const PlayTest := preload("editor/preview/play_test.gd")
const Settings := preload("editor/project_settings.gd")
const Simulation := preload("editor/preview/simulation.gd")
const DormantPainter := preload("editor/gizmos/dormant_painter.gd")
const Warnings := preload("editor/preview/warnings.gd")

var engine: EngineLink
var level_sync: LevelSync
var jumps: JumpPreview
var warnings: Warnings
var simulation: Simulation
var play_test: PlayTest
var dock: Dock

var _gizmos: Handles
var _exporter: Exporter


func _enter_tree() -> void:
	Settings.declare()
	engine = EngineLink.new()
	level_sync = LevelSync.new(engine)
	jumps = JumpPreview.new(engine, level_sync)
	warnings = Warnings.new(engine, level_sync)
	simulation = Simulation.new(engine)
	play_test = PlayTest.new(engine)
	# In this order, an edit reaches the engine and its preview is drawn in the same frame.
	for part: Node in [engine, level_sync, jumps, warnings, simulation, play_test]:
		add_child(part)
	add_child(Picker.new())
	add_child(DormantPainter.new())
	for part: Node in [jumps, simulation, play_test]:
		part.changed.connect(update_overlays)
	level_sync.edited.connect(simulation.reset)
	scene_changed.connect(play_test.reset.unbind(1))
	_gizmos = Handles.new()
	_exporter = Exporter.new()
	add_export_plugin(_exporter)
	dock = Dock.new(engine, simulation, play_test, warnings)
	add_dock(dock)
	add_control_to_container(CONTAINER_CANVAS_EDITOR_MENU, dock.toolbar_button)
	set_force_draw_over_forwarding_enabled()
	# Without a window, this is an import or an export, which needs no running engine.
	if DisplayServer.get_name() != "headless":
		engine.start()


func _exit_tree() -> void:
	simulation.reset()
	scene_changed.disconnect(play_test.reset.unbind(1))
	remove_export_plugin(_exporter)
	remove_control_from_container(CONTAINER_CANVAS_EDITOR_MENU, dock.toolbar_button)
	dock.toolbar_button.free()
	remove_dock(dock)
	dock.free()
	for part in get_children():
		part.free()


func _get_plugin_name() -> String:
	return "rectphys"


func _handles(object: Object) -> bool:
	return object is RectBody


## The scene's thumbnail, and a game that is starting, should show the scene as it is saved.
func _apply_changes() -> void:
	simulation.reset()


func _forward_canvas_gui_input(event: InputEvent) -> bool:
	var used := not simulation.is_open and _gizmos.handle_input(event)
	if used:
		update_overlays()
	return used


func _forward_canvas_force_draw_over_viewport(overlay: Control) -> void:
	play_test.draw(overlay)
	if simulation.is_open:
		simulation.draw(overlay)
	else:
		jumps.draw(overlay)
		_gizmos.draw(overlay)
