extends Area2D

@export var worth := 1


func _on_body_entered(body: Node2D) -> void:
	if body is CharacterBody2D:
		body.coins += worth
		$Animation.play(&"taken")
