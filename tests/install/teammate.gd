extends "../editor/editor_suite.gd"
## The editor on a machine that has the game and a Python, and has never seen rectphys.


func test_set_up() -> void:
	equal(plugin.engine.state, plugin.engine.RectState.FAILED)
	check(control("Engine/Set up").is_visible_in_tree())
	press("Engine/Set up")
	check(control("Engine/Status").text.begins_with("Setting up"), control("Engine/Status").text)
	await until(func() -> bool: return plugin.engine.state != plugin.engine.RectState.BUSY, 800)
	equal(control("Engine/Status").text, "The engine is ready.")
