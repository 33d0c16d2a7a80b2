extends "../common/game.gd"
## The meadow's HUD. The rules are parts on its bodies.

const DEATHS: Dictionary[StringName, String] = {&"Pit": "You fell", &"Press": "Flattened"}

@onready var _total := $World/Coins.get_child_count()


func _ready() -> void:
	world.hero_died.connect(_on_hero_died)
	world.hero_respawned.connect(_on_hero_respawned)
	world.level_finished.connect(_on_level_finished)


func _process(_delta: float) -> void:
	status.text = "Coins %d / %d" % [world.channels["coins"], _total]


func _on_hero_died(_hero: Node2D, hazard: Node2D, _cell: Vector2i) -> void:
	$Hud/Banner.text = DEATHS.get(hazard.name, "A frog got you")


func _on_hero_respawned(_hero: Node2D) -> void:
	$Hud/Banner.text = ""


func _on_level_finished(_hero: Node2D, _flag: Node2D, _cell: Vector2i) -> void:
	hud.won_text = "You found %d of %d coins" % [world.channels["coins"], _total]
