extends "../common/game.gd"
## Shows the level's counts. It changes nothing in the level, whose rules are all parts.

@export var title := ""
## How many the level has.
@export var pearls := 0


func _ready() -> void:
	world.level_finished.connect(_on_level_finished.unbind(3))


func _process(_delta: float) -> void:
	status.text = "%s    Pearls %d / %d" % [title, world.channels["pearls"], pearls]
	if world.channels["key"] > 0:
		status.text += "    Key"
	if world.channels["oil"] > 0:
		status.text += "    Oil %d" % world.channels["oil"]


func _on_level_finished() -> void:
	hud.won_text = "You found %d of %d pearls" % [world.channels["pearls"], pearls]
