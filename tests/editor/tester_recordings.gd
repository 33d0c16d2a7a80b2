@tool
extends "editor_suite.gd"
## The folder is that of tests/replay/testers.py, which test_editor.py has filled.


func test_a_folder_of_play_tests_is_drawn_over_its_level() -> void:
	solid("Floor", Vector2(0, 108), Vector2(800, 16))
	pack(level, "res://tested.tscn")
	EditorInterface.open_scene_from_path("res://tested.tscn")
	await _take_open_level()
	var folder := ProjectSettings.globalize_path("res://").path_join("../sent back")
	control("Play-tests/Dialog").dir_selected.emit(folder)
	await until(func() -> bool: return not plugin.tester_recordings.is_reading)
	var text: String = control("Play-tests/Summary").text
	check("Plays: 3.  Finished: 1.  Gave up: 2.  Deaths: 2." in text, text)
	check("other.tscn (1)" in text and "Left out: bad.rprec" in text, text)
	for play in plugin.tester_recordings.plays:
		for place: Vector2 in play.deaths:
			near(place, Vector2(-92, 92), 4)
	plugin.dock.show_page("Play-tests")
	await idle()
	check("died" in plugin.overlays.legend(), plugin.overlays.legend())
	press("Play-tests/Close Folder")
	check(
		(
			plugin.tester_recordings.plays.is_empty()
			and "Plays:" not in control("Play-tests/Summary").text
		)
	)
