extends RigidBody2D


func spin() -> void:
	apply_torque_impulse(5.0)
