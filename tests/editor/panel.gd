@tool
extends "editor_suite.gd"
## The panel's size and steadiness, its one timeline, and what is drawn over the level.

const Pieces := preload("res://addons/rectphys/editor/parts/pieces.gd")
const Scene := preload("res://addons/rectphys/editor/scene.gd")

const PAGES: Array[String] = ["Build", "Explore", "Play-tests", "Convert", "Engine"]


func test_the_panel_is_at_most_a_quarter_of_the_window_and_shows_every_piece() -> void:
	await open_level()
	plugin.dock.make_visible()
	for size: Vector2i in [Vector2i(1366, 768), Vector2i(1600, 900)]:
		root.size = size
		for page in PAGES:
			plugin.dock.show_page(page)
			await idle()
			var panel: Rect2 = plugin.dock.get_parent().get_global_rect()
			check(panel.size.y <= size.y / 4.0, [size, page, panel])
			for button in _buttons():
				check(panel.encloses(button.get_global_rect()), [size, button.name])
		for piece: String in Pieces.ALL:
			var place: Rect2 = control("Build/" + piece).get_global_rect()
			check(control("Build/Pieces").get_global_rect().encloses(place), [size, piece])
		check(EditorInterface.get_inspector().get_global_rect().end.x <= size.x)
	root.size = Vector2i(1800, 1200)


func test_no_button_moves_as_messages_come_and_go() -> void:
	await new_level("Side View")
	plugin.dock.make_visible()
	var before: Dictionary = await _places()
	press("Build/Coin")
	equal(await _places("Build"), before.Build)
	press("Build/Step")
	equal(await _places("Build"), before.Build)
	press("Play-tests/Show Trail")
	equal(await _places("Play-tests"), before["Play-tests"])
	Scene.edit("Move", {node("Goal"): {&"position": Vector2(456, 80)}})
	plugin.exploring.explorer.budget = RectEditorMessages.RectBudget.new(null, 3000)
	press("Explore/Explore")
	equal(await _places("Explore"), before.Explore)
	await until(func() -> bool: return not plugin.exploring.explorer.is_searching())
	plugin.engine.changed.emit()
	equal(await _places(), before)
	check(findings().size() > 1)


func test_the_timeline_serves_the_page_and_each_page_has_its_overlays() -> void:
	await new_level("Side View")
	equal(plugin.dock.find_children("*", "HSlider", true, false).filter(_is_in_panel).size(), 1)
	control("Build/Slider").value = 30
	equal([plugin.simulation.tick, control("Build/Clock").text], [30, "0.50 s"])
	await explore()
	check(not plugin.simulation.is_open)
	var jargon := RegEx.create_from_string("tick|states|\\(-?\\d+, -?\\d+\\)|_|World/")
	for text: String in findings().map(_text_of) + [control("Explore/Verdict").text]:
		check(jargon.search(text) == null, text)
	await select([node("Hero")])
	check(_shows("the run") and _shows("where the hero") and not _shows("running jump"))
	var menu: PopupMenu = plugin.dock.find_child("Show", true, false).get_popup()
	for is_on: bool in [false, true]:
		menu.index_pressed.emit(item_of(menu, "Reach"))
		await idle()
		equal([_shows("where the hero"), _shows("the run")], [is_on, true])
	plugin.dock.show_page("Build")
	await idle()
	check(_shows("running jump") and not _shows("the run"), plugin.overlays.legend())


func test_links_are_those_of_the_selection_and_badges_shrink_with_the_zoom() -> void:
	for piece: String in ["Key", "Switch", "Door"]:
		add(world, Pieces.make(piece), {"position": Vector2(50 * world.get_child_count(), 50)})
	await open_level()
	for each: Array in [[[], 0], [[node("Key")], 1], [[node("Door")], 2]]:
		await select(each[0])
		equal(plugin.part_painter.lines().size(), each[1])
	var sides := []
	for width: float in [200.0, 900.0, 4000.0]:
		Scene.frame(Rect2(0, 0, width, 10))
		await idle()
		sides.append(plugin.part_painter.badge_side())
	check(sides[0] == 16 and sides[1] < 16 and sides[1] > 0 and sides[2] == 0, sides)


func _buttons() -> Array:
	return Array(plugin.dock.find_children("*", "BaseButton", true, false)).filter(
		func(button: Control) -> bool: return button.is_visible_in_tree() and _is_in_panel(button)
	)


func _is_in_panel(each: Control) -> bool:
	return each.get_window() == root


## Those of the viewport and of each button, on one page or by page.
func _places(only := "") -> Variant:
	var places := {}
	for page: String in [only] if only else PAGES:
		plugin.dock.show_page(page)
		await idle()
		places[page] = (_buttons() + [Scene.canvas()]).map(
			func(each: Control) -> Rect2: return each.get_global_rect()
		)
	return places[only] if only else places


func _shows(start: String) -> bool:
	return plugin.overlays.legend().any(func(text: String) -> bool: return text.begins_with(start))


func _text_of(item: TreeItem) -> String:
	return item.get_text(0)
