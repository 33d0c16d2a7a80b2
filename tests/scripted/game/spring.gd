extends Area2D


func _ready() -> void:
	body_entered.connect(_throw)


func _throw(body: Node2D) -> void:
	if body is CharacterBody2D:
		body.velocity.y = -400
