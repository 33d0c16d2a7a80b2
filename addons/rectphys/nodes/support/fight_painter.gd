extends Node2D
## Draws the shots in flight, and the swing of each sword that no animation shows.

const RectBodyNode := preload("../../sync/body_node.gd")
const RectNumbers := preload("../../wire/numbers.gd")
const Resources := preload("../../sync/resources.gd")
const Schema := preload("../../wire/schema.gd")
const RectWorldSync := preload("../../sync/world_sync.gd")

const _OF_HEROES := Color("fff3b0")
const _OF_FOES := Color("ff7a59")
const _INK := Color("1b1e2b")

## The answer to SHOTS.
var shots := PackedFloat64Array()

var _sync: RectWorldSync
## By team, the look of its last shot whose shooter was known: a colour or a texture.
var _looks := {}


func _init(sync: RectWorldSync = null) -> void:
	_sync = sync
	name = "RectFight"
	z_index = 1


func _process(_delta: float) -> void:
	queue_redraw()
	set_process(shots or _sync.attacking)


func _draw() -> void:
	# Bodies are shown between their last two places.
	var lag := 0.0
	if is_physics_interpolated_and_enabled() and _sync.world.auto_step and can_process():
		lag = (1.0 - Engine.get_physics_interpolation_fraction()) / Engine.physics_ticks_per_second
	for binding: RectWorldSync.RectBodyBinding in _sync.attacking:
		if is_instance_valid(binding.body) and binding.body.visible:
			_paint_swing(binding, lag)
	var known := {}
	for at in range(0, shots.size(), RectNumbers.SHOT_WIDTH):
		var shooter := int(shots[at + RectNumbers.SHOT_SHOOTER])
		var team := shots[at + RectNumbers.SHOT_TEAM]
		if shooter not in known or shooter < 0:
			known[shooter] = _look_of(_sync.link.node_at(shooter) as RectBodyNode, team)
		var velocity := Vector2(
			shots[at + RectNumbers.SHOT_VELOCITY_X], shots[at + RectNumbers.SHOT_VELOCITY_Y]
		)
		var place := Vector2(shots[at + RectNumbers.SHOT_X], shots[at + RectNumbers.SHOT_Y])
		_paint_shot(
			place - velocity * lag, velocity, shots[at + RectNumbers.SHOT_SIZE], known[shooter]
		)


func _part_of(body: RectBodyNode, type: String) -> Resource:
	for part: Resource in body.rectphys_binding.parts:
		if part != null and Resources.type_of(part) == type:
			return part
	return null


func _look_of(shooter: RectBodyNode, team: float) -> Variant:
	var gun := _part_of(shooter, "RectGun") if shooter != null else null
	if gun != null and gun.shot_texture != null:
		_looks[team] = gun.shot_texture
	elif gun != null:
		_looks[team] = _OF_HEROES if shooter.rectphys_binding in _sync.controlled else _OF_FOES
	return _looks.get(team, _OF_FOES)


func _paint_shot(place: Vector2, velocity: Vector2, size: float, look: Variant) -> void:
	if look is Texture2D:
		draw_set_transform(place, velocity.angle())
		draw_texture(look, -look.get_size() / 2)
		draw_set_transform(Vector2.ZERO)
		return
	var box := Rect2(place - Vector2(size, size) / 2, Vector2(size, size))
	draw_rect(box.grow(0.75), _INK)
	draw_rect(box, look)


func _paint_swing(binding: RectWorldSync.RectBodyBinding, lag: float) -> void:
	var body := binding.body
	var sword := _part_of(body, "RectSword")
	if sword == null or binding.appearance.shows_attack:
		return
	if body.auto_animate == body.AutoAnimate.NEVER:
		return
	if sword.channel and _sync.counts.get(sword.channel, 0) == 0:
		return
	var turn: float = (binding.get_looks() >> Schema.WAY_SHIFT & 7) * TAU / 8
	var half: Vector2 = (body.size * body.scale).abs() / 2
	var depth := absf(cos(turn)) * half.x + absf(sin(turn)) * half.y
	var radius: float = depth + sword.reach
	var spread := atan2(maxf(sword.width / 2, minf(half.x, half.y)) * 1.5, radius)
	var crescent := PackedVector2Array()
	for step: float in [-1.0, -0.6, -0.2, 0.2, 0.6, 1.0]:
		crescent.append(Vector2.from_angle(step * spread) * radius)
	for step: float in [0.5, 0.0, -0.5]:
		crescent.append(Vector2.from_angle(step * spread) * (radius - sword.reach * 0.35))
	var slot := binding.slot
	var centre := _sync.link.positions[slot] - _sync.link.velocities[slot] * lag
	var angle := _sync.link.rotations[slot]
	draw_set_transform(centre + (body.shape_offset * body.scale).rotated(angle), angle + turn)
	if sword.reach > 0.0:
		draw_colored_polygon(crescent, Color(Color.WHITE, 0.7))
	draw_line(Vector2(depth, 0), Vector2(radius, 0), Color("c9ced9"), 2.0)
	draw_line(Vector2(depth + 1, -3), Vector2(depth + 1, 3), Color("d6a531"), 2.0)
	draw_set_transform(Vector2.ZERO)
