extends "../tests/editor/editor_suite.gd"
## Times Explore in the real editor, from an edit that leaves the run good to the new verdict.

const Scene := preload("res://addons/rectphys/editor/scene.gd")

const LEVELS := ["lamplighter/cliffs", "lamplighter/sound", "lamplighter/lighthouse", "platformer"]
const EDITS := 9


func test_edits() -> void:
	level.free()
	for name: String in LEVELS:
		EditorInterface.open_scene_from_path("res://scenes/%s.tscn" % name)
		await _take_open_level()
		report(name.get_file(), await _time_edits())


## Each edit comes while the last one's survey is still going on.
func _time_edits() -> Dictionary:
	var explorer: Node = plugin.exploring.explorer
	var block := solid("Block", Vector2(-100, 0), Vector2(16, 16))
	block.owner = level
	await idle(10)
	explorer.budget = {"seconds": 300}
	control("Explore/Search/After Each Edit").button_pressed = true
	var frames_ms := []
	while explorer.is_searching() and explorer.run().is_empty():
		var start := Time.get_ticks_usec()
		await process_frame
		frames_ms.append((Time.get_ticks_usec() - start) / 1000.0)
	var answers_ms := []
	for edit in EDITS:
		await create_timer(0.7).timeout
		var before: Dictionary = explorer.found
		var start := Time.get_ticks_usec()
		Scene.edit("Move", {block: {&"position": block.position + Vector2(0, 1)}})
		await until(
			func() -> bool: return not is_same(before, explorer.found) and explorer.run()
		)
		answers_ms.append((Time.get_ticks_usec() - start) / 1000.0)
	control("Explore/Search/After Each Edit").button_pressed = false
	press("Explore/Search/Clear")
	return {"answers_ms": answers_ms, "frames_ms": frames_ms}
