extends Node2D
## Asks nodes what they have, as games do. Each answer must be the same after converting.

const Foe := preload("foe.gd")


class Prop:
	extends Node2D

	var heard := []


func answers(names: Array) -> Dictionary:
	var things := [Foe.new(), Prop.new(), StaticBody2D.new(), AnimatableBody2D.new(), Area2D.new()]
	things += [CharacterBody2D.new(), RigidBody2D.new(), RayCast2D.new(), ShapeCast2D.new()]
	things += [CollisionShape2D.new(), CollisionPolygon2D.new()]
	var found := {}
	for at in things.size():
		var thing: Node = things[at]
		add_child(thing)
		thing.add_to_group("things")
		thing.set_meta("mark", 1)
		found["%d methods" % at] = names.filter(func(each): return thing.has_method(each))
		found["%d signals" % at] = names.filter(func(each): return thing.has_signal(each))
		found["%d members" % at] = names.filter(func(each): return each in thing)
		found["%d literals" % at] = [
			thing.has_method("kill"), "velocity" not in thing, thing.get("size"), thing.get("state")
		]
	found.by_name = _by_name(things[0], "kill")
	found.others = [{"size": 1}, ["size"], "sizes"].map(func(each): return "size" in each)
	for thing: Node in things:
		thing.free()
	return found


func _by_name(foe, method) -> Array:
	foe.connect("hit", Callable(foe, "kill"))
	foe.emit_signal("hit", "signal")
	foe.call(method, "call")
	foe.set("size", 9)
	get_tree().call_group("things", "kill", "group")
	var log := []
	var note = log.append
	note.call("kill")
	return [foe.heard, foe.get("size"), log]
