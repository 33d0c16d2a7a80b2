extends Node2D
## Tells of each move of a plain node with bodies below it, in a world that has many such nodes.

signal rectphys_moved


func _notification(what: int) -> void:
	if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED or what == NOTIFICATION_ENTER_TREE:
		rectphys_moved.emit()
