extends "../tests/editor/editor_suite.gd"
## Times Explore in the real editor, from an edit that leaves the run good to the new verdict.

const Scene := preload("res://addons/rectphys/editor/scene.gd")
const RUNS := preload("res://scenes/autoplay/runs.json")

const LEVELS := ["lamplighter/cliffs", "lamplighter/sound", "lamplighter/lighthouse"]
const EDITS := 9


func test_edits() -> void:
	level.free()
	for name: String in LEVELS:
		EditorInterface.open_scene_from_path("res://scenes/%s.tscn" % name)
		await _take_open_level()
		report(name.get_file(), await _time_edits(name.get_file()))


## Each edit comes while the last one's survey is still going on. The first only warms up.
func _time_edits(name: String) -> Dictionary:
	var explorer: Node = plugin.exploring.explorer
	var block := solid("Block", Vector2(-100, 0), Vector2(16, 16))
	block.owner = level
	await idle(10)
	control("Explore/After Each Edit").button_pressed = true
	explorer._last_run = _stored_run(name)
	var frames_ms := []
	var answers_ms := []
	for edit in EDITS + 1:
		var before: RectEditorMessages.RectNews = explorer.found
		var start := Time.get_ticks_usec()
		Scene.edit("Move", {block: {&"position": block.position + Vector2(0, 1)}})
		await until(func() -> bool: return not is_same(before, explorer.found))
		await until(func() -> bool: return explorer.found.verdict or explorer.found.is_done)
		answers_ms.append((Time.get_ticks_usec() - start) / 1000.0)
		check(not explorer.run().is_empty(), explorer.found.write())
		var pause := create_timer(0.7)
		while pause.time_left > 0:
			start = Time.get_ticks_usec()
			await process_frame
			frames_ms.append((Time.get_ticks_usec() - start) / 1000.0)
	control("Explore/After Each Edit").button_pressed = false
	press("Explore/Clear")
	return {"answers_ms": answers_ms.slice(1), "frames_ms": frames_ms}


func _stored_run(name: String) -> Array:
	var holds := []
	for word: String in RUNS.data[name].split(" "):
		var x := word.count("R") - word.count("L")
		var y := word.count("D") - word.count("U")
		var ticks := word.lstrip("LRUDJXA-").to_int()
		holds.append([x, y, "J" in word, "X" in word, "A" in word, ticks])
	return holds
