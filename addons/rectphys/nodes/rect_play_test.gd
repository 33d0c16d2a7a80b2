class_name RectPlayTest
extends RefCounted
## Tells a play-test's recording of a win or a death that only a script knows of.
##
## The calls change nothing in the game, and do nothing in one that is not being recorded. Give the
## player's body. Any other node stands for whoever the player is.

const _BodyNode := preload("../sync/body_node.gd")
const _Bridge := preload("../wire/bridge.gd")
const _Requests := preload("../wire/requests.gd")


## Call it before the scene changes.
static func report_win(node: Node) -> void:
	_report(node, true)


## Call it before the player is moved back or freed.
static func report_death(node: Node) -> void:
	_report(node, false)


static func _report(node: Node, is_win: bool) -> void:
	var bridge := _Bridge.for_recording()
	if bridge == null:
		return
	var body := node as _BodyNode
	if body != null and body.rectphys_link != null:
		var link := body.rectphys_link
		link.post(_Requests.report_body(link.id, body.rectphys_slot, is_win))
		link.send()  # a world that closes drops what it has queued
	else:
		bridge.request(_Requests.report_player(is_win))
