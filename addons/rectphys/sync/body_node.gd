@tool
extends Node2D
## What the sync knows a RectBody by. Games have no use for anything here.

const _RectLink := preload("../wire/link.gd")

var rectphys_binding: RefCounted
## The binding's own, while the engine has the body. They are here too, where a call costs less.
var rectphys_link: _RectLink
var rectphys_slot := -1
## Which of Godot's nodes it acts as.
var rectphys_stands_for := 0:
	set(value):
		rectphys_stands_for = value
		rectphys_binding.change(&"stands_for", value)
## What the editor plugin has found.
var rectphys_warnings: Variant


## Called in the editor when a property has changed.
func rectphys_refresh(_property: StringName) -> void:
	pass


## Called when `LateSignals` has this body's turn.
func rectphys_emit_late() -> void:
	pass


## Called when all that it was in or on is forgotten, as after a restore.
func rectphys_forget_company() -> void:
	pass


## Called after that, for each body that is in this sensor.
func rectphys_recall(_other: Node2D) -> void:
	pass


## Called after a restore, with what a character's last slide had left it on or against.
func rectphys_recall_slide(_surfaces: int, _floor_normal: Vector2, _wall_normal: Vector2) -> void:
	pass


## Called when this sensor, or a stand-in that is in it, has lost a shape.
func rectphys_note_lost_shape() -> void:
	pass
