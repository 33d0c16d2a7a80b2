extends "player.gd"
## Plays a level's run from runs.json. "RJ12" there holds right and jump for 12 ticks. The other
## keys are L, U, D, X for dash, A for attack and - for none. The games attack with the key
## that jumps.

const RUNS := preload("runs.json")

## The keys of each tick.
var _keys: Array[String] = []


func _ready() -> void:
	var level := get_parent().scene_file_path.get_file().get_basename()
	for word: String in RUNS.data[level].split(" "):
		var keys := word.rstrip("0123456789")
		for _tick in word.trim_prefix(keys).to_int():
			_keys.append(keys)
	world.stepped.connect(_press)
	_press()


func _press() -> void:
	var keys := _keys[world.tick] if world.tick < _keys.size() else ""
	var x := keys.count("R") - keys.count("L")
	hold(x, keys.count("D") - keys.count("U"), "J" in keys or "A" in keys, "X" in keys)
