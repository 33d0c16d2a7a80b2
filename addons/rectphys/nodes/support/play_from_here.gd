@tool
extends CanvasLayer
## The game's side of the editor's Play from Here. It puts the hero in place before the world's
## first tick, and then holds the world until the player presses something.

const RectBodyNode := preload("../../sync/body_node.gd")
const RectWorldNode := preload("../../sync/world_node.gd")
const Describe := preload("../../sync/describe.gd")
const RectWorldSync := preload("../../sync/world_sync.gd")

const VARIABLE := "RECTPHYS_PLAY_FROM"

## "scene" and "hero", and then a global "position", or a "run", its "ticks" and where the hero is
## "expected" after them.
static var _order: Variant = null

var _world: RectWorldNode


static func write(order: Dictionary) -> String:
	return Marshalls.raw_to_base64(var_to_bytes(order).compress(FileAccess.COMPRESSION_GZIP))


## Carries out the editor's order, if it is for this world. Returns whether the world now waits.
static func give(sync: RectWorldSync) -> bool:
	var world := sync.world
	if _order == null:
		_order = _read()
	var scene := world.get_tree().current_scene if _order and world.is_inside_tree() else null
	if scene == null or scene.scene_file_path != _order.scene:
		return false
	var hero := scene.get_node_or_null(_order.hero) as RectBodyNode
	if hero == null or hero.controller == null:
		push_warning("rectphys: the saved scene has no hero %s to play from here." % _order.hero)
		return false
	if Describe.world_of(hero) != world:
		return false
	if "position" in _order:
		hero.teleport(world.to_local(_order.position))
	else:
		_replay(sync, hero)
	if not (is_instance_valid(world) and world.is_inside_tree() and world.auto_step):
		return false
	world.reset_physics_interpolation()
	var wait: CanvasLayer = new()
	wait._world = world
	world.add_child(wait, false, INTERNAL_MODE_BACK)
	return true


static func _read() -> Dictionary:
	var text := OS.get_environment(VARIABLE) if OS.has_feature("editor") else ""
	if text.is_empty():
		return {}
	OS.unset_environment(VARIABLE)
	var packed := Marshalls.base64_to_raw(text)
	return bytes_to_var(packed.decompress_dynamic(-1, FileAccess.COMPRESSION_GZIP))


## Every tick's signals are emitted, so that the game's own counts are right as well.
static func _replay(sync: RectWorldSync, hero: RectBodyNode) -> void:
	var controller: RectController = hero.controller
	var was_reading := controller.read_input
	var silent := _sounds(sync.world).filter(func(each: Node) -> bool: return not each.playing)
	var left: int = _order.ticks
	controller.read_input = false
	for hold: Array in _order.run:
		for _tick in mini(hold[-1], left):
			if is_instance_valid(hero) and hero.is_inside_tree():
				hero.control(Vector2(hold[0], hold[1]), hold[2], hold[3])
				if sync.step(1):
					sync.world.stepped.emit()
		left -= hold[-1]
	controller.read_input = was_reading
	for each: Variant in silent:
		if is_instance_valid(each):
			each.stop()
	var place := Vector2.INF
	if is_instance_valid(hero) and hero.is_inside_tree():
		hero.control(Vector2.ZERO)
		place = sync.world.to_local(hero.global_position)
	if "expected" in _order and not place.distance_to(_order.expected) < 1:
		push_warning(
			(
				"rectphys: the run went another way in the game than in the editor. A script or an"
				+ " animation changes the level, or the scene was not saved."
			)
		)


static func _sounds(world: Node) -> Array[Node]:
	var root := world.get_tree().root
	var sounds := root.find_children("*", "AudioStreamPlayer", true, false)
	return sounds + root.find_children("*", "AudioStreamPlayer2D", true, false)


func _ready() -> void:
	_world.auto_step = false
	layer = 128
	var label := Label.new()
	label.text = "Press any key to play from here"
	label.add_theme_constant_override(&"outline_size", 4)
	label.add_theme_color_override(&"font_outline_color", Color.BLACK)
	var screen := get_viewport().get_visible_rect().size
	label.add_theme_font_size_override(&"font_size", maxi(roundi(screen.y / 26), 8))
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	label.anchor_right = 1
	label.anchor_top = 0.2
	label.anchor_bottom = 0.2
	add_child(label)
	var camera := _world.get_viewport().get_camera_2d()
	if camera != null:
		camera.reset_smoothing.call_deferred()


func _input(event: InputEvent) -> void:
	var is_stick: bool = event is InputEventJoypadMotion and absf(event.axis_value) > 0.5
	if event.is_pressed() or is_stick:
		_world.auto_step = true
		queue_free()
