extends Area2D


func _ready() -> void:
	body_entered.connect(_kill)


func _kill(body: Node2D) -> void:
	if body is CharacterBody2D:
		get_tree().reload_current_scene.call_deferred()
