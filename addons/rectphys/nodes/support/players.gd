@tool
extends RefCounted
## The keys and the gamepad of each of four players, as input actions such as "player_2_jump".

const COLORS: Array[Color] = [Color("6ee7a0"), Color("6cb8ff"), Color("ffd66b"), Color("d9a0ff")]

const _KEYS := {
	&"left": [KEY_A, KEY_LEFT, KEY_J, KEY_KP_4],
	&"right": [KEY_D, KEY_RIGHT, KEY_L, KEY_KP_6],
	&"up": [KEY_W, KEY_UP, KEY_I, KEY_KP_8],
	&"down": [KEY_S, KEY_DOWN, KEY_K, KEY_KP_5],
	&"jump": [KEY_SPACE, KEY_ENTER, KEY_U, KEY_KP_0],
	&"attack": [KEY_F, KEY_SLASH, KEY_O, KEY_KP_7],
	&"dash": [KEY_G, KEY_PERIOD, KEY_H, KEY_KP_9],
}
const _BUTTONS := {
	&"left": JOY_BUTTON_DPAD_LEFT,
	&"right": JOY_BUTTON_DPAD_RIGHT,
	&"up": JOY_BUTTON_DPAD_UP,
	&"down": JOY_BUTTON_DPAD_DOWN,
	&"jump": JOY_BUTTON_A,
	&"attack": JOY_BUTTON_B,
	&"dash": JOY_BUTTON_X,
}
const _STICK := {
	&"left": [JOY_AXIS_LEFT_X, -1.0],
	&"right": [JOY_AXIS_LEFT_X, 1.0],
	&"up": [JOY_AXIS_LEFT_Y, -1.0],
	&"down": [JOY_AXIS_LEFT_Y, 1.0],
}


## It is added, unless the project has one of that name.
static func action(player: int, role: StringName) -> StringName:
	var name := StringName("player_%d_%s" % [player, role])
	if InputMap.has_action(name):
		return name
	InputMap.add_action(name, 0.3)
	if role in _KEYS:
		var key := InputEventKey.new()
		key.physical_keycode = _KEYS[role][player - 1]
		InputMap.action_add_event(name, key)
		var button := InputEventJoypadButton.new()
		button.button_index = _BUTTONS[role]
		button.device = player - 1
		InputMap.action_add_event(name, button)
	if role in _STICK:
		var motion := InputEventJoypadMotion.new()
		motion.axis = _STICK[role][0]
		motion.axis_value = _STICK[role][1]
		motion.device = player - 1
		InputMap.action_add_event(name, motion)
	return name
