extends SceneTree
## Plays what is saved in each scene on the command line, and prints its world's hashes.

const TICKS := 600
const SHOVE_TICK := 300


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	for path in OS.get_cmdline_user_args():
		var level: Node = load(path).instantiate()
		var nodes: Array[Node] = [level]
		nodes.append_array(level.find_children("*", "", true, false))
		for node in nodes:
			_keep_only_what_is_saved(node)
		var world: RectWorld = nodes.filter(func(node: Node) -> bool: return node is RectWorld)[0]
		var steered := nodes.filter(
			func(node: Node) -> bool: return node is RectBody and node.controller != null
		)
		root.add_child(level)
		var hashes := [world.state_hash()]
		for tick in TICKS:
			for body: RectBody in steered:
				body.control(_move(tick), tick % 45 > 20)
			if tick == SHOVE_TICK:
				_shove(nodes)
			world.step()
			hashes.append(world.state_hash())
		print("@@value %s %s" % [path, JSON.stringify(hashes)])
		level.free()
	quit()


func _move(tick: int) -> Vector2:
	@warning_ignore("integer_division")
	return Vector2(-1 if tick / 60 % 4 == 3 else 1, tick / 70 % 3 - 1)


## So that bodies which only a script would move meet the level too.
func _shove(nodes: Array[Node]) -> void:
	for node in nodes:
		if node is RectBody and node.is_inside_tree() and node.kind == RectBody.Kind.DYNAMIC:
			node.add_velocity(Vector2(150, -90))


func _keep_only_what_is_saved(node: Node) -> void:
	for entry in node.get_signal_list():
		for connection in node.get_signal_connection_list(entry.name):
			if connection.flags & CONNECT_PERSIST:
				node.disconnect(entry.name, connection.callable)
	if node is RectWorld:
		_replace_script(node, RectWorld)
		node.auto_step = false
		node.follow_camera = false
	elif node is RectBody:
		_replace_script(node, RectBody)
		if node.controller != null:
			node.controller.read_input = false
	else:
		node.set_script(null)


func _replace_script(node: Node, script: Script) -> void:
	if node.get_script() == script:
		return
	var saved := {}
	for entry in script.get_script_property_list():
		if entry.usage & PROPERTY_USAGE_STORAGE:
			saved[entry.name] = node.get(entry.name)
	node.set_script(script)
	for property: String in saved:
		node.set(property, saved[property])
