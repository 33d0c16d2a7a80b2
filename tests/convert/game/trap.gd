extends Area2D

@export var damage := 1
@export var size := 1


func _ready() -> void:
	body_entered.connect(func(body: Hero) -> void: body.hit.emit(damage * size))
