@tool
class_name SampleEnemy extends RectBody
## extends Nothing

const NOTE = """
extends Sprite2D
"""

@export_group("Loot")
@export var coins := 3
@export_range(0, 9) var reach: float = 2 # tiles
@export var title: String
@export var guess := randi()


func _init() -> void:
	size = Vector2(6, 20)
	gravity_scale = 0.5
