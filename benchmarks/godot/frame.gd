extends SceneTree
## Times whole frames of one scene on one engine. Arguments: scene, engine, bodies, ticks.

const Layout := preload("layout.gd")
const ENGINES := {"rectphys": preload("on_rectphys.gd"), "builtin": preload("on_builtin.gd")}
## Each plays on either engine, and judges itself.
const GAMES := {"horde": preload("horde.gd"), "arena": preload("arena.gd")}
const WARM_UP := 60


func _initialize() -> void:
	physics_interpolation = false
	var arguments := OS.get_cmdline_user_args()
	var layout := Layout.new(arguments[0], arguments[2].to_int())
	var level: Node2D
	var is_game: bool = arguments[0] in GAMES
	if is_game:
		level = GAMES[arguments[0]].new(arguments[1] == "rectphys", arguments[2].to_int())
	else:
		level = ENGINES[arguments[1]].new(layout)
	var world := (level.get_child(0) if is_game else level) as RectWorld
	root.add_child(level)
	await process_frame
	if world != null:
		world.state_hash()  # waits for the engine, so that every frame below has its tick
	var times := PackedInt64Array()
	for frame in WARM_UP + arguments[3].to_int():
		var began := Time.get_ticks_usec()
		await process_frame
		if frame >= WARM_UP:
			times.append(Time.get_ticks_usec() - began)
	var total: int = Array(times).reduce(func(sum: int, each: int) -> int: return sum + each)
	times.sort()
	# A game's frames differ, and those that spawn must count.
	var usual := float(total) / times.size() if is_game else float(times[times.size() >> 1])
	var ticked: bool = world == null or world.tick >= WARM_UP + times.size()
	var right: bool = (
		level.is_right() if is_game else layout.is_right(level.bodies, level.TOLERANCE)
	)
	print("@@result ", JSON.stringify({"ms": usual / 1000.0, "right": right and ticked}))
	quit()
