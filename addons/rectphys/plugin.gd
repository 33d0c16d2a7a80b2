@tool
extends EditorPlugin
## Wires the editor's tools together. RectWorld and RectBody work without this plugin.

const RectBuilding := preload("editor/building/building.gd")
const BuildPage := preload("editor/dock/build_page.gd")
const ConvertPage := preload("editor/dock/convert_page.gd")
const DefaultWorld := preload("editor/convert/default_world.gd")
const RectDock := preload("editor/dock/dock.gd")
const RectEngineLink := preload("editor/status/engine_link.gd")
const ExplorePage := preload("editor/dock/explore_page.gd")
const RectExploring := preload("editor/explore/exploring.gd")
const RectExporter := preload("editor/export/exporter.gd")
const RectHandles := preload("editor/gizmos/handles.gd")
const RectInspector := preload("editor/inspector/inspector.gd")
const RectJumpPreview := preload("editor/preview/jump_preview.gd")
const RectLevelSync := preload("editor/preview/level_sync.gd")
const RectOverlays := preload("editor/overlays.gd")
const OwnParts := preload("editor/parts/own_parts.gd")
const RectPartPainter := preload("editor/parts/part_painter.gd")
const Picker := preload("editor/gizmos/picker.gd")
const RectTestPlay := preload("editor/preview/play_test.gd")
const RectTesterRecordings := preload("editor/preview/tester_recordings.gd")
const PlayTestsPage := preload("editor/dock/play_tests_page.gd")
const ScriptGuard := preload("editor/script_guard.gd")
const RectSettings := preload("editor/project_settings.gd")
const RectSimulation := preload("editor/preview/simulation.gd")
const RectSurvey := preload("editor/parts/survey.gd")
const DormantPainter := preload("editor/gizmos/dormant_painter.gd")
const RectWarnings := preload("editor/preview/warnings.gd")

var engine: RectEngineLink
var level_sync: RectLevelSync
var jumps: RectJumpPreview
var warnings: RectWarnings
var simulation: RectSimulation
var play_test: RectTestPlay
var tester_recordings: RectTesterRecordings
var exploring: RectExploring
var building: RectBuilding
var overlays: RectOverlays
var dock: RectDock
var part_painter: RectPartPainter

var _gizmos: RectHandles
var _inspector: RectInspector
var _exporter: RectExporter


func _enter_tree() -> void:
	RectSettings.declare()
	engine = RectEngineLink.new()
	level_sync = RectLevelSync.new(engine)
	jumps = RectJumpPreview.new(engine, level_sync)
	warnings = RectWarnings.new(engine, level_sync)
	simulation = RectSimulation.new(engine)
	play_test = RectTestPlay.new(engine)
	# In this order, an edit reaches the engine and its preview is drawn in the same frame.
	for part: Node in [engine, level_sync, jumps, warnings, simulation, play_test]:
		add_child(part)
	var survey := RectSurvey.new()
	for part: Node in [
		survey, Picker.new(), DormantPainter.new(), OwnParts.new(), ScriptGuard.new()
	]:
		add_child(part)
	part_painter = RectPartPainter.new(survey)
	_inspector = RectInspector.new(engine, survey)
	add_inspector_plugin(_inspector)
	for part: Node in [jumps, simulation, play_test, survey]:
		part.changed.connect(update_overlays)
	level_sync.edited.connect(simulation.reset)
	scene_changed.connect(play_test.reset.unbind(1))
	var default_world := DefaultWorld.new()
	add_child(default_world)
	default_world.changed.connect(level_sync.restart)
	scene_changed.connect(default_world.refresh.unbind(1))
	_gizmos = RectHandles.new()
	_exporter = RectExporter.new()
	add_export_plugin(_exporter)
	exploring = RectExploring.new(engine, level_sync, simulation)
	exploring.changed.connect(update_overlays)
	exploring.explorer.measured.connect(jumps.refresh)
	scene_changed.connect(exploring.leave_scene.unbind(1))
	add_child(exploring)
	tester_recordings = RectTesterRecordings.new(engine)
	tester_recordings.changed.connect(update_overlays)
	add_child(tester_recordings)
	building = RectBuilding.new(survey, _is_playing_back)
	building.changed.connect(update_overlays)
	building.began.connect(simulation.reset)
	scene_changed.connect(building.put_down.unbind(1))
	add_child(building)
	_add_panel()
	set_force_draw_over_forwarding_enabled()
	# Without a window, this is an import or an export, which needs no running engine.
	if DisplayServer.get_name() != "headless":
		engine.start()


func _exit_tree() -> void:
	_apply_changes()
	scene_changed.disconnect(play_test.reset.unbind(1))
	remove_inspector_plugin(_inspector)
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
	exploring.ghost.reset()


func _forward_canvas_gui_input(event: InputEvent) -> bool:
	var used := not _is_playing_back() and _gizmos.handle_input(event)
	if used:
		update_overlays()
	return used


func _forward_canvas_force_draw_over_viewport(overlay: Control) -> void:
	overlays.begin()
	if overlays.is_on("Testers"):
		tester_recordings.draw(overlay, overlays)
	if overlays.is_on("Trail"):
		play_test.draw(overlay, overlays)
	if simulation.is_open:
		simulation.draw(overlay)
	elif exploring.ghost.is_open:
		exploring.draw(overlay, overlays)
	else:
		if not building.joiner.is_dragging():
			part_painter.draw(overlay, overlays)
		exploring.draw(overlay, overlays)
		if overlays.is_on("Jumps"):
			jumps.draw(overlay, overlays)
		if not building.is_busy():
			_gizmos.draw(overlay)
		building.draw(overlay)
	overlays.draw_legend(overlay)


func _add_panel() -> void:
	overlays = RectOverlays.new()
	overlays.changed.connect(update_overlays)
	dock = RectDock.new(engine, overlays)
	dock.add_page(BuildPage.new(engine, building, simulation, warnings), simulation, "Simulate")
	var explore_page := ExplorePage.new(exploring.explorer, exploring.ghost, exploring.play_from)
	dock.add_page(explore_page, exploring.ghost, "Run")
	dock.add_page(PlayTestsPage.new(play_test, tester_recordings), play_test, "Trail")
	dock.add_page(ConvertPage.new(), simulation, "Simulate")
	dock.page_changed.connect(_leave_page)
	add_dock(dock)
	add_control_to_container(CONTAINER_CANVAS_EDITOR_MENU, dock.toolbar_button)


## What has lost its timeline or its button does not go on.
func _leave_page() -> void:
	_apply_changes()
	building.put_down()
	exploring.play_from.aim(false)
	if play_test.is_playing:
		play_test.toggle_playing()


func _is_playing_back() -> bool:
	return simulation.is_open or exploring.ghost.is_open
