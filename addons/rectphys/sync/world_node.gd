@tool
extends Node2D
## What the sync knows a RectWorld by. Games have no use for anything here.

## The world that runs the bodies that have none above them.
static var rectphys_default: Node2D
## The editor plugin's hook, called with each body or world that changes in the editor.
static var rectphys_edited: Callable

## Null until `rectphys_open`.
var rectphys_sync: RefCounted
## What the editor plugin has found.
var rectphys_warnings := PackedStringArray()


## The world's sync, which is made on first use. That may come before the world is in a tree.
func rectphys_open() -> RefCounted:
	return rectphys_sync
