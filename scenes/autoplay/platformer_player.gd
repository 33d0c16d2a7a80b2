extends "player.gd"
## One way through the meadow.


func _ready() -> void:
	var ferry: RectBody = world.get_node("Ferry")
	var press: RectBody = world.get_node("Press")
	var lift: RectBody = world.get_node("Lift")
	await _run_to(100)
	await _jump(1, 12)
	await _run_to(138)
	await _jump(1, 14)
	await _run_to(395)
	await _pass_frog(world.get_node("Frog"))
	await _run_to(560)
	await _wait(func() -> bool: return ferry.position.x == 600)
	await _run_to(595)
	await _wait(func() -> bool: return ferry.position.x == 712)
	await _run_to(904)
	await _jump(1, 20)
	await _jump(1, 12)
	await _run_to(955)
	await _pass_frog(world.get_node("Frog2"))
	await _run_to(1175)
	await _wait(func() -> bool: return press.velocity.y < 0 and press.position.y < 190)
	await _run_to(1290)
	await _wait(func() -> bool: return lift.position.y == 220)
	await _jump(1, 20)
	await _wait(func() -> bool: return lift.position.y == 116)
	await _jump(1, 60)
	hold(1)


func _wait(condition: Callable) -> void:
	while not condition.call():
		await world.stepped


func _run_to(x: float) -> void:
	hold(1)
	await _wait(func() -> bool: return hero.position.x >= x)
	hold(0)


## A full jump, steering for some ticks, until the hero lands.
func _jump(direction: float, ticks: int) -> void:
	await _wait(hero.is_on_floor)
	var began := world.tick
	while world.tick < began + 5 or not hero.is_on_floor():
		hold(direction if world.tick < began + ticks else 0.0, 0, true)
		await world.stepped
	hold(0)
	await world.stepped
	await world.stepped


## Waits for a frog to land, then runs at it and jumps over while it sits.
func _pass_frog(frog: RectBody) -> void:
	await _wait(func() -> bool: return not frog.is_on_floor())
	await _wait(frog.is_on_floor)
	await _run_to(frog.position.x - 40)
	await _jump(1, 60)
