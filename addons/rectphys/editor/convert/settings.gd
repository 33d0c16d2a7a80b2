@tool
extends RefCounted
## How the settings of Godot's physics nodes map to a RectBody's.

## Godot's properties that [method of] accounts for. Any other one that was changed is reported.
const _CARRIED: Array[StringName] = [
	&"collision_layer",
	&"collision_mask",
	&"constant_linear_velocity",
	&"freeze",
	&"gravity",
	&"gravity_direction",
	&"gravity_point",
	&"gravity_point_center",
	&"gravity_scale",
	&"gravity_space_override",
	&"input_pickable",
	&"linear_damp",
	&"linear_velocity",
	&"lock_rotation",
	&"motion_mode",
	&"physics_material_override",
	&"priority",
	&"sync_to_physics",
]


static func is_convertible(node: Node) -> bool:
	return node is Area2D or node is StaticBody2D or is_dynamic(node)


static func is_dynamic(node: Node) -> bool:
	return node is CharacterBody2D or node is RigidBody2D


static func of(node: CollisionObject2D) -> Dictionary:
	var values := {"collision_layer": node.collision_layer, "collision_mask": node.collision_mask}
	if node is Area2D:
		values.merge({"kind": RectBody.Kind.STATIC, "sensor": true})
		values.merge(_gravity_zone(node))
	elif node is StaticBody2D:
		values.kind = RectBody.Kind.KINEMATIC if node is AnimatableBody2D else RectBody.Kind.STATIC
		values.surface_velocity = node.constant_linear_velocity
		if node.physics_material_override:
			values.grip = node.physics_material_override.friction
	elif node is CharacterBody2D:
		values.gravity_scale = 0.0 if node.motion_mode == node.MOTION_MODE_FLOATING else 1.0
	else:
		values.merge(_rigid(node))
	return values


## The names of changed settings that a RectBody has no counterpart for.
static func left_behind(node: CollisionObject2D) -> PackedStringArray:
	var names := PackedStringArray()
	var type := node.get_class()
	while type != "Node2D":
		for property in ClassDB.class_get_property_list(type, true):
			if property.usage & PROPERTY_USAGE_STORAGE and property.name not in _CARRIED:
				var default: Variant = ClassDB.class_get_property_default_value(
					node.get_class(), property.name
				)
				if var_to_str(node.get(property.name)) != var_to_str(default):
					names.append(property.name)
		type = ClassDB.get_parent_class(type)
	if node is StaticBody2D and node.physics_material_override:
		if node.physics_material_override.bounce > 0:
			names.append("a surface's bounce (set it on the bodies that hit it)")
	if node is RigidBody2D and not node.lock_rotation:
		names.append("spin (a RectBody never tumbles)")
	return names


static func _rigid(node: RigidBody2D) -> Dictionary:
	var material := node.physics_material_override
	return {
		"pushable": true,
		"gravity_scale": node.gravity_scale,
		"velocity": node.linear_velocity,
		"drag": maxf(node.linear_damp, 0),
		"simulated": not node.freeze,
		"friction": material.friction if material else 1.0,
		"bounce": Vector2.ONE * (material.bounce if material else 0.0),
	}


static func _gravity_zone(area: Area2D) -> Dictionary:
	if area.gravity_space_override == Area2D.SPACE_OVERRIDE_DISABLED:
		return {}
	var values := {"zone_priority": area.priority}
	if area.gravity_point:
		values.gravity_zone = RectBody.GravityZone.POINT
		values.zone_strength = area.gravity
		values.zone_center = area.gravity_point_center
	else:
		values.gravity_zone = RectBody.GravityZone.DIRECTION
		values.zone_gravity = area.gravity_direction * area.gravity
	return values
