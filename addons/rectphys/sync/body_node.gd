@tool
extends Node2D
## What the sync knows a RectBody by. Games have no use for anything here.

const _RectLink := preload("../wire/link.gd")

var rectphys_binding: RefCounted
## The binding's own, while the engine has the body. They are here too, where a call costs less.
var rectphys_link: _RectLink
var rectphys_slot := -1
## What the editor plugin has found.
var rectphys_warnings: Variant


## Called in the editor when a property has changed.
func rectphys_refresh(_property: StringName) -> void:
	pass
