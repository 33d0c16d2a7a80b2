extends RefCounted
## Has the bodies of nodes that are disabled or paused stand still, while their world goes on.

const RectBinding := preload("binding.gd")
const RectLink := preload("../wire/link.gd")
const Requests := preload("../wire/requests.gd")

## Those that may not be processing, and whether the engine has halted each.
var _idle: Dictionary[RectBinding, bool] = {}
var _has_news := false
var _was_running := true


## Call when a node stops or starts processing, or joins while it is stopped.
func note(binding: RectBinding) -> void:
	_idle.get_or_add(binding, false)
	_has_news = true


func forget(binding: RectBinding) -> void:
	_idle.erase(binding)


## Call before a tick. One that is asked of a world that is itself stopped moves all of it.
func send(world: Node, link: RectLink) -> void:
	if _idle.is_empty():
		return
	var is_running := world.is_inside_tree() and world.can_process()
	if not _has_news and is_running == _was_running:
		return
	_has_news = false
	_was_running = is_running
	var changed := [PackedInt32Array(), PackedInt32Array()]
	for binding: RectBinding in _idle.keys():
		var is_idle := binding.node.is_inside_tree() and not binding.node.can_process()
		var halts := is_idle and is_running and binding.halts()
		if halts != _idle[binding] and binding.link == link:
			_idle[binding] = halts
			changed[int(halts)].append(binding.slot)
		if not is_idle:
			_idle.erase(binding)
	for halts in 2:
		if changed[halts]:
			link.post(Requests.halt(link.id, changed[halts], halts == 1))
