extends SceneTree
## Plays the project in `game`, before or after its conversion, and reports what a player sees.


func _initialize() -> void:
	_play.call_deferred()


func _play() -> void:
	var level: Node = load("res://level.tscn").instantiate()
	var hero := level.get_node("Hero") as Node2D
	var seen := {}
	root.add_child(level)
	if hero.has_method("get_world"):
		print('@@value hash "%s"' % hero.get_world().state_hash())
	await _hold("", 60)
	var top := hero.position.y
	seen.rest = top
	await _hold("ui_accept", 2)
	for _tick in 100:
		await physics_frame
		top = minf(top, hero.position.y)
	seen.jump = seen.rest - top
	for leg: Array in [
		["run", "ui_right", 60], ["wall", "ui_right", 200], ["gate", "ui_left", 200]
	]:
		await _hold(leg[1], leg[2])
		await _hold("", 40)
		seen[leg[0]] = hero.position.x
	seen.crate = level.get_node("Crate").position.y
	var counts := [hero.coins, hero.wounds, hero.landings, level.exits, hero.temper, hero.sees()]
	counts += [level.get_node("Walker").turns, level.traps[2].describe(level.exit)]
	print("@@value places ", JSON.stringify(seen))
	print("@@value counts ", JSON.stringify(counts))
	var questions: Node = load("res://questions.gd").new()
	root.add_child(questions)
	var names: Array = JSON.parse_string(FileAccess.get_file_as_string("res://names.json"))
	print("@@value answers ", JSON.stringify(questions.answers(names)))
	quit()


func _hold(action: String, ticks: int) -> void:
	if action:
		Input.action_press(action)
	for _tick in ticks:
		await physics_frame
	if action:
		Input.action_release(action)
