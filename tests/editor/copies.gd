@tool
extends "editor_suite.gd"
## Duplicating and pasting, with the editor's own shortcuts.

const Pieces := preload("res://addons/rectphys/editor/parts/pieces.gd")


func test_a_duplicate_has_its_own_controller_through_undo_and_redo() -> void:
	_piece("Hero", "Hero")
	await open_level()
	await _use(KEY_D, ["Hero"])
	var controller: RectController = node("Hero2").controller
	check(controller != node("Hero").controller)
	await undo()
	await redo()
	equal(node("Hero2").controller, controller)


func test_a_paste_into_another_scene_shares_nothing_but_files() -> void:
	ResourceSaver.save(RectHazard.new(), "res://sharp.tres")
	_piece("Door", "Gate").parts.append(load("res://sharp.tres"))
	await open_level()
	var original: RectBody = node("Gate")
	original.parts.append(RectSpring.new())
	await _use(KEY_C, ["Gate"])
	await _open_another()
	await _use(KEY_V, ["."])
	var shared := range(3).map(
		func(index: int) -> bool: return node("Gate").parts[index] == original.parts[index]
	)
	equal(shared, [false, true, false])
	EditorInterface.close_scene()
	await idle()


func test_a_paste_as_the_root_of_an_empty_scene_has_its_own_parts() -> void:
	_piece("Door", "Gate")
	await open_level()
	var part: RectPart = node("Gate").parts[0]
	await _use(KEY_C, ["Gate"])
	EditorInterface.close_scene()
	await idle()
	await _shortcut(KEY_V)
	var pasted := EditorInterface.get_edited_scene_root() as RectBody
	check(pasted != null and pasted.parts[0] != part)


func test_an_instance_keeps_its_scenes_parts_and_gets_its_own_overrides() -> void:
	pack(Pieces.make("Door"), "res://gate.tscn")
	await open_level()
	var scene: PackedScene = load("res://gate.tscn")
	var gate: RectBody = add(world, scene.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE))
	gate.name = "Gate"
	gate.owner = level
	gate.controller = RectPatrol.new()
	await idle()
	await _use(KEY_D, ["Gate"])
	check(node("Gate2").parts[0].resource_path.begins_with("res://gate.tscn::"))
	check(node("Gate2").controller != gate.controller)


func test_copied_portals_lead_to_each_other() -> void:
	_add_portals()
	await open_level()
	await _use(KEY_D, ["Way2", "Way"])
	equal(_ends(["Way", "Way2", "Way3", "Way4"]), ["Way2", "Way", "Way4", "Way3"])
	await _use(KEY_C, ["Way", "Way2"])
	for _twice in 2:
		await _use(KEY_V, ["."])
	await _use(KEY_D, ["Way"])
	await save_and_reload()
	equal(_ends(["Way5", "Way6", "Way7", "Way8", "Way9"]), ["Way6", "Way5", "Way8", "Way7", "Way2"])


func test_portals_pasted_among_others_of_their_names_lead_to_each_other() -> void:
	_add_portals()
	await open_level()
	await _use(KEY_C, ["Way", "Way2"])
	EditorInterface.close_scene()
	await _open_another()
	solid("Way", Vector2.ZERO, Vector2.ONE).owner = level
	await _use(KEY_V, ["."])
	equal(_ends(["Way2", "Way3"]), ["Way3", "Way2"])


func test_paths_follow_a_plain_body_that_was_copied_too() -> void:
	_piece("Portal", "Way").parts[0].to = ^"../Room/Exit"
	add_body(add(world, Node2D.new(), {"name": "Room"}), Vector2.ZERO, {"name": "Exit"})
	body("Guard", Vector2.ZERO, {"behaviour_parameters": {"post": ^"../Room/Exit"}})
	await open_level()
	await _use(KEY_D, ["Way", "Room", "Guard"])
	equal(node("Way2").parts[0].to, ^"../Room2/Exit")
	equal(node("Guard2").behaviour_parameters, {"post": ^"../Room2/Exit"})
	equal(node("Guard").behaviour_parameters, {"post": ^"../Room/Exit"})


func test_a_piece_pasted_onto_its_like_goes_beside_it() -> void:
	add(_piece("Coin", "Coin"), Sprite2D.new(), {"name": "Look"})
	_piece("Lift", "Lift")
	await open_level()
	await _use(KEY_C, ["Coin"])
	await _shortcut(KEY_V)
	equal(selected(), [node("Coin2")])
	equal(node("Coin2").position, node("Coin").position)
	for _step in 2:
		await undo()
	equal([world.get_child_count(), node("Coin").get_child_count()], [2, 1])
	for _step in 2:
		await redo()
	await _use(KEY_V, ["Lift"])
	await save_and_reload()
	check(world.has_node("Coin2/Look") and world.has_node("Lift/Coin"))


func test_portals_pasted_onto_one_of_them_go_beside_it_as_a_pair() -> void:
	_add_portals()
	await open_level()
	await _use(KEY_C, ["Way", "Way2"])
	await _shortcut(KEY_V)
	equal(_ends(["Way3", "Way4"]), ["Way4", "Way3"])


func _piece(piece: String, name: String) -> RectBody:
	return add(world, Pieces.make(piece), {"name": name, "position": Vector2(90, 60)})


func _add_portals() -> void:
	_piece("Portal", "Way").parts[0].to = ^"../Way2"
	_piece("Portal", "Way2").parts[0].to = ^"../Way"


func _ends(names: Array) -> Array:
	return names.map(func(name: String) -> String: return str(node(name).parts[0].to).substr(3))


func _use(key: Key, paths: Array) -> void:
	await select(paths.map(node))
	await _shortcut(key)


func _open_another() -> void:
	level = Node2D.new()
	level.name = "Other"
	add(level, RectWorld.new(), {"name": "World"})
	await open_level()
