extends "player.gd"
## One way through the meadow, as a list of moves. Each is tried on every tick until it is done.

var _moves: Array[Callable] = []
var _ticks := 0


func _ready() -> void:
	var ferry: RectBody = world.get_node("Ferry")
	var press: RectBody = world.get_node("Press")
	var lift: RectBody = world.get_node("Lift")
	_moves = [_run_to.bind(84), _jump.bind(16), _run_to.bind(130), _jump.bind(20)]
	_moves.append(_run_to.bind(385))
	_pass_frog(world.get_node("Frog"))
	_moves.append_array([_run_to.bind(560), _wait_for.bind(ferry, Vector2(600, 228))])
	_moves.append_array([_run_to.bind(595), _wait_for.bind(ferry, Vector2(712, 228))])
	_moves.append_array([_run_to.bind(905), _jump.bind(30), _jump.bind(22)])
	_pass_frog(world.get_node("Frog2"))
	_moves.append_array([_run_to.bind(1176), _wait_for.bind(press, Vector2(1216, 208))])
	_moves.append_array([_wait_for.bind(press, Vector2(1216, 144)), _run_to.bind(1290)])
	_moves.append_array([_wait_for.bind(lift, Vector2(1336, 220)), _jump.bind(22)])
	_moves.append_array([_wait_for.bind(lift, Vector2(1336, 116)), _jump.bind(60)])
	_moves.append(_run_to.bind(INF))
	world.stepped.connect(_decide)


func _decide() -> void:
	_ticks += 1
	if _moves[0].call():
		_moves.pop_front()
		_ticks = 0
		hold(0)


## Waits for a frog to land, then runs at it and jumps over while it sits.
func _pass_frog(frog: RectBody) -> void:
	_moves.append(func() -> bool: return not frog.is_on_floor())
	_moves.append(frog.is_on_floor)
	_moves.append(func() -> bool: return _run_to(frog.position.x - 36))
	_moves.append(_jump.bind(60))


func _wait_for(body: RectBody, point: Vector2) -> bool:
	return body.position == point


func _run_to(x: float) -> bool:
	hold(1)
	return hero.position.x >= x


## A full jump to the right, steering for some ticks, until the hero lands.
func _jump(steered_ticks: int) -> bool:
	hold(1 if _ticks <= steered_ticks else 0, 0, true)
	return _ticks > 5 and hero.is_on_floor()
