@tool
extends RefCounted
## What the engine holds of the stand-ins for Godot's nodes, beyond what every RectBody has.
## `_nodes/stand_ins.py` reads the same from a scene.

const Schema := preload("../wire/schema.gd")

const _CLASSES := {
	&"RectCharacterBody2D": Schema.StandsFor.CHARACTER,
	&"RectArea2D": Schema.StandsFor.AREA,
	&"RectStaticBody2D": Schema.StandsFor.STATIC,
	&"RectAnimatableBody2D": Schema.StandsFor.ANIMATABLE,
	&"RectRigidBody2D": Schema.StandsFor.RIGID,
}


## It only reads the node, for the editor, where a game's own scripts do not run.
static func describe(node: Node) -> Dictionary:
	var script: Script = node.get_script()
	if script.get_global_name() == &"RectShapePiece" and node.get_node_or_null(^"../..") != null:
		node = node.get_node(^"../..")
		script = node.get_script()
	while script != null and script.get_global_name() not in _CLASSES:
		script = script.get_base_script()
	if script == null:
		return {}
	var role: int = _CLASSES[script.get_global_name()]
	var values := {&"stands_for": role}
	for name: StringName in Schema.STAND_IN_PROPERTIES:
		if role in Schema.STAND_IN_PROPERTIES[name] and node.get(name) != null:
			values[name] = node.get(name)
	if node.get(&"physics_material_override") != null:
		values.merge(of_material(node.physics_material_override), true)
	return values


## All of a material but its friction, which is `friction` on a rigid body and `grip` on others.
static func of_material(material: PhysicsMaterial) -> Dictionary:
	if material == null:
		return {&"bounce": Vector2.ZERO, &"rough": false, &"absorbent": false}
	var bounce := Vector2.ONE * clampf(material.bounce, 0.0, 1.0)
	return {&"bounce": bounce, &"rough": material.rough, &"absorbent": material.absorbent}
