extends Node
## Plays each game by scripted input, prints what happened, and quits with 0 if all were won.

const RunPlayer := preload("run_player.gd")
const PLAYERS: Dictionary[String, GDScript] = {
	"lamplighter/cliffs": RunPlayer,
	"lamplighter/sound": RunPlayer,
	"lamplighter/lighthouse": RunPlayer,
	"platformer": preload("platformer_player.gd"),
	"dungeon": RunPlayer,
	"tanks": RunPlayer,
}
const GIVE_UP_TICKS := 7200


func _ready() -> void:
	if DisplayServer.get_name() == "headless":
		print("No screen, so scripted input plays the games.")
	var all_won := true
	for game: String in PLAYERS:
		all_won = await _play(game) and all_won
	get_tree().quit(0 if all_won else 1)


func _play(name_of_game: String) -> bool:
	get_tree().change_scene_to_file("res://scenes/%s.tscn" % name_of_game)
	await get_tree().scene_changed
	var game := get_tree().current_scene
	game.world.failed.connect(func(_message: String) -> void: get_tree().quit(1))
	game.add_child(PLAYERS[name_of_game].new())
	while game.outcome.is_empty() and game.world.tick < GIVE_UP_TICKS:
		await get_tree().physics_frame
	var outcome: String = game.outcome if game.outcome else "gave up"
	var told := [name_of_game.get_file(), outcome, game.world.tick, game.world.state_hash()]
	print("%s: %s on tick %d (state %s)" % told)
	return game.outcome == "won"
